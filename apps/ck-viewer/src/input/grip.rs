//! What a drag has hold of: the camera, a part, a joint or a demo's handle.

use ck_scene::math::{Point3, ScreenPoint, Vector2};
use ck_scene::{Arcball, Drag, Eye, Gesture, JointDrag, Orbit, Pick, Renderer, Shot};
use egui::{Modifiers, PointerButton};

use super::Port;
use crate::app::App;
use crate::document::{Change, Document};

/// How many points from a handle it can be taken.
const REACH: f64 = 14.0;

#[derive(Debug)]
pub(super) enum Grip {
    Orbit,
    Pan,
    Zoom,
    Part(Gesture, Box<Drag>),
    Joint(Box<JointDrag>),
    /// With where it was, and the step to it from the pointer, so that it does not jump when taken.
    Handle(&'static str, [f64; 2], Vector2),
}

impl Grip {
    pub(super) fn new(
        button: PointerButton,
        modifiers: Modifiers,
        pressed: ScreenPoint,
        app: &mut App,
        renderer: &mut Renderer,
    ) -> Self {
        let (camera, gesture) = match button {
            PointerButton::Primary if modifiers.shift => return Self::Pan,
            PointerButton::Primary => (Self::Orbit, Gesture::Turn),
            PointerButton::Secondary => (Self::Zoom, Gesture::Slide),
            _ => (Self::Pan, Gesture::Push),
        };
        let document = &app.document;
        let Some(part) = document.part().filter(|_| !modifiers.alt) else { return camera };
        let scene = document.scene();
        let held = pick(document, pressed, renderer)
            .filter(|pick| pick.part == part || scene.ancestors(pick.part).any(|it| it == part));
        if let Some(joint) = scene.joint_above(part) {
            let drag = JointDrag::new(scene, document.view(), joint, pressed)
                .map(|drag| held.map_or(drag, |pick| drag.holding(pick.point)));
            // A link has one way to move, so the other buttons keep the camera.
            let drag = app.report(drag).filter(|_| gesture == Gesture::Turn);
            return drag.map_or(camera, |drag| Self::Joint(drag.into()));
        }
        let drag = Drag::new(scene, document.view(), part, gesture, pressed)
            .map(|drag| held.map_or(drag, |pick| drag.holding(pick.point)));
        app.report(drag).map_or(camera, |drag| Self::Part(gesture, drag.into()))
    }

    /// On the nearest handle within reach.
    pub(super) fn on_handle(app: &App, pointer: ScreenPoint, port: Port) -> Option<Self> {
        let document = &app.document;
        let (handles, view) = (document.lesson()?.handles(), document.view());
        let eye = view.eye(document.scene()).ok()?;
        let seen = handles.filter_map(|(name, [x, y])| {
            Some((name, [x, y], eye.to_screen(Point3::new(x, y, 0.0), view.size)?))
        });
        let near = seen.filter(|&(.., at)| !is_beyond(at, pointer, REACH, port));
        let (name, place, _) =
            near.min_by(|a, b| distance(a.2, pointer).total_cmp(&distance(b.2, pointer)))?;
        Some(Self::Handle(name, place, Vector2::from(place) - in_plane(document, pointer)?))
    }

    pub(super) fn follow(&mut self, app: &mut App, from: ScreenPoint, to: ScreenPoint) {
        match self {
            Self::Orbit => steer(app, |orbit, eye| orbit.turn(eye, from, to)),
            Self::Pan => steer(app, |orbit, eye| orbit.pan(eye, from, to)),
            Self::Zoom => steer(app, |orbit, eye| {
                orbit.zoom(eye, libm::exp(3.0 * (from.y - to.y) / f64::from(orbit.size[1])))
            }),
            Self::Part(_, drag) => {
                let moved = app.document.alter(|scene| drag.update(scene, to));
                app.report(moved);
            }
            Self::Joint(drag) => {
                let moved = app.document.alter(|scene| drag.update(scene, to));
                app.report(moved);
            }
            Self::Handle(name, _, offset) => {
                if let Some(place) = in_plane(&app.document, to) {
                    app.document.apply(&Change::Setting(name, (place + *offset).to_array().into()));
                }
            }
        }
    }

    /// Ends the drag as one step of the history or, if it is cancelled, as if it had never been.
    pub(super) fn release(self, app: &mut App, is_cancelled: bool) {
        let scene = app.document.scene();
        let before = match self {
            Self::Part(_, drag) => scene.path(drag.part()).map(|it| Change::Pose(it, drag.start())),
            Self::Joint(drag) => {
                scene.joint(drag.joint()).map(|it| Change::Joint(it.name.clone(), drag.start()))
            }
            Self::Handle(name, start, _) => Some(Change::Setting(name, start.into())),
            Self::Orbit | Self::Pan | Self::Zoom => None,
        };
        if let Some(before) = before
            && let Some(now) = app.document.apply(&before).filter(|_| !is_cancelled)
        {
            app.document.edit(now);
        }
        app.document.end_gesture();
    }

    pub(super) fn arcball(&self) -> Option<Arcball> {
        if let Self::Part(Gesture::Turn, drag) = self { Some(drag.arcball()) } else { None }
    }
}

/// Selects the part under the pointer, or nothing.
pub(super) fn select_at(pointer: ScreenPoint, app: &mut App, renderer: &mut Renderer) {
    let root = app.document.scene().root();
    // The root has no row in the tree, and lighting up the whole scene would say nothing.
    let node = |pick: Pick| if pick.part == root { pick.shape } else { pick.part };
    app.document.select(pick(&app.document, pointer, renderer).map(node));
}

pub(super) fn steer(app: &mut App, movement: impl FnOnce(Orbit, Eye) -> Eye) {
    let (rig, scene) = app.document.rig();
    let moved = rig.steer(scene, movement);
    app.report(moved);
}

pub(super) fn is_beyond(a: ScreenPoint, b: ScreenPoint, points: f64, port: Port) -> bool {
    distance(a, b) > points * port.pixels_per_point
}

fn distance(a: ScreenPoint, b: ScreenPoint) -> f64 {
    libm::hypot(a.x - b.x, a.y - b.y)
}

fn pick(document: &Document, pointer: ScreenPoint, renderer: &mut Renderer) -> Option<Pick> {
    Shot::new(document.scene(), document.view()).ok()?.pick(renderer, pointer)
}

/// From the origin to the point of the plane z = 0 that is under the pointer, or under the nearest
/// place in the picture: a handle that left the picture could not be taken again.
fn in_plane(document: &Document, pointer: ScreenPoint) -> Option<Vector2> {
    let (shot, size) = (Shot::new(document.scene(), document.view()).ok()?, document.view().size);
    let [width, height] = size.map(f64::from);
    let pointer = ScreenPoint::new(pointer.x.clamp(0.0, width), pointer.y.clamp(0.0, height));
    let (ray, pose) = (shot.projection().ray(pointer, size)?, shot.eye().pose);
    let (origin, direction) = (pose * ray.origin(), pose.rotation * ray.direction());
    let along = Some(-origin.z() / direction.z()).filter(|it| it.is_finite() && *it >= 0.0)?;
    let point = origin + direction * along;
    Some(Vector2::new(point.x(), point.y()))
}
