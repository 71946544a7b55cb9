//! Files on disk, below the folders that a model may read.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::reference::{Index, Reference};
use super::{Resolver, Unresolved};
use crate::Limit;

/// A search by name looks at this many entries below each root, the shallowest first. A model may
/// well lie at the top of a home folder.
const MOST_ENTRIES: usize = 200_000;

/// A [`Resolver`] that reads only ordinary files below its roots, with symbolic links resolved.
///
/// A reference is tried as written, with either slash and with or without percent escapes. If that
/// fails, the roots are searched for its file name in any letter case, and the file whose path ends
/// most like it is taken.
#[derive(Debug)]
pub struct Folder {
    /// Canonical.
    roots: Vec<PathBuf>,
    index: OnceLock<Index>,
}

impl Folder {
    /// One that reads below `root`.
    ///
    /// # Errors
    /// If there is no such folder.
    pub fn new(root: impl AsRef<Path>) -> io::Result<Self> {
        Self { roots: Vec::new(), index: OnceLock::new() }.with_root(root)
    }

    /// Lets it read below `root` too.
    ///
    /// # Errors
    /// If there is no such folder.
    pub fn with_root(mut self, root: impl AsRef<Path>) -> io::Result<Self> {
        let root = root.as_ref().canonicalize()?;
        if !root.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        if !self.contains(&root) {
            self.roots.retain(|inner| !inner.starts_with(&root));
            self.roots.push(root);
        }
        Ok(Self { index: OnceLock::new(), ..self })
    }

    /// One for a model's own folder. A robot's package keeps its meshes beside its `urdf` folder.
    pub(crate) fn around(model: &Path) -> io::Result<Self> {
        let folder = folder_of(model)?;
        let is_urdf = |name: Option<&std::ffi::OsStr>| {
            name.is_some_and(|name| name.eq_ignore_ascii_case("urdf"))
        };
        let in_package = is_urdf(model.extension()) && is_urdf(folder.file_name());
        Self::new(folder.parent().filter(|_| in_package).unwrap_or(&folder))
    }

    fn reference(&self, from: &Path, text: &str) -> Reference {
        Reference::new(folder_of(from).unwrap_or_else(|_| self.roots[0].clone()), text)
    }

    fn contains(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| path.starts_with(root))
    }

    /// Where a path really leads, if that is to a file that may be read.
    fn admit(&self, path: &Path) -> Result<PathBuf, Unresolved> {
        let outside = |file: &Path| Unresolved::Outside(file.parent().unwrap_or(file).into());
        // Nothing outside is touched: even asking for a path can reach a network, or tell what exists.
        if !self.contains(path) {
            return Err(outside(path));
        }
        match path.canonicalize() {
            Ok(real) if !self.contains(&real) => Err(outside(&real)),
            Ok(real) if real.is_file() => Ok(real),
            _ => Err(Unresolved::Missing),
        }
    }

    fn list(&self) -> Index {
        let mut index = Index::default();
        for root in &self.roots {
            let (mut folders, mut left) = (VecDeque::from([root.clone()]), MOST_ENTRIES);
            while let Some(folder) = folders.pop_front().filter(|_| left > 0) {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                let mut entries: Vec<_> = entries.take(left).collect();
                entries.sort_by_cached_key(fs::DirEntry::file_name);
                left -= entries.len();
                for entry in entries {
                    // A link to a folder is not followed: what it may lead to is listed anyway.
                    if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                        index.add(entry.path());
                    } else if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                        folders.push_back(entry.path());
                    }
                }
            }
        }
        index
    }
}

impl Resolver for Folder {
    fn locate(&self, from: &Path, reference: &str) -> Result<PathBuf, Unresolved> {
        let (reference, mut outside) = (self.reference(from, reference), None);
        for path in reference.paths() {
            match self.admit(&path) {
                Ok(_) => return Ok(path),
                Err(why @ Unresolved::Outside(_)) => outside = outside.or(Some(why)),
                Err(_) => {}
            }
        }
        match reference.search(self.index.get_or_init(|| self.list())) {
            Ok(path) => self.admit(&path).map(|_| path),
            Err(why) => Err(outside.unwrap_or(why)),
        }
    }

    fn places(&self, from: &Path, reference: &str) -> Vec<PathBuf> {
        self.reference(from, reference).paths().collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_file(&self.admit(path).map_err(|why| io::Error::other(format!("it {why}")))?)
    }
}

/// The canonical folder that a file is in.
fn folder_of(file: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(file.parent().unwrap_or(file)).canonicalize()
}

/// Reads a whole file, unless it is past the limit.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Limit::Bytes.check(length).map_err(|error| io::Error::other(error.cause()))?;
    let length = usize::try_from(length).unwrap_or(usize::MAX);
    #[cfg(unix)]
    if length > PIECE {
        return read_in_parallel(&file, length);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length)?;
    // A pipe has no length. One byte too many is enough for the load to be refused.
    file.take(Limit::Bytes.most() + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes that one thread reads at a time.
#[cfg(unix)]
const PIECE: usize = 1 << 21;

/// Most of the cost is in first touching the memory, so threads share that.
#[cfg(unix)]
fn read_in_parallel(file: &File, length: usize) -> io::Result<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    let mut bytes = bytemuck::try_zeroed_vec(length).or(Err(io::ErrorKind::OutOfMemory))?;
    let pieces = bytes.par_chunks_mut(PIECE).enumerate();
    pieces.try_for_each(|(at, piece)| file.read_exact_at(piece, (at * PIECE) as u64))?;
    Ok(bytes)
}
