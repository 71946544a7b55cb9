//! What a reference may mean, when it was written on another machine.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::Unresolved;

pub(super) struct Reference {
    /// The folder of the file that holds it.
    base: PathBuf,
    /// Its path with forward slashes: unescaped, then as written if that differs.
    spellings: Vec<String>,
    /// Whether the path starts from this machine's folders, unlike `package://` or `https://`.
    is_local: bool,
    is_remote: bool,
}

impl Reference {
    pub(super) fn new(base: PathBuf, text: &str) -> Self {
        let text = text.trim().trim_matches('"').replace('\\', "/");
        let (scheme, path) = match text.split_once("://") {
            // One letter is a drive.
            Some((scheme, path)) if scheme.len() > 1 => (scheme.to_ascii_lowercase(), path),
            _ => ("file".into(), text.as_str()),
        };
        let unescaped = percent_decode_str(path).decode_utf8_lossy().replace('\\', "/");
        let mut spellings = vec![unescaped, path.into()];
        spellings.dedup();
        let is_remote = matches!(scheme.as_str(), "http" | "https" | "ftp");
        Self { base, spellings, is_local: scheme == "file", is_remote }
    }

    /// Where it leads if taken at its word.
    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let spellings = self.spellings.iter().filter(|_| self.is_local);
        spellings.map(|spelling| normalize(&self.base.join(spelling)))
    }

    /// The file of its name, in any letter case, that ends with the most of its path. Among equals,
    /// the nearest to the file that holds it wins, and then the one in the right case.
    pub(super) fn search(&self, index: &Index) -> Result<PathBuf, Unresolved> {
        for spelling in &self.spellings {
            let wanted = normalize(&self.base.join(spelling));
            let Some(files) = index.0.get(&folded_name(&wanted)) else { continue };
            let mut ranked: Vec<_> =
                files.iter().map(|file| (self.fit(&wanted, file), file)).collect();
            ranked.sort_by_key(|&(fit, _)| std::cmp::Reverse(fit));
            return match ranked[..] {
                [(best, a), (next, b), ..] if best == next => {
                    Err(Unresolved::Ambiguous([a.clone(), b.clone()]))
                }
                _ => Ok(ranked[0].1.clone()),
            };
        }
        Err(if self.is_remote { Unresolved::Remote } else { Unresolved::Missing })
    }

    fn fit(&self, wanted: &Path, file: &Path) -> (usize, usize, isize, usize) {
        let from_the_end = || wanted.iter().rev().zip(file.iter().rev());
        (
            from_the_end().take_while(|(a, b)| fold(a) == fold(b)).count(),
            self.base.iter().zip(file).take_while(|(a, b)| a == b).count(),
            -file.iter().count().cast_signed(),
            from_the_end().filter(|(a, b)| a == b).count(),
        )
    }
}

/// Files by their names in lower case.
#[derive(Clone, Debug, Default)]
pub(super) struct Index(HashMap<String, Vec<PathBuf>>);

impl Index {
    /// Each file is to be added once.
    pub(super) fn add(&mut self, file: PathBuf) {
        self.0.entry(folded_name(&file)).or_default().push(file);
    }
}

fn fold(name: &std::ffi::OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

fn folded_name(path: &Path) -> String {
    fold(path.file_name().unwrap_or_default())
}

/// Works out `.` and `..` from the text alone, so that no folder on the way is probed.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            Component::ParentDir if normal.has_root() => {}
            component => normal.push(component),
        }
    }
    normal
}
