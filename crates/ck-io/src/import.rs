//! The state of one load, which every reader works through: references, limits and warnings.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result, Warning};
use crate::limit::{Budget, Limit};
use crate::resolve::{Resolver, Unresolved};
#[cfg(feature = "_textures")]
use crate::textures::TextureCache;

/// Warnings past this many are only counted.
const MOST_WARNINGS: usize = 200;

/// A file that a reader is given.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Source<'a> {
    /// The file as text: UTF-8, unless a byte-order mark says otherwise.
    pub(crate) fn text(self) -> Cow<'a, str> {
        encoding_rs::UTF_8.decode(self.bytes).0
    }

    /// The file's name without its extension, for naming what the file does not.
    pub(crate) fn stem(self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }
}

pub(crate) struct Import<'a> {
    pub(crate) budget: Budget,
    #[cfg(feature = "_textures")]
    pub(crate) texture_cache: TextureCache,
    /// Whether the file is the mesh of a robot's link.
    pub(crate) is_robot_part: bool,
    resolver: &'a dyn Resolver,
    warnings: Vec<Warning>,
    unlisted_warnings: usize,
    /// In the order of reading, with repeats.
    files: Vec<PathBuf>,
    named: BTreeSet<PathBuf>,
}

impl<'a> Import<'a> {
    pub(crate) fn new(resolver: &'a dyn Resolver, model: &Path) -> Self {
        Self {
            budget: Budget::default(),
            #[cfg(feature = "_textures")]
            texture_cache: TextureCache::default(),
            is_robot_part: false,
            resolver,
            warnings: Vec::new(),
            unlisted_warnings: 0,
            files: vec![model.into()],
            named: BTreeSet::new(),
        }
    }

    /// Finds the file that `reference` names in the file `from`.
    pub(crate) fn locate(&mut self, from: &Path, reference: &str) -> Result<PathBuf> {
        self.named.extend(self.resolver.places(from, reference));
        self.resolver.locate(from, reference).map_err(|why| {
            let cause = format!("\"{reference}\" {why}");
            match why {
                Unresolved::Outside(folder) => {
                    Error::new(ErrorKind::OutsideRoot, cause).needing(Some(&folder))
                }
                _ => Error::new(ErrorKind::Unreadable, cause),
            }
        })
    }

    /// Reads a file that has been located.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.resolver.read(path).map_err(|error| {
            let cause = format!("\"{}\" cannot be read: {error}", path.display());
            Error::new(ErrorKind::Unreadable, cause)
        })?;
        self.budget.spend(Limit::Bytes, bytes.len())?;
        self.files.push(path.into());
        Ok(bytes)
    }

    /// Counts a file that `from` names among the model's, if it is there, without reading it.
    pub(crate) fn list(&mut self, from: &Path, reference: &str) {
        let file = self.locate(from, reference);
        self.files.extend(file);
    }

    /// Notes a problem in `file` that the load goes on from. A repeat is dropped.
    pub(crate) fn warn(&mut self, file: &Path, problem: Error) {
        let warning = Warning(problem.in_file(file));
        if self.warnings.contains(&warning) {
            return;
        }
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        } else {
            self.unlisted_warnings += 1;
        }
    }

    /// Goes on without `what`, such as "a texture", with a warning. Only a limit stays an error.
    pub(crate) fn leave_out(&mut self, file: &Path, what: &str, why: Error) -> Result<()> {
        if matches!(why.kind(), ErrorKind::TooLarge(_)) {
            return Err(why.in_file(file));
        }
        self.warn(file, why.map_cause(|cause| format!("{what} is left out: {cause}")));
        Ok(())
    }

    /// Runs `job` on each item in parallel. Warnings and the first error are in the items' order.
    #[cfg(feature = "urdf")]
    pub(crate) fn in_parallel<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        job: impl Fn(&mut Import, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        use rayon::prelude::*;

        /// Files that are read side by side cannot see each other's spending or textures. This bounds
        /// the waste, and does not depend on the machine, so neither does the outcome.
        const FILES_AT_ONCE: usize = 8;

        let mut results = Vec::with_capacity(items.len());
        for batch in items.chunks(FILES_AT_ONCE) {
            let start = self.budget.clone();
            let run = |item| {
                let mut branch = Import::new(self.resolver, &self.files[0]);
                (branch.budget, branch.texture_cache) = (start.clone(), self.texture_cache.clone());
                (job(&mut branch, item), branch)
            };
            for (result, branch) in batch.par_iter().map(run).collect::<Vec<_>>() {
                results.push(result?);
                self.budget.merge(&start, &branch.budget)?;
                self.texture_cache.extend(branch.texture_cache);
                self.unlisted_warnings += branch.unlisted_warnings;
                for Warning(problem) in branch.warnings {
                    self.warn(&branch.files[0], problem);
                }
                self.files.extend(branch.files);
                self.named.extend(branch.named);
            }
        }
        Ok(results)
    }

    /// The warnings, the files that were read, and the places that were named.
    pub(crate) fn finish(mut self) -> (Vec<Warning>, Vec<PathBuf>, Vec<PathBuf>) {
        if self.unlisted_warnings > 0 {
            let rest = Error::invalid(format!("{} more warnings", self.unlisted_warnings));
            self.warnings.push(Warning(rest.in_file(&self.files[0])));
        }
        let mut seen = HashSet::new();
        self.files.retain(|file| seen.insert(file.clone()));
        (self.warnings, self.files, self.named.into_iter().collect())
    }
}
