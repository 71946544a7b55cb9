//! What rotations share across dimensions.

use std::fmt::Debug;
use std::ops::Mul;

use crate::Vector;

/// How far a squared norm may stray from one before it is corrected. The slack keeps a unit value's bits unchanged,
/// and the correction keeps any number of products from drifting.
pub(crate) const NORM_SLACK: f64 = 1e-15;

/// A rotation in `D` dimensions: [`Rotation2`](crate::Rotation2) or [`Rotation3`](crate::Rotation3).
///
/// Both have these items of their own, so only code that is generic over the dimension needs the trait.
pub trait Rotation<const D: usize>:
    Copy + Debug + PartialEq + Mul<Self, Output = Self> + Mul<Vector<D>, Output = Vector<D>>
{
    /// No rotation.
    const IDENTITY: Self;

    /// The rotation that undoes this one.
    fn inverse(self) -> Self;

    /// The rotation a fraction `t` of the way to `other`, at constant speed by the shorter way.
    fn slerp(self, other: Self, t: f64) -> Self;

    /// Where the coordinate axes go: the columns of the matrix.
    fn axes(self) -> [Vector<D>; D];
}

/// Implements the trait from a rotation's own methods, and the operators that follow from `rotation * vector`.
macro_rules! rotation {
    ($name:ident, $d:literal) => {
        impl $crate::Rotation<$d> for $name {
            const IDENTITY: Self = Self::IDENTITY;

            #[inline]
            fn inverse(self) -> Self {
                self.inverse()
            }

            #[inline]
            fn slerp(self, other: Self, t: f64) -> Self {
                self.slerp(other, t)
            }

            #[inline]
            fn axes(self) -> [$crate::Vector<$d>; $d] {
                self.axes()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::IDENTITY
            }
        }

        impl std::ops::Mul<$crate::Vector<$d>> for $name {
            type Output = $crate::Vector<$d>;

            #[inline]
            fn mul(self, vector: $crate::Vector<$d>) -> Self::Output {
                $crate::Vector(self.0 * vector.0)
            }
        }

        /// Turns the point about the origin.
        impl std::ops::Mul<$crate::Point<$d>> for $name {
            type Output = $crate::Point<$d>;

            #[inline]
            fn mul(self, point: $crate::Point<$d>) -> Self::Output {
                (self * point.to_vector()).to_point()
            }
        }

        /// A rotation is its own inverse transpose, so normals turn as vectors do.
        impl std::ops::Mul<$crate::Normal<$d>> for $name {
            type Output = $crate::Normal<$d>;

            #[inline]
            fn mul(self, normal: $crate::Normal<$d>) -> Self::Output {
                (self * normal.to_vector()).to_normal()
            }
        }

        /// `a * b` turns by `b` first. The product stays of unit norm, however many are chained.
        impl std::ops::Mul for $name {
            type Output = Self;

            #[inline]
            fn mul(self, first: Self) -> Self {
                let mut product = self.0 * first.0;
                if (nalgebra::Normed::norm_squared(product.as_ref()) - 1.0).abs()
                    > $crate::rotation::NORM_SLACK
                {
                    product.renormalize_fast();
                }
                Self(product)
            }
        }
    };
}

pub(crate) use rotation;
