//! The kernel for solid points of one pixel.
//!
//! Such a square holds each sample position of exactly one pixel, so there is nothing to test. The
//! samples are those that its two triangles would cover.

use super::Visibility;
use crate::Rect;
use crate::binning::{Packet, PixelBox};
use crate::lanes::{Mask, Simd};
use crate::tile::Grid;

#[inline(always)]
pub(super) fn draw<S: Simd, const N: usize>(
    packet: Packet,
    origin: [i32; 2],
    part: Rect,
    lanes: Mask<S>,
    visibility: &mut Visibility,
) {
    let (grid, center) = (Grid::of::<N>(), packet.corner(lanes.simd(), 0, origin));
    let square = PixelBox::around(&[center]);
    for (sample, &offset) in grid.offsets().iter().enumerate() {
        let pixel = square.pixels_at(offset).intersection(part);
        let place = grid.place(grid.pixel(pixel.low.x, pixel.low.y), sample);
        visibility.scatter(place, center.depth.to_bits(), lanes & pixel.is_occupied());
    }
}
