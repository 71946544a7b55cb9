//! Affine transforms.
//!
//! A transform is a frame: the places where the axes and the origin go. As a matrix these are its columns, and the
//! last row is always (0, …, 0, 1). The origin's column meets w, so it moves points and leaves vectors alone.

use std::array::from_fn;
use std::ops::{Mul, MulAssign};

use crate::{Point, Rotation, Vector};

/// Any mix of translation, rotation, scale and shear. `a * b` applies `b` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine<const D: usize> {
    axes: [Vector<D>; D],
    origin: Point<D>,
}

/// An affine transform of the plane.
pub type Affine2 = Affine<2>;
/// An affine transform of space.
pub type Affine3 = Affine<3>;

impl<const D: usize> Affine<D> {
    /// The transform that moves nothing.
    pub const IDENTITY: Self = Self::translation(Vector::ZERO);

    /// The transform that takes the coordinate axes to `axes` and the origin to `origin`.
    #[inline]
    pub const fn from_axes(axes: [Vector<D>; D], origin: Point<D>) -> Self {
        Self { axes, origin }
    }

    /// Moves every point by `step`.
    #[inline]
    pub const fn translation(step: Vector<D>) -> Self {
        Self::from_axes(Vector::AXES, step.to_point())
    }

    /// Turns about the origin.
    #[inline]
    pub fn rotation(rotation: impl Rotation<D>) -> Self {
        Self::from_axes(rotation.axes(), Point::ORIGIN)
    }

    /// Scales from the origin, by one factor for each axis.
    #[inline]
    pub fn scale(factors: [f64; D]) -> Self {
        Self::from_axes(from_fn(|i| Vector::AXES[i] * factors[i]), Point::ORIGIN)
    }

    /// Scales from the origin, alike in all directions.
    #[inline]
    pub fn uniform_scale(factor: f64) -> Self {
        Self::scale([factor; D])
    }

    /// Slides each point p by `slide` times `across · p`. With the two at right angles, volumes are kept.
    ///
    /// ```
    /// # use ck_math::{Affine2, Point2, Vector2};
    /// let italic = Affine2::shear(Vector2::X * 0.25, Vector2::Y);
    /// assert_eq!(italic * Point2::new(0.0, 4.0), Point2::new(1.0, 4.0));
    /// ```
    pub fn shear(slide: Vector<D>, across: Vector<D>) -> Self {
        Self::from_axes(from_fn(|i| Vector::AXES[i] + slide * across[i]), Point::ORIGIN)
    }

    /// The same transform, acting about `pivot` instead of the origin.
    pub fn about(&self, pivot: Point<D>) -> Self {
        Self::translation(pivot.to_vector()) * *self * Self::translation(-pivot.to_vector())
    }

    /// Where the coordinate axes go: the columns of the linear part.
    #[inline]
    pub const fn axes(&self) -> [Vector<D>; D] {
        self.axes
    }

    /// Where the origin goes: the last column.
    #[inline]
    pub const fn origin(&self) -> Point<D> {
        self.origin
    }

    /// Whether no entry is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.axes.iter().all(|axis| axis.is_finite())
    }

    #[inline]
    fn transform_vector(&self, vector: Vector<D>) -> Vector<D> {
        let mut sum = self.axes[0] * vector[0];
        for i in 1..D {
            sum += self.axes[i] * vector[i];
        }
        sum
    }

    #[inline]
    fn transform_point(&self, point: Point<D>) -> Point<D> {
        self.origin + self.transform_vector(point.to_vector())
    }

    #[inline]
    fn after(&self, first: Self) -> Self {
        let mut axes = first.axes;
        for axis in &mut axes {
            *axis = self.transform_vector(*axis);
        }
        Self::from_axes(axes, self.transform_point(first.origin))
    }
}

macro_rules! rows {
    ($d:literal) => {
        impl Affine<$d> {
            /// From the rows of the matrix, less its constant last row. Each ends with its translation.
            #[inline]
            pub fn from_rows(rows: [[f64; $d + 1]; $d]) -> Self {
                let column = |j: usize| Vector::from_array(from_fn(|i| rows[i][j]));
                Self::from_axes(from_fn(column), column($d).to_point())
            }

            /// The rows of the matrix, less its constant last row. Each ends with its translation.
            #[inline]
            pub fn to_rows(&self) -> [[f64; $d + 1]; $d] {
                from_fn(|i| from_fn(|j| if j < $d { self.axes[j][i] } else { self.origin[i] }))
            }
        }
    };
}

rows!(2);
rows!(3);

macro_rules! product {
    ($operand:ident, $method:ident) => {
        product!($operand, $method, Affine<D>);
        product!($operand, $method, &Affine<D>);
    };
    ($operand:ident, $method:ident, $transform:ty) => {
        impl<const D: usize> Mul<$operand<D>> for $transform {
            type Output = $operand<D>;

            #[inline]
            fn mul(self, operand: $operand<D>) -> $operand<D> {
                self.$method(operand)
            }
        }
    };
}

product!(Affine, after);
product!(Point, transform_point);
product!(Vector, transform_vector);

impl<const D: usize> MulAssign for Affine<D> {
    #[inline]
    fn mul_assign(&mut self, first: Self) {
        *self = self.after(first);
    }
}

impl<const D: usize> Default for Affine<D> {
    fn default() -> Self {
        Self::IDENTITY
    }
}
