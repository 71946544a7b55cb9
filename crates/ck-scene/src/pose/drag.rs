//! Posing a part with the pointer.

use ck_math::{Point3, Rigid3, Rotation3, ScreenPoint, Trs3, Vector3};

use super::Arcball;
use crate::{Error, Eye, Lens, NodeId, Scene, View};

/// The arcball's radius, as a share of the picture's shorter side.
const BALL: f64 = 0.25;

/// What dragging does to a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gesture {
    /// It turns about its joint, by an [`Arcball`] around that.
    Turn,
    /// It moves in the view plane, and stays under the pointer.
    Slide,
    /// It moves along the line of sight: away as the pointer goes up.
    Push,
}

/// One drag of a part, from the press of a button to its release.
///
/// Each pose is found from the one at the press, so it depends on where the pointer is and not on
/// the way there. When the part carries the eye, it is the scene that follows the pointer.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    part: NodeId,
    gesture: Gesture,
    start: Trs3,
    pressed: ScreenPoint,
    frame: Rigid3,
    /// As it was at the press, with the held point's distance.
    eye: Eye,
    carries_eye: bool,
    size: [u32; 2],
}

impl Drag {
    /// Starts a drag with the pointer at `pressed`, holding the part by the middle of its box.
    ///
    /// A [`Framed`](crate::Viewpoint::Framed) view follows the scene as it changes, so give the view
    /// its [`eye`](View::eye) first.
    ///
    /// # Errors
    /// [`Error::NotATransform`], or as [`Scene::auxiliary_frame`].
    pub fn new(
        scene: &Scene,
        view: &View,
        part: NodeId,
        gesture: Gesture,
        pressed: ScreenPoint,
    ) -> Result<Self, Error> {
        let frame = scene.auxiliary_frame(part, view)?;
        let start =
            *scene[part].transform().ok_or_else(|| Error::NotATransform(scene.label(part)))?;
        let (carries_eye, bounds) = (scene.carries_eye(part, view), scene.bounds_of(part));
        // The scene's size sets the pace where the part itself is not ahead.
        let reach = Some(scene.bounds().radius()).filter(|reach| reach.is_normal());
        let eye = Eye { distance: reach.unwrap_or(1.0), ..view.eye(scene)? };
        let drag = Self { part, gesture, start, pressed, frame, eye, carries_eye, size: view.size };
        Ok(drag.holding(if bounds.is_empty() { frame.origin() } else { bounds.center() }))
    }

    /// Holds the part by this point of the world, such as a [`Pick`](crate::Pick)'s. That is the point
    /// which stays exactly under the pointer.
    pub fn holding(self, point: Point3) -> Self {
        if self.carries_eye { self } else { Self { eye: self.eye.focused_on(point), ..self } }
    }

    /// The part that is dragged.
    pub fn part(&self) -> NodeId {
        self.part
    }

    /// The part's transform at the press, with which to cancel or undo the drag.
    pub fn start(&self) -> Trs3 {
        self.start
    }

    /// The ball that turns the part: around its joint, or amid the picture if the joint is not in it.
    pub fn arcball(&self) -> Arcball {
        let [width, height] = self.size.map(f64::from);
        let joint = self.eye.to_screen(self.frame.origin(), self.size);
        let joint = joint.filter(|joint| !self.carries_eye && joint.to_pixel(self.size).is_some());
        Arcball {
            center: joint.unwrap_or(ScreenPoint::new(width / 2.0, height / 2.0)),
            radius: width.min(height) * BALL,
        }
    }

    /// Poses the part for the pointer's present place.
    ///
    /// # Errors
    /// As [`Scene::move_part`]. The part is then as it was at the press.
    pub fn update(&self, scene: &mut Scene, pointer: ScreenPoint) -> Result<(), Error> {
        scene.set_transform(self.part, self.start)?;
        match self.motion(pointer) {
            Some(motion) if pointer != self.pressed => {
                scene.move_part(self.part, self.frame, motion)
            }
            _ => Ok(()),
        }
    }

    /// With respect to the auxiliary frame.
    fn motion(&self, pointer: ScreenPoint) -> Option<Rigid3> {
        let distance = self.eye.distance;
        let held = self.eye.seen_at(self.pressed, distance, self.size)?.to_vector();
        let now = self.eye.seen_at(pointer, distance, self.size)?.to_vector();
        let rise = 2.0 * (self.pressed.y - pointer.y) / f64::from(self.size[1]);
        let turn = Rigid3::from_rotation;
        let step = Rigid3::from_translation;
        Some(match (self.gesture, self.carries_eye, self.eye.camera.lens) {
            (Gesture::Turn, true, _) => turn(Rotation3::between(now, held)?),
            (Gesture::Turn, false, _) => turn(self.arcball().rotation(self.pressed, pointer)),
            (Gesture::Slide, true, _) => step(held - now),
            (Gesture::Slide, false, _) => step(now - held),
            (Gesture::Push, true, _) => step(Vector3::Z * (-rise * distance)),
            (Gesture::Push, false, Lens::Orthographic(height)) => {
                step(Vector3::Z * (-rise * height))
            }
            // The distance changes by a factor, so the part never passes the eye.
            (Gesture::Push, false, _) => step(held * libm::expm1(rise)),
        })
    }
}
