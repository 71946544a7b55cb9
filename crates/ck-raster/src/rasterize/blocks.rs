//! The kernel for one triangle at a time, with a block's sixteen pixels in the lanes.
//!
//! The same lanes first test sixteen whole blocks, so only blocks that the triangle may touch are
//! visited, in one loop with one hard-to-predict branch.

use super::{Sink, Triangles};
use crate::Rect;
use crate::lanes::{LANES, Mask, Simd, set_bits};
use crate::tile::{BLOCK, Grid, block_coordinates};

/// The side in pixels of sixteen blocks.
const PATCH: usize = (BLOCK * BLOCK) as usize;

/// Sends the triangles in `lanes` to `sink`, in order.
#[inline(always)]
pub(super) fn draw<S: Simd, const N: usize>(
    triangles: &Triangles<S, N>,
    lanes: u16,
    sink: &mut impl Sink<N>,
) {
    if lanes == 0 {
        return;
    }
    let (simd, grid) = (triangles.lanes.simd(), Grid::of::<N>());
    // For each edge: its slopes, its starts, and the most that it reaches in the tile's first block.
    let (mut slopes, mut starts, mut peaks) =
        ([[[0; LANES]; 2]; 3], [[[0; LANES]; N]; 3], [[0; LANES]; 3]);
    for (number, edge) in triangles.edges.iter().enumerate() {
        slopes[number] = [edge.dx.to_array(), edge.dy.to_array()];
        let mut peak = edge.start[0];
        for (start, sample) in starts[number].iter_mut().zip(edge.start) {
            *start = sample.to_array();
            peak = peak.max(sample);
        }
        let rise = edge.dx.max(0) + edge.dy.max(0);
        peaks[number] = (peak + (rise << 1) + rise).to_array();
    }
    let (low, high) = (triangles.pixels.low, triangles.pixels.high);
    let (left, top) = ((low.x & -BLOCK).to_array(), (low.y & -BLOCK).to_array());
    let (right, bottom) = (high.x.to_array(), high.y.to_array());
    let planes = triangles.depth.to_arrays();
    let inner = block_coordinates(simd);
    let part =
        Some(triangles.part).filter(|&part| part != Rect::new([0, 0], [grid.side() as u32; 2]));

    for lane in set_bits(lanes) {
        sink.start(lane, planes.lane(lane));
        let plane = planes.lane(lane).splat(simd);
        // Each edge's change within a block, and its value at each sample of the tile's first block.
        let (mut steps, mut firsts) = ([inner.x; 3], [[inner.x; N]; 3]);
        for (edge, [dx, dy]) in slopes.iter().enumerate() {
            steps[edge] = inner.x * dx[lane] + inner.y * dy[lane];
            for (first, start) in firsts[edge].iter_mut().zip(&starts[edge]) {
                *first = steps[edge] + start[lane];
            }
        }
        let (mut x, mut y) = (left[lane], top[lane]);
        while y < bottom[lane] {
            let (block_x, block_y) = ((inner.x << 2) + x, (inner.y << 2) + y);
            let mut touched = block_x.lt(right[lane]) & block_y.lt(bottom[lane]);
            // How far each edge falls from the first block to each of these.
            let mut falls = [[0; LANES]; 3];
            for edge in 0..3 {
                let fall =
                    -(x * slopes[edge][0][lane] + y * slopes[edge][1][lane]) - (steps[edge] << 2);
                touched &= fall.le(peaks[edge][lane]);
                falls[edge] = fall.to_array();
            }
            let numbers = (grid.pixel(block_x, block_y) >> LANES.ilog2()).to_array();
            let (block_x, block_y) = (block_x.to_float().to_array(), block_y.to_float().to_array());

            for block in set_bits(touched.to_bits()) {
                let (x, y) =
                    (inner.x.to_float() + block_x[block], inner.y.to_float() + block_y[block]);
                let allowed = match part {
                    None => Mask::splat(simd, true),
                    Some(part) => {
                        x.ge(part.left as f32)
                            & x.lt(part.right as f32)
                            & y.ge(part.top as f32)
                            & y.lt(part.bottom as f32)
                    }
                };
                let (mut covered, mut depths) = ([allowed; N], [inner.x; N]);
                for (sample, &offset) in grid.offsets().iter().enumerate() {
                    for (firsts, falls) in firsts.iter().zip(&falls) {
                        covered[sample] &= firsts[sample].ge(falls[block]);
                    }
                    depths[sample] = plane.at(x, y, offset).to_bits();
                }
                sink.block(numbers[block] as usize, covered, depths);
            }
            x += PATCH as i32;
            if x >= right[lane] {
                (x, y) = (left[lane], y + PATCH as i32);
            }
        }
        sink.end();
    }
}
