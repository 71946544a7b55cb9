//! The files and demos that can be opened.

use super::Departure;
use crate::content::Subject;

/// The arrow keys go round the files while one of them is open, and otherwise round the demos.
#[derive(Debug, Default)]
pub(crate) struct Shelf {
    files: Vec<Subject>,
    current: Option<Subject>,
}

impl Shelf {
    pub(crate) fn current(&self) -> Option<&Subject> {
        self.current.as_ref()
    }

    pub(crate) fn files(&self) -> &[Subject] {
        &self.files
    }

    pub(crate) fn demos() -> impl Iterator<Item = Subject> {
        ck_demos::ALL.iter().map(|demo| Subject::Demo(demo.name))
    }

    /// Adds the files among these, and makes the first of all the current one.
    pub(super) fn take(&mut self, subjects: Vec<Subject>) {
        self.current = subjects.first().cloned();
        let is_new = |subject: &Subject| subject.path().is_some() && !self.files.contains(subject);
        let fresh: Vec<Subject> = subjects.into_iter().filter(is_new).collect();
        self.files.extend(fresh);
    }

    pub(super) fn has_choice(&self) -> bool {
        match self.current {
            Some(Subject::Demo(_)) => ck_demos::ALL.len() > 1,
            _ => self.files.len() > 1,
        }
    }

    pub(super) fn neighbour(&self, step: isize) -> Departure {
        let round: Vec<Subject> = match self.current {
            Some(Subject::Demo(_)) => Self::demos().collect(),
            _ => self.files.clone(),
        };
        let at = round.iter().position(|subject| Some(subject) == self.current()).unwrap_or(0);
        let next = (at + round.len()).wrapping_add_signed(step) % round.len().max(1);
        Departure::Open(round.into_iter().skip(next).take(1).collect())
    }
}
