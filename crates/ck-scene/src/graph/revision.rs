//! Telling at once that no node has changed.

use std::sync::{Arc, OnceLock};

/// Two are equal only if they were taken from a scene, or from its clones, with no change between.
#[derive(Clone, Debug, Default)]
pub(crate) struct Revision(Arc<()>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A scene's revision. It is made only when asked for, so that a run of edits pays for none.
#[derive(Clone, Debug, Default)]
pub(super) struct Current(OnceLock<Revision>);

impl Current {
    pub(super) fn get(&self) -> Revision {
        self.0.get_or_init(Revision::default).clone()
    }

    /// Whatever may change a node calls this.
    #[inline]
    pub(super) fn end(&mut self) {
        self.0.take();
    }
}
