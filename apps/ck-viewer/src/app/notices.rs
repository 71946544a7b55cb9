//! What the window has to tell the user.

use std::fmt::Display;
use std::time::{Duration, Instant};

/// How long a remark is shown.
const MOMENT: Duration = Duration::from_secs(4);

#[derive(Debug, Default)]
pub(crate) struct Notices {
    /// A heading and a cause, shown until dismissed.
    pub(crate) error: Option<(String, String)>,
    /// Those of the open files. They can be called up again after being dismissed.
    pub(crate) warnings: Vec<String>,
    pub(crate) shows_warnings: bool,
    remark: Option<(String, Instant)>,
}

impl Notices {
    pub(super) fn of_warnings(warnings: Vec<String>) -> Self {
        Self { shows_warnings: !warnings.is_empty(), warnings, ..Self::default() }
    }

    /// Starts afresh for newly read files. A remark runs its course.
    pub(super) fn renew(&mut self, warnings: Vec<String>) {
        *self = Self { remark: self.remark.take(), ..Self::of_warnings(warnings) };
    }

    pub(crate) fn fail(&mut self, heading: impl Into<String>, cause: impl Display) {
        self.error = Some((heading.into(), cause.to_string()));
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
