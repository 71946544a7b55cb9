//! Rigid transforms, and aiming a camera.

use std::ops::Mul;

use crate::{Affine, Normal, Point, Point3, Rotation, Rotation2, Rotation3, Vector, Vector3};

/// The sine of the smallest angle between up and the view. Below it, rounding would decide the camera's roll.
const MIN_UP_SINE: f64 = 1e-10;

/// A rotation followed by a translation, T·R. It keeps lengths and handedness, and always has an inverse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rigid<R, const D: usize> {
    /// Where the origin goes.
    pub translation: Vector<D>,
    /// The turn about the origin, which comes first.
    pub rotation: R,
}

/// A rigid transform of the plane.
pub type Rigid2 = Rigid<Rotation2, 2>;
/// A rigid transform of space.
pub type Rigid3 = Rigid<Rotation3, 3>;

/// Why a camera cannot be aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookAtError {
    /// A coordinate is NaN or infinite.
    #[error("the eye, the target and the up direction must be finite")]
    NotFinite,
    /// The eye and the target are the same point.
    #[error("the eye is at the target, so there is no direction to look in; move one of them")]
    EyeAtTarget,
    /// The up direction does not say which way up the picture is.
    #[error("the up direction is zero or parallel to the view; choose another, or move the eye")]
    UpAlongView,
}

impl<R: Rotation<D>, const D: usize> Rigid<R, D> {
    /// The transform that moves nothing.
    pub const IDENTITY: Self = Self::new(Vector::ZERO, R::IDENTITY);

    /// Turns by `rotation`, then moves by `translation`.
    #[inline]
    pub const fn new(translation: Vector<D>, rotation: R) -> Self {
        Self { translation, rotation }
    }

    /// Moves without turning.
    #[inline]
    pub const fn from_translation(translation: Vector<D>) -> Self {
        Self::new(translation, R::IDENTITY)
    }

    /// Turns about the origin.
    #[inline]
    pub const fn from_rotation(rotation: R) -> Self {
        Self::new(Vector::ZERO, rotation)
    }

    /// The T of T·R.
    pub const fn translation_factor(&self) -> Self {
        Self::from_translation(self.translation)
    }

    /// The R of T·R.
    pub const fn rotation_factor(&self) -> Self {
        Self::from_rotation(self.rotation)
    }

    /// Where the origin goes. For a camera's pose, this is the eye.
    #[inline]
    pub const fn origin(&self) -> Point<D> {
        self.translation.to_point()
    }

    /// The transform that undoes this one.
    #[inline]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self::new(-(rotation * self.translation), rotation)
    }

    /// The pose a fraction `t` of the way to `other`: the origin moves straight and the rotation is slerped.
    pub fn slerp(self, other: Self, t: f64) -> Self {
        Self::new(
            self.translation.lerp(other.translation, t),
            self.rotation.slerp(other.rotation, t),
        )
    }

    /// The same transform as a matrix.
    #[inline]
    pub fn to_affine(&self) -> Affine<D> {
        Affine::from_axes(self.rotation.axes(), self.origin())
    }
}

impl Rigid3 {
    /// The pose, camera to world, of a camera at `eye` whose −Z axis points at `target` and whose +Y axis is as
    /// close to `up` as that allows. Its [`inverse`](Self::inverse) is the view transform.
    ///
    /// # Errors
    /// If the eye is at the target, `up` is zero or parallel to the view, or a coordinate is not finite.
    pub fn look_at(eye: Point3, target: Point3, up: Vector3) -> Result<Self, LookAtError> {
        if !((eye - target).is_finite() && up.is_finite()) {
            return Err(LookAtError::NotFinite);
        }
        let back = (eye - target).normalized().ok_or(LookAtError::EyeAtTarget)?;
        let side =
            up.normalized().map(|up| up.cross(back)).filter(|side| side.length() > MIN_UP_SINE);
        // A short `side` is not quite perpendicular to the view. Crossing twice more makes the frame exact.
        let up =
            side.and_then(|side| back.cross(side).normalized()).ok_or(LookAtError::UpAlongView)?;
        let rotation =
            Rotation3::from_axes([up.cross(back), up, back]).ok_or(LookAtError::NotFinite)?;
        Ok(Self::new(eye.to_vector(), rotation))
    }
}

impl<R: Rotation<D>, const D: usize> Default for Rigid<R, D> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<R: Rotation<D>, const D: usize> From<Rigid<R, D>> for Affine<D> {
    #[inline]
    fn from(rigid: Rigid<R, D>) -> Self {
        rigid.to_affine()
    }
}

/// `a * b` applies `b` first.
impl<R: Rotation<D>, const D: usize> Mul for Rigid<R, D> {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        Self::new((self * first.origin()).to_vector(), self.rotation * first.rotation)
    }
}

impl<R: Rotation<D>, const D: usize> Mul<Point<D>> for Rigid<R, D> {
    type Output = Point<D>;

    #[inline]
    fn mul(self, point: Point<D>) -> Point<D> {
        self.origin() + self * point.to_vector()
    }
}

impl<R: Rotation<D>, const D: usize> Mul<Vector<D>> for Rigid<R, D> {
    type Output = Vector<D>;

    #[inline]
    fn mul(self, vector: Vector<D>) -> Vector<D> {
        self.rotation * vector
    }
}

impl<R: Rotation<D>, const D: usize> Mul<Normal<D>> for Rigid<R, D> {
    type Output = Normal<D>;

    #[inline]
    fn mul(self, normal: Normal<D>) -> Normal<D> {
        (self * normal.to_vector()).to_normal()
    }
}
