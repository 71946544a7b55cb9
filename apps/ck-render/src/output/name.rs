//! The value of an output's flag: where it goes, and in which format.

use std::path::{Path, PathBuf, is_separator};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Pattern, Target};
use crate::input::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    Gif,
    Npy,
    Json,
}

/// The endings that a flag takes, and how a message lists them. A `-` has the first format.
#[derive(Clone, Copy)]
pub(crate) struct Endings(&'static [(&'static str, Format)], &'static str);

impl Endings {
    pub(crate) const PICTURE: Self = Self(
        &[("png", Format::Png), ("jpg", Format::Jpeg), ("jpeg", Format::Jpeg)],
        ".png or .jpg",
    );
    pub(crate) const PICTURE_OR_MOVIE: Self = Self(
        &[
            ("png", Format::Png),
            ("apng", Format::Png),
            ("jpg", Format::Jpeg),
            ("jpeg", Format::Jpeg),
            ("gif", Format::Gif),
        ],
        ".png or .jpg, or for a sequence .gif; end a folder's in /",
    );
    pub(crate) const LAYER: Self =
        Self(&[("npy", Format::Npy), ("png", Format::Png)], ".npy or .png");
    pub(crate) const JSON: Self = Self(&[("json", Format::Json)], ".json");
    pub(crate) const JSON_LINES: Self = Self(
        &[("jsonl", Format::Json), ("ndjson", Format::Json), ("json", Format::Json)],
        ".jsonl",
    );

    pub(crate) fn format(&self, path: &Path) -> Result<Format, String> {
        let extension = path.extension().unwrap_or_default();
        let known = self.0.iter().find(|(ending, _)| extension.eq_ignore_ascii_case(ending));
        known.map(|&(_, format)| format).ok_or_else(|| format!("end its name in {}", self.1))
    }

    /// Takes the name of one file as it is, with no placeholders.
    pub(crate) fn file(self) -> impl TypedValueParser<Value = (PathBuf, Format)> {
        PathBufValueParser::new().try_map(move |path| self.format(&path).map(|it| (path, it)))
    }

    /// Takes the name of one file, or `-`.
    pub(crate) fn target(self) -> impl TypedValueParser<Value = Target> {
        PathBufValueParser::new().try_map(move |path| match path == Path::new("-") {
            true => Ok(Target::Standard),
            false => self.format(&path).map(|_| Target::File(path)),
        })
    }

    /// Takes a pattern, or `-`.
    pub(crate) fn pattern(self) -> impl TypedValueParser<Value = Name> {
        PathBufValueParser::new().try_map(move |path| self.name(&path))
    }

    pub(crate) fn name(&self, path: &Path) -> Result<Name, String> {
        if path == Path::new("-") {
            return Ok(Name { pattern: None, format: self.0[0].1 });
        }
        Ok(Name { format: self.format(path)?, pattern: Some(Pattern::parse(path)?) })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// `None` for standard output.
    pattern: Option<Pattern>,
    pub(crate) format: Format,
}

impl Name {
    pub(crate) fn is_standard(&self) -> bool {
        self.pattern.is_none()
    }

    pub(crate) fn is_numbered(&self) -> bool {
        self.pattern.as_ref().is_some_and(Pattern::is_numbered)
    }

    pub(crate) fn has_short_numbers(&self) -> bool {
        self.pattern.as_ref().is_some_and(Pattern::has_short_numbers)
    }

    /// Without a frame, `{frame}` stays in the name.
    pub(crate) fn target(&self, input: &Input, frame: Option<usize>) -> Target {
        self.pattern.as_ref().map_or(Target::Standard, |it| Target::File(it.expand(input, frame)))
    }
}

/// The value of `-o`.
#[derive(Clone, Debug)]
pub(crate) enum Picture {
    Named(Name),
    /// The default name, in this folder.
    InFolder(PathBuf),
}

impl Picture {
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| {
            match path.to_string_lossy().ends_with(is_separator) {
                true => Pattern::parse(&path).map(|_| Self::InFolder(path)),
                false => Endings::PICTURE_OR_MOVIE.name(&path).map(Self::Named),
            }
        })
    }
}
