//! The kernel for triangles of a few pixels, with sixteen triangles in the lanes.
//!
//! A block would spend sixteen lanes on the one or two pixels of such a triangle. Here every lane
//! steps through its own box and notes the covered samples as bits. Then each lane gives up one bit
//! at a time, so the work follows the samples covered, and no branch depends on one triangle.

use super::{Triangles, Visibility};
use crate::lanes::{I32, Mask, Simd, Vec2};
use crate::tile::Grid;

/// The widest and tallest box, in pixels.
const SIDE: i32 = 8;

/// The rows of a box whose bits fit in a lane.
const ROWS: i32 = 32 / SIDE;

/// What the block kernel takes for a small triangle, in this kernel's steps.
const STEPS_PER_TRIANGLE: usize = 12;

/// The lanes of the triangles that are quicker this way.
#[inline(always)]
pub(super) fn choose<S: Simd, const N: usize>(triangles: &Triangles<S, N>) -> u16 {
    let (small, sizes) = measure(triangles);
    let steps = (sizes.x.greatest() * sizes.y.greatest()) as usize * N;
    if steps < small.count() * STEPS_PER_TRIANGLE { small.to_bits() } else { 0 }
}

/// The triangles whose boxes are small enough, and the sizes of those boxes alone.
#[inline(always)]
fn measure<S: Simd, const N: usize>(triangles: &Triangles<S, N>) -> (Mask<S>, Vec2<I32<S>>) {
    let size = triangles.pixels.high - triangles.pixels.low;
    let small = triangles.lanes & size.x.le(SIDE) & size.y.le(SIDE);
    (small, Vec2::new(small.keep(size.x), small.keep(size.y)))
}

/// Draws the triangles that were [chosen](choose).
#[inline(always)]
pub(super) fn draw<S: Simd, const N: usize>(
    triangles: &Triangles<S, N>,
    chosen: u16,
    visibility: &mut Visibility,
) {
    if chosen == 0 {
        return;
    }
    let (grid, low) = (Grid::of::<N>(), triangles.pixels.low);
    let (_, Vec2 { x: widths, y: heights }) = measure(triangles);
    let (width, height) = (widths.greatest(), heights.greatest());
    let edges = &triangles.edges;
    let mut corner = [low.x; 3];
    for (corner, edge) in corner.iter_mut().zip(edges) {
        *corner = edge.dx * low.x + edge.dy * low.y;
    }
    for (sample, &offset) in grid.offsets().iter().enumerate() {
        let mut row = [
            corner[0] + edges[0].start[sample],
            corner[1] + edges[1].start[sample],
            corner[2] + edges[2].start[sample],
        ];
        for first_row in (0..height).step_by(ROWS as usize) {
            let mut covered = I32::splat(low.x.simd(), 0);
            for y in first_row..height.min(first_row + ROWS) {
                // The box is a fourth edge, which is negative past a lane's own width and height.
                let mut room = heights.gt(y).keep(widths) - 1;
                let mut at = row;
                let mut bit = I32::splat(low.x.simd(), 1 << ((y - first_row) * SIDE));
                for _ in 0..width {
                    covered |= (at[0] | at[1] | at[2] | room).ge(0).keep(bit);
                    at = [at[0] + edges[0].dx, at[1] + edges[1].dx, at[2] + edges[2].dx];
                    (room, bit) = (room - 1, bit + bit);
                }
                row = [row[0] + edges[0].dy, row[1] + edges[1].dy, row[2] + edges[2].dy];
            }
            loop {
                let lanes = !covered.eq(0);
                if !lanes.any() {
                    break;
                }
                let lowest = covered & -covered;
                covered ^= lowest;
                // The exponent of a power of two is the number of its bit.
                let number = ((lowest.to_float().to_bits() >> 23) & 0xFF) - 127;
                let (x, y) =
                    (low.x + (number & (SIDE - 1)), low.y + (number >> SIDE.ilog2()) + first_row);
                let depth = triangles.depth.at(x.to_float(), y.to_float(), offset);
                visibility.scatter(grid.place(grid.pixel(x, y), sample), depth.to_bits(), lanes);
            }
        }
    }
}
