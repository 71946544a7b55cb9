//! Which tiles a packet's primitives touch.
//!
//! Every lane walks the tiles of its own box in reading order. At each step the lanes that are on
//! the earliest tile make one entry together, so the work follows the tiles touched, however the
//! primitives are scattered.

use super::{Bins, Entry, Packet, PixelBox, SUBPIXELS, Snapped};
use crate::Rect;
use crate::lanes::{I32, Mask, Simd, Vec2};
use crate::prepare::Pass;

/// Makes the entries for the packet whose first row is `packet`.
#[inline(always)]
pub(super) fn enter_packet<S: Simd, const K: usize>(
    pass: &Pass,
    bins: &mut Bins,
    packet: usize,
    draw: usize,
    part: Rect,
    lanes: Mask<S>,
) {
    let (simd, tiles) = (lanes.simd(), pass.grid.tiles(pass.band));
    let (bits, columns) = (pass.grid.side_bits(), tiles.right - tiles.left);
    let origin = [tiles.left << bits, tiles.top << bits];
    let rows = Packet(&bins.rows[packet..]);
    let mut corners = [rows.corner(simd, 0, origin); K];
    for (number, corner) in corners.iter_mut().enumerate().skip(1) {
        *corner = rows.corner(simd, number, origin);
    }
    let pixels = PixelBox::around(&corners)
        .pixels_within(pass.grid.reach())
        .intersection(part.relative_to(origin));
    let first = Vec2::new(pixels.low.x >> bits, pixels.low.y >> bits);
    let last = Vec2::new((pixels.high.x - 1) >> bits, (pixels.high.y - 1) >> bits);
    // Only a box of more than two tiles each way can hold many tiles that its primitive misses.
    let sprawls = K > 1 && (lanes & (last.x - first.x).gt(1) & (last.y - first.y).gt(1)).any();

    // A tile is its row in the high half and its column in the low.
    let done = I32::splat(simd, i32::MAX);
    let mut at = lanes.select((first.y << 16) | first.x, done);
    let end = (last.y << 16) | last.x;
    while at.lt(done).any() {
        let tile = at.least();
        let (column, row, here) = (tile & 0xFFFF, tile >> 16, at.eq(tile));
        let touching = if sprawls {
            here & touches(&corners, [column << bits, row << bits], 1 << bits)
        } else {
            here
        };
        if touching.any() {
            let entry = Entry {
                row: packet as u32,
                draw: draw as u32,
                lanes: touching.to_bits(),
                chunk: 0,
            };
            bins.push((row * columns + column) as usize, entry);
        }
        let next = last.x.eq(column).select(first.x + ((row + 1) << 16), at + 1);
        at = here.select(at.eq(end).select(done, next), at);
    }
}

/// The primitives that no edge keeps out of a square of pixels. A line is two opposite edges.
#[inline(always)]
fn touches<S: Simd, const K: usize>(
    corners: &[Snapped<S>; K],
    [left, top]: [i32; 2],
    side: i32,
) -> Mask<S> {
    // Two pixels to spare cover the samples, a thin line's steps and the rounding here.
    let radius = ((side / 2 + 2) * SUBPIXELS) as f32;
    let center = [left + side / 2, top + side / 2].map(|pixel| pixel * SUBPIXELS);
    let mut touches = Mask::splat(corners[0].x.simd(), true);
    for (number, from) in corners.iter().enumerate() {
        let to = &corners[(number + 1) % K];
        let (a, b) = ((from.y - to.y).to_float(), (to.x - from.x).to_float());
        let at_center = a * (center[0] - from.x).to_float() + b * (center[1] - from.y).to_float();
        touches &= (at_center + (a.abs() + b.abs()) * radius).ge(0.0);
    }
    touches
}
