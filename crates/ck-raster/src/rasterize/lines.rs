//! The kernel for thin lines: [`Bresenham`], clipped to the tile, with depth along its major axis.

use super::{DepthPlane, Sink};
use crate::binning::{Packet, SUBPIXEL_BITS, SUBPIXELS};
use crate::lanes::{Mask, Simd, set_bits};
use crate::tile::Grid;
use crate::{Bresenham, LastPixel, Rect};

#[inline(always)]
pub(super) fn draw<S: Simd, const N: usize>(
    packet: Packet,
    origin: [i32; 2],
    part: Rect,
    lanes: Mask<S>,
    sink: &mut impl Sink<N>,
) {
    // With more samples, every line is a rectangle.
    if N > 1 {
        return;
    }
    let (from, to) =
        (packet.corner(lanes.simd(), 0, origin), packet.corner(lanes.simd(), 1, origin));
    let depths = [from.depth.to_array(), to.depth.to_array()];
    let mut ends = [[0; _]; 4];
    for (pixels, subpixels) in ends.iter_mut().zip([from.x, from.y, to.x, to.y]) {
        *pixels = ((subpixels + SUBPIXELS / 2) >> SUBPIXEL_BITS).to_array();
    }
    for lane in set_bits(lanes.to_bits()) {
        let (start, end) = ([ends[0][lane], ends[1][lane]], [ends[2][lane], ends[3][lane]]);
        let line = Bresenham::new(start, end, LastPixel::Excluded).clipped(part);
        let steep = line.major_axis() == 1;
        let (first, last) = if steep { (start[1], end[1]) } else { (start[0], end[0]) };
        let slope = (depths[1][lane] - depths[0][lane]) / (last - first) as f32;
        let (dx, dy) = if steep { (0.0, slope) } else { (slope, 0.0) };
        let plane = DepthPlane { origin: depths[0][lane] - slope * first as f32, dx, dy };
        sink.start(lane, plane);
        for [x, y] in line {
            sink.pixel(
                Grid::of::<N>().pixel(x, y),
                plane.at(x as f32, y as f32, [0, 0]).to_bits().cast_signed(),
            );
        }
        sink.end();
    }
}
