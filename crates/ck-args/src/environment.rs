//! Preparing a panorama once for all the pictures of a batch.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use ck_scene::Environment;

/// A file, and when it last changed.
type Version = (PathBuf, Option<SystemTime>);

/// The environment that was loaded last. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recent(Arc<Mutex<Option<(Version, Environment)>>>);

impl Recent {
    pub(crate) fn load(&self, path: &Path) -> Result<Environment, ck_io::Error> {
        let version = (path.to_owned(), path.metadata().and_then(|file| file.modified()).ok());
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, environment)) = last().as_ref().filter(|(known, _)| *known == version) {
            return Ok(environment.clone());
        }
        // Unlocked: while this thread waits for rayon, it may take up another picture of the batch.
        let environment = ck_io::load_environment(path)?;
        *last() = Some((version, environment.clone()));
        Ok(environment)
    }
}
