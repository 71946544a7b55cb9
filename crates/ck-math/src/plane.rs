//! Planes in space.

use crate::{Affine3, DegenerateTriangle, Line3, Normal3, Point3, Triangle3};

/// A plane with a front side. It is finite, and its normal has length one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    normal: Normal3,
    /// The signed distance of the origin.
    offset: f64,
}

impl Plane {
    /// The plane through `point` that faces along `normal`, or `None` if the normal is zero or either is not finite.
    pub fn new(point: Point3, normal: Normal3) -> Option<Self> {
        let normal = normal.normalized()?;
        let offset = -normal.dot(point.to_vector());
        offset.is_finite().then_some(Self { normal, offset })
    }

    /// The plane through three points, which run counter-clockwise as seen from its front.
    ///
    /// # Errors
    /// If they lie on one line or are not finite.
    pub fn through(a: Point3, b: Point3, c: Point3) -> Result<Self, DegenerateTriangle> {
        Self::new(a, Triangle3::new(a, b, c).normal()?).ok_or(DegenerateTriangle)
    }

    /// The unit normal, which points to the front.
    #[inline]
    pub const fn normal(&self) -> Normal3 {
        self.normal
    }

    /// The a, b, c and d of ax + by + cz + d = 0.
    #[inline]
    pub const fn to_coefficients(&self) -> [f64; 4] {
        [self.normal.x(), self.normal.y(), self.normal.z(), self.offset]
    }

    /// The distance to `point`: positive in front, negative behind.
    #[inline]
    pub fn signed_distance(&self, point: Point3) -> f64 {
        self.normal.dot(point.to_vector()) + self.offset
    }

    /// The point of the plane that is closest to `point`.
    #[inline]
    pub fn closest_point(&self, point: Point3) -> Point3 {
        point - self.normal.to_vector() * self.signed_distance(point)
    }

    /// Where a line, ray or segment crosses the plane, or `None` if it is parallel or stops short.
    pub fn intersection(&self, line: &Line3) -> Option<Point3> {
        line.at(-self.signed_distance(line.origin()) / self.normal.dot(line.direction()))
    }

    /// The plane after `transform`, with the same points in front, or `None` if it collapses.
    pub fn transformed(&self, transform: &Affine3) -> Option<Self> {
        Self::new(
            transform * self.closest_point(Point3::ORIGIN),
            transform.transform_normal(self.normal)?,
        )
    }
}
