//! From a tile's ids to its fragments, in the order of their primitives.
//!
//! This is a counting sort. A block that shows one primitive moves as a whole; the pixels of the
//! others move one by one. With four samples, a pixel gives one fragment for each primitive in it.

use super::fragments::SLOT_SHIFT;
use super::{Fragments, List, fragment};
use crate::binning::Entry;
use crate::lanes::{I32, LANES, Mask, Row, Simd, dispatch};
use crate::rasterize::first_id;
use crate::tile::{Canvas, Form, Grid, Plane, Site};

const PLACE_BITS: i32 = (1 << SLOT_SHIFT) - 1;

#[derive(Default)]
pub(crate) struct Sorter {
    /// For each id, how many fragments it has. Then its slot, over the place of its next fragment.
    tally: Vec<Row>,
    /// The id and the number of each block that shows one primitive.
    blocks: Vec<[i32; 2]>,
    /// The other fragments, with no slots yet, and their ids.
    loose: List,
    loose_ids: List,
}

impl Sorter {
    /// Replaces `fragments` with what `ids` shows of a run, and clears `ids`. The canvas gets its
    /// background wherever the fragments will leave some of a block uncovered.
    pub(crate) fn sort<const N: usize>(
        &mut self,
        site: &Site,
        run: &[Entry],
        ids: &mut Plane,
        canvas: &mut Canvas,
        fragments: &mut Fragments,
    ) {
        self.tally.clear();
        self.tally.resize(first_id(run.len()) as usize / LANES, Row::default());
        self.blocks.clear();
        self.loose.set_len(0);
        self.loose_ids.set_len(0);
        fragments.clear();
        dispatch!(site.pass.level, simd => {
            self.gather::<_, N>(simd, ids, canvas, site.background);
            self.count();
            self.assign_slots(simd, site, run, fragments);
            self.place::<_, N>(simd, fragments.list.padded_mut());
        });
    }

    #[inline(always)]
    fn gather<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        plane: &mut Plane,
        canvas: &mut Canvas,
        background: &Row,
    ) {
        for block in 0..Grid::of::<N>().blocks() {
            let rows = plane.block::<N>(block);
            let first = rows[0].0[0];
            let (mut ids, mut same, mut covered) =
                ([I32::splat(simd, 0); N], Mask::splat(simd, true), Mask::splat(simd, true));
            for (ids, row) in ids.iter_mut().zip(rows) {
                *ids = I32::load(simd, row);
                *row = Row::default();
                same &= ids.eq(first);
                covered &= ids.gt(0);
            }
            if same.all() {
                if first != 0 {
                    self.blocks.push([first, block as i32]);
                    canvas.forms[block] = Form::Planes;
                }
                continue;
            }
            if covered.all() {
                canvas.forms[block] = Form::Samples;
            } else {
                canvas.paint::<N>(block, background);
            }
            let pixels = I32::lane_numbers(simd) + (block * LANES) as i32;
            for sample in 0..N {
                // A fragment is made at the first sample that shows its primitive.
                let (mut leads, mut samples) = (ids[sample].gt(0), I32::splat(simd, 1 << sample));
                for other in 0..N {
                    if other < sample {
                        leads &= !ids[other].eq(ids[sample]);
                    } else if other > sample {
                        samples |= ids[other].eq(ids[sample]).keep(I32::splat(simd, 1 << other));
                    }
                }
                self.loose.extend(fragment(0, samples, pixels), leads);
                self.loose_ids.extend(ids[sample], leads);
            }
        }
    }

    #[inline(always)]
    fn count(&mut self) {
        let tally: &mut [i32] = bytemuck::cast_slice_mut(&mut self.tally);
        for &[id, _] in &self.blocks {
            tally[id as usize] += LANES as i32;
        }
        for &id in self.loose_ids.values() {
            tally[id as usize] += 1;
        }
    }

    /// One running sum counts slots in its high half and fragments in its low half.
    #[inline(always)]
    fn assign_slots<S: Simd>(
        &mut self,
        simd: S,
        site: &Site,
        run: &[Entry],
        fragments: &mut Fragments,
    ) {
        let mut total = 0;
        for (entry, tally) in run.iter().zip(&mut self.tally[first_id(0) as usize / LANES..]) {
            let counts = I32::load(simd, tally);
            let shown = counts.gt(0);
            if !shown.any() {
                continue;
            }
            let own = counts + (shown.ones() << SLOT_SHIFT);
            let sums = own.running_sum() + total;
            total = sums.to_array()[LANES - 1];
            *tally = (sums - own).to_row();
            fragments.enter_draw(entry.draw);
            fragments.numbers.extend(I32::load(simd, entry.packet(site.chunks).numbers()), shown);
            fragments.starts.extend((sums - own) & PLACE_BITS, shown);
        }
        fragments.list.set_len((total & PLACE_BITS) as usize);
    }

    #[inline(always)]
    fn place<S: Simd, const N: usize>(&mut self, simd: S, list: &mut [i32]) {
        let tally: &mut [i32] = bytemuck::cast_slice_mut(&mut self.tally);
        let whole = fragment(0, I32::splat(simd, (1 << N) - 1), I32::lane_numbers(simd));
        for &[id, block] in &self.blocks {
            let next = tally[id as usize];
            tally[id as usize] = next + LANES as i32;
            (whole + ((next & !PLACE_BITS) + block * LANES as i32))
                .write(&mut list[(next & PLACE_BITS) as usize..]);
        }
        for (&id, &fragment) in self.loose_ids.values().iter().zip(self.loose.values()) {
            let next = tally[id as usize];
            tally[id as usize] = next + 1;
            list[(next & PLACE_BITS) as usize] = next & !PLACE_BITS | fragment;
        }
    }
}
