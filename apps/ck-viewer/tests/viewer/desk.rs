//! A viewer with a mouse, a keyboard and a screen, but no window.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ck_viewer::Viewer;
use ck_viewer::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, ViewportId, pos2,
};
use ck_viewer::scene::math::{Affine3, Point3};
use ck_viewer::scene::{NodeId, Renderer, Shot};
use tempfile::TempDir;

pub(crate) const UPPER_ARM: &str = "amber/waist/right shoulder/right upper arm";
pub(crate) const FOREARM: &str = "amber/waist/right shoulder/right elbow/right lower arm";
pub(crate) const SHOULDER: &str = "amber/waist/right shoulder";
pub(crate) const TORSO: &str = "amber/waist/torso";

/// Long enough for a very busy machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(90);

pub(crate) struct Desk {
    pub(crate) viewer: Viewer<'static>,
    pub(crate) size: [u32; 2],
    pub(crate) scale: f32,
    pub(crate) time: f64,
    pub(crate) pixels: Vec<u32>,
    pub(crate) next_frame: Option<Duration>,
    /// What a screen reader would be told of the last frame.
    labels: Vec<(String, Pos2)>,
    folder: TempDir,
}

impl Desk {
    pub(crate) fn new(viewer: Viewer<'static>) -> Self {
        let folder = TempDir::new().unwrap();
        let viewer = viewer.with_save_folder(folder.path());
        viewer.context().enable_accesskit();
        let (pixels, labels) = Default::default();
        let (size, scale) = ([1000, 640], 1.0);
        let mut desk =
            Self { viewer, size, scale, time: 0.0, pixels, next_frame: None, labels, folder };
        desk.settle();
        desk
    }

    /// As the command starts with these arguments.
    pub(crate) fn start(words: &[&str]) -> Self {
        Self::new(Viewer::from_command_line(["ck-viewer"].iter().chain(words)).unwrap())
    }

    pub(crate) fn frame(&mut self, input: RawInput) {
        let points = Vec2::from(self.size.map(|side| side as f32)) / self.scale;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
        let mut input = RawInput { screen_rect, time: Some(self.time), ..input };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        self.pixels.resize(self.size[0] as usize * self.size[1] as usize, 0);
        let output = self.viewer.frame(input, self.size, &mut self.pixels).unwrap();
        self.next_frame = output.next_frame;
        let nodes = output.platform.accesskit_update.unwrap().nodes;
        let labels = nodes.iter().filter_map(|(_, node)| {
            let (label, bounds) = (node.label().or(node.value())?, node.bounds()?);
            let [x, y] = [bounds.x0.midpoint(bounds.x1), bounds.y0.midpoint(bounds.y1)];
            Some((label.trim().to_owned(), pos2(x as f32, y as f32)))
        });
        self.labels = labels.collect();
    }

    /// Runs frames until all is loaded and laid out.
    pub(crate) fn settle(&mut self) {
        self.wait_for("loading", |desk| !desk.viewer.is_loading());
        (0..2).for_each(|_| self.frame(RawInput::default()));
    }

    pub(crate) fn wait_for(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "no end to {what}: {:?}", self.labels);
            std::thread::sleep(Duration::from_millis(10));
            self.frame(RawInput::default());
        }
    }

    /// Each event in a frame of its own, long enough after the last to make no double click.
    pub(crate) fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += 1.0;
        for event in events {
            self.frame(RawInput { events: vec![event], ..RawInput::default() });
        }
        self.settle();
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.key_with(Modifiers::NONE, key);
    }

    pub(crate) fn key_with(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send([true, false].map(event));
    }

    pub(crate) fn click(&mut self, place: Pos2) {
        self.drag(PointerButton::Primary, Modifiers::NONE, place, Vec2::ZERO);
    }

    pub(crate) fn drag(&mut self, button: PointerButton, held: Modifiers, from: Pos2, by: Vec2) {
        self.send(drag(button, held, from, by));
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|(label, _)| label.as_str())
    }

    pub(crate) fn says(&self, text: &str) -> bool {
        self.labels().any(|label| label.contains(text))
    }

    /// The middle of the topmost widget with this label.
    pub(crate) fn widget(&self, label: &str) -> Pos2 {
        let places = self.labels.iter().filter(|(it, _)| it == label).map(|&(_, place)| place);
        let place = places.min_by(|a, b| a.y.total_cmp(&b.y));
        place.unwrap_or_else(|| panic!("no {label:?} among {:?}", self.labels))
    }

    pub(crate) fn press(&mut self, label: &str) {
        self.click(self.widget(label));
    }

    pub(crate) fn node(&self, path: &str) -> NodeId {
        self.viewer.scene().find_path(path).unwrap_or_else(|| panic!("no node at {path:?}"))
    }

    pub(crate) fn world(&self, path: &str) -> Affine3 {
        self.viewer.scene().world_transform(self.node(path)).unwrap()
    }

    /// Where in the window a point of the world is.
    pub(crate) fn place_of(&self, point: Point3) -> Pos2 {
        let (view, picture) = (self.viewer.view(), self.viewer.picture());
        let at = view.eye(self.viewer.scene()).unwrap().to_screen(point, view.size).unwrap();
        pos2(at.x as f32 + picture.left as f32, at.y as f32 + picture.top as f32) / self.scale
    }

    /// The middle of a shape, which must be in plain sight there.
    pub(crate) fn place_of_shape(&self, path: &str) -> Pos2 {
        let (middle, view) = (self.world(path).origin(), self.viewer.view());
        let shot = Shot::new(self.viewer.scene(), view).unwrap();
        let pick =
            shot.pick(&mut Renderer::new(), shot.eye().to_screen(middle, view.size).unwrap());
        assert_eq!(pick.map(|pick| pick.shape), Some(self.node(path)), "{path} is covered");
        self.place_of(middle)
    }

    /// Picks the amber robot's right arm and turns it.
    pub(crate) fn pose_arm(&mut self) {
        let arm = self.place_of_shape(UPPER_ARM);
        self.click(arm);
        self.drag(PointerButton::Primary, Modifiers::NONE, arm, Vec2::new(-70.0, 40.0));
    }

    /// The pixels that show the scene.
    pub(crate) fn picture(&self) -> Vec<u32> {
        crop(&self.pixels, self.size[0], self.viewer.picture())
    }

    pub(crate) fn saved(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

pub(crate) fn drag(
    button: PointerButton,
    modifiers: Modifiers,
    from: Pos2,
    by: Vec2,
) -> [Event; 5] {
    [
        Event::PointerMoved(from),
        Event::PointerButton { pos: from, button, pressed: true, modifiers },
        Event::PointerMoved(from + by / 2.0),
        Event::PointerMoved(from + by),
        Event::PointerButton { pos: from + by, button, pressed: false, modifiers },
    ]
}

pub(crate) fn crop(pixels: &[u32], width: u32, part: ck_viewer::scene::raster::Rect) -> Vec<u32> {
    let rows = pixels.chunks(width as usize).take(part.bottom as usize).skip(part.top as usize);
    rows.flat_map(|row| &row[part.left as usize..part.right as usize]).copied().collect()
}

/// An image's pixels as a window holds them.
pub(crate) fn packed(image: &ck_viewer::scene::Image) -> Vec<u32> {
    image.pixels().iter().map(|pixel| u32::from_be_bytes([0, pixel.r, pixel.g, pixel.b])).collect()
}
