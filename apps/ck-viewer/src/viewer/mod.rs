//! Setting a viewer up, and asking it what it shows.

mod frame;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ck_scene::raster::Rect;
use ck_scene::{Environment, NodeId, Renderer, Scene, View};
use egui::Context;
pub use frame::FrameOutput;

use crate::app::{Action, App, Departure, Loader};
use crate::content::{Content, Refusal, Request, Subject, one_line};
use crate::input::Pointer;
use crate::paint::{MeshPainter, Picture};
use crate::panels::{self, Panels};
use crate::{Error, window};

type Update<'a> = Box<dyn FnMut(&mut Scene, f64) + 'a>;

/// A scene with the viewer's panels and controls. [`show`](Self::show) puts it in a window, and
/// [`frame`](Self::frame) runs it without one.
pub struct Viewer<'a> {
    /// In points, when it opens.
    pub(crate) window_size: [u32; 2],
    context: Context,
    app: App,
    pointer: Pointer,
    panels: Panels,
    renderer: Renderer,
    picture: Picture,
    painter: MeshPainter,
    update: Option<Update<'a>>,
    /// The seconds played so far.
    played: f64,
    /// The input's time in the last frame, if that was playing.
    clock: Option<f64>,
}

impl<'a> Viewer<'a> {
    /// Of a scene, in the default view.
    pub fn new(scene: Scene) -> Self {
        let context = Context::default();
        panels::theme::install(&context);
        Self {
            window_size: [1280, 800],
            context,
            app: App::new(scene),
            pointer: Pointer::new(),
            panels: Panels::default(),
            renderer: Renderer::new(),
            picture: Picture::default(),
            painter: MeshPainter::default(),
            update: None,
            played: 0.0,
            clock: None,
        }
    }

    /// Of the first of some files, which the arrow keys go round. `read` makes a file's scene and
    /// its first view. It is called on another thread: for these files, for dropped ones, and
    /// whenever the open one changes.
    pub fn browsing<E: Display>(
        files: impl IntoIterator<Item: Into<PathBuf>>,
        read: impl Fn(&Path) -> Result<(Scene, View), E> + Send + Sync + 'static,
    ) -> Self {
        Self::opening(files.into_iter().map(Subject::file).collect(), move |request| {
            Ok(match &request.subject {
                Subject::Model(path) | Subject::View(path) => {
                    let (scene, view) = read(path)?;
                    let subject = Some(Subject::Model(path.clone()));
                    Content { subject, files: vec![path.clone()], ..Content::new(scene, view) }
                }
                Subject::Demo(name) => {
                    let demo = ck_demos::find(name).ok_or("there is no such demo")?;
                    let content = Content::new(demo.scene(&Default::default()), demo.view());
                    Content { subject: Some(request.subject.clone()), ..content }
                }
            })
        })
    }

    /// Of the first of some subjects. `open` also serves drops, the menu's demos and reloads.
    pub(crate) fn opening(
        subjects: Vec<Subject>,
        open: impl Fn(&Request) -> Result<Content, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let mut viewer = Self::new(Scene::new());
        viewer.app.loader = Some(Loader::new(Arc::new(open)));
        viewer.app.leave_for(Departure::Open(subjects));
        viewer
    }

    /// Starts the scene of [`new`](Self::new) in this view, and returns to its camera on Enter. Its
    /// size gives way to the window's.
    pub fn with_view(mut self, view: View) -> Self {
        self.app.document.start_in(view);
        self
    }

    /// Names the scene of [`new`](Self::new), in the window's title and above the picture.
    pub fn with_name(mut self, name: &str) -> Self {
        self.app.scene_name = one_line(name);
        self
    }

    /// Opens the window at this width and height, in place of 1280×800. A dense screen scales them.
    pub fn with_window_size(self, window_size: [u32; 2]) -> Self {
        Self { window_size, ..self }
    }

    /// Lets panoramas be dropped on the window. `read` is called on another thread.
    pub fn with_environment_reader<E: Display>(
        mut self,
        read: impl Fn(&Path) -> Result<Environment, E> + Send + Sync + 'static,
    ) -> Self {
        let read = move |path: &Path| read(path).map_err(Refusal::from);
        self.app.environments.reader = Some(Arc::new(read));
        self
    }

    /// Calls `update` before each frame with the seconds played so far. Space pauses it.
    pub fn with_update(mut self, update: impl FnMut(&mut Scene, f64) + 'a) -> Self {
        (self.app.is_animated, self.app.is_playing) = (true, true);
        Self { update: Some(Box::new(update)), ..self }
    }

    /// Saves views and screenshots in this folder, in place of the current one.
    pub fn with_save_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.app.folder = folder.into();
        self
    }

    /// Shows it in a window, until that is closed.
    ///
    /// # Errors
    /// As [`show`](crate::show), which also says when it panics.
    pub fn show(self) -> Result<(), Error> {
        window::run(self)
    }

    /// The scene as it is posed now.
    pub fn scene(&self) -> &Scene {
        self.app.document.scene()
    }

    /// The view of it, with the size of the [`picture`](Self::picture).
    pub fn view(&self) -> &View {
        self.app.document.view()
    }

    /// The selected node.
    pub fn selection(&self) -> Option<NodeId> {
        self.app.document.selection()
    }

    /// The window's pixels that showed the scene in the last frame.
    pub fn picture(&self) -> Rect {
        self.pointer.port.pixels
    }

    /// The window's title, which starts with `*` while there are unsaved poses.
    pub fn title(&self) -> String {
        let mark = if self.app.document.has_unsaved_poses() { "*" } else { "" };
        format!("{mark}{} - ck-viewer", self.app.name())
    }

    /// The panels' context.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Whether a file or a panorama is being read.
    pub fn is_loading(&self) -> bool {
        self.app.job().is_some() || self.app.environments.is_loading()
    }

    /// Does what the window's close button does: closes, or asks about unsaved poses.
    pub fn request_close(&mut self) {
        self.pointer.finish(&mut self.app);
        self.app.perform(Action::Quit);
    }

    /// Whether the user has quit.
    pub fn is_closed(&self) -> bool {
        self.app.is_closed
    }
}

impl fmt::Debug for Viewer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer").field("title", &self.title()).finish_non_exhaustive()
    }
}
