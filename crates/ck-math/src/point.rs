//! Positions.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use nalgebra::SVector;

use crate::Vector;
use crate::coordinates::coordinates;

/// A position. It has only the operators whose result is the same wherever the origin is put.
///
/// ```
/// # use ck_math::{Point2, Vector2};
/// let (p, q) = (Point2::new(1.0, 2.0), Point2::new(5.0, 2.0));
/// let step: Vector2 = q - p;
/// assert_eq!(p + step, q);
/// assert_eq!(step * 2.0 + -step, step);
/// ```
///
/// Points do not add. For a weighted mean, use [`midpoint`](Self::midpoint), [`lerp`](Self::lerp) or
/// [`combine`](Self::combine).
///
/// ```compile_fail,E0308
/// # use ck_math::Point2;
/// let _ = Point2::ORIGIN + Point2::ORIGIN;
/// ```
/// ```
/// # use ck_math::Point2;
/// let _ = Point2::ORIGIN + Point2::ORIGIN.to_vector();
/// ```
///
/// They do not scale. Scale the displacement from a centre of your choice.
///
/// ```compile_fail,E0369
/// # use ck_math::Point2;
/// let _ = Point2::ORIGIN * 2.0;
/// ```
/// ```
/// # use ck_math::Point2;
/// let _ = Point2::ORIGIN.to_vector() * 2.0;
/// ```
///
/// Nor have they a negative.
///
/// ```compile_fail,E0600
/// # use ck_math::Point2;
/// let _ = -Point2::ORIGIN;
/// ```
/// ```
/// # use ck_math::Point2;
/// let _ = -Point2::ORIGIN.to_vector();
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Point<const D: usize>(pub(crate) SVector<f64, D>);

/// A position in the plane.
pub type Point2 = Point<2>;
/// A position in space.
pub type Point3 = Point<3>;

coordinates!(Point, w = 1.0);

impl<const D: usize> Point<D> {
    /// The point whose coordinates are all zero.
    pub const ORIGIN: Self = Self::from_array([0.0; D]);

    /// The displacement from the origin to this point.
    #[inline]
    pub const fn to_vector(self) -> Vector<D> {
        Vector(self.0)
    }

    /// The straight-line distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The point a fraction `t` of the way to `other`. It is exact at both ends, and extrapolates beyond them.
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self.to_vector().lerp(other.to_vector(), t).to_point()
    }

    /// The point halfway to `other`.
    #[inline]
    pub fn midpoint(self, other: Self) -> Self {
        Self(self.0 * 0.5 + other.0 * 0.5)
    }
}

impl<const D: usize> Vector<D> {
    /// The point that this displacement reaches from the origin.
    #[inline]
    pub const fn to_point(self) -> Point<D> {
        Point(self.0)
    }
}

impl<const D: usize> Default for Point<D> {
    fn default() -> Self {
        Self::ORIGIN
    }
}

impl<const D: usize> Sub for Point<D> {
    type Output = Vector<D>;

    #[inline]
    fn sub(self, from: Self) -> Vector<D> {
        Vector(self.0 - from.0)
    }
}

impl<const D: usize> Add<Vector<D>> for Point<D> {
    type Output = Self;

    #[inline]
    fn add(self, step: Vector<D>) -> Self {
        Self(self.0 + step.0)
    }
}

impl<const D: usize> Sub<Vector<D>> for Point<D> {
    type Output = Self;

    #[inline]
    fn sub(self, step: Vector<D>) -> Self {
        Self(self.0 - step.0)
    }
}

impl<const D: usize> AddAssign<Vector<D>> for Point<D> {
    #[inline]
    fn add_assign(&mut self, step: Vector<D>) {
        *self = *self + step;
    }
}

impl<const D: usize> SubAssign<Vector<D>> for Point<D> {
    #[inline]
    fn sub_assign(&mut self, step: Vector<D>) {
        *self = *self - step;
    }
}
