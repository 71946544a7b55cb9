//! Guards a snapshot that one process asserts more than once.
//!
//! insta lets a mismatch pass when it collects or updates snapshots. A later assertion of the same
//! name would then replace or delete the first one's files, and the run would seem clean.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Difference, Image, Tolerance};

/// What this process has done with one snapshot.
#[derive(Default)]
pub(super) struct History {
    /// The PNG of a mismatch that did not fail its test.
    pub(super) let_through: Option<Vec<u8>>,
}

impl History {
    /// Runs `assertion` while no other thread asserts the snapshot at `path`.
    pub(super) fn with<T>(path: PathBuf, assertion: impl FnOnce(&mut Self) -> T) -> T {
        static ALL: Mutex<BTreeMap<PathBuf, Arc<Mutex<History>>>> = Mutex::new(BTreeMap::new());
        let history =
            Arc::clone(ALL.lock().unwrap_or_else(PoisonError::into_inner).entry(path).or_default());
        assertion(&mut history.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether an earlier image already stands for this one. It is an error if they differ.
    pub(super) fn covers(&self, image: &Image, tolerance: Tolerance) -> Result<bool, String> {
        let Some(png) = &self.let_through else { return Ok(false) };
        let earlier = Image::from_png(png).map_err(|error| error.to_string())?;
        let change = match Difference::between(&earlier, image, tolerance) {
            Ok(None) => return Ok(true),
            Ok(Some(difference)) => difference.to_string(),
            Err(sizes) => sizes.to_string(),
        };
        Err(format!("this run has already given that name to another image: {change}"))
    }
}
