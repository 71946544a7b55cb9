//! Rotations of space.

use nalgebra::{Matrix3, Quaternion, UnitQuaternion};

use crate::rotation::{NORM_SLACK, rotation};
use crate::{Angle, Vector, Vector3};

/// A rotation of space, held as a unit quaternion.
///
/// `==` is exact, except that a quaternion equals its negative. To allow for rounding, use
/// [`angle_to`](Self::angle_to).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation3(pub(crate) UnitQuaternion<f64>);

rotation!(Rotation3, 3);

impl Rotation3 {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_unit([0.0, 0.0, 0.0, 1.0]);

    #[inline]
    const fn from_unit([x, y, z, w]: [f64; 4]) -> Self {
        Self(UnitQuaternion::new_unchecked(Quaternion::new(w, x, y, z)))
    }

    /// A turn by `angle`, counter-clockwise as seen from the tip of `axis`.
    /// The axis may have any length. One with no direction gives no rotation.
    #[inline]
    pub fn from_axis_angle(axis: Vector3, angle: Angle) -> Self {
        let Some(axis) = axis.normalized() else { return Self::IDENTITY };
        let (sin, cos) = (angle / 2.0).sin_cos();
        let [x, y, z] = (axis * sin).to_array();
        Self::from_unit([x, y, z, cos])
    }

    /// A turn that takes y towards z.
    #[inline]
    pub fn about_x(angle: Angle) -> Self {
        Self::from_axis_angle(Vector3::X, angle)
    }

    /// A turn that takes z towards x.
    #[inline]
    pub fn about_y(angle: Angle) -> Self {
        Self::from_axis_angle(Vector3::Y, angle)
    }

    /// A turn that takes x towards y.
    #[inline]
    pub fn about_z(angle: Angle) -> Self {
        Self::from_axis_angle(Vector3::Z, angle)
    }

    /// From a quaternion in glTF's order, which is normalized, or `None` if it is zero or not finite.
    /// The result of [`to_xyzw`](Self::to_xyzw) comes back bit for bit.
    #[inline]
    pub fn from_xyzw(xyzw: [f64; 4]) -> Option<Self> {
        let q = Vector::from_array(xyzw);
        // Twice the slack of a product, since another order of summation rounds differently.
        let unit =
            if (q.length_squared() - 1.0).abs() <= 2.0 * NORM_SLACK { q } else { q.normalized()? };
        Some(Self::from_unit(unit.to_array()))
    }

    /// The rotation that takes the coordinate axes to `axes`, which are close to orthonormal and right-handed.
    pub(crate) fn from_axes(axes: [Vector3; 3]) -> Option<Self> {
        let matrix = nalgebra::Rotation3::from_matrix_unchecked(Matrix3::from_columns(
            &axes.map(|axis| axis.0),
        ));
        Self::from_xyzw(UnitQuaternion::from_rotation_matrix(&matrix).coords.into())
    }

    /// The smallest turn from the direction of `from` to that of `to`, or `None` if either has no direction.
    /// Opposite directions give a half turn about some perpendicular.
    pub fn between(from: Vector3, to: Vector3) -> Option<Self> {
        let (from, to) = (from.normalized()?, to.normalized()?);
        // Equal to from × to, but still perpendicular to `from` when the two all but cancel.
        let axis = from.cross(from + to);
        let axis = if axis.length() > f64::EPSILON { axis } else { from.any_perpendicular()? };
        Some(Self::from_axis_angle(axis, from.angle_to(to)?))
    }

    /// The unit quaternion in glTF's order, with the real part last.
    #[inline]
    pub fn to_xyzw(self) -> [f64; 4] {
        self.0.coords.into()
    }

    /// The unit axis, and the angle about it from 0° to 180°. The identity reports the x axis.
    pub fn to_axis_angle(self) -> (Vector3, Angle) {
        let [x, y, z, w] = self.to_xyzw();
        let axis = Vector3::new(x, y, z) * if w < 0.0 { -1.0 } else { 1.0 };
        (axis.normalized().unwrap_or(Vector3::X), Angle::atan2(axis.length(), w.abs()) * 2.0)
    }

    /// The size of the smallest turn from this rotation to `other`.
    pub fn angle_to(self, other: Self) -> Angle {
        (self.inverse() * other).to_axis_angle().1
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }

    /// The rotation a fraction `t` of the way to `other`, at constant speed by the shorter way.
    pub fn slerp(self, other: Self, t: f64) -> Self {
        // The usual quotient of sines is 0/0 between equal rotations. This form has no special case.
        let (axis, angle) = (self.inverse() * other).to_axis_angle();
        self * Self::from_axis_angle(axis, angle * t)
    }

    /// Where the x, y and z axes go: the columns of the matrix.
    #[inline]
    pub fn axes(self) -> [Vector3; 3] {
        let [x, y, z] = self.0.to_rotation_matrix().into_inner().data.0;
        [x.into(), y.into(), z.into()]
    }

    /// Whether the rotation was made from finite numbers.
    #[inline]
    pub fn is_finite(self) -> bool {
        Vector::from_array(self.to_xyzw()).is_finite()
    }
}
