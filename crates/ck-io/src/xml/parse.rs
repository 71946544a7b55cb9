//! From text to the tree.

use std::borrow::Cow;
use std::iter::Peekable;

use encoding_rs::{Encoding, UTF_8};
use memchr::Memchr2;
use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::{Document, Stored};
use crate::error::{Error, Place, Result};

const MOST_LEVELS: usize = 10_000;
const MOST_ELEMENTS: usize = 32_000_000;
/// Attributes are found by looking through them all.
const MOST_ATTRIBUTES: usize = 256;

/// A file's text, in the encoding that its byte-order mark or its declaration names.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let label = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => {
            declaration.encoding().and_then(|it| Encoding::for_label(&it.ok()?))
        }
        _ => None,
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    label.map_or(UTF_8, Encoding::output_encoding).decode(bytes).0
}

/// Whether a file is XML whose outermost element has this tag.
pub(crate) fn has_root(bytes: &[u8], tag: &str) -> bool {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let mut reader = Reader::from_reader(bytes);
    while bytes.starts_with(b"<") {
        match reader.read_event() {
            Ok(Event::Start(start) | Event::Empty(start)) => {
                return start.name().as_ref() == tag.as_bytes();
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

struct Parser<'a> {
    text: &'a str,
    document: Document<'a>,
    open: Vec<usize>,
    line: usize,
    /// The carriage returns and line feeds that `line` has yet to count.
    breaks: Peekable<Memchr2<'a>>,
}

impl<'a> Document<'a> {
    /// No entity is defined or fetched, so the tree is never larger than a multiple of the text.
    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        let document = Self { elements: Vec::new(), attributes: Vec::new() };
        let breaks = Memchr2::new(b'\n', b'\r', text.as_bytes()).peekable();
        let mut parser = Parser { text, document, open: Vec::new(), line: 1, breaks };
        parser.run().map_err(|error| error.at(Place::Line(parser.line)))?;
        Ok(parser.document)
    }
}

impl<'a> Parser<'a> {
    fn run(&mut self) -> Result<()> {
        let mut reader = Reader::from_str(self.text);
        reader.config_mut().allow_dangling_amp = true;
        loop {
            self.count_lines(reader.buffer_position());
            let event = reader.read_event().map_err(|error| {
                self.count_lines(reader.error_position());
                malformed(error)
            })?;
            match event {
                Event::Start(start) => self.start(&start)?,
                Event::End(_) => self.end(),
                Event::Empty(start) => {
                    self.start(&start)?;
                    self.end();
                }
                Event::Text(text) => self.add_text(text.decode().map_err(malformed)?),
                Event::CData(text) => self.add_text(text.decode().map_err(malformed)?),
                Event::GeneralRef(entity) => {
                    let name = entity.decode().map_err(malformed)?;
                    self.add_text(match (entity.resolve_char_ref(), resolve_xml_entity(&name)) {
                        (Ok(Some(character)), _) => character.to_string().into(),
                        (_, Some(text)) => text.into(),
                        _ => format!("&{name};").into(),
                    });
                }
                Event::DocType(rules) if rules.windows(8).any(|word| word == b"<!ENTITY") => {
                    return Err(Error::unsupported(
                        "the file defines XML entities, which are never expanded; \
                         `xmllint --noent --dropdtd` writes a copy without them",
                    ));
                }
                Event::Eof => return self.finish(),
                _ => {}
            }
        }
    }

    fn start(&mut self, start: &BytesStart) -> Result<()> {
        let Document { elements, attributes } = &mut self.document;
        if self.open.is_empty() && !elements.is_empty() {
            return Err(malformed("a second element follows the outermost one"));
        }
        let first = attributes.len();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = within(self.text, &attribute.value)?;
            // People type a bare `&` in file names.
            let value = unescape(value).unwrap_or(value.into());
            attributes.push((within(self.text, attribute.key.as_ref())?, value));
            check(attributes.len() - first, MOST_ATTRIBUTES, "attributes in one element")?;
        }
        self.open.push(elements.len());
        elements.push(Stored {
            tag: within(self.text, start.name().as_ref())?,
            line: self.line,
            attributes: first..attributes.len(),
            text: "".into(),
            end: 0,
        });
        check(self.open.len(), MOST_LEVELS, "levels of nested elements")?;
        check(elements.len(), MOST_ELEMENTS, "elements")
    }

    fn end(&mut self) {
        if let Some(index) = self.open.pop() {
            self.document.elements[index].end = self.document.elements.len();
        }
    }

    fn add_text(&mut self, more: Cow<'a, str>) {
        let Some(&index) = self.open.last() else { return };
        let text = &mut self.document.elements[index].text;
        if !text.is_empty() {
            text.to_mut().push_str(&more);
        } else if !more.trim_start().is_empty() {
            *text = more;
        }
    }

    fn finish(&self) -> Result<()> {
        match self.open.last().map(|&index| &self.document.elements[index]) {
            Some(Stored { tag, line, .. }) => Err(Error::invalid(format!(
                "the file is cut short: <{tag}> on line {line} is never closed"
            ))),
            None if self.document.elements.is_empty() => Err(malformed("it has no element")),
            None => Ok(()),
        }
    }

    fn count_lines(&mut self, up_to: u64) {
        while let Some(at) = self.breaks.next_if(|&at| (at as u64) < up_to) {
            self.line += usize::from(!self.text.as_bytes()[at..].starts_with(b"\r\n"));
        }
    }
}

/// A part of `text` that the reader lends for one event, with the lifetime of the whole.
fn within<'a>(text: &'a str, part: &[u8]) -> Result<&'a str> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.get(start..).and_then(|rest| rest.get(..part.len())).ok_or_else(|| malformed("bad text"))
}

fn check(count: usize, most: usize, what: &str) -> Result<()> {
    if count > most {
        return Err(Error::unsupported(format!(
            "the file has more than the limit of {most} {what}"
        )));
    }
    Ok(())
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the file is not valid XML: {cause}"))
}
