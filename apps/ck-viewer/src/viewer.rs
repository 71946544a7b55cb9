//! A viewer's frame: input in, pixels out.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ck_scene::raster::{self, Frame, Rect, Target};
use ck_scene::{Environment, NodeId, Renderer, Scene, View};
use egui::{Context, RawInput, ViewportId};

use crate::app::{Action, App, Departure, Loader};
use crate::input::{self, Pointer, Port};
use crate::paint::{self, MeshPainter, Picture};
use crate::panels::{self, Panels};
use crate::{Content, Error, Refusal, Request, Subject, window};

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

/// What a frame asks of its window.
#[non_exhaustive]
pub struct Outcome {
    /// How soon another frame is wanted, even without input. There is none when nothing is changing.
    pub next_frame: Option<Duration>,
    /// The cursor, copied text and the like.
    pub platform: egui::PlatformOutput,
}

impl<'a> Viewer<'a> {
    /// Of a scene, in the default view.
    pub fn new(scene: Scene) -> Self {
        Self::of(Content::new(scene, View::default()))
    }

    /// Of a scene with a view of its own.
    pub fn of(content: Content) -> Self {
        let context = Context::default();
        panels::theme::install(&context);
        Self {
            window_size: [1280, 800],
            context,
            app: App::new(content),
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

    /// Of the first of some subjects. `open` reads a subject. It is called on another thread: for
    /// these, for dropped files, for the menu's demos and on each reload.
    pub fn browsing(
        subjects: Vec<Subject>,
        open: impl Fn(&Request) -> Result<Content, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let mut viewer = Self::new(Scene::new());
        viewer.app.loader = Some(Loader::new(Arc::new(open)));
        viewer.app.leave_for(Departure::Open(subjects));
        viewer
    }

    /// Lets panoramas be dropped on the window. `read` is called on another thread.
    pub fn reading_environments<E: Display>(
        mut self,
        read: impl Fn(&Path) -> Result<Environment, E> + Send + Sync + 'static,
    ) -> Self {
        let read = move |path: &Path| read(path).map_err(|cause| cause.to_string());
        self.app.environments.reader = Some(Arc::new(read));
        self
    }

    /// Calls `update` before each frame with the seconds played so far. Space pauses it.
    pub fn with_update(mut self, update: impl FnMut(&mut Scene, f64) + 'a) -> Self {
        (self.app.is_animated, self.app.is_playing) = (true, true);
        Self { update: Some(Box::new(update)), ..self }
    }

    /// Saves views and screenshots in this folder, in place of the current one.
    pub fn saving_to(mut self, folder: impl Into<PathBuf>) -> Self {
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

    /// Handles input, and draws the whole window into `pixels` as rows of `0x00RRGGBB`.
    ///
    /// The first thread to call this joins a rayon pool for good, unless it is in one already.
    ///
    /// # Errors
    /// [`Error::Buffer`]. What is wrong with a scene or a file is shown in the window.
    pub fn frame(
        &mut self,
        mut input: RawInput,
        size: [u32; 2],
        pixels: &mut [u32],
    ) -> Result<Outcome, Error> {
        let start = Instant::now();
        check_buffer(size, pixels)?;
        paint::join_pool();
        let (app, pointer) = (&mut self.app, &mut self.pointer);
        input::handle(&mut input, &self.context, (app, pointer, &mut self.renderer));
        self.play(input.time.unwrap_or_default());

        let mut free = egui::Rect::NOTHING;
        let output = self.context.run_ui(input, |ui| {
            // A new scene would pull a dragged part from under the pointer.
            if !self.pointer.is_dragging() {
                self.app.poll(ui.ctx());
            }
            free = self.panels.show(ui, &mut self.app, &self.pointer);
        });
        let scale = output.pixels_per_point;
        let place = paint::to_pixels(free, scale).intersection(Rect::new([0, 0], size));
        self.pointer.port = Port { pixels: place, pixels_per_point: scale.into() };

        let drawn = if place.is_empty() { Ok(false) } else { self.draw_scene(place.size()) };
        self.picture.lay_out(pixels, size[0], place, panels::theme::PANEL);
        let meshes = (self.context.tessellate(output.shapes, scale), output.textures_delta);
        self.painter.paint(&mut self.renderer, meshes, scale, (size, Target::xrgb(pixels)))?;

        let mut delay = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        match drawn {
            Ok(true) => self.panels.frame_time = Some(start.elapsed()),
            Ok(false) => {}
            Err(cause) => {
                self.app.notices.fail("Cannot draw the scene", cause);
                delay = Some(Duration::ZERO);
            }
        }
        let next_frame = if self.app.is_playing { Some(Duration::ZERO) } else { delay };
        let next_frame = next_frame.filter(|&delay| delay != Duration::MAX);
        Ok(Outcome { next_frame, platform: output.platform_output })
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

    /// Whether a subject or a panorama is being read.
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

    fn play(&mut self, now: f64) {
        let before = std::mem::replace(&mut self.clock, self.app.is_playing.then_some(now));
        if self.app.is_playing {
            let seconds = before.map_or(0.0, |before| (now - before).max(0.0));
            self.played += seconds;
            self.app.document.play(seconds);
            if let Some(update) = &mut self.update {
                self.app.document.alter(|scene| update(scene, self.played));
            }
        }
    }

    fn draw_scene(&mut self, size: [u32; 2]) -> Result<bool, ck_scene::Error> {
        let (rig, scene) = self.app.document.rig();
        let fitted = rig.resize(scene, size);
        let drawn = self.picture.update(&self.app.document, &mut self.renderer);
        fitted.and(drawn)
    }
}

fn check_buffer(size: [u32; 2], pixels: &[u32]) -> Result<(), raster::Error> {
    Frame::new(size).region()?;
    let (expected, found) = (size[0] as usize * size[1] as usize, pixels.len());
    if expected == found {
        Ok(())
    } else {
        Err(raster::Error::BufferLength { size, expected, found })
    }
}

impl fmt::Debug for Viewer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer").field("title", &self.title()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome").field("next_frame", &self.next_frame).finish_non_exhaustive()
    }
}
