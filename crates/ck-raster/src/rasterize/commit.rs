//! The depth test of listed fragments, once their holes are known.

use super::{Candidates, Visibility};
use crate::lanes::{I32, LANES, Level, dispatch};
use crate::shade::{Fragments, fragment_pixel, fragment_samples, without_sample};
use crate::tile::{Grid, Plane};

/// They race for each sample's depth and id, as solid primitives do.
pub(crate) fn compete<const N: usize>(
    level: Level,
    fragments: &Fragments,
    depths: &mut Plane,
    ids: &mut Plane,
    candidates: &mut Candidates,
) {
    dispatch!(level, simd => {
        let (grid, mut visibility) = (Grid::of::<N>(), Visibility::new(depths, ids, candidates));
        for (slot, surface) in fragments.surfaces.iter().enumerate() {
            let (range, plane) = (fragments.range(slot..slot + 1), surface.plane.splat(simd));
            for start in range.clone().step_by(LANES) {
                let listed = I32::read(simd, &fragments.list.padded()[start..]);
                let own = I32::lane_numbers(simd).lt((range.end - start) as i32);
                let (pixels, samples) = (fragment_pixel(listed), own.keep(fragment_samples(listed)));
                let at = grid.coordinates(pixels);
                for (sample, &offset) in grid.offsets().iter().enumerate() {
                    let depths = plane.at(at.x.to_float(), at.y.to_float(), offset).to_bits();
                    let lanes = (samples & (1 << sample)).gt(0);
                    visibility.offer(grid.place(pixels, sample), depths, lanes, I32::splat(simd, surface.id));
                }
            }
        }
        visibility.finish();
    });
}

/// They write their depths in turn, and lose the samples that an earlier one hides.
pub(crate) fn commit<const N: usize>(fragments: &mut Fragments, depths: &mut Plane) {
    for slot in 0..fragments.surfaces.len() {
        let (surface, range) = (fragments.surfaces[slot], fragments.range(slot..slot + 1));
        for fragment in &mut fragments.list.values_mut()[range] {
            let (pixel, samples) = (fragment_pixel(*fragment), fragment_samples(*fragment));
            for sample in 0..N {
                // A sample that is not covered gets a depth that loses.
                let depth = surface.depth::<N>(pixel, sample) | ((samples >> sample & 1) - 1);
                let held = depths.at(Grid::of::<N>().place(pixel, sample));
                if depth >= *held {
                    *held = depth;
                } else {
                    *fragment = without_sample(*fragment, sample);
                }
            }
        }
    }
}
