//! Cohen–Sutherland clipping (Newman and Sproull, *Principles of Interactive Computer Graphics*, 1973).
//!
//! The four sides of a window cut the plane into nine regions. A point's outcode has one bit for
//! each side that it lies beyond. Two outcodes that are both empty mean that the segment is inside;
//! two that share a bit mean that it is outside. Otherwise an end is moved to a side that it lies
//! beyond, and the test is repeated.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use ck_math::{Bounds2, Point2};

use crate::Rect;

/// The sides of a window that a point lies beyond.
///
/// The sides are named by coordinate, since "top" depends on which way y points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcode(u8);

impl Outcode {
    /// In the window or on its border.
    pub const INSIDE: Self = Self(0);
    /// Left of the window.
    pub const LOW_X: Self = Self(0b0001);
    /// Right of the window.
    pub const HIGH_X: Self = Self(0b0010);
    /// Above the window on the screen, or below it on a Cartesian canvas.
    pub const LOW_Y: Self = Self(0b0100);
    /// Below the window on the screen, or above it on a Cartesian canvas.
    pub const HIGH_Y: Self = Self(0b1000);

    /// Where a pixel lies from a rectangle of pixels.
    #[inline]
    pub fn of_pixel([x, y]: [i32; 2], window: Rect) -> Self {
        Self::from_sides([x < window.left, x >= window.right, y < window.top, y >= window.bottom])
    }

    /// Where a point lies from a box.
    pub fn of_point(point: Point2, window: &Bounds2) -> Self {
        let (min, max, [x, y]) = (window.min(), window.max(), point.to_array());
        Self::from_sides([x < min.x(), x > max.x(), y < min.y(), y > max.y()])
    }

    /// Whether all of the sides of `other` are among these.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The four bits.
    pub const fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    fn from_sides([a, b, c, d]: [bool; 4]) -> Self {
        Self(u8::from(a) | u8::from(b) << 1 | u8::from(c) << 2 | u8::from(d) << 3)
    }
}

impl BitOr for Outcode {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Outcode {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Four binary digits, as textbooks print them.
impl fmt::Display for Outcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04b}", self.0)
    }
}

/// The part of a segment that lies in `window`, or `None` if there is none or an end is not finite.
///
/// This is for geometry. Rounding its ends to pixels would bend the line slightly, so to draw one,
/// use [`Bresenham::clipped`](crate::Bresenham::clipped).
pub fn clip_segment(mut ends: [Point2; 2], window: &Bounds2) -> Option<[Point2; 2]> {
    if window.is_empty() || !ends.iter().all(|end| end.is_finite()) {
        return None;
    }
    let (min, max) = (window.min(), window.max());
    let sides = [
        (Outcode::LOW_X, 0, min.x()),
        (Outcode::HIGH_X, 0, max.x()),
        (Outcode::LOW_Y, 1, min.y()),
        (Outcode::HIGH_Y, 1, max.y()),
    ];
    // One visit to each side is enough, since a moved end stays between the old ends.
    for (side, axis, border) in sides {
        let [a, b] = ends.map(|end| Outcode::of_point(end, window).contains(side));
        let (outer, inner) = match (a, b) {
            (true, true) => return None,
            (false, false) => continue,
            (true, false) => (0, 1),
            (false, true) => (1, 0),
        };
        let (from, to, other) = (ends[inner], ends[outer], 1 - axis);
        // Halves, so that the difference of two huge coordinates does not overflow.
        let t = (border / 2.0 - from[axis] / 2.0) / (to[axis] / 2.0 - from[axis] / 2.0);
        let mut moved = [border; 2];
        moved[other] =
            from.lerp(to, t)[other].max(from[other].min(to[other])).min(from[other].max(to[other]));
        ends[outer] = moved.into();
    }
    Some(ends)
}
