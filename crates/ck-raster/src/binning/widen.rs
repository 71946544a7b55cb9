//! Lines and points of any width, as two triangles each.

use super::{SUBPIXELS, Snapped};
use crate::lanes::{I32, Simd};

/// Rectangles that end squarely at the lines' ends. A line of no length has no area.
#[inline(always)]
pub(super) fn widen_lines<S: Simd>(
    from: Snapped<S>,
    to: Snapped<S>,
    width: f32,
) -> [[Snapped<S>; 3]; 2] {
    let (dx, dy) = ((to.x - from.x).to_float(), (to.y - from.y).to_float());
    let scale = (width * (SUBPIXELS / 2) as f32) / (dx * dx + dy * dy).max(1.0).sqrt();
    let (x, y) = ((dy * scale).round_in_range(), (dx * -scale).round_in_range());
    halves([moved(from, x, y), moved(to, x, y), moved(to, -x, -y), moved(from, -x, -y)])
}

/// Upright squares about the points.
#[inline(always)]
pub(super) fn widen_points<S: Simd>(center: Snapped<S>, width: f32) -> [[Snapped<S>; 3]; 2] {
    let half = I32::splat(center.x.simd(), (width * (SUBPIXELS / 2) as f32 + 0.5) as i32);
    halves([
        moved(center, -half, -half),
        moved(center, half, -half),
        moved(center, half, half),
        moved(center, -half, half),
    ])
}

#[inline(always)]
fn moved<S: Simd>(corner: Snapped<S>, x: I32<S>, y: I32<S>) -> Snapped<S> {
    Snapped { x: corner.x + x, y: corner.y + y, depth: corner.depth }
}

/// The triangles of the first eight quadrilaterals and of the last eight, each pair side by side.
#[inline(always)]
fn halves<S: Simd>([a, b, c, d]: [Snapped<S>; 4]) -> [[Snapped<S>; 3]; 2] {
    let first = (I32::lane_numbers(a.x.simd()) & 1).eq(0);
    let ([a0, a1], [b0, b1], [c0, c1], [d0, d1]) = (doubled(a), doubled(b), doubled(c), doubled(d));
    [[a0, first.select(b0, d0), c0], [a1, first.select(b1, d1), c1]]
}

#[inline(always)]
fn doubled<S: Simd>(corner: Snapped<S>) -> [Snapped<S>; 2] {
    let ([x0, x1], [y0, y1]) = (corner.x.doubled(), corner.y.doubled());
    let [depth0, depth1] = corner.depth.to_bits().doubled();
    [
        Snapped { x: x0, y: y0, depth: depth0.as_float_bits() },
        Snapped { x: x1, y: y1, depth: depth1.as_float_bits() },
    ]
}
