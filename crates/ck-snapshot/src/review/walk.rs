//! Lists the files below a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::ReviewError;

pub(super) fn is_folder(path: &Path) -> Result<bool, ReviewError> {
    match path.metadata() {
        Ok(metadata) => Ok(metadata.is_dir()),
        Err(cause) => Err(ReviewError::Read { path: path.to_owned(), cause }),
    }
}

pub(super) fn has_png_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

/// A search for PNG files.
pub(super) struct Search {
    pub(super) skipped_folders: &'static [&'static str],
    pub(super) follow_links: bool,
}

impl Search {
    /// The paths of the files found, from `root`.
    pub(super) fn below(&self, root: &Path) -> Result<Vec<PathBuf>, ReviewError> {
        if !is_folder(root)? {
            return Err(ReviewError::NotAFolder(root.to_owned()));
        }
        let wanted = |entry: &DirEntry| {
            entry.depth() == 0
                || !self.skipped_folders.iter().any(|name| entry.file_name() == *name)
        };
        let mut found = Vec::new();
        for entry in
            WalkDir::new(root).follow_links(self.follow_links).into_iter().filter_entry(wanted)
        {
            let path = match entry {
                Ok(entry) if has_png_extension(entry.path()) && entry.path().is_file() => {
                    entry.into_path()
                }
                Ok(_) => continue,
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let is_broken_link = path.is_symlink() && !path.exists();
                    if !is_broken_link {
                        let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                        return Err(ReviewError::Read { path, cause });
                    }
                    // One that stands for a PNG is listed, to be reported as unreadable.
                    path
                }
            };
            if has_png_extension(&path) {
                found.extend(path.strip_prefix(root).map(Path::to_owned));
            }
        }
        Ok(found)
    }
}
