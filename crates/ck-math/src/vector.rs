//! Displacements.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use nalgebra::SVector;

use crate::Angle;
use crate::coordinates::coordinates;

/// A displacement: a length and a direction, with no place. Translation leaves it alone.
#[derive(Clone, Copy, PartialEq)]
pub struct Vector<const D: usize>(pub(crate) SVector<f64, D>);

/// A displacement in the plane.
pub type Vector2 = Vector<2>;
/// A displacement in space.
pub type Vector3 = Vector<3>;

coordinates!(Vector, w = 0.0);

impl<const D: usize> Vector<D> {
    /// No displacement.
    pub const ZERO: Self = Self::splat(0.0);

    /// The unit vectors along the axes, x first.
    pub const AXES: [Self; D] = {
        let mut axes = [Self::ZERO; D];
        let mut i = 0;
        while i < D {
            axes[i].0.data.0[0][i] = 1.0;
            i += 1;
        }
        axes
    };

    /// The vector with `value` in every coordinate.
    #[inline]
    pub const fn splat(value: f64) -> Self {
        Self::from_array([value; D])
    }

    /// The product of the two lengths and the cosine of the angle between.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.0.dot(&other.0)
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The length, which is right even where its square would overflow or underflow.
    #[inline]
    pub fn length(self) -> f64 {
        let squared = self.length_squared();
        if squared.is_normal() {
            squared.sqrt()
        } else {
            self.to_array().into_iter().fold(0.0, libm::hypot)
        }
    }

    /// The same direction at length one, or `None` if the vector is zero or not finite.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let length = self.length();
        length.is_normal().then(|| self / length)
    }

    /// The vector a fraction `t` of the way to `other`. It is exact at both ends, and between equal vectors.
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        let step = other - self;
        if t < 0.5 { self + step * t } else { other - step * (1.0 - t) }
    }

    /// The angle between two directions, from 0° to 180°, or `None` if either vector has no direction.
    /// In the plane, [`Rotation2::between`](crate::Rotation2::between) also tells which way to turn.
    pub fn angle_to(self, other: Self) -> Option<Angle> {
        // The arccosine of a dot product would lose half its digits near 0° and 180°.
        let (a, b) = (self.normalized()?, other.normalized()?);
        Some(Angle::atan2((a - b).length(), (a + b).length()) * 2.0)
    }

    /// The largest magnitude among the coordinates.
    #[inline]
    pub(crate) fn largest_magnitude(self) -> f64 {
        self.to_array()
            .into_iter()
            .fold(0.0, |largest, c| if c.abs() > largest { c.abs() } else { largest })
    }
}

impl Vector2 {
    /// One unit to the right.
    pub const X: Self = Self::AXES[0];
    /// One unit up.
    pub const Y: Self = Self::AXES[1];

    /// The signed area of the parallelogram on the two vectors: positive if `other` is counter-clockwise of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.0.perp(&other.0)
    }

    /// The vector after a quarter turn counter-clockwise.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y(), self.x())
    }
}

impl Vector3 {
    /// One unit to the right.
    pub const X: Self = Self::AXES[0];
    /// One unit up.
    pub const Y: Self = Self::AXES[1];
    /// One unit backwards: a camera looks down −Z.
    pub const Z: Self = Self::AXES[2];

    /// The right-handed cross product: `X.cross(Y)` is `Z`.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self(self.0.cross(&other.0))
    }

    /// Some unit vector at right angles to this one, or `None` if it has no direction.
    pub fn any_perpendicular(self) -> Option<Self> {
        let unit = self.normalized()?;
        unit.cross(if unit.y().abs() < 0.5 { Self::Y } else { Self::Z }).normalized()
    }
}

impl<const D: usize> Default for Vector<D> {
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, $rhs:ty $(, $field:tt)?) => {
        impl<const D: usize> $trait<$rhs> for Vector<D> {
            type Output = Self;

            #[inline]
            fn $method(self, rhs: $rhs) -> Self {
                Self(self.0.$method(rhs$(.$field)?))
            }
        }

        impl<const D: usize> $assign_trait<$rhs> for Vector<D> {
            #[inline]
            fn $assign(&mut self, rhs: $rhs) {
                *self = self.$method(rhs);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, Self, 0);
operator!(Sub::sub, SubAssign::sub_assign, Self, 0);
operator!(Mul::mul, MulAssign::mul_assign, f64);
operator!(Div::div, DivAssign::div_assign, f64);

impl<const D: usize> Mul<Vector<D>> for f64 {
    type Output = Vector<D>;

    #[inline]
    fn mul(self, vector: Vector<D>) -> Vector<D> {
        vector * self
    }
}

impl<const D: usize> Neg for Vector<D> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<const D: usize> Sum for Vector<D> {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}
