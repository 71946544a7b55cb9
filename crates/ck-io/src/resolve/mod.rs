//! Finding the files that a model names.

mod folder;
mod memory;
mod reference;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use folder::Folder;
pub(crate) use folder::read_file;
pub use memory::MemoryFiles;

/// Where a model's buffers, textures and other files come from.
pub trait Resolver: Sync {
    /// The file that `reference` names in the file `from`, which is the model or a path that this
    /// method gave before. The reference is as the model spells it, with any percent escapes.
    ///
    /// # Errors
    /// If there is no such file that may be read.
    fn locate(&self, from: &Path, reference: &str) -> Result<PathBuf, Unresolved>;

    /// Where a reference leads if it is taken at its word, whether or not a file is there or may be
    /// read. See [`Model::named`](crate::Model::named).
    fn places(&self, _from: &Path, _reference: &str) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The bytes of a file that has been located.
    ///
    /// # Errors
    /// If it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// Why a reference leads to no file. It displays as what follows the reference in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unresolved {
    /// No file has its name.
    Missing,
    /// It leads out of the folders that may be read, whether or not a file is there, and into this
    /// one. The message leaves the folder out, since it may go to whoever sent the model.
    Outside(PathBuf),
    /// It is an address on a network.
    Remote,
    /// It leads nowhere, and these two files of its name fit it equally well.
    Ambiguous([PathBuf; 2]),
}

impl fmt::Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("was not found"),
            Self::Outside(_) => f.write_str(
                "is outside the model's folder; --root, or `Options::root`, allows a wider one",
            ),
            Self::Remote => {
                f.write_str("is on a network, and is never fetched; put the file beside the model")
            }
            Self::Ambiguous([a, b]) => {
                write!(
                    f,
                    "was not found, and could mean \"{}\" or \"{}\"",
                    a.display(),
                    b.display()
                )
            }
        }
    }
}

impl std::error::Error for Unresolved {}
