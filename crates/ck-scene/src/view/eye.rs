//! A camera in its place.

use ck_math::{Angle, LookAtError, Point3, Projection, Rigid3, Rotation3, ScreenPoint, Vector3};

use crate::{Camera, Error, Lens, NodeId, Scene};

/// A camera, where it is, and what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// From the camera's space, in which it looks down −Z, to the world's.
    pub pose: Rigid3,
    /// The lens and the range of depth.
    pub camera: Camera,
    /// How far ahead the [`target`](Self::target) is. It changes no pixel.
    pub distance: f64,
}

impl Eye {
    /// The default camera at `position`, looking at `target`, with `up` upwards in the picture. One
    /// that looks straight along `up` is turned as if it had come there from the front.
    ///
    /// # Errors
    /// [`Error::Placement`], if the two points are the same, `up` is zero, or any is not finite.
    pub fn looking_at(position: Point3, target: Point3, up: Vector3) -> Result<Self, Error> {
        let pose = Rigid3::look_at(position, target, up).or_else(|error: LookAtError| {
            let ahead = upright(up).ok_or(error)? * -Vector3::Z;
            Rigid3::look_at(position, target, ahead * up.dot(position - target).signum())
        })?;
        Ok(Self { pose, camera: Camera::default(), distance: position.distance(target) })
    }

    /// Sets [`camera`](Self::camera).
    pub fn with_camera(self, camera: Camera) -> Self {
        Self { camera, ..self }
    }

    /// The point that orbits turn about.
    pub fn target(&self) -> Point3 {
        self.pose * Point3::new(0.0, 0.0, -self.distance)
    }

    /// Turned about the line through the target along `axis`, by the right-hand rule.
    pub fn orbited(self, axis: Vector3, angle: Angle) -> Self {
        let (turn, target) = (Rotation3::from_axis_angle(axis, angle), self.target());
        let position = target + turn * (self.pose.origin() - target);
        Self { pose: Rigid3::new(position.to_vector(), turn * self.pose.rotation), ..self }
    }

    /// With its target as far ahead as `point`, if that is ahead at all. It neither moves nor turns.
    pub fn focused_on(self, point: Point3) -> Self {
        let distance = -(self.pose.inverse() * point).z();
        if distance > 0.0 && distance.is_finite() { Self { distance, ..self } } else { self }
    }

    /// With a target to turn about if it has none, as a camera node's has not: as far ahead as the
    /// middle of the scene or, if that is behind it, one radius of the scene.
    pub fn with_target_in(self, scene: &Scene) -> Self {
        if self.distance > 0.0 {
            return self;
        }
        let bounds = scene.bounds();
        let distance = Some(bounds.radius()).filter(|radius| radius.is_normal()).unwrap_or(1.0);
        Self { distance, ..self }.focused_on(bounds.center())
    }

    /// Orthographic, with what is at the target as large as it was in a picture of this size.
    pub fn to_orthographic(self, size: [u32; 2]) -> Self {
        let height = match self.camera.lens {
            Lens::Perspective(fov) => 2.0 * self.distance * (fov / 2.0).tan(),
            Lens::Pinhole(intrinsics) => self.distance * f64::from(size[1]) / intrinsics.fy,
            Lens::Orthographic(height) => height,
        };
        self.with_camera(Camera { lens: Lens::Orthographic(height), ..self.camera })
    }

    /// An orthographic eye under perspective, moved so that what is at the target stays as large.
    /// Any other eye stays as it is.
    pub fn to_perspective(self, fov: Angle) -> Self {
        let Lens::Orthographic(height) = self.camera.lens else { return self };
        let distance = height / 2.0 / (fov / 2.0).tan();
        let pose = self.pose * Rigid3::from_translation(Vector3::Z * (distance - self.distance));
        Self { pose, camera: Camera::new(Lens::Perspective(fov)), distance }
    }

    /// Where a point of the world is in a picture of this size, or beyond its edges. There is no
    /// such place behind a perspective eye, or if the lens is not valid.
    pub fn to_screen(&self, point: Point3, size: [u32; 2]) -> Option<ScreenPoint> {
        self.lens_projection(size)?.project(self.pose.inverse() * point).to_screen(size)
    }

    /// The point of the camera's space that is under `pointer` and `distance` ahead.
    pub(crate) fn seen_at(
        &self,
        pointer: ScreenPoint,
        distance: f64,
        size: [u32; 2],
    ) -> Option<Point3> {
        let projection = self.lens_projection(size)?;
        let [x, y, z] = projection.ray(pointer, size)?.origin().to_array();
        let spread = if projection.is_perspective() { distance / -z } else { 1.0 };
        Some(Point3::new(x * spread, y * spread, -distance)).filter(|point| point.is_finite())
    }

    /// Its range of depth means nothing.
    fn lens_projection(&self, size: [u32; 2]) -> Option<Projection> {
        Camera::new(self.camera.lens).projection(size, || 1.0..=1.0).ok()
    }

    /// A camera node's eye. As in glTF, the scales above it move it but do not change its lens.
    pub(super) fn of_node(scene: &Scene, id: NodeId) -> Result<Self, Error> {
        let world = scene.world_transform(id).ok_or(Error::NoSuchNode)?;
        let &camera = scene[id].camera().ok_or_else(|| Error::NotACamera(scene.label(id)))?;
        let [_, up, back] = world.axes();
        let rotation = Rigid3::look_at(Point3::ORIGIN, (-back).to_point(), up)?.rotation;
        Ok(Self { pose: Rigid3::new(world.origin().to_vector(), rotation), camera, distance: 0.0 })
    }
}

/// The shortest turn from +Y to `up`. So a Z-up model has its front towards −Y, as CAD tools have it.
pub(super) fn upright(up: Vector3) -> Option<Rotation3> {
    let up = up.normalized()?;
    if up == -Vector3::Y {
        Some(Rotation3::about_z(Angle::HALF_TURN))
    } else {
        Rotation3::between(Vector3::Y, up)
    }
}
