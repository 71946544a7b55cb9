//! The kernels for thin lines, which have one sample in a pixel: [`Bresenham`]'s pixels, clipped to
//! the tile, with depth along the major axis.

use super::{Collector, DepthPlane, Sink, Visibility};
use crate::binning::{Packet, SUBPIXEL_BITS, SUBPIXELS};
use crate::lanes::{F32, I32, Mask, Simd, Vec2, set_bits};
use crate::tile::Grid;
use crate::{Bresenham, LastPixel, Rect};

/// Sixteen lines, in pixels of the tile.
struct Lines<S: Simd> {
    start: Vec2<I32<S>>,
    end: Vec2<I32<S>>,
    steep: Mask<S>,
    depth: DepthPlane<F32<S>>,
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    fn new(simd: S, packet: Packet, origin: [i32; 2]) -> Self {
        let (from, to) = (packet.corner(simd, 0, origin), packet.corner(simd, 1, origin));
        let pixel = {
            #[inline(always)]
            |subpixels: I32<S>| (subpixels + SUBPIXELS / 2) >> SUBPIXEL_BITS
        };
        let (start, end) =
            (Vec2::new(pixel(from.x), pixel(from.y)), Vec2::new(pixel(to.x), pixel(to.y)));
        let steep = (end.y - start.y).abs().gt((end.x - start.x).abs());
        let (first, last) = (steep.select(start.y, start.x), steep.select(end.y, end.x));
        let (slope, zero) =
            ((to.depth - from.depth) / (last - first).to_float(), F32::splat(simd, 0.0));
        let depth = DepthPlane {
            origin: from.depth - slope * first.to_float(),
            dx: steep.select(zero, slope),
            dy: steep.select(slope, zero),
        };
        Self { start, end, steep, depth }
    }
}

/// One line after another, as blending needs them.
#[inline(always)]
pub(super) fn draw_each<S: Simd>(
    packet: Packet,
    origin: [i32; 2],
    part: Rect,
    lanes: Mask<S>,
    collector: &mut Collector,
) {
    let Lines { start, end, depth, .. } = Lines::new(lanes.simd(), packet, origin);
    let ends = [start.x.to_array(), start.y.to_array(), end.x.to_array(), end.y.to_array()];
    let planes = depth.to_arrays();
    for lane in set_bits(lanes.to_bits()) {
        let (start, end) = ([ends[0][lane], ends[1][lane]], [ends[2][lane], ends[3][lane]]);
        let plane = planes.lane(lane);
        Sink::<1>::start(collector, lane, plane);
        for [x, y] in Bresenham::new(start, end, LastPixel::Excluded).clipped(part) {
            let depth = plane.at(x as f32, y as f32, [0, 0]);
            collector.pixel(Grid::of::<1>().pixel(x, y), depth.to_bits().cast_signed());
        }
        Sink::<1>::end(collector);
    }
}

/// All lines a step at a time, from where each enters the tile along its major axis.
///
/// Ends lie within the guard band, 2¹⁴ pixels across, so the error term's products fit 31 bits.
#[inline(always)]
pub(super) fn draw_together<S: Simd>(
    packet: Packet,
    origin: [i32; 2],
    part: Rect,
    lanes: Mask<S>,
    visibility: &mut Visibility,
) {
    let simd = lanes.simd();
    let Lines { start, end, steep, depth } = Lines::new(simd, packet, origin);
    let along = {
        #[inline(always)]
        |x: I32<S>, y: I32<S>| (steep.select(y, x), steep.select(x, y))
    };
    let ((mut major, mut minor), (length, sideways)) =
        (along(start.x, start.y), along(end.x - start.x, end.y - start.y));
    let (low, minor_low) = along(I32::splat(simd, part.left), I32::splat(simd, part.top));
    let (high, minor_high) = along(I32::splat(simd, part.right), I32::splat(simd, part.bottom));
    let (major_step, minor_step, forwards) = (length >> 31 | 1, sideways >> 31 | 1, length.gt(0));
    let enter = forwards.select(low - major, major + 1 - high).max(0);
    let leave = forwards.select(high - major, major + 1 - low).min(length.abs());
    let steps = lanes.keep(leave - enter);

    let (run, rise) = ((length.abs() << 1).max(1), sideways.abs() << 1);
    let mut error = length.abs() - forwards.ones() + enter * rise;
    // The quotient is at most one too small, which the first turn of the loop puts right.
    let passed = (error.to_float() / run.to_float() - 0.5).truncate_in_range();
    (major, minor, error) =
        (major + major_step * enter, minor + minor_step * passed, error - passed * run);
    for step in 0..steps.greatest() {
        let passes = error.ge(run);
        (minor, error) = (minor + passes.keep(minor_step), error - passes.keep(run));
        let (x, y) = along(major, minor);
        let inside = steps.gt(step) & minor.ge(minor_low) & minor.lt(minor_high);
        let depths = depth.at(x.to_float(), y.to_float(), [0, 0]).to_bits();
        visibility.scatter(Grid::of::<1>().pixel(x, y), depths, inside);
        (major, error) = (major + major_step, error + rise);
    }
}
