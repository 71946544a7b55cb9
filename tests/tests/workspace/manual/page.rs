//! The repository's Markdown pages, as their code, links and headings. `build.rs` reads them too.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

/// The pages that belong to no crate.
pub(crate) const MANUAL: &[&str] = &["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs"];

/// The language of code within a line of prose.
pub(crate) const INLINE: &str = "inline";

#[derive(Default)]
pub(crate) struct Page {
    /// Its path from the root, with `/` between the names.
    pub(crate) name: String,
    pub(crate) blocks: Vec<Block>,
    pub(crate) links: Vec<String>,
    pub(crate) headings: Vec<String>,
}

pub(crate) struct Block {
    pub(crate) line: usize,
    pub(crate) language: String,
    pub(crate) text: String,
}

pub(crate) fn root() -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("..")
}

/// The pages that are among `names`, or at any depth in the folders that are.
pub(crate) fn below(names: &[&str]) -> Vec<Page> {
    let pages = names.iter().flat_map(|name| match fs::read_dir(root().join(name)) {
        Ok(_) if name.ends_with("/node_modules") => Vec::new(),
        Ok(entries) => entries
            .flat_map(|it| below(&[&format!("{name}/{}", it.unwrap().file_name().display())]))
            .collect(),
        Err(_) if name.ends_with(".md") => Vec::from_iter(read(name)),
        Err(_) => Vec::new(),
    });
    pages.collect()
}

/// Nothing if there is no such page, as when this crate is built from its package.
fn read(name: &str) -> Option<Page> {
    let source = fs::read_to_string(root().join(name)).ok()?;
    let mut page = Page { name: name.into(), ..Page::default() };
    let parser = Parser::new_ext(&source, Options::ENABLE_TABLES);
    let mut words = String::new();
    let mut language = String::new();
    for (event, range) in TextMergeWithOffset::new(parser.into_offset_iter()) {
        let line = source[..range.start].matches('\n').count() + 1;
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into_string());
            }
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Start(Tag::CodeBlock(kind)) => {
                words.clear();
                if let CodeBlockKind::Fenced(info) = kind {
                    language = info.into_string();
                }
            }
            Event::Text(text) => words += &text,
            Event::Code(code) => {
                words += &code;
                page.blocks.push(Block { line, language: INLINE.into(), text: code.into_string() });
            }
            Event::End(TagEnd::Heading(_)) => page.headings.push(words.clone()),
            Event::End(TagEnd::CodeBlock) => {
                let language = std::mem::take(&mut language);
                page.blocks.push(Block { line, language, text: words.clone() });
            }
            _ => {}
        }
    }
    Some(page)
}
