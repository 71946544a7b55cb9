//! Cameras for sequences, which neither shake nor cut off what moves.
//!
//! A framing is decided by the few vertices that touch the sides of its view. Those are collected
//! from every pose, and then framed as if they were one scene.

use std::borrow::Borrow;

use ck_math::{Affine3, Angle, Bounds3, Point3, Rigid3, Rotation3, Vector3};
use ck_raster::{Srgba8, Topology};
use rayon::prelude::*;

use super::framing::FILL;
use super::vertices::Vertices;
use crate::{Error, Eye, Framing, Material, Mesh, Scene, Shape, View, Viewpoint};

impl Framing {
    /// The one eye from which a scene fits the picture in all of its poses, such as the frames of
    /// an animation. Only one pose need exist at a time.
    ///
    /// # Errors
    /// As [`eye`](Self::eye).
    pub fn steady_eye(
        &self,
        poses: impl IntoIterator<Item: Borrow<Scene>>,
        view: &View,
    ) -> Result<Eye, Error> {
        let mut poses = poses.into_iter().peekable();
        let framing = self.settled_on(poses.peek().map(Borrow::borrow), view.up);
        let sides = framing.sides(view)?;
        let touching = farthest(poses, |point| sides.map(|side| side.dot(point.to_vector())));
        framing.eye_on_points(touching.into_iter().flatten(), view)
    }

    /// The first pose decides the direction.
    fn settled_on(&self, first: Option<&Scene>, up: Vector3) -> Self {
        self.settled(first.unwrap_or(&Scene::new()), up)
    }

    /// The outward directions of the view's six sides, in the world's space.
    fn sides(&self, view: &View) -> Result<[Vector3; 6], Error> {
        let [right, up, back] = self.eye(&Scene::new(), view)?.pose.rotation.axes();
        let upwards = self.fov.map_or(0.0, |fov| (fov / 2.0).tan()) * FILL;
        let across = upwards * f64::from(view.size[0]) / f64::from(view.size[1]);
        let (across, upwards) = (back * across, back * upwards);
        Ok([across + right, across - right, upwards + up, upwards - up, back, -back])
    }

    fn eye_on_points(
        &self,
        points: impl Iterator<Item = Point3>,
        view: &View,
    ) -> Result<Eye, Error> {
        let (points, mut scene): (Vec<_>, _) = (points.collect(), Scene::new());
        let mesh =
            Mesh::from_points(Topology::Points, &points, Vec::from_iter(0..points.len() as u32))?;
        scene.add(scene.root(), "", Shape::new(mesh, Material::unlit(Srgba8::TRANSPARENT)))?;
        self.eye(&scene, view)
    }
}

/// A camera that goes round a scene's upward axis.
///
/// ```
/// use ck_scene::{Material, Mesh, Scene, Shape, Srgba8, Turntable, View};
///
/// let mut scene = Scene::new();
/// scene.add(scene.root(), "box", Shape::new(Mesh::cube(), Material::lambert(Srgba8::opaque(9, 99, 199))))?;
/// let view = View::new([64, 48]);
/// let turntable = Turntable::new(&scene, &view)?;
/// for frame in 0..12 {
///     let image = scene.render(&view.clone().with_viewpoint(turntable.eye(frame, 12)))?;
/// }
/// # Ok::<(), ck_scene::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turntable {
    /// The eye of the first frame.
    pub start: Eye,
    /// A point on the axis.
    pub pivot: Point3,
    /// The direction of the axis.
    pub axis: Vector3,
}

impl Turntable {
    /// A view that is framed turns about the middle of the scene, from where the scene fits the
    /// picture all the way round. Any other starts at its eye, and turns about that eye's target.
    ///
    /// # Errors
    /// As [`View::eye`].
    pub fn new(scene: &Scene, view: &View) -> Result<Self, Error> {
        if let Viewpoint::Framed(framing) = view.viewpoint {
            return Self::framing(&framing, [scene], view);
        }
        let start = view.eye(scene)?.with_target_in(scene);
        Ok(Self { start, pivot: start.target(), axis: view.up })
    }

    /// The one on which a scene fits the picture in all of its poses, all the way round. The poses
    /// are gone through twice.
    ///
    /// # Errors
    /// As [`Framing::eye`].
    pub fn framing(
        framing: &Framing,
        poses: impl IntoIterator<Item: Borrow<Scene>> + Clone,
        view: &View,
    ) -> Result<Self, Error> {
        let framing = framing
            .settled_on(poses.clone().into_iter().next().as_ref().map(Borrow::borrow), view.up);
        let sides = framing.sides(view)?;
        let axis = view.up.normalized().ok_or(Error::View("upward direction"))?;
        let bounds = poses.clone().into_iter().map(|pose| pose.borrow().bounds());
        let middle = bounds.fold(Bounds3::EMPTY, Bounds3::union).center();
        let pivot = if middle.is_finite() { middle } else { Point3::ORIGIN };

        // A vertex sweeps a circle, which reaches farthest where it points the way of a side.
        let split = |vector: Vector3| (axis.dot(vector), vector - axis * axis.dot(vector));
        let sides = sides.map(split).map(|(height, level)| (height, level.length(), level));
        let touching = farthest(poses, |point| {
            let (height, level) = split(point - pivot);
            let radius = level.length_squared().sqrt();
            sides.map(|(upwards, outwards, _)| upwards * height + outwards * radius)
        });
        let turned = touching.into_iter().zip(sides).filter_map(|(point, (.., outwards))| {
            let (height, level) = split(point? - pivot);
            let outwards = outwards.normalized().unwrap_or(Vector3::ZERO);
            Some(pivot + axis * height + outwards * level.length())
        });
        Ok(Self { start: framing.eye_on_points(turned, view)?, pivot, axis })
    }

    /// The eye of one of `frames` that make a whole turn, counter-clockwise from above. The frame
    /// after the last is the first again, so they loop smoothly.
    pub fn eye(&self, frame: usize, frames: usize) -> Eye {
        let Some(frame) = frame.checked_rem(frames).filter(|&frame| frame > 0) else {
            return self.start;
        };
        let angle = Angle::degrees(360.0 * frame as f64 / frames as f64);
        let (turn, pose) = (Rotation3::from_axis_angle(self.axis, angle), self.start.pose);
        let position = self.pivot + turn * (pose.origin() - self.pivot);
        Eye { pose: Rigid3::new(position.to_vector(), turn * pose.rotation), ..self.start }
    }
}

/// For each of six measures, the first vertex of any pose that has the most of it.
fn farthest(
    poses: impl IntoIterator<Item: Borrow<Scene>>,
    measure: impl Fn(Point3) -> [f64; 6] + Sync,
) -> [Option<Point3>; 6] {
    type Records = [(f64, Option<Point3>); 6];
    let none: Records = [(f64::NEG_INFINITY, None); 6];
    let best = |mut old: Records, new: Records| {
        old.iter_mut()
            .zip(new)
            .filter(|(old, new)| new.0 > old.0)
            .for_each(|(old, new)| *old = new);
        old
    };
    let records = poses.into_iter().fold(none, |records, pose| {
        let scene: &Scene = pose.borrow();
        let parts = Vertices::below(scene, scene.root(), Affine3::IDENTITY);
        let stretches = parts.par_each().map(|vertices| {
            let points =
                vertices.positions().map(|it| vertices.matrix * Point3::from(it.to_array()));
            points.filter(|point| point.is_finite()).fold(none, |records, point| {
                best(records, measure(point).map(|amount| (amount, Some(point))))
            })
        });
        best(records, stretches.reduce(|| none, best))
    });
    records.map(|(_, point)| point)
}
