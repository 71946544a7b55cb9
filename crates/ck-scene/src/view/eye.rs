//! A camera in its place.

use ck_math::{Angle, LookAtError, Point3, Rigid3, Rotation3, Vector3};

use crate::{Camera, Error, NodeId, Scene};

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
