//! Triangles and barycentric coordinates.
//!
//! A corner's weight is the signed area of the triangle that the point makes with the opposite edge, as a share of
//! the whole area.

use crate::{CombinationError, Normal3, Point, Vector};

/// A triangle is flat when its height is below this share of its size. Rounding would then decide its weights.
const FLAT: f64 = 1e-12;

/// Three corners, counter-clockwise as seen from the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle<const D: usize>(pub [Point<D>; 3]);

/// A triangle in the plane.
pub type Triangle2 = Triangle<2>;
/// A triangle in space.
pub type Triangle3 = Triangle<3>;

/// A triangle spans no plane, so it has no normal and no barycentric coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the triangle is degenerate: its corners lie on one line or are not finite")]
pub struct DegenerateTriangle;

impl<const D: usize> Triangle<D> {
    /// The triangle with these corners.
    pub const fn new(a: Point<D>, b: Point<D>, c: Point<D>) -> Self {
        Self([a, b, c])
    }

    /// The area, whatever the winding.
    pub fn area(&self) -> f64 {
        let [a, b, c] = self.0;
        let edges = [b - a, c - a];
        area_product(edges, edges).sqrt() / 2.0
    }

    /// The weights of the corners that combine to `point`. All lie in 0..=1 just when it is inside.
    /// In space, a point off the triangle's plane is first dropped straight onto it.
    ///
    /// # Errors
    /// If the triangle is degenerate, which is judged by its shape and not by its size.
    pub fn barycentric(&self, point: Point<D>) -> Result<[f64; 3], DegenerateTriangle> {
        let (edges @ [u, v], size) = self.scaled_edges()?;
        let offset = (point - self.0[0]) / size;
        let whole = area_product(edges, edges);
        let b = area_product([offset, v], edges) / whole;
        let c = area_product([u, offset], edges) / whole;
        Ok([1.0 - b - c, b, c])
    }

    /// The point with these barycentric coordinates.
    ///
    /// # Errors
    /// As for [`Point::combine`].
    pub fn at(&self, weights: [f64; 3]) -> Result<Point<D>, CombinationError> {
        Point::combine(weights.into_iter().zip(self.0))
    }

    /// The two edges from the first corner, divided by the triangle's size, and that size.
    fn scaled_edges(&self) -> Result<([Vector<D>; 2], f64), DegenerateTriangle> {
        let [a, b, c] = self.0;
        let size = (b - a).largest_magnitude().max((c - a).largest_magnitude());
        let edges = [(b - a) / size, (c - a) / size];
        if area_product(edges, edges) > FLAT * FLAT {
            Ok((edges, size))
        } else {
            Err(DegenerateTriangle)
        }
    }
}

impl Triangle3 {
    /// The unit normal of the front face.
    ///
    /// # Errors
    /// If the triangle is degenerate.
    pub fn normal(&self) -> Result<Normal3, DegenerateTriangle> {
        let ([u, v], _) = self.scaled_edges()?;
        u.cross(v).to_normal().normalized().ok_or(DegenerateTriangle)
    }
}

/// (a × b) · (c × d) in any dimension: the areas of two parallelograms, multiplied in each coordinate plane.
fn area_product<const D: usize>([a, b]: [Vector<D>; 2], [c, d]: [Vector<D>; 2]) -> f64 {
    let planes = (0..D).flat_map(|i| (0..i).map(move |j| (i, j)));
    planes.map(|(i, j)| (a[i] * b[j] - a[j] * b[i]) * (c[i] * d[j] - c[j] * d[i])).sum()
}
