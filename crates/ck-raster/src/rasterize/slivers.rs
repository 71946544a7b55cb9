//! The kernel for thin triangles at a slant, with sixteen rows or columns of one in the lanes.
//!
//! Such a triangle crosses many blocks and covers next to nothing in each. Along the axis on which it
//! is longer, one edge runs its whole length. In each row across that axis, the samples covered start
//! at the first one inside that edge, and go on until another edge ends them. A division finds that
//! sample to within one, and the exact edge functions settle it, so the samples are those of any kernel.

use super::{DepthPlane, Triangles, Visibility};
use crate::binning::SUBPIXELS;
use crate::lanes::{I32, LANES, Mask, Simd, set_bits};
use crate::tile::Grid;

/// The greatest width, in subpixels, at which single samples are quicker than blocks.
const WIDTH: f32 = 1.5 * SUBPIXELS as f32;

/// The least width and height of a box in a tile, in pixels. Blocks suit an upright or level sliver.
const SIDE: i32 = 12;

/// Those of the triangles in `lanes` that are quicker this way.
#[inline(always)]
pub(super) fn choose<S: Simd, const N: usize>(triangles: &Triangles<S, N>, lanes: u16) -> u16 {
    let size = triangles.pixels.high - triangles.pixels.low;
    let sprawling = size.x.min(size.y).ge(SIDE).to_bits() & lanes;
    if sprawling == 0 {
        return 0;
    }
    let ([a, b, _], [width, height]) = (&triangles.edges, extent(triangles));
    let doubled_area = a.dx.to_float() * b.dy.to_float() - b.dx.to_float() * a.dy.to_float();
    doubled_area.abs().lt(height.max(width).to_float() * WIDTH).to_bits() & sprawling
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
    let [width, height] = extent(triangles);
    let (walks, planes) = (Walks::new(triangles, height.ge(width)), triangles.depth.to_arrays());
    for lane in set_bits(chosen) {
        walks.draw(height.simd(), lane, planes.lane(lane), visibility);
    }
}

/// The width and height of each whole triangle, in subpixels.
#[inline(always)]
fn extent<S: Simd, const N: usize>(triangles: &Triangles<S, N>) -> [I32<S>; 2] {
    let [a, b, c] = &triangles.edges;
    [a.dy.abs().max(b.dy.abs()).max(c.dy.abs()), a.dx.abs().max(b.dx.abs()).max(c.dx.abs())]
}

type Lane = [i32; LANES];

/// Sixteen triangles, each in axes of its own: along it, and across it inwards from its long edge.
struct Walks<const N: usize> {
    steep: u16,
    /// The first row along, and the one after the last.
    rows: [Lane; 2],
    /// The first pixel across, the step to the next, and how many there are.
    first: Lane,
    step: Lane,
    count: Lane,
    /// For each edge, the long one first: its value at each sample of that pixel in row 0, and its
    /// change per step along and across.
    starts: [[Lane; N]; 3],
    along: [Lane; 3],
    across: [Lane; 3],
}

impl<const N: usize> Walks<N> {
    #[inline(always)]
    fn new<S: Simd>(triangles: &Triangles<S, N>, steep: Mask<S>) -> Self {
        let turn = {
            #[inline(always)]
            |x: I32<S>, y: I32<S>| (steep.select(y, x), steep.select(x, y))
        };
        let (edges, pixels) = (&triangles.edges, triangles.pixels);
        let ((from, low), (to, high)) =
            (turn(pixels.low.x, pixels.low.y), turn(pixels.high.x, pixels.high.y));
        let slopes = [
            turn(edges[0].dx, edges[0].dy),
            turn(edges[1].dx, edges[1].dy),
            turn(edges[2].dx, edges[2].dy),
        ];
        // The slopes across sum to zero, so the greatest has a sign of its own.
        let [(_, a), (_, b), (_, c)] = slopes;
        let rises = (a.max(b).max(c) + a.min(b).min(c)).ge(0);
        let (first, step) = (rises.select(low, high - 1), rises.select(1, -1));
        let is_long = [(b * step).gt(0), (c * step).gt(0)];
        let mut walks = Self {
            steep: steep.to_bits(),
            rows: [from.to_array(), to.to_array()],
            first: first.to_array(),
            step: step.to_array(),
            count: (high - low).to_array(),
            starts: [[[0; LANES]; N]; 3],
            along: [[0; LANES]; 3],
            across: [[0; LANES]; 3],
        };
        for place in 0..3 {
            let (own, next, last) = (place, (place + 1) % 3, (place + 2) % 3);
            let pick = {
                #[inline(always)]
                |of: [I32<S>; 3]| is_long[0].select(of[next], is_long[1].select(of[last], of[own]))
            };
            let across = pick([a, b, c]);
            walks.along[place] = pick([slopes[0].0, slopes[1].0, slopes[2].0]).to_array();
            walks.across[place] = (across * step).to_array();
            for (sample, start) in walks.starts[place].iter_mut().enumerate() {
                let [p, q, r] = edges;
                let at_origin = pick([p.start[sample], q.start[sample], r.start[sample]]);
                *start = (at_origin + across * first).to_array();
            }
        }
        walks
    }

    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, lane: usize, plane: DepthPlane, visibility: &mut Visibility) {
        let (grid, plane, count) = (Grid::of::<N>(), plane.splat(simd), self.count[lane]);
        let [along, across] =
            [&self.along, &self.across].map(|of| of.each_ref().map(|it| it[lane]));
        let (end, per_step) = (self.rows[1][lane], -1.0 / across[0] as f32);
        for first_row in (self.rows[0][lane]..end).step_by(LANES) {
            let rows = I32::lane_numbers(simd) + first_row;
            let rises = [rows * along[0], rows * along[1], rows * along[2]];
            for (sample, &offset) in grid.offsets().iter().enumerate() {
                let mut at = rises;
                for (at, starts) in at.iter_mut().zip(&self.starts) {
                    *at += starts[sample][lane];
                }
                let nearest = (at[0].to_float() * per_step).clamp(0.0, (count - 1) as f32);
                let mut steps = nearest.round_in_range();
                steps -= (at[0] + steps * across[0]) >> 31;
                let mut ends = [at[1] + steps * across[1], at[2] + steps * across[2]];
                loop {
                    let inside = rows.lt(end) & steps.lt(count) & (ends[0] | ends[1]).ge(0);
                    if !inside.any() {
                        break;
                    }
                    let pixels = steps * self.step[lane] + self.first[lane];
                    let (x, y) =
                        if self.steep >> lane & 1 == 1 { (pixels, rows) } else { (rows, pixels) };
                    let depths = plane.at(x.to_float(), y.to_float(), offset).to_bits();
                    visibility.scatter_one(
                        lane,
                        grid.place(grid.pixel(x, y), sample),
                        depths,
                        inside,
                    );
                    (steps, ends) = (steps + 1, [ends[0] + across[1], ends[1] + across[2]]);
                }
            }
        }
    }
}
