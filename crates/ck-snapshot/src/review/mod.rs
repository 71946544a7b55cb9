//! Many comparisons at once, gathered for a person to look at.

mod entry;
mod folders;
mod html;
mod pending;
mod summary;
mod walk;

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::entry::Pair;
pub use self::entry::{Change, Entry};
use crate::Tolerance;
use crate::escape::printable_path;

/// Why a [`Review`] could not be made or saved. One bad image is a [`Change::Unreadable`] instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// A path could not be read.
    #[error("cannot read {}: {cause}", printable_path(path))]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The page could not be written.
    #[error("cannot write {}: {cause}", printable_path(path))]
    Write {
        /// The page's file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The page was to be saved under an image's name, most likely by a slip.
    #[error("the report is an HTML page, so it cannot be {}; end its name in .html", printable_path(.0))]
    PageNamedPng(PathBuf),
    /// A file was given in place of a folder.
    #[error("{} is a file, where a folder is needed", printable_path(.0))]
    NotAFolder(PathBuf),
    /// Neither folder holds a PNG, so a match would prove nothing.
    #[error("there are no PNG files in {} or {}", printable_path(.0), printable_path(.1))]
    NoImages(PathBuf, PathBuf),
}

/// The images that need a look, largest change first.
///
/// Its `Display` form is plain text for a terminal.
#[derive(Debug)]
pub struct Review {
    entries: Vec<Entry>,
    matching: usize,
}

impl Review {
    /// Gathers insta's pending PNG snapshots below a folder, and compares each exactly.
    ///
    /// The search skips `target`, `.git` and links to folders.
    ///
    /// # Errors
    /// If the folder, or one below it, cannot be listed.
    pub fn pending(folder: impl AsRef<Path>) -> Result<Self, ReviewError> {
        let pairs = pending::pairs(folder.as_ref())?;
        let entries = pairs.into_par_iter().map(|pair| pair.compare(Tolerance::EXACT)).collect();
        Ok(Self::sorted(entries, 0))
    }

    /// Compares two PNG files, or the PNG files of two folders by their paths within them.
    ///
    /// # Errors
    /// If a path is missing or cannot be listed, only one is a folder, or the folders hold no PNG.
    pub fn diff(
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
        tolerance: Tolerance,
    ) -> Result<Self, ReviewError> {
        let pairs: Vec<Pair> = folders::pairs(old.as_ref(), new.as_ref())?;
        let total = pairs.len();
        let entries: Vec<Entry> = pairs
            .into_par_iter()
            .map(|pair| pair.compare(tolerance))
            .filter(|entry| *entry.change() != Change::Matching)
            .collect();
        let matching = total - entries.len();
        Ok(Self::sorted(entries, matching))
    }

    fn sorted(mut entries: Vec<Entry>, matching: usize) -> Self {
        entries.sort_by(|a, b| (a.change().rank(), a.path()).cmp(&(b.change().rank(), b.path())));
        Self { entries, matching }
    }

    /// What needs a look: unreadable, resized, changed, added and then removed images.
    ///
    /// Changed ones come by the share of their pixels that differ, then by the largest change.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The number of pairs that matched and are left out.
    pub fn matching(&self) -> usize {
        self.matching
    }

    /// Whether nothing needs a look.
    pub fn is_clean(&self) -> bool {
        self.entries.is_empty()
    }
}
