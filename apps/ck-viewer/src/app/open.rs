//! Leaving one document for another, and reloading.

use std::path::PathBuf;

use super::loader::Job;
use super::{App, Loader, Watch};
use crate::content::{Content, Subject};
use crate::document::Document;

/// A step that would lose the document's poses.
#[derive(Clone, Debug)]
pub(crate) enum Departure {
    Quit,
    /// The first is opened, and the others are put on the shelf.
    Open(Vec<Subject>),
}

/// To the question about unsaved poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Save,
    Discard,
    Cancel,
}

impl App {
    /// Goes, or asks first if poses would be lost.
    pub(crate) fn leave_for(&mut self, departure: Departure) {
        if matches!(departure, Departure::Open(_)) && self.loader.is_none() {
            self.notices.mention("This window opens no files");
        } else if self.document.has_unsaved_poses() && !self.is_leaving() {
            self.question = Some(departure);
        } else {
            self.depart(departure);
        }
    }

    pub(crate) fn answer(&mut self, answer: Answer) {
        let Some(departure) = self.question.take() else { return };
        let may_go = match answer {
            Answer::Save => {
                let saved = self.save_view();
                self.report(saved).is_some()
            }
            Answer::Discard => true,
            Answer::Cancel => false,
        };
        if may_go {
            self.depart(departure);
        }
    }

    pub(crate) fn job(&self) -> Option<&Job> {
        self.loader.as_ref().and_then(Loader::job)
    }

    /// Whether the document is about to be replaced, so that changes to it would be lost.
    pub(crate) fn is_leaving(&self) -> bool {
        self.job().is_some_and(|job| !job.is_reload)
    }

    pub(super) fn reload(&mut self) {
        let open = self.document.subject().filter(|_| !self.is_leaving());
        if let Some(Subject::Demo(_)) = open {
            self.document.rebuild();
        } else if let Some(subject) = open.or(self.shelf.current())
            && let Some(loader) = &mut self.loader
        {
            loader.ask(subject.clone(), open.is_some());
        }
    }

    /// Reads the subject again, and lets it read below `root` until another is opened.
    pub(crate) fn allow(&mut self, root: PathBuf) {
        if !root.is_dir() {
            self.notices.mention("There is no such folder on this computer");
        } else if let Some(loader) = &mut self.loader {
            loader.root = Some(root);
            self.reload();
        }
    }

    /// Takes in what other threads have found.
    pub(crate) fn poll(&mut self, context: &egui::Context) {
        if self.watch.as_mut().is_some_and(|watch| watch.has_settled(context)) {
            self.reload();
        }
        self.poll_environment();
        let size = self.document.view().size;
        let Some((job, result)) = self.loader.as_mut().and_then(|it| it.poll(context, size)) else {
            return;
        };
        let files = match (result, job.is_reload) {
            (Ok(content), true) => self.refresh(content),
            (Ok(content), false) => self.open(content),
            (Err(cause), true) => {
                return self.notices.refuse(format!("Cannot reload {}", job.subject.name()), cause);
            }
            (Err(cause), false) => {
                self.open(Content::default());
                self.notices.refuse(format!("Cannot open {}", job.subject.name()), cause);
                job.subject.path().into_iter().cloned().collect()
            }
        };
        self.keep_watch(files, context);
    }

    fn depart(&mut self, departure: Departure) {
        match (departure, &mut self.loader) {
            (Departure::Quit, _) => self.is_closed = true,
            (Departure::Open(subjects), Some(loader)) if !subjects.is_empty() => {
                loader.root.take_if(|_| self.shelf.current() != subjects.first());
                loader.ask(subjects[0].clone(), false);
                self.shelf.take(subjects);
                self.document.select(None);
                self.watch = None;
            }
            (Departure::Open(_), _) => {}
        }
    }

    /// Returns the files to watch.
    fn open(&mut self, mut content: Content) -> Vec<PathBuf> {
        let is_model = |subject: Option<&Subject>| matches!(subject, Some(Subject::Model(_)));
        if is_model(self.document.subject()) && is_model(self.shelf.current()) {
            // Whoever leafs through models in wireframe wants to see them all so.
            let (old, new) = (self.document.view(), &mut content.view);
            (new.shading, new.overlays, new.samples) = (old.shading, old.overlays, old.samples);
            self.document.lend_look(&mut content);
        }
        self.notices.renew(&mut content);
        let files = std::mem::take(&mut content.files);
        let old = std::mem::replace(&mut self.document, Document::new(content));
        self.document.succeed(&old);
        (self.view_file, self.is_playing) = (None, false);
        files
    }

    /// Returns the files to watch.
    fn refresh(&mut self, mut content: Content) -> Vec<PathBuf> {
        self.document.renew_environment(&content);
        let scene = content.unposed.take().unwrap_or_else(|| std::mem::take(&mut content.scene));
        let lost = self.document.replace_scene(scene);
        self.is_playing &= self.is_animated || self.document.can_play();
        if !lost.is_empty() {
            // The saved view still has those poses, so the next save must not replace it.
            self.view_file = None;
        }
        let gone = |path| format!("The model no longer has {path:?}, so its pose is set aside");
        content.warnings.extend(lost.into_iter().map(gone));
        self.notices.renew(&mut content);
        self.notices.mention("Reloaded");
        content.files
    }

    fn keep_watch(&mut self, files: Vec<PathBuf>, context: &egui::Context) {
        if !files.is_empty() && self.watch.as_ref().is_none_or(|watch| watch.files() != files) {
            let watch = Watch::new(files, context);
            if let Err(cause) = &watch {
                let warning = format!("Changes to the file will not be noticed: {cause}");
                self.notices.warnings.push(warning);
            }
            self.watch = watch.ok();
        }
    }
}
