//! One pair of files, and what became of it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use png::Compression;

use crate::difference::highlight;
use crate::escape::{printable, printable_path};
use crate::{Difference, Image, ImageError, SizeMismatch, Tolerance};

/// What happened to one image.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// One file or both cannot be read. The text names the file and the cause.
    Unreadable(String),
    /// The size changed.
    Resized(SizeMismatch),
    /// Pixels changed.
    Changed(Difference),
    /// There is no old image.
    Added,
    /// There is no new image.
    Removed,
    /// The pixels match. Only a pending snapshot is listed in spite of that.
    Matching,
}

impl Change {
    /// One word for the kind of change.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Unreadable(_) => "unreadable",
            Self::Resized(_) => "resized",
            Self::Changed(_) => "changed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Matching => "pending",
        }
    }

    /// Sorts the largest change first.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let (kind, share, largest) = match self {
            Self::Unreadable(_) => (0, 0, 0),
            Self::Resized(_) => (1, 0, 0),
            Self::Changed(difference) => (
                2,
                (difference.pixels << 32) / difference.total,
                difference.largest * (u16::MAX / difference.full_scale),
            ),
            Self::Added => (3, 0, 0),
            Self::Removed => (4, 0, 0),
            Self::Matching => (5, 0, 0),
        };
        (kind, Reverse((share, largest)))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => f.write_str(cause),
            Self::Resized(sizes) => sizes.fmt(f),
            Self::Changed(difference) => difference.fmt(f),
            Self::Added => f.write_str("there is no old image"),
            Self::Removed => f.write_str("there is no new image"),
            Self::Matching => f.write_str("the pixels match, but the snapshot is still pending"),
        }
    }
}

/// One image of a [`Review`](crate::Review).
pub struct Entry {
    pair: Pair,
    change: Change,
    /// The old image, the new one and the highlighted changes, as the page's decoder takes them.
    pub(super) pictures: [Option<Vec<u8>>; 3],
}

impl Entry {
    /// The snapshot's module and name, or the file's path within its folder. It is not escaped.
    pub fn name(&self) -> &str {
        &self.pair.name
    }

    /// The file that accepting the change would write or delete.
    pub fn path(&self) -> &Path {
        &self.pair.target
    }

    /// What happened to the image.
    pub fn change(&self) -> &Change {
        &self.change
    }

    /// A POSIX shell command that accepts the change, when run in the current folder.
    ///
    /// It is `None` when the new image cannot be read.
    pub fn accept_command(&self) -> Option<&str> {
        let [_, new, _] = &self.pictures;
        (self.pair.new.is_none() || new.is_some()).then_some(&self.pair.accept)
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entry = f.debug_struct("Entry");
        entry.field("name", &self.name()).field("change", &self.change).finish_non_exhaustive()
    }
}

/// Two files to compare, of which at least one is there.
pub(super) struct Pair {
    pub(super) name: String,
    /// Where the old image is, or would be.
    pub(super) target: PathBuf,
    pub(super) has_old: bool,
    pub(super) new: Option<PathBuf>,
    pub(super) accept: String,
    /// Whether the page shows the images even if they match.
    pub(super) always_shown: bool,
}

impl Pair {
    pub(super) fn compare(self, tolerance: Tolerance) -> Entry {
        let old = self.has_old.then(|| Side::read(&self.target));
        let new = self.new.as_deref().map(Side::read);
        let change = classify(old.as_ref(), new.as_ref(), tolerance);

        let mut pictures = [None, None, None];
        if change != Change::Matching || self.always_shown {
            let [old, new] = [old, new].map(|side| side.and_then(Side::into_decoded));
            let marks = match (&change, &old, &new) {
                (Change::Changed(_), Some((_, old)), Some((_, new))) => {
                    let bytes = vec![0; new.bytes.len() / new.pixel_len() * 4];
                    let clear = Image { bits: 8, bytes, ..*new };
                    Some(highlight(old, new, tolerance, clear).encode(Compression::Fast))
                }
                _ => None,
            };
            pictures = [old.map(plain_rgba_png), new.map(plain_rgba_png), marks];
        }
        Entry { pair: self, change, pictures }
    }
}

/// One file of a pair.
struct Side<'a> {
    path: &'a Path,
    file: Vec<u8>,
    image: Result<Image, SideError>,
}

#[derive(Debug, thiserror::Error)]
enum SideError {
    #[error(transparent)]
    Io(std::io::Error),
    #[error(transparent)]
    Image(ImageError),
}

impl<'a> Side<'a> {
    fn read(path: &'a Path) -> Self {
        match fs::read(path) {
            Ok(file) => {
                Self { path, image: Image::from_png(&file).map_err(SideError::Image), file }
            }
            Err(error) => Self { path, file: Vec::new(), image: Err(SideError::Io(error)) },
        }
    }

    fn problem(&self) -> Option<String> {
        let error = self.image.as_ref().err()?;
        Some(format!("{}: {}", printable_path(self.path), printable(&error.to_string())))
    }

    fn into_decoded(self) -> Option<(Vec<u8>, Image)> {
        Some((self.file, self.image.ok()?))
    }
}

fn classify(old: Option<&Side<'_>>, new: Option<&Side<'_>>, tolerance: Tolerance) -> Change {
    let same_file = old.zip(new).is_some_and(|(old, new)| old.file == new.file);
    match (old.map(|side| &side.image), new.map(|side| &side.image)) {
        (Some(Ok(old)), Some(Ok(new))) => match Difference::between(old, new, tolerance) {
            Ok(Some(difference)) => Change::Changed(difference),
            Ok(None) => Change::Matching,
            Err(sizes) => Change::Resized(sizes),
        },
        (Some(Err(SideError::Image(ImageError::Animated))), _) if same_file => Change::Matching,
        (None, Some(Ok(_))) => Change::Added,
        (Some(Ok(_)), None) => Change::Removed,
        _ => {
            let problems: Vec<_> = old.into_iter().chain(new).filter_map(Side::problem).collect();
            Change::Unreadable(problems.join("; "))
        }
    }
}

/// The page reads exact values with a small decoder of its own, for RGBA without interlacing.
fn plain_rgba_png((file, image): (Vec<u8>, Image)) -> Vec<u8> {
    // The header's colour type, compression, filter method and interlacing.
    if file.get(25..29) == Some(&[6, 0, 0, 0]) { file } else { image.encode(Compression::Fast) }
}
