//! Pairs two PNG files, or the files of two folders.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::ReviewError;
use super::entry::Pair;
use super::walk::{Search, is_folder};
use crate::escape::shell_word;

const SEARCH: Search = Search { skipped_folders: &[".git"], follow_links: true };

pub(super) fn pairs(old: &Path, new: &Path) -> Result<Vec<Pair>, ReviewError> {
    if [is_folder(old)?, is_folder(new)?] == [false, false] {
        let name = new.file_name().map_or(new, Path::new);
        return Ok(vec![pair(name, old.to_owned(), true, Some(new.to_owned()))]);
    }
    let in_old = BTreeSet::from_iter(SEARCH.below(old)?);
    let in_new = BTreeSet::from_iter(SEARCH.below(new)?);
    if in_old.is_empty() && in_new.is_empty() {
        return Err(ReviewError::NoImages(old.to_owned(), new.to_owned()));
    }
    let pairs = in_old.union(&in_new).map(|name| {
        let new = in_new.contains(name).then(|| new.join(name));
        pair(name, old.join(name), in_old.contains(name), new)
    });
    Ok(pairs.collect())
}

fn pair(name: &Path, target: PathBuf, has_old: bool, new: Option<PathBuf>) -> Pair {
    let mut accept = match &new {
        Some(new) => format!("cp -- {} {}", shell_word(new), shell_word(&target)),
        None => format!("rm -- {}", shell_word(&target)),
    };
    if let Some(folder) = target.parent().filter(|folder| !has_old && !folder.exists()) {
        accept = format!("mkdir -p -- {} && {accept}", shell_word(folder));
    }
    let name = name.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    Pair { name, target, has_old, new, accept, always_shown: false }
}
