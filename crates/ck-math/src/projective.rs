//! General transforms into clip space.

use std::ops::Mul;

use crate::{Affine3, ClipPoint, Point3, Projection, Rigid3, Trs3, Vector};

/// A 4 × 4 matrix that takes points into clip space, usually `projection * view * model`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projective {
    rows: [[f64; 4]; 4],
}

impl Projective {
    /// Takes coordinates as they are, with w = 1.
    pub const IDENTITY: Self = Self::from_rows([
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ]);

    /// From the rows that give clip x, y, z and w.
    #[inline]
    pub const fn from_rows(rows: [[f64; 4]; 4]) -> Self {
        Self { rows }
    }

    /// The rows that give clip x, y, z and w.
    #[inline]
    pub const fn to_rows(&self) -> [[f64; 4]; 4] {
        self.rows
    }

    /// Whether no entry is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.rows.as_flattened().iter().all(|entry| entry.is_finite())
    }
}

impl Default for Projective {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Projection> for Projective {
    #[inline]
    fn from(projection: Projection) -> Self {
        projection.to_projective()
    }
}

impl From<Affine3> for Projective {
    #[inline]
    fn from(affine: Affine3) -> Self {
        let [x, y, z] = affine.to_rows();
        Self::from_rows([x, y, z, [0.0, 0.0, 0.0, 1.0]])
    }
}

impl Mul<Point3> for Projective {
    type Output = ClipPoint;

    #[inline]
    fn mul(self, p: Point3) -> ClipPoint {
        let [x, y, z, w] = self.rows.map(|[a, b, c, d]| a * p.x() + b * p.y() + c * p.z() + d);
        ClipPoint { x, y, z, w }
    }
}

impl Mul<Affine3> for Projective {
    type Output = Self;

    #[inline]
    fn mul(mut self, first: Affine3) -> Self {
        let [x, y, z] = first.to_rows().map(Vector::from_array);
        for row in &mut self.rows {
            let [a, b, c, d] = *row;
            *row = (x * a + y * b + z * c).to_array();
            row[3] += d;
        }
        self
    }
}

impl Mul<Rigid3> for Projective {
    type Output = Self;

    #[inline]
    fn mul(self, first: Rigid3) -> Self {
        self * first.to_affine()
    }
}

impl Mul<Trs3> for Projective {
    type Output = Self;

    #[inline]
    fn mul(self, first: Trs3) -> Self {
        self * first.to_affine()
    }
}

/// A projection multiplies whatever its matrix does.
impl<T> Mul<T> for Projection
where
    Projective: Mul<T>,
{
    type Output = <Projective as Mul<T>>::Output;

    #[inline]
    fn mul(self, operand: T) -> Self::Output {
        self.to_projective() * operand
    }
}
