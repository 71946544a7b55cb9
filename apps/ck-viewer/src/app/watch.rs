//! Noticing that files have changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// How long files must be left alone before they are taken to be whole.
const QUIET: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct Watch {
    files: Vec<PathBuf>,
    changes: Receiver<Instant>,
    last_change: Option<Instant>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches the files' folders, since many programs save by replacing a file with another.
    pub(super) fn new(files: Vec<PathBuf>, context: &egui::Context) -> notify::Result<Self> {
        let places: BTreeSet<PathBuf> = files.iter().flat_map(|file| places_of(file)).collect();
        let folders: BTreeSet<PathBuf> =
            places.iter().filter_map(|place| Some(place.parent()?.into())).collect();
        let (context, (changed, changes)) = (context.clone(), mpsc::channel());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Ok(Event { kind, paths, .. }) = event
                && !kind.is_access()
                && paths.iter().any(|path| places.contains(path))
            {
                _ = changed.send(Instant::now());
                context.request_repaint();
            }
        })?;
        for folder in folders {
            watcher.watch(&folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { files, changes, last_change: None, _watcher: watcher })
    }

    pub(super) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether the files have changed and come to rest. Each change is reported once.
    pub(super) fn has_settled(&mut self, context: &egui::Context) -> bool {
        self.last_change = self.changes.try_iter().last().or(self.last_change);
        if let Some(left) = self.last_change.and_then(|at| QUIET.checked_sub(at.elapsed())) {
            context.request_repaint_after(left);
            return false;
        }
        self.last_change.take().is_some()
    }
}

/// A file's name in its real folder and, if it is a link, where it leads.
fn places_of(file: &Path) -> impl Iterator<Item = PathBuf> {
    let in_folder = || {
        let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(file.file_name()?))
    };
    in_folder().into_iter().chain(file.canonicalize())
}
