//! Surface normals.

use std::ops::Neg;

use nalgebra::SVector;

use crate::Vector;
use crate::coordinates::coordinates;

/// The direction that a surface faces, at any length.
///
/// A normal has to stay perpendicular to its surface, so it moves by the inverse transpose of the matrix that moves
/// vectors. That is [`Affine::transform_normal`](crate::Affine::transform_normal):
///
/// ```
/// # use ck_math::{Affine2, Normal2, Vector2};
/// let stretch = Affine2::scale([2.0, 1.0]);
/// let normal = stretch.transform_normal(Normal2::new(1.0, 1.0)).unwrap();
/// assert_eq!(normal.dot(stretch * Vector2::new(1.0, -1.0)), 0.0);
/// ```
///
/// The rule for vectors cannot be applied by mistake:
///
/// ```compile_fail,E0277
/// # use ck_math::{Affine2, Normal2};
/// let _ = Affine2::IDENTITY * Normal2::new(1.0, 1.0);
/// ```
/// ```
/// # use ck_math::{Affine2, Normal2};
/// let _ = Affine2::IDENTITY * Normal2::new(1.0, 1.0).to_vector();
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Normal<const D: usize>(pub(crate) SVector<f64, D>);

/// The normal of a curve in the plane.
pub type Normal2 = Normal<2>;
/// The normal of a surface in space.
pub type Normal3 = Normal<3>;

coordinates!(Normal);

impl<const D: usize> Normal<D> {
    /// The displacement with the same coordinates.
    #[inline]
    pub const fn to_vector(self) -> Vector<D> {
        Vector(self.0)
    }

    /// How far `vector` leaves the surface, times this normal's length. It is zero for a tangent.
    #[inline]
    pub fn dot(self, vector: Vector<D>) -> f64 {
        self.to_vector().dot(vector)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.to_vector().length()
    }

    /// The same direction at length one, or `None` if the normal is zero or not finite.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        self.to_vector().normalized().map(Vector::to_normal)
    }
}

impl<const D: usize> Vector<D> {
    /// The normal of a surface that faces along this vector.
    #[inline]
    pub const fn to_normal(self) -> Normal<D> {
        Normal(self.0)
    }
}

impl<const D: usize> Neg for Normal<D> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
