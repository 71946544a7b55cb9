//! Files in memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::reference::{Index, Reference, normalize};
use super::{Resolver, Unresolved};

/// A [`Resolver`] over files in memory, such as an upload's. It forgives what
/// [`Folder`](super::Folder) does. An empty one serves a model that needs no other file.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    files: HashMap<PathBuf, Vec<u8>>,
    index: Index,
}

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at that path.
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        let path = normalize(path.as_ref());
        if self.files.insert(path.clone(), bytes.into()).is_none() {
            self.index.add(path);
        }
        self
    }
}

impl Resolver for MemoryFiles {
    fn locate(&self, from: &Path, reference: &str) -> Result<PathBuf, Unresolved> {
        let reference = Reference::new(normalize(from.parent().unwrap_or(from)), reference);
        let exact = reference.paths().find(|path| self.files.contains_key(path));
        exact.map_or_else(|| reference.search(&self.index), Ok)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MemoryFiles({} files)", self.files.len())
    }
}
