//! Reading text that is lines of words and numbers, in pieces that threads can share.

mod number;

use std::borrow::Cow;

use memchr::memchr2;

use crate::error::{Error, Place, Result};

/// The bytes in a piece, roughly.
const PIECE: usize = 1 << 19;

/// A cursor. Lines end in LF, CR LF or CR, unless a backslash comes last, and `#` starts a comment.
#[derive(Clone)]
pub(crate) struct Words<'a> {
    rest: &'a [u8],
    /// Counted from 1.
    pub(crate) line: usize,
}

impl<'a> Words<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line: 1 }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn place(&self) -> Place {
        Place::Line(self.line)
    }

    /// Skips blanks, and says whether the line has another word.
    #[inline(always)]
    pub(crate) fn has_word(&mut self) -> bool {
        loop {
            match self.rest {
                [b' ', rest @ ..] => self.rest = rest,
                [b'$'..=b'[' | b']'..=b'~', ..] => return true,
                [] | [b'\n' | b'\r' | b'#', ..] => return false,
                _ => {
                    if !self.skip_rare_blank() {
                        return true;
                    }
                }
            }
        }
    }

    fn skip_rare_blank(&mut self) -> bool {
        self.rest = match self.rest {
            [b'\n' | b'\r', ..] => return false,
            // Control characters, a no-break space, and the byte-order mark of an appended file.
            [..=b' ', rest @ ..] | [0xC2, 0xA0, rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
            [b'\\', rest @ ..] => {
                let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                let Some(rest) = after_line_end(&rest[blanks..]) else { return false };
                self.line += 1;
                rest
            }
            _ => return false,
        };
        true
    }

    /// Whether a word ends here.
    #[inline(always)]
    pub(crate) fn is_at_gap(&self) -> bool {
        match self.rest {
            [] | [..=b' ' | b'#', ..] => true,
            [b'\\' | 0x80.., ..] => self.clone().skip_rare_blank(),
            _ => false,
        }
    }

    /// The line's next word, which is empty if there is none.
    #[inline(always)]
    pub(crate) fn word(&mut self) -> &'a [u8] {
        self.has_word();
        let start = self.rest;
        while !self.is_at_gap() {
            self.rest = &self.rest[1..];
        }
        &start[..start.len() - self.rest.len()]
    }

    /// Passes this byte if it comes next.
    #[inline(always)]
    pub(crate) fn take(&mut self, byte: u8) -> bool {
        let is_next = self.rest.first() == Some(&byte);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    /// The rest of the line, taken as written: names hold spaces, backslashes and `#`. Only a `#`
    /// with a blank on each side starts a comment.
    pub(crate) fn name(&mut self) -> String {
        let (line, rest) = self.rest.split_at(line_length(self.rest));
        self.rest = rest;
        let line = String::from_utf8_lossy(line);
        let is_comment = |&at: &usize| {
            line[..at].ends_with([' ', '\t'])
                && line[at + 1..].chars().next().is_none_or(char::is_whitespace)
        };
        let end = line.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(line.len());
        line[..end].trim_matches(|c: char| c.is_whitespace() || c.is_control()).into()
    }

    /// Goes to the start of the next line, and says whether there is one.
    #[inline(always)]
    pub(crate) fn next_line(&mut self) -> bool {
        let next = after_line_end(self.rest)
            .or_else(|| after_line_end(&self.rest[line_length(self.rest)..]));
        self.rest = next.unwrap_or_default();
        self.line += usize::from(next.is_some());
        next.is_some()
    }

    /// Goes to the next word, on this line or a later one, and says whether there is one.
    #[inline(always)]
    pub(crate) fn seek_word(&mut self) -> bool {
        while !self.has_word() {
            if !self.next_line() {
                return false;
            }
        }
        true
    }

    /// The error for when the next word is not `what`.
    #[cold]
    pub(crate) fn expected(&self, what: &str) -> Error {
        let mut words = self.clone();
        Error::invalid(match words.word() {
            [] if words.seek_word() => format!("the line ends where {what} should be"),
            [] => format!("the text ends where {what} should be"),
            word => format!("expected {what}, but found \"{}\"", quote(word)),
        })
    }
}

/// The start of a word, for a message.
pub(crate) fn quote(word: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&word[..word.len().min(40)])
}

/// A keyword in lower case, or nothing if the word is too long to be one.
#[inline(always)]
pub(crate) fn lower<'a>(word: &[u8], buffer: &'a mut [u8; 16]) -> &'a [u8] {
    let Some(keyword) = buffer.get_mut(..word.len()) else { return &[] };
    keyword.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_lowercase());
    keyword
}

fn line_length(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

#[inline(always)]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [b'\r', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// Cuts text into pieces, each before a line whose first word `may_start` accepts.
pub(crate) fn pieces(mut text: &[u8], may_start: impl Fn(&[u8]) -> bool) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let mut words = Words::new(text.get(PIECE..).unwrap_or_default());
        while words.next_line() {
            let before = text[..text.len() - words.rest.len()].iter().rev();
            // Enough to see past a line's end and the blanks that may follow a backslash.
            let last = before.take(256).find(|byte| !byte.is_ascii_whitespace());
            if last.is_some_and(|&last| last != b'\\') && may_start(words.clone().word()) {
                break;
            }
        }
        let (piece, rest) = text.split_at(text.len() - words.rest.len());
        pieces.push(piece);
        text = rest;
    }
    pieces
}

/// What was read from a piece, and the line of the piece where reading stopped.
pub(crate) type Outcome<T> = (Result<T>, usize);

/// What each piece holds, with the number of lines before it; or the first error, with its line.
pub(crate) fn in_order<T>(outcomes: Vec<Outcome<T>>) -> Result<Vec<(T, usize)>> {
    let mut lines = 0;
    let place = |(result, line): Outcome<T>| {
        let before = lines;
        lines += line - 1;
        Ok((result.map_err(|error| error.at(Place::Line(before + line)))?, before))
    };
    outcomes.into_iter().map(place).collect()
}
