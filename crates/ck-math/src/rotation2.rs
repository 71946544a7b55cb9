//! Rotations of the plane.

use nalgebra::UnitComplex;

use crate::rotation::rotation;
use crate::{Angle, Vector2};

/// A rotation of the plane, held as a unit complex number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation2(pub(crate) UnitComplex<f64>);

rotation!(Rotation2, 2);

impl Rotation2 {
    /// No rotation.
    pub const IDENTITY: Self = Self(UnitComplex::from_cos_sin_unchecked(1.0, 0.0));

    /// A counter-clockwise turn by `angle`.
    #[inline]
    pub fn from_angle(angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self(UnitComplex::from_cos_sin_unchecked(cos, sin))
    }

    /// The turn from the direction of `from` to that of `to`, or `None` if either has no direction.
    pub fn between(from: Vector2, to: Vector2) -> Option<Self> {
        let (from, to) = (from.normalized()?, to.normalized()?);
        Some(Self(UnitComplex::from_cos_sin_unchecked(from.dot(to), from.cross(to))))
    }

    /// The angle turned, from −180° to 180°.
    #[inline]
    pub fn angle(self) -> Angle {
        Angle::atan2(self.0.im, self.0.re)
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }

    /// The rotation a fraction `t` of the way to `other`, at constant speed by the shorter way.
    pub fn slerp(self, other: Self, t: f64) -> Self {
        self * Self::from_angle((self.inverse() * other).angle() * t)
    }

    /// Where the x and y axes go: the columns of the matrix.
    #[inline]
    pub fn axes(self) -> [Vector2; 2] {
        let x = Vector2::new(self.0.re, self.0.im);
        [x, x.perpendicular()]
    }

    /// Whether the rotation was made from finite numbers.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.axes()[0].is_finite()
    }
}
