//! Panoramas that are dropped on the window, prepared on another thread.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ck_scene::Environment;

use super::App;
use super::task::Task;
use crate::content::{Refusal, file_name};

type Reader = Arc<dyn Fn(&Path) -> Result<Environment, Refusal> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Environments {
    pub(crate) reader: Option<Reader>,
    /// The last that was dropped, until it is ready.
    running: Option<(PathBuf, Task<Environment>)>,
}

impl Environments {
    pub(crate) fn is_loading(&self) -> bool {
        self.running.is_some()
    }
}

impl App {
    /// Starts on the last panorama among these files, and returns those that are none.
    pub(crate) fn take_environment(
        &mut self,
        mut files: Vec<PathBuf>,
        context: &egui::Context,
    ) -> Vec<PathBuf> {
        let Some(reader) = self.environments.reader.clone() else { return files };
        // The reader says what to do about OpenEXR.
        let is_panorama = |file: &mut PathBuf| {
            let extension = file.extension().unwrap_or_default();
            ["hdr", "exr"].iter().any(|it| extension.eq_ignore_ascii_case(it))
        };
        if let Some(file) = files.extract_if(.., is_panorama).last() {
            let path = file.clone();
            self.environments.running = Some((file, Task::start(context, move || reader(&path))));
        }
        files
    }

    /// A panorama waits for a model that was dropped with it.
    pub(super) fn poll_environment(&mut self) {
        let running = self.environments.running.as_ref().filter(|_| !self.is_leaving());
        let Some((file, running)) = running else { return };
        match running.poll() {
            None => return,
            Some(Ok(environment)) => {
                self.document.set_environment(Some((file.clone(), environment)))
            }
            Some(Err(refusal)) => {
                self.notices.fail(format!("Cannot open {}", file_name(file)), refusal.cause)
            }
        }
        self.environments.running = None;
    }
}

impl fmt::Debug for Environments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environments").field("running", &self.running).finish_non_exhaustive()
    }
}
