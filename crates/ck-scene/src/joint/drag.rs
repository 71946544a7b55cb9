//! Moving a joint with the pointer.
//!
//! All is worked out in the joint's own space as it was at the press, where the axis passes through
//! the origin. So scales and mirrors above the joint need no thought.

use std::f64::consts::TAU;

use ck_math::{Affine3, Point3, ScreenPoint, Vector3};

use super::{JointId, JointKind};
use crate::{Error, Eye, Scene, View};

/// The sine of the least angle between the line of sight and the held point's plane or rail. At less,
/// a pixel would throw the point far along it.
const GRAZING: f64 = 0.25;

/// The least lever, as a share of the height of the view. It calms a link that is held by its axis.
const SHORTEST_ARM: f64 = 0.05;

/// One drag of a link about or along its joint's axis, from the press of a button to its release.
///
/// The held point follows the pointer round its circle or along its rail, as far as the limits allow.
/// A circle that is seen edge on is rolled like a thumb wheel, and a rail that is seen end on is
/// pushed away as the pointer goes up. Dragging a joint that mimics another moves that one.
#[derive(Clone, Copy, Debug)]
pub struct JointDrag {
    /// The joint that is set, which leads the one that is held.
    driven: JointId,
    start: f64,
    /// How far the held joint moves for each unit of the driven one.
    gearing: f64,
    slides: bool,
    axis: Vector3,
    from_world: Affine3,
    held: Vector3,
    /// As it was at the press, with the held point's distance.
    eye: Eye,
    size: [u32; 2],
    pressed: ScreenPoint,
    /// The last turn, from which whole turns are counted.
    turned: f64,
}

impl JointDrag {
    /// Starts a drag with the pointer at `pressed`, holding the link by the middle of its box.
    ///
    /// A [`Framed`](crate::Viewpoint::Framed) view follows the scene as it changes, so give the view
    /// its [`eye`](View::eye) first.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], [`Error::Immovable`], or as [`View::eye`].
    pub fn new(
        scene: &Scene,
        view: &View,
        joint: JointId,
        pressed: ScreenPoint,
    ) -> Result<Self, Error> {
        let held = scene.joint(joint).ok_or(Error::NoSuchNode)?;
        let (mut driven, mut leader, mut gearing) = (joint, held, 1.0);
        while let Some(mimic) = leader.mimic {
            (driven, gearing) = (mimic.leader, gearing * mimic.multiplier);
            leader = scene.joint(driven).ok_or(Error::NoSuchNode)?;
        }
        let parent = scene.ancestor_transform(held.node, 1).unwrap_or(Affine3::IDENTITY);
        let to_world = parent * held.transform().to_rigid().to_affine();
        let drag = Self {
            driven,
            start: leader.value,
            gearing,
            slides: held.kind == JointKind::Prismatic,
            axis: held.axis,
            from_world: to_world
                .inverse()
                .ok_or_else(|| Error::Immovable(scene.label(held.node)))?,
            held: Vector3::ZERO,
            eye: view.eye(scene)?,
            size: view.size,
            pressed,
            turned: 0.0,
        };
        let bounds = scene.bounds_of(held.node);
        Ok(drag.holding(if bounds.is_empty() { to_world.origin() } else { bounds.center() }))
    }

    /// Holds the link by this point of the world, such as a [`Pick`](crate::Pick)'s.
    pub fn holding(self, point: Point3) -> Self {
        let held = (self.from_world * point).to_vector();
        Self { held, eye: self.eye.focused_on(point), ..self }
    }

    /// The joint that is set: the one that is held, or the one that it mimics.
    pub fn joint(&self) -> JointId {
        self.driven
    }

    /// That joint's value at the press, with which to cancel or undo the drag.
    pub fn start(&self) -> f64 {
        self.start
    }

    /// Poses the joint for the pointer's present place. Circling the axis winds it on and on.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], if the joint has been removed.
    pub fn update(&mut self, scene: &mut Scene, pointer: ScreenPoint) -> Result<(), Error> {
        let joint = scene.joint(self.driven).ok_or(Error::NoSuchNode)?;
        let travel = if self.slides { self.slide(pointer) } else { self.turn(pointer) };
        match travel.map(|travel| self.start + travel / self.gearing) {
            Some(value) if value.is_finite() => scene.set_joint(self.driven, joint.clamp(value)),
            _ => Ok(()),
        }
    }

    fn turn(&mut self, pointer: ScreenPoint) -> Option<f64> {
        let (axis, from, to) = (self.axis, self.sight(self.pressed)?, self.sight(pointer)?);
        let center = axis * self.held.dot(axis);
        if from.along.dot(axis).abs() < GRAZING {
            let (across, arm) = (from.along.cross(axis).normalized()?, self.held - center);
            let side = if arm.dot(from.along) > 0.0 { -1.0 } else { 1.0 };
            let lever = arm.length().max(SHORTEST_ARM * self.upright()?.length());
            return Some(side * (to.through - from.through).dot(across) / lever);
        }
        // Beyond the plane's horizon, the pointer is over no point of it.
        if to.along.dot(axis) * from.along.dot(axis) <= 0.0 {
            return None;
        }
        let [from, to] = [from, to].map(|Sight { through, along }| {
            through - center - along * ((through - center).dot(axis) / along.dot(axis))
        });
        let angle = libm::atan2(from.cross(to).dot(axis), from.dot(to));
        let turned = angle + TAU * ((self.turned - angle) / TAU).round();
        self.turned = Some(turned).filter(|turned| turned.is_finite())?;
        Some(turned)
    }

    fn slide(&self, pointer: ScreenPoint) -> Option<f64> {
        let (axis, from, to) = (self.axis, self.sight(self.pressed)?, self.sight(pointer)?);
        if from.along.cross(axis).length() < GRAZING {
            let rise = (to.through - from.through).dot(self.upright()?.normalized()?);
            return Some(rise * from.along.dot(axis).signum());
        }
        // Where the rail comes nearest to each line of sight.
        let [from, to] = [from, to].map(|Sight { through, along }| {
            let sideways = axis - along * along.dot(axis);
            (sideways, (through - self.held).dot(sideways) / sideways.length_squared())
        });
        // Past the rail's vanishing point, that place would come back from behind the eye.
        (from.0.dot(to.0) > 0.0).then_some(to.1 - from.1)
    }

    /// From the bottom of the picture to its top, as far away as the held point.
    fn upright(&self) -> Option<Vector3> {
        let [top, bottom] = [0, self.size[1]].map(|y| self.sight(ScreenPoint::new(0.0, y.into())));
        Some(top?.through - bottom?.through)
    }

    fn sight(&self, pointer: ScreenPoint) -> Option<Sight> {
        let [near, far] = [1.0, 2.0].map(|times| {
            let seen = self.eye.seen_at(pointer, self.eye.distance * times, self.size)?;
            Some((self.from_world * (self.eye.pose * seen)).to_vector())
        });
        Some(Sight { through: near?, along: (far? - near?).normalized()? })
    }
}

/// The line under the pointer.
#[derive(Clone, Copy)]
struct Sight {
    /// Its point that is as far ahead as the held one.
    through: Vector3,
    along: Vector3,
}
