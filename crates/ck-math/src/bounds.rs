//! Axis-aligned boxes.

use std::array::from_fn;

use crate::{Affine, Point, Vector};

/// An axis-aligned box, its faces included. It may be flat, a single point, unbounded or empty, and never holds NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<const D: usize> {
    min: Point<D>,
    max: Point<D>,
}

/// An axis-aligned rectangle.
pub type Bounds2 = Bounds<2>;
/// An axis-aligned box in space.
pub type Bounds3 = Bounds<3>;

impl<const D: usize> Bounds<D> {
    /// The box with no points. It runs from +∞ to −∞, so a union with it changes nothing.
    pub const EMPTY: Self = Self { min: Self::EVERYTHING.max, max: Self::EVERYTHING.min };

    /// The box with all points.
    pub const EVERYTHING: Self = Self {
        min: Point::from_array([f64::NEG_INFINITY; D]),
        max: Point::from_array([f64::INFINITY; D]),
    };

    /// The points from `min` to `max`. It is empty if on some axis `min` exceeds `max` or one is NaN.
    #[inline]
    pub fn new(min: Point<D>, max: Point<D>) -> Self {
        if (0..D).all(|i| min[i] <= max[i]) { Self { min, max } } else { Self::EMPTY }
    }

    /// The smallest box around the points. Those that are not finite are never drawn, and are left out.
    pub fn from_points(points: impl IntoIterator<Item = Point<D>>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    /// The corner with the least coordinates.
    #[inline]
    pub const fn min(&self) -> Point<D> {
        self.min
    }

    /// The corner with the greatest coordinates.
    #[inline]
    pub const fn max(&self) -> Point<D> {
        self.max
    }

    /// Whether the box has no points.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min[0] > self.max[0]
    }

    /// Whether the box is neither empty nor unbounded.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// The middle, or the origin for a box that is empty or unbounded.
    #[inline]
    pub fn center(&self) -> Point<D> {
        if self.is_finite() { self.min.midpoint(self.max) } else { Point::ORIGIN }
    }

    /// The extent along each axis, which is zero for an empty box.
    #[inline]
    pub fn size(&self) -> Vector<D> {
        if self.is_empty() { Vector::ZERO } else { self.max - self.min }
    }

    /// The radius of the sphere about the centre that passes through the corners.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.size().length() / 2.0
    }

    /// The smallest box around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: least(self.min, other.min), max: greatest(self.max, other.max) }
    }

    /// The points that are in both.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(greatest(self.min, other.min), least(self.max, other.max))
    }

    /// The smallest box around this one and `point`, which is left out if it is not finite.
    #[inline]
    #[must_use]
    pub fn including(self, point: Point<D>) -> Self {
        if point.is_finite() { self.union(Self { min: point, max: point }) } else { self }
    }

    /// Whether `point` is inside or on a face.
    #[inline]
    pub fn contains(&self, point: Point<D>) -> bool {
        (0..D).all(|i| self.min[i] <= point[i] && point[i] <= self.max[i])
    }

    /// The smallest box around this one after `transform`. It is empty if the transform is not finite.
    ///
    /// It holds `transform * point` for every point of this box, with no allowance for rounding needed.
    #[inline(always)]
    #[must_use]
    pub fn transformed(&self, transform: &Affine<D>) -> Self {
        // Each axis adds its share to a coordinate independently, so the extremes can be taken term by term.
        // The terms are summed in the order that `transform * point` uses, and rounding is monotonic.
        let axes = transform.axes();
        let reach = |i: usize| {
            let (a, b) = ((axes[i] * self.min[i]).to_point(), (axes[i] * self.max[i]).to_point());
            // The opposite orders pass a NaN from either end on to the result.
            let (down, mut up) = (least(a, b).to_vector(), greatest(b, a).to_vector());
            if D % 2 == 1 {
                // The odd coordinate's two ends share a register. As −min(−b, −a), its greatest takes the same
                // instruction as its least, where the compiler would otherwise compare and mask.
                let (c, d) = (axes[i] * -self.max[i], axes[i] * -self.min[i]);
                up[D - 1] = -least(c.to_point(), d.to_point())[D - 1];
            }
            (down, up)
        };
        let (mut low, mut high) = reach(0);
        for i in 1..D {
            let (down, up) = reach(i);
            low += down;
            high += up;
        }
        let moved = Self { min: transform.origin() + low, max: transform.origin() + high };
        // One comparison passes every ordinary box, since an infinity or a NaN would reach this sum.
        let girth: f64 = (moved.max - moved.min).to_array().iter().sum();
        if girth < f64::INFINITY || moved.is_finite() {
            moved
        } else if self.is_empty() || !transform.is_finite() {
            Self::EMPTY
        } else {
            Self::EVERYTHING
        }
    }

    #[inline]
    fn corner(&self, index: usize) -> Point<D> {
        Point::from_array(from_fn(|i| if index >> i & 1 == 0 { self.min[i] } else { self.max[i] }))
    }
}

impl Bounds2 {
    /// The corners, with x changing fastest. Those of an empty box are infinite.
    #[inline]
    pub fn corners(&self) -> [Point<2>; 4] {
        from_fn(|index| self.corner(index))
    }
}

impl Bounds3 {
    /// The corners, with x changing fastest and z slowest. Those of an empty box are infinite.
    #[inline]
    pub fn corners(&self) -> [Point<3>; 8] {
        from_fn(|index| self.corner(index))
    }
}

impl<const D: usize> Default for Bounds<D> {
    fn default() -> Self {
        Self::EMPTY
    }
}

// These compare and select, since `f64::min` and `f64::max` may return either zero of ±0.

#[inline]
fn least<const D: usize>(a: Point<D>, b: Point<D>) -> Point<D> {
    Point::from_array(from_fn(|i| if b[i] < a[i] { b[i] } else { a[i] }))
}

#[inline]
fn greatest<const D: usize>(a: Point<D>, b: Point<D>) -> Point<D> {
    Point::from_array(from_fn(|i| if b[i] > a[i] { b[i] } else { a[i] }))
}
