//! Keeping outputs off the files that are read, by whatever path they are reached.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::bail;
use ck_args::Stage;

/// Files that must not be replaced.
#[derive(Debug, Default)]
pub(crate) struct Guard<'a> {
    /// Canonical.
    files: HashSet<PathBuf>,
    /// For one model's files, the guard of the whole command.
    outer: Option<&'a Guard<'a>>,
}

impl<'a> Guard<'a> {
    pub(crate) fn protect(&mut self, files: impl IntoIterator<Item: AsRef<Path>>) {
        self.files.extend(files.into_iter().filter_map(|file| file.as_ref().canonicalize().ok()));
    }

    /// One that protects a model's files as well.
    pub(crate) fn with_model(&'a self, stage: &Stage) -> Self {
        // The places that it names are not looked up, since they may be anywhere.
        let mut guard = Self { files: stage.named.iter().cloned().collect(), outer: Some(self) };
        guard.protect(&stage.files);
        guard
    }

    pub(crate) fn check(&self, output: &Path) -> anyhow::Result<()> {
        let real = resolve(output);
        if self.files.contains(&real) {
            let whose = if self.outer.is_some() { "the model's own files" } else { "the inputs" };
            bail!("{output:?} is one of {whose}; name another output");
        }
        if real.exists() && !real.is_file() {
            bail!("{output:?} is there already and is not a file; name another output");
        }
        self.outer.map_or(Ok(()), |outer| outer.check(output))
    }
}

/// The canonical path that a file has, or will have once its folders are made.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut components = path.components();
    let (last, mut real) = match (components.next_back(), components.as_path()) {
        (Some(last @ (Component::Normal(_) | Component::ParentDir)), folder) => {
            (last, resolve(&Path::new(".").join(folder)))
        }
        _ => return path.into(),
    };
    match last {
        Component::ParentDir => _ = real.pop(),
        name => real.push(name),
    }
    // After `new/..`, the rest of the path may well be there.
    real.canonicalize().unwrap_or(real)
}
