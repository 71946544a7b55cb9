//! Undo and redo.

use ck_scene::math::Trs3;

/// A new value for one thing. Nodes go by their paths, which outlast a reload.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Pose(String, Trs3),
    Joint(String, f64),
    Hidden(String, bool),
    Setting(&'static str, Vec<f64>),
}

impl Change {
    fn has_target_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Pose(a, _), Self::Pose(b, _)) | (Self::Joint(a, _), Self::Joint(b, _)) => a == b,
            (Self::Setting(a, _), Self::Setting(b, _)) => a == b,
            _ => false,
        }
    }
}

/// The way through a history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

/// Each step holds the change that reverses it, and the version of the poses that this leads to.
#[derive(Debug, Default)]
pub(super) struct History {
    undo: Vec<(Change, u64)>,
    redo: Vec<(Change, u64)>,
    /// Whether the last step is a gesture that is still going on.
    is_open: bool,
    version: u64,
    versions: u64,
    saved: u64,
}

impl History {
    /// Notes how to reverse a change. Until [`close`](Self::close), changes to one thing are one step.
    pub(super) fn record(&mut self, reverse: Change) {
        let before = self.version;
        if matches!(reverse, Change::Pose(..) | Change::Joint(..)) {
            self.versions += 1;
            self.version = self.versions;
        }
        if !(self.is_open && self.undo.last().is_some_and(|(last, _)| last.has_target_of(&reverse)))
        {
            self.undo.push((reverse, before));
        }
        self.redo.clear();
        self.is_open = true;
    }

    pub(super) fn close(&mut self) {
        self.is_open = false;
    }

    pub(super) fn next(&self, direction: Direction) -> Option<&Change> {
        let steps = if direction == Direction::Undo { &self.undo } else { &self.redo };
        steps.last().map(|(change, _)| change)
    }

    /// Moves past the [`next`](Self::next) change, given what reverses it.
    pub(super) fn pass(&mut self, direction: Direction, reverse: Change) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        };
        if let Some((_, version)) = from.pop() {
            to.push((reverse, std::mem::replace(&mut self.version, version)));
        }
        self.close();
    }

    pub(super) fn mark_saved(&mut self) {
        self.saved = self.version;
        self.close();
    }

    /// For when poses may have come back that the last save did not hold.
    pub(super) fn mark_unsaved(&mut self) {
        if self.version != 0 {
            self.saved = u64::MAX;
        }
    }

    pub(super) fn has_unsaved_poses(&self) -> bool {
        self.version != self.saved
    }
}
