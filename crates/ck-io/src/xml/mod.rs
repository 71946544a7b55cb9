//! XML as a tree of elements that know their lines.
//!
//! The tree is one list in document order, so nothing recurses. Namespaces are not resolved, since
//! robot files often use prefixes that they never declare.

mod numbers;
mod parse;

use std::borrow::Cow;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::ops::Range;

pub(crate) use numbers::number;
pub(crate) use parse::{decode, has_root};

use crate::error::{Error, Place, Result};

pub(crate) struct Document<'a> {
    /// Never empty.
    elements: Vec<Stored<'a>>,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

struct Stored<'a> {
    tag: &'a str,
    line: usize,
    attributes: Range<usize>,
    text: Cow<'a, str>,
    /// The index after its last descendant.
    end: usize,
}

/// Two are equal if they are the same element.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl Document<'_> {
    /// The outermost element, if it has this tag.
    pub(crate) fn root(&self, tag: &str) -> Result<Element<'_>> {
        let root = Element { document: self, index: 0 };
        if root.tag() == tag { Ok(root) } else { Err(root.invalid(format!("should be <{tag}>"))) }
    }
}

impl<'a> Element<'a> {
    pub(crate) fn tag(self) -> &'a str {
        self.stored().tag
    }

    /// The text directly inside it, trimmed.
    pub(crate) fn text(self) -> &'a str {
        self.stored().text.trim()
    }

    pub(crate) fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let attributes = &self.document.attributes[self.stored().attributes.clone()];
        attributes.iter().map(|(name, value)| (*name, value.as_ref()))
    }

    #[inline]
    pub(crate) fn attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    pub(crate) fn required_attribute(self, name: &str) -> Result<&'a str> {
        self.attribute(name).ok_or_else(|| self.invalid(format!("has no {name}")))
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.stored().end;
        let at = move |index| (index < end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.stored().end))
    }

    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.stored().end).map(move |index| Self { index, ..self })
    }

    /// The children with this tag.
    pub(crate) fn all(self, tag: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.tag() == tag)
    }

    #[inline]
    pub(crate) fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    pub(crate) fn required_child(self, tag: &'static str) -> Result<Self> {
        self.child(tag).ok_or_else(|| self.invalid(format!("has no <{tag}>")))
    }

    /// The first descendant with this tag.
    pub(crate) fn descendant(self, tag: &str) -> Option<Self> {
        self.descendants().find(|element| element.tag() == tag)
    }

    pub(crate) fn precedes(self, other: Element) -> bool {
        self.index < other.index
    }

    pub(crate) fn place(self) -> Place {
        Place::Line(self.stored().line)
    }

    /// An error on its line. Its tag is the subject of the sentence that `predicate` ends.
    pub(crate) fn invalid(self, predicate: impl Display) -> Error {
        Error::invalid(format!("<{}> {predicate}", self.tag())).at(self.place())
    }

    /// The same for what is valid, but not supported.
    pub(crate) fn unsupported(self, predicate: impl Display) -> Error {
        Error::unsupported(format!("<{}> {predicate}", self.tag())).at(self.place())
    }

    fn stored(self) -> &'a Stored<'a> {
        &self.document.elements[self.index]
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Element<'_> {}

impl Hash for Element<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}
