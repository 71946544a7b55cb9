//! Running a draw's shader over its fragments, one batch of primitives at a time.

use std::ops::Range;

use super::fragments::SAMPLE_BITS;
use super::weights::weigh;
use super::{Fragments, Weights, planes};
use crate::lanes::{F32, LANES, Row, Simd, set_bits};
use crate::prepare::Output;
use crate::shader::Corner;
use crate::tile::{Grid, Site};
use crate::{Blend, Draw};

/// The most primitives in a batch: few enough for their table to stay in the first-level cache.
pub(crate) const BATCH: usize = 128;

/// The fragments that are shaded before their colours are used.
const STRETCH: usize = 256;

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
}

/// Some fragments and their colours.
pub(crate) struct Shaded<'a> {
    fragments: &'a [i32],
    colors: &'a [[Row; 4]],
}

impl Shaded<'_> {
    /// Calls `visit` with each fragment and its colour, in order.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(i32, &[f32; 4])) {
        let colors: &[[[f32; 4]; LANES]] = bytemuck::cast_slice(self.colors);
        let (whole, rest) = self.fragments.as_chunks::<LANES>();
        for (fragments, colors) in whole.iter().zip(colors) {
            for (lane, &fragment) in fragments.iter().enumerate() {
                visit(fragment, &colors[transposed(lane)]);
            }
        }
        for (lane, &fragment) in rest.iter().enumerate() {
            visit(fragment, &colors[whole.len()][transposed(lane)]);
        }
    }
}

#[inline(always)]
fn transposed(lane: usize) -> usize {
    lane % 4 * 4 + lane / 4 % 4
}

#[derive(Default)]
pub(crate) struct Shading {
    corners: Box<[[Corner; 3]; BATCH / LANES]>,
    table: Vec<Column>,
    weights: Box<[Weights; STRETCH / LANES]>,
    colors: Box<[[Row; 4]; STRETCH / LANES]>,
}

impl Shading {
    /// Shades all fragments, and hands them to `take` in order.
    pub(crate) fn shade(
        &mut self,
        site: &Site,
        fragments: &Fragments,
        mut take: impl FnMut(&Draw, &Shaded),
    ) {
        for (draw, slots) in (0..).map_while(|index| fragments.draw(index)) {
            let draw = site.draw(draw);
            for slots in batches(slots) {
                let batch = prepare(
                    site,
                    draw,
                    fragments,
                    slots.clone(),
                    &mut self.corners[..],
                    &mut self.table,
                );
                for stretch in stretches(fragments.range(slots)) {
                    let list = &fragments.list.padded()[stretch.start..];
                    let packets =
                        weigh(site.pass.level, &batch, list, stretch.len(), &mut self.weights[..]);
                    draw.program.run_fragments(
                        site.pass.level,
                        &batch,
                        packets,
                        &mut self.colors[..],
                    );
                    take(
                        draw,
                        &Shaded { fragments: &list[..stretch.len()], colors: &self.colors[..] },
                    );
                }
            }
        }
    }

    /// Takes all samples from the fragments that are holes: those that their shader discards and, in
    /// a data pass, those of a blended draw whose alpha is below one half.
    pub(crate) fn discard(&mut self, site: &Site, fragments: &mut Fragments) {
        let (level, mut index) = (site.pass.level, 0);
        while let Some((draw, slots)) = fragments.draw(index) {
            index += 1;
            let draw = site.draw(draw);
            let by_alpha = site.pass.output == Output::Data && draw.blend != Blend::Opaque;
            if !draw.discards && !by_alpha {
                continue;
            }
            for slots in batches(slots) {
                let batch = prepare(
                    site,
                    draw,
                    fragments,
                    slots.clone(),
                    &mut self.corners[..],
                    &mut self.table,
                );
                for stretch in stretches(fragments.range(slots)) {
                    let list = &mut fragments.list.padded_mut()[stretch.start..];
                    let packets = weigh(level, &batch, list, stretch.len(), &mut self.weights[..]);
                    let mut kept = [u16::MAX; STRETCH / LANES];
                    if draw.discards {
                        draw.program.test_fragments(level, &batch, packets, &mut kept);
                    }
                    if by_alpha {
                        draw.program.run_fragments(level, &batch, packets, &mut self.colors[..]);
                        for (kept, colors) in kept.iter_mut().zip(&self.colors[..packets.len()]) {
                            *kept &= mostly_opaque(bytemuck::cast_ref(colors));
                        }
                    }
                    for (fragments, kept) in list[..stretch.len()].chunks_mut(LANES).zip(kept) {
                        let holes = !kept & u16::MAX >> (LANES - fragments.len());
                        set_bits(holes).for_each(|lane| fragments[lane] &= !SAMPLE_BITS);
                    }
                }
            }
        }
    }
}

/// A bit for each of sixteen fragments whose alpha is at least one half.
fn mostly_opaque(colors: &[[f32; 4]; LANES]) -> u16 {
    (0..LANES).map(|lane| u16::from(colors[transposed(lane)][3] >= 0.5) << lane).sum()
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
    Batch { table, first_slot: slots.start as i32, grid: site.pass.grid, origin: site.origin }
}

fn batches(slots: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    pieces(slots, BATCH)
}

fn stretches(fragments: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    pieces(fragments, STRETCH)
}

fn pieces(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |start| start..range.end.min(start + size))
}
