//! Sixteen snapped primitives, as they lie in the bins and as both sides of the bins measure them.

use super::{SUBPIXEL_BITS, SUBPIXELS};
use crate::Rect;
use crate::lanes::{Choice, F32, I32, Mask, Row, Simd, Vec2, prefetch};
use crate::prepare::Shape;

/// One corner of each of sixteen primitives, on the subpixel grid.
#[derive(Clone, Copy)]
pub(crate) struct Snapped<S: Simd> {
    pub(crate) x: I32<S>,
    pub(crate) y: I32<S>,
    pub(crate) depth: F32<S>,
}

/// A row of primitive numbers, then rows of x, y and depth for each corner.
#[derive(Clone, Copy)]
pub(crate) struct Packet<'a>(pub(super) &'a [Row]);

impl<'a> Packet<'a> {
    /// The rows that a packet of this shape takes.
    pub(super) const fn rows(shape: Shape) -> usize {
        1 + 3 * match shape {
            Shape::Dots => 1,
            Shape::ThinLines => 2,
            Shape::Triangles => 3,
        }
    }

    /// Starts to bring it into the cache.
    #[inline(always)]
    pub(crate) fn prefetch<S: Simd>(self, simd: S, shape: Shape) {
        for row in 0..Self::rows(shape) {
            prefetch(simd, self.0, row);
        }
    }

    /// Each lane's primitive in its mesh.
    #[inline(always)]
    pub(crate) fn numbers(self) -> &'a Row {
        &self.0[0]
    }

    /// A corner, measured from the centre of the pixel at `origin`.
    #[inline(always)]
    pub(crate) fn corner<S: Simd>(self, simd: S, number: usize, origin: [i32; 2]) -> Snapped<S> {
        let rows = &self.0[1 + 3 * number..][..3];
        Snapped {
            x: I32::load(simd, &rows[0]) - origin[0] * SUBPIXELS,
            y: I32::load(simd, &rows[1]) - origin[1] * SUBPIXELS,
            depth: F32::load(simd, &rows[2]),
        }
    }
}

/// A box for each lane. It holds `low` and not `high`, as the top-left rule has it.
#[derive(Clone, Copy)]
pub(crate) struct PixelBox<S: Simd> {
    pub(crate) low: Vec2<I32<S>>,
    pub(crate) high: Vec2<I32<S>>,
}

impl<S: Simd> PixelBox<S> {
    /// The box, in subpixels, around the samples that primitives can cover.
    #[inline(always)]
    pub(crate) fn around<const K: usize>(corners: &[Snapped<S>; K]) -> Self {
        let first = Vec2::new(corners[0].x, corners[0].y);
        let (mut low, mut high) = (first, first);
        for corner in &corners[1..] {
            low = Vec2::new(low.x.min(corner.x), low.y.min(corner.y));
            high = Vec2::new(high.x.max(corner.x), high.y.max(corner.y));
        }
        // A dot is a pixel wide, and a thin line ends in the pixels that hold its ends.
        let [before, after] = match K {
            1 => [SUBPIXELS / 2; 2],
            2 => [SUBPIXELS / 2 - 1, SUBPIXELS / 2 + 1],
            _ => [0; 2],
        };
        Self { low: low - Vec2::new(before, before), high: high + Vec2::new(after, after) }
    }

    /// From subpixels to the pixels whose sample at this offset from the centre lies in the box.
    #[inline(always)]
    pub(crate) fn pixels_at(self, offset: [i32; 2]) -> Self {
        Self { low: first_pixel(self.low, offset), high: first_pixel(self.high, offset) }
    }

    /// From subpixels to all pixels with a sample in the box, if samples lie within `reach` of centres.
    #[inline(always)]
    pub(crate) fn pixels_within(self, reach: i32) -> Self {
        Self { low: first_pixel(self.low, [reach; 2]), high: first_pixel(self.high, [-reach; 2]) }
    }

    #[inline(always)]
    pub(crate) fn intersection(self, rect: Rect) -> Self {
        Self {
            low: Vec2::new(self.low.x.max(rect.left), self.low.y.max(rect.top)),
            high: Vec2::new(self.high.x.min(rect.right), self.high.y.min(rect.bottom)),
        }
    }

    #[inline(always)]
    pub(crate) fn is_occupied(self) -> Mask<S> {
        self.low.x.lt(self.high.x) & self.low.y.lt(self.high.y)
    }
}

/// The first pixel whose sample at `offset` is not before `subpixel`.
#[inline(always)]
fn first_pixel<S: Simd>(subpixel: Vec2<I32<S>>, [x, y]: [i32; 2]) -> Vec2<I32<S>> {
    let up = SUBPIXELS - 1;
    Vec2::new((subpixel.x + (up - x)) >> SUBPIXEL_BITS, (subpixel.y + (up - y)) >> SUBPIXEL_BITS)
}

/// Twice the area in square subpixels, positive where the corners run clockwise in the picture.
///
/// The sign is exact. The true value needs 46 bits: wrapping integers give it where it is small,
/// and floats, whose error is below 2²³, tell whether it is.
#[inline(always)]
pub(crate) fn doubled_area<S: Simd>([a, b, c]: [&Snapped<S>; 3]) -> F32<S> {
    let (x1, y1, x2, y2) = (b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
    let estimate = x1.to_float() * y2.to_float() - x2.to_float() * y1.to_float();
    estimate.abs().lt((1 << 30) as f32).select((x1 * y2 - x2 * y1).to_float(), estimate)
}

impl<S: Simd> Choice<S> for Snapped<S> {
    type Lanes = Self;

    #[inline(always)]
    fn lanes(self, _: Mask<S>) -> Self {
        self
    }

    #[inline(always)]
    fn choose(mask: Mask<S>, a: Self, b: Self) -> Self {
        Self {
            x: mask.select(a.x, b.x),
            y: mask.select(a.y, b.y),
            depth: mask.select(a.depth, b.depth),
        }
    }
}
