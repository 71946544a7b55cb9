//! What the window has to tell the user.

use std::fmt::Display;
use std::mem::take;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::content::{Content, Refusal};

/// How long a remark is shown.
const MOMENT: Duration = Duration::from_secs(4);

#[derive(Debug, Default)]
pub(crate) struct Notices {
    /// A heading and a cause, shown until dismissed.
    pub(crate) error: Option<(String, String)>,
    /// Those of the open files. They can be called up again after being dismissed.
    pub(crate) warnings: Vec<String>,
    pub(crate) shows_warnings: bool,
    /// Folders that the open files refer to, and that the user is asked to allow.
    pub(crate) needed_roots: Vec<PathBuf>,
    remark: Option<(String, Instant)>,
}

impl Notices {
    /// Starts afresh for newly read files, and takes their notices. A remark runs its course.
    pub(super) fn renew(&mut self, content: &mut Content) {
        *self = Self {
            error: None,
            shows_warnings: !content.warnings.is_empty(),
            warnings: take(&mut content.warnings),
            needed_roots: take(&mut content.needed_roots),
            remark: self.remark.take(),
        };
    }

    pub(crate) fn fail(&mut self, heading: impl Into<String>, cause: impl Display) {
        self.error = Some((heading.into(), cause.to_string()));
    }

    pub(super) fn refuse(&mut self, heading: String, refusal: Refusal) {
        self.fail(heading, refusal.cause);
        self.needed_roots = refusal.needed_roots;
    }

    pub(crate) fn mention(&mut self, remark: impl Into<String>) {
        self.remark = Some((remark.into(), Instant::now() + MOMENT));
    }

    /// The remark to show, and for how much longer.
    pub(crate) fn remark(&self) -> Option<(&str, Duration)> {
        let (text, end) = self.remark.as_ref()?;
        Some((text, end.checked_duration_since(Instant::now())?))
    }

    pub(super) fn dismiss(&mut self) {
        (self.error, self.shows_warnings) = (None, false);
    }
}
