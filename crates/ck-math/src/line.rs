//! Lines, rays and segments: one formula over three ranges of its parameter.

use std::ops::RangeInclusive;

use crate::{Point, Point2, Vector};

/// The points `origin + t·direction` for a range of t: all of them for a line, t ≥ 0 for a ray,
/// and 0 ≤ t ≤ 1 for a segment.
///
/// The origin and direction are finite, and only a segment's direction can be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<const D: usize> {
    origin: Point<D>,
    direction: Vector<D>,
    first: f64,
    last: f64,
}

/// A line, ray or segment in the plane.
pub type Line2 = Line<2>;
/// A line, ray or segment in space.
pub type Line3 = Line<3>;

impl<const D: usize> Line<D> {
    /// The endless line with `a` at t = 0 and `b` at t = 1, or `None` if they are equal or not finite.
    pub fn through(a: Point<D>, b: Point<D>) -> Option<Self> {
        Some(Self { first: f64::NEG_INFINITY, ..Self::ray(a, b - a)? })
    }

    /// The half line from `origin`, or `None` if `direction` is zero or either is not finite.
    pub fn ray(origin: Point<D>, direction: Vector<D>) -> Option<Self> {
        (origin.is_finite() && direction.normalized().is_some()).then_some(Self {
            origin,
            direction,
            first: 0.0,
            last: f64::INFINITY,
        })
    }

    /// The segment from `a` to `b`, which may be equal, or `None` if one is not finite.
    pub fn segment(a: Point<D>, b: Point<D>) -> Option<Self> {
        let direction = b - a;
        direction.is_finite().then_some(Self { origin: a, direction, first: 0.0, last: 1.0 })
    }

    /// The point at t = 0.
    pub fn origin(&self) -> Point<D> {
        self.origin
    }

    /// The displacement for each unit of t.
    pub fn direction(&self) -> Vector<D> {
        self.direction
    }

    /// The values that t takes.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.first..=self.last
    }

    /// The point at `t`, or `None` if `t` is outside the range or not finite.
    pub fn at(&self, t: f64) -> Option<Point<D>> {
        (t.is_finite() && self.range().contains(&t)).then(|| self.origin + self.direction * t)
    }

    /// The t within the range that comes closest to `point`.
    pub fn closest_parameter(&self, point: Point<D>) -> f64 {
        self.direction.normalized().map_or(0.0, |unit| {
            (unit.dot(point - self.origin) / self.direction.length()).clamp(self.first, self.last)
        })
    }

    /// The point within the range that is closest to `point`.
    pub fn closest_point(&self, point: Point<D>) -> Point<D> {
        self.origin + self.direction * self.closest_parameter(point)
    }

    /// The distance from `point` to the closest point within the range.
    pub fn distance(&self, point: Point<D>) -> f64 {
        self.closest_point(point).distance(point)
    }
}

impl Line2 {
    /// Where two lines, rays or segments cross, or `None` if they are parallel or one stops short.
    /// Those that lie along one line are parallel, even if they overlap.
    pub fn intersection(&self, other: &Self) -> Option<Point2> {
        let (gap, area) = (other.origin - self.origin, self.direction.cross(other.direction));
        other.at(gap.cross(self.direction) / area)?;
        self.at(gap.cross(other.direction) / area)
    }
}
