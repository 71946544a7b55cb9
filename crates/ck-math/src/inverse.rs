//! What follows from a transform's cofactors: the determinant, the inverse and the rule for normals.
//!
//! The cofactor matrix is the inverse transpose times the determinant. It needs no division, so it exists even
//! where the inverse does not.
//!
//! A small determinant does not make a matrix singular, since a model in nanometres has one. What does is
//! cancellation: a determinant that is tiny beside the products summed to make it. Scaling any row or column
//! scales all those products alike, so the verdict does not depend on units.

use std::array::from_fn;

use crate::{Affine, Affine3, Normal, Point, Vector};

/// A determinant below this share of its terms has about three digits left, and counts as zero.
const CANCELLED: f64 = 1e-13;

impl<const D: usize> Affine<D> {
    /// The factor by which areas (in 2D) or volumes (in 3D) grow. It is negative for a mirror.
    #[inline]
    pub fn determinant(&self) -> f64 {
        let axes = self.axes();
        axes[0].dot(minors(&axes, -1.0)[0])
    }

    /// Whether the transform swaps left and right, and with them the winding of triangles.
    /// One that flattens space does not, whichever sign rounding gives its determinant.
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.determinant() < 0.0 && !self.is_singular()
    }

    /// The transform that undoes this one, or `None` if it flattens space or is not finite.
    /// Scale alone, however large or small, does not make a transform singular.
    pub fn inverse(&self) -> Option<Self> {
        // With the columns brought to size one, products of entries stay within the range of f64.
        let sizes = self.axes().map(Vector::largest_magnitude);
        let scaled = Self::from_axes(from_fn(|i| self.axes()[i] / sizes[i]), Point::ORIGIN);
        if scaled.is_singular() {
            return None;
        }
        let (cofactors, determinant) = (minors(&scaled.axes(), -1.0), scaled.determinant());
        let axes = from_fn(|j| {
            Vector::from_array(from_fn(|i| cofactors[i][j] / (determinant * sizes[i])))
        });
        let inverse =
            Self::from_axes(axes, Point::ORIGIN) * Self::translation(-self.origin().to_vector());
        inverse.is_finite().then_some(inverse)
    }

    /// The unit normal of a surface after this transform, on the same side of it as before.
    /// It is `None` if the surface collapses to a line or a point.
    pub fn transform_normal(&self, normal: Normal<D>) -> Option<Normal<D>> {
        (Self::from_axes(self.normal_axes(), Point::ORIGIN) * normal.to_vector())
            .to_normal()
            .normalized()
    }

    /// Whether the transform flattens space, as far as rounding can tell.
    #[inline]
    pub fn is_singular(&self) -> bool {
        let magnitudes = self.axes().map(|axis| Vector(axis.0.abs()));
        let terms = magnitudes[0].dot(minors(&magnitudes, 1.0)[0]);
        self.determinant().abs() <= CANCELLED * terms
    }

    /// The columns of the inverse transpose, scaled so that the longest has length one.
    #[inline]
    fn normal_axes(&self) -> [Vector<D>; D] {
        let cofactors = minors(&self.axes(), -1.0);
        let longest =
            cofactors.iter().map(|column| column.length()).fold(f64::MIN_POSITIVE, f64::max);
        let factor = if self.is_mirrored() { -1.0 } else { 1.0 } / longest;
        cofactors.map(|column| column * factor)
    }
}

impl Affine3 {
    /// The rows of the matrix that moves normals: the inverse transpose, up to a positive factor.
    ///
    /// It is the cofactors times the determinant's sign, so a flattened transform has one too. Its longest column
    /// has length one, so it fits `f32` at any scale, and keeps normals of unit length under a uniform scale.
    #[inline]
    pub fn normal_rows(&self) -> [[f64; 3]; 3] {
        let [x, y, z] = self.normal_axes();
        from_fn(|i| [x[i], y[i], z[i]])
    }
}

/// The columns of the cofactor matrix if `sign` is −1. With +1, the terms that it subtracts are added instead.
#[inline]
fn minors<const D: usize>(columns: &[Vector<D>; D], sign: f64) -> [Vector<D>; D] {
    const { assert!(D == 2 || D == 3, "determinants are defined in two and three dimensions") };
    let mut minors = [Vector::ZERO; D];
    for (j, minor) in minors.iter_mut().enumerate() {
        let (a, b) = (columns[(j + 1) % D], columns[(j + 2) % D]);
        for i in 0..D {
            let (next, last) = ((i + 1) % D, (i + 2) % D);
            minor[i] = match D {
                2 if i == j => a[next],
                2 => sign * a[next],
                _ => a[next] * b[last] + sign * (a[last] * b[next]),
            };
        }
    }
    minors
}
