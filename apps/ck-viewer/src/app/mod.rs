//! The viewer's state, apart from how it is shown and how input reaches it.

mod action;
mod environment;
mod loader;
mod notices;
mod open;
mod save;
mod shelf;
mod task;
mod watch;

use std::fmt::Display;
use std::path::PathBuf;

pub(crate) use action::{Action, Side, Switch};
use ck_scene::{Scene, View};
use environment::Environments;
pub(crate) use loader::Loader;
pub(crate) use notices::Notices;
pub(crate) use open::{Answer, Departure};
pub(crate) use shelf::Shelf;
use watch::Watch;

use crate::content::{Content, Subject};
use crate::document::Document;

#[derive(Debug)]
pub(crate) struct App {
    pub(crate) document: Document,
    /// What a scene is called that came from no file or demo.
    pub(crate) scene_name: String,
    pub(crate) notices: Notices,
    pub(crate) shelf: Shelf,
    pub(crate) loader: Option<Loader>,
    pub(crate) environments: Environments,
    /// Where the user wants to go, while being asked about unsaved poses.
    pub(crate) question: Option<Departure>,
    /// Where views and screenshots are saved.
    pub(crate) folder: PathBuf,
    /// Whether the program that shows the scene changes it in every frame.
    pub(crate) is_animated: bool,
    pub(crate) is_playing: bool,
    pub(crate) is_picking: bool,
    pub(crate) is_closed: bool,
    pub(crate) shows_help: bool,
    pub(crate) shows_look: bool,
    pub(crate) shows_frame_time: bool,
    /// The file that this document's view was last saved to.
    view_file: Option<PathBuf>,
    watch: Option<Watch>,
}

impl App {
    pub(crate) fn new(scene: Scene) -> Self {
        Self {
            document: Document::new(Content::new(scene, View::default())),
            scene_name: "Scene".into(),
            notices: Notices::default(),
            shelf: Shelf::default(),
            loader: None,
            environments: Environments::default(),
            question: None,
            folder: PathBuf::new(),
            is_animated: false,
            is_playing: false,
            is_picking: false,
            is_closed: false,
            shows_help: false,
            shows_look: false,
            shows_frame_time: false,
            view_file: None,
            watch: None,
        }
    }

    /// The name of what is open, or is being opened.
    pub(crate) fn name(&self) -> String {
        let subject = self.shelf.current().or(self.document.subject());
        subject.map_or_else(|| self.scene_name.clone(), Subject::name)
    }

    /// Shows an error in the window.
    pub(crate) fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|cause| self.notices.fail("That did not work", cause)).ok()
    }
}
