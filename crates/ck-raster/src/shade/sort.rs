//! From a tile's ids to its fragments, in the order of their primitives.
//!
//! This is a counting sort. In a block that shows few primitives, the fragments of each move
//! together; in the others they move one by one.
//! With four samples, a pixel gives one fragment for each primitive in it.

use super::fragments::SLOT_SHIFT;
use super::{Fragments, List, fragment};
use crate::binning::Entry;
use crate::lanes::{I32, LANES, Mask, Row, Simd, dispatch};
use crate::rasterize::first_id;
use crate::tile::{Film, Form, Grid, Plane, Site};

const PLACE_BITS: i32 = (1 << SLOT_SHIFT) - 1;

/// A block shows few primitives if this many of its pixels are like the next.
const ALIKE: usize = 7;

#[derive(Default)]
pub(crate) struct Sorter {
    /// For each id, how many fragments it has. Then its slot, over the place of its next fragment.
    tally: Vec<Row>,
    /// The id and the length of each group of fragments that move together, and those fragments.
    groups: Vec<[i32; 2]>,
    grouped: List,
    /// The other fragments, with no slots yet, and their ids.
    loose: List,
    loose_ids: List,
}

impl Sorter {
    /// Replaces `fragments` with what `ids` shows of a run, and clears `ids`. The film gets its
    /// background wherever the fragments will leave some of a block uncovered.
    pub(crate) fn sort<const N: usize>(
        &mut self,
        site: &Site,
        run: &[Entry],
        ids: &mut Plane,
        film: &mut Film,
        fragments: &mut Fragments,
    ) {
        self.tally.clear();
        self.tally.resize(first_id(run.len()) as usize / LANES, Row::default());
        self.groups.clear();
        self.grouped.set_len(0);
        self.loose.set_len(0);
        self.loose_ids.set_len(0);
        fragments.clear();
        dispatch!(site.pass.level, simd => {
            self.gather::<_, N>(simd, ids, film, site.background);
            self.count();
            self.assign_slots(simd, site, run, fragments);
            self.place(simd, fragments.list.padded_mut());
        });
    }

    #[inline(always)]
    fn gather<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        plane: &mut Plane,
        film: &mut Film,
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
            let pixels = I32::lane_numbers(simd) + (block * LANES) as i32;
            if same.all() {
                if first != 0 {
                    self.groups.push([first, LANES as i32]);
                    self.grouped.extend(fragment(0, I32::splat(simd, (1 << N) - 1), pixels), same);
                    film.forms[block] = Form::Planes;
                }
                continue;
            }
            if covered.all() {
                film.forms[block] = Form::Samples;
            } else {
                film.paint::<N>(block, background);
            }
            // Background does not count, or a few thin lines would.
            if (ids[0].eq(ids[0].rotate()) & ids[0].gt(0)).count() >= ALIKE {
                self.group(ids, pixels);
                continue;
            }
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

    /// Takes one primitive after another out of a block.
    #[inline(always)]
    fn group<S: Simd, const N: usize>(&mut self, ids: [I32<S>; N], pixels: I32<S>) {
        // A bit for each sample that shows a primitive not yet taken.
        let (mut rows, mut left) = ([[0; LANES]; N], 0);
        for (sample, ids) in ids.iter().enumerate() {
            rows[sample] = ids.to_array();
            left |= u64::from(ids.gt(0).to_bits()) << (sample * LANES);
        }
        while left != 0 {
            let id = rows.as_flattened()[left.trailing_zeros() as usize % (N * LANES)];
            let (mut samples, mut shown) =
                (I32::splat(pixels.simd(), 0), Mask::splat(pixels.simd(), false));
            for (sample, ids) in ids.iter().enumerate() {
                let shows = ids.eq(id);
                samples |= shows.keep(I32::splat(pixels.simd(), 1 << sample));
                shown |= shows;
                left ^= u64::from(shows.to_bits()) << (sample * LANES);
            }
            self.groups.push([id, shown.count() as i32]);
            self.grouped.extend(fragment(0, samples, pixels), shown);
        }
    }

    #[inline(always)]
    fn count(&mut self) {
        let tally: &mut [i32] = bytemuck::cast_slice_mut(&mut self.tally);
        for &[id, len] in &self.groups {
            tally[id as usize] += len;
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
            let numbers = entry.packet(site.chunks).numbers();
            for lane in [0, LANES / 3, 2 * LANES / 3, LANES - 1] {
                site.draw(entry.draw).geometry.prefetch(simd, numbers.0[lane]);
            }
            fragments.numbers.extend(I32::load(simd, numbers), shown);
            fragments.starts.extend((sums - own) & PLACE_BITS, shown);
        }
        fragments.list.set_len((total & PLACE_BITS) as usize);
    }

    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, list: &mut [i32]) {
        let tally: &mut [i32] = bytemuck::cast_slice_mut(&mut self.tally);
        let mut grouped = self.grouped.padded();
        for &[id, len] in &self.groups {
            let next = tally[id as usize];
            tally[id as usize] = next + len;
            let (fragments, place) = (
                I32::read(simd, grouped) + (next & !PLACE_BITS),
                &mut list[(next & PLACE_BITS) as usize..],
            );
            if len == LANES as i32 {
                fragments.write(place);
            } else {
                I32::lane_numbers(simd)
                    .lt(len)
                    .select(fragments, I32::read(simd, place))
                    .write(place);
            }
            grouped = &grouped[len as usize..];
        }
        for (&id, &fragment) in self.loose_ids.values().iter().zip(self.loose.values()) {
            let next = tally[id as usize];
            tally[id as usize] = next + 1;
            list[(next & PLACE_BITS) as usize] = next & !PLACE_BITS | fragment;
        }
    }
}
