//! Running a draw's shader over its fragments, one batch of primitives at a time.

use std::ops::Range;

use super::texels::Sampling;
use super::weights::weigh;
use super::{Colors, Fragments, SAMPLE_BITS, Shaded, Weights, planes};
use crate::lanes::{F32, I32, LANES, Level, Mask, Simd, dispatch};
use crate::prepare::Output;
use crate::shader::{Corner, Packets};
use crate::tile::{Grid, Site};
use crate::{Blend, Draw, Maps, Topology};

/// The most primitives in a batch: few enough for their table to stay in the first-level cache.
pub(crate) const BATCH: usize = 128;

/// The fragments that are shaded before their colours are used.
pub(super) const STRETCH: usize = 256;
pub(super) const PACKETS: usize = STRETCH / LANES;

/// Where a table has the three planes of the barycentric coordinates, three columns each.
pub(crate) const PLANES: usize = 0;
/// Where it has a number that is positive for a front.
pub(crate) const FACING: usize = PLANES + 9;
/// Where its varyings start, three columns each.
pub(crate) const VARYINGS: usize = FACING + 1;

/// One number for each primitive of a batch, and spare ones to read past the end.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Column(pub(crate) [f32; BATCH + LANES]);

impl Column {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, packet: usize) -> F32<S> {
        F32::from_array(simd, self.0.as_chunks().0[packet % (BATCH / LANES)])
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, packet: usize, values: F32<S>) {
        self.0.as_chunks_mut().0[packet % (BATCH / LANES)] = values.to_array();
    }
}

/// What a fragment function needs to know about some primitives.
pub(crate) struct Batch<'a> {
    pub(crate) table: &'a [Column],
    pub(crate) first_slot: i32,
    pub(crate) grid: Grid,
    pub(crate) origin: [i32; 2],
    /// Whether no varying that is read changes across a primitive, so that its planes are not needed.
    pub(super) is_even: bool,
}

#[derive(Default)]
pub(crate) struct Shading {
    corners: Box<[[Corner; 3]; BATCH / LANES]>,
    table: Vec<Column>,
    weights: Box<[Weights; PACKETS]>,
    sampling: Box<Sampling>,
    colors: Box<Colors>,
}

/// Some fragments of one batch, ready for the shader.
struct Stretch<'a> {
    draw: &'a Draw<'a>,
    packets: Packets<'a>,
    /// They are followed by others.
    fragments: &'a mut [i32],
    len: usize,
    colors: &'a mut Colors,
}

impl Shading {
    /// Shades all fragments, and hands them to `take` in order.
    pub(crate) fn shade(
        &mut self,
        site: &Site,
        fragments: &mut Fragments,
        mut take: impl FnMut(&Draw, &Shaded),
    ) {
        let all = |_: &Draw| Some(Maps::MAX_TEXTURES);
        self.each_stretch(
            site,
            fragments,
            &all,
            &mut |Stretch { draw, packets, fragments, len, colors }| {
                draw.program.run_fragments(site.pass.level, &packets, colors);
                take(draw, &Shaded { fragments, len, colors });
            },
        );
    }

    /// Takes all samples from the fragments that are holes: those that their shader discards and, in
    /// a data pass, those of a blended draw whose alpha is below one half.
    pub(crate) fn discard(&mut self, site: &Site, fragments: &mut Fragments) {
        let by_alpha =
            |draw: &Draw| site.pass.output == Output::Data && draw.blend != Blend::Opaque;
        let maps = |draw: &Draw| {
            if by_alpha(draw) { Some(Maps::MAX_TEXTURES) } else { draw.discards.then_some(1) }
        };
        self.each_stretch(
            site,
            fragments,
            &maps,
            &mut |Stretch { draw, packets, fragments, len, colors }| {
                let mut kept = [u16::MAX; PACKETS];
                if draw.discards {
                    draw.program.test_fragments(site.pass.level, &packets, &mut kept);
                }
                if by_alpha(draw) {
                    draw.program.run_fragments(site.pass.level, &packets, colors);
                    for index in 0..len {
                        kept[index / LANES] &=
                            !(u16::from(colors.get(index)[3] < 0.5) << (index % LANES));
                    }
                }
                punch(site.pass.level, fragments, len, &kept);
            },
        );
    }

    /// `wanted` says how many of a draw's maps to sample, unless the draw is to be passed over.
    fn each_stretch(
        &mut self,
        site: &Site,
        fragments: &mut Fragments,
        wanted: &dyn Fn(&Draw) -> Option<usize>,
        work: &mut dyn FnMut(Stretch),
    ) {
        let (level, mut index) = (site.pass.level, 0);
        while let Some((draw, slots)) = fragments.draw(index) {
            index += 1;
            let draw = site.draw(draw);
            let Some(count) = wanted(draw) else { continue };
            let maps = if draw.has_maps { draw.program.maps() } else { Maps::default() };
            let textures = &maps.textures[..count];
            for first in slots.clone().step_by(BATCH) {
                let slots = first..slots.end.min(first + BATCH);
                let (range, corners) = (fragments.range(slots.clone()), &mut self.corners[..]);
                let batch = &prepare(site, draw, fragments, slots, corners, &mut self.table);
                let mut start = range.start;
                while start < range.end {
                    let fragments = &mut fragments.list.padded_mut()[start..];
                    let len = stretch_len(fragments, range.end - start);
                    start += len;
                    let weights = weigh(level, batch, fragments, len, &mut self.weights[..]);
                    if draw.has_maps {
                        let Sampling { footprints, texels, .. } = &mut *self.sampling;
                        draw.program.find_footprints(
                            level,
                            &Packets { batch, weights, texels },
                            footprints,
                        );
                        self.sampling.sample(level, maps.sampler, textures, weights.len());
                    }
                    let packets = Packets { batch, weights, texels: &self.sampling.texels };
                    work(Stretch { draw, packets, fragments, len, colors: &mut self.colors });
                }
            }
        }
    }
}

/// Takes all samples from those of the first `len` fragments whose bit is not set.
fn punch(level: Level, fragments: &mut [i32], len: usize, kept: &[u16]) {
    dispatch!(level, simd => {
        for (start, &kept) in (0..len).step_by(LANES).zip(kept) {
            let listed = I32::read(simd, &fragments[start..]);
            let holes = Mask::from_bits(simd, !kept) & I32::lane_numbers(simd).lt((len - start) as i32);
            holes.select(listed & !SAMPLE_BITS, listed).write(&mut fragments[start..]);
        }
    });
}

/// Fills in the table for some slots of one draw.
fn prepare<'a>(
    site: &Site,
    draw: &Draw,
    fragments: &Fragments,
    slots: Range<usize>,
    corners: &mut [[Corner; 3]],
    table: &'a mut Vec<Column>,
) -> Batch<'a> {
    if table.len() < draw.program.columns() {
        table.resize(draw.program.columns(), Column([0.0; _]));
    }
    let corners = &mut corners[..slots.len().div_ceil(LANES)];
    planes::set_up(
        site,
        draw,
        &fragments.numbers.padded()[slots.start..],
        slots.len(),
        corners,
        table,
    );
    draw.program.run_vertices(
        site.pass.level,
        draw.attributes,
        corners,
        draw.topology().corners(),
        table,
    );
    Batch {
        table,
        first_slot: slots.start as i32,
        grid: site.pass.grid,
        origin: site.origin,
        is_even: draw.topology() == Topology::Points || !draw.reads_varyings,
    }
}

/// How many of the `left` fragments to take at once. A block that one primitive covers is never cut.
fn stretch_len(fragments: &[i32], left: usize) -> usize {
    if left <= STRETCH {
        return left;
    }
    let block = STRETCH - fragments[STRETCH] as usize % LANES;
    let (first, last) = (fragments[block], fragments[block + LANES - 1]);
    let is_whole =
        (first as usize).is_multiple_of(LANES) && last.wrapping_sub(first) == LANES as i32 - 1;
    if is_whole { block } else { STRETCH }
}

#[cfg(test)]
mod tests {
    use super::{STRETCH, stretch_len};

    #[test]
    fn a_stretch_ends_before_a_whole_block_and_never_inside_one() {
        let mut fragments = [5; 2 * STRETCH];
        fragments[STRETCH - 3..][..16].iter_mut().zip(32..).for_each(|(at, pixel)| *at = pixel);
        assert_eq!(stretch_len(&fragments, 2 * STRETCH), STRETCH - 3);

        // Loose fragments after a block, which seem to go on with its second half.
        let mut fragments = [5; 2 * STRETCH];
        fragments[STRETCH - 16..][..16].iter_mut().zip(32..).for_each(|(at, pixel)| *at = pixel);
        (fragments[STRETCH], fragments[STRETCH + 7]) = (24, 55);
        assert_eq!(stretch_len(&fragments, 2 * STRETCH), STRETCH);
    }
}
