//! Opening things on another thread, one at a time.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::task::Task;
use crate::content::{Content, Refusal, Request, Subject};

type Opener = Arc<dyn Fn(&Request) -> Result<Content, Refusal> + Send + Sync>;

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) subject: Subject,
    /// Whether the result is a new version of the open document.
    pub(crate) is_reload: bool,
    pub(crate) asked: Instant,
}

pub(crate) struct Loader {
    opener: Opener,
    /// The folder that the user has allowed for the current subject.
    pub(super) root: Option<PathBuf>,
    /// The latest that was asked for. Those before it are forgotten.
    wanted: Option<Job>,
    running: Option<Task<Content>>,
    /// Whether what is running is no longer wanted.
    is_stale: bool,
}

impl Loader {
    pub(crate) fn new(opener: Opener) -> Self {
        Self { opener, root: None, wanted: None, running: None, is_stale: false }
    }

    pub(crate) fn job(&self) -> Option<&Job> {
        self.wanted.as_ref()
    }

    pub(super) fn ask(&mut self, subject: Subject, is_reload: bool) {
        self.wanted = Some(Job { subject, is_reload, asked: Instant::now() });
        self.is_stale = true;
    }

    /// Starts the wanted job when it can, and returns it once it is done.
    pub(super) fn poll(
        &mut self,
        context: &egui::Context,
        size: [u32; 2],
    ) -> Option<(Job, Result<Content, Refusal>)> {
        if let Some(running) = &self.running {
            let result = running.poll()?;
            self.running = None;
            if !self.is_stale {
                return Some((self.wanted.take()?, result));
            }
        }
        let subject = self.wanted.as_ref()?.subject.clone();
        let request = Request { subject, size, root: self.root.clone() };
        let opener = self.opener.clone();
        self.running = Some(Task::start(context, move || opener(&request)));
        self.is_stale = false;
        None
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("wanted", &self.wanted).finish_non_exhaustive()
    }
}
