//! The fragments of a tile that are to be shaded.
//!
//! A fragment is a primitive's part of one pixel, in one integer: the pixel's number in 12 bits, the
//! samples covered in the next 4, and the low 16 bits of the primitive's slot above them. Slots
//! number the primitives that have fragments, without gaps.

use std::ops::Range;

use super::List;
use crate::rasterize::DepthPlane;
use crate::tile::{Grid, Integer};

const SAMPLE_SHIFT: u32 = 12;
pub(super) const SLOT_SHIFT: u32 = 16;
pub(super) const SAMPLE_BITS: i32 = 0xF << SAMPLE_SHIFT;

#[inline(always)]
pub(crate) fn fragment<T: Integer>(slot: usize, samples: T, pixel: T) -> T {
    (samples << SAMPLE_SHIFT) + pixel + ((slot as i32) << SLOT_SHIFT)
}

#[inline(always)]
pub(crate) fn fragment_pixel<T: Integer>(fragment: T) -> T {
    fragment & ((1 << SAMPLE_SHIFT) - 1)
}

#[inline(always)]
pub(crate) fn fragment_samples<T: Integer>(fragment: T) -> T {
    (fragment & SAMPLE_BITS) >> SAMPLE_SHIFT
}

/// Right in its low 16 bits, which is enough to find it in a batch.
#[inline(always)]
pub(crate) fn fragment_slot<T: Integer>(fragment: T) -> T {
    fragment >> SLOT_SHIFT
}

#[inline(always)]
pub(crate) fn without_sample(fragment: i32, sample: usize) -> i32 {
    fragment & !(1 << SAMPLE_SHIFT << sample)
}

/// What it takes to test a primitive's fragments for depth after they are shaded.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(crate) id: i32,
    pub(crate) plane: DepthPlane,
}

impl Surface {
    /// The bits of the depth at a sample.
    #[inline(always)]
    pub(crate) fn depth<const N: usize>(&self, pixel: i32, sample: usize) -> i32 {
        let grid = Grid::of::<N>();
        let at = grid.coordinates(pixel);
        self.plane.at(at.x as f32, at.y as f32, grid.offsets()[sample]).to_bits().cast_signed()
    }
}

#[derive(Default)]
pub(crate) struct Fragments {
    /// The fragments, by slot.
    pub(crate) list: List,
    /// Each slot's primitive in its mesh.
    pub(super) numbers: List,
    /// Each slot's first fragment.
    pub(super) starts: List,
    /// Each slot's surface, unless its depth is settled already.
    pub(crate) surfaces: Vec<Surface>,
    /// The draws in turn, each with its first slot.
    draws: Vec<(u32, usize)>,
}

impl Fragments {
    pub(crate) fn clear(&mut self) {
        self.list.set_len(0);
        self.numbers.set_len(0);
        self.starts.set_len(0);
        self.surfaces.clear();
        self.draws.clear();
    }

    #[inline(always)]
    pub(crate) fn next_slot(&self) -> usize {
        self.numbers.len()
    }

    /// Says that the next slot is of this draw.
    #[inline(always)]
    pub(super) fn enter_draw(&mut self, draw: u32) {
        if self.draws.last().is_none_or(|&(last, _)| last != draw) {
            self.draws.push((draw, self.next_slot()));
        }
    }

    /// Adds the slot of the fragments from `start` on.
    #[inline(always)]
    pub(crate) fn add_slot(&mut self, draw: u32, number: i32, start: usize, surface: Surface) {
        self.enter_draw(draw);
        self.numbers.push(number);
        self.starts.push(start as i32);
        self.surfaces.push(surface);
    }

    /// The draw at this place in the list of draws, and its slots.
    pub(super) fn draw(&self, index: usize) -> Option<(u32, Range<usize>)> {
        let &(draw, first) = self.draws.get(index)?;
        Some((draw, first..self.draws.get(index + 1).map_or(self.next_slot(), |&(_, end)| end)))
    }

    /// Where the fragments of some slots lie in the list.
    #[inline(always)]
    pub(crate) fn range(&self, slots: Range<usize>) -> Range<usize> {
        let start = |slot| {
            self.starts.values().get(slot).map_or(self.list.len(), |&start: &i32| start as usize)
        };
        start(slots.start)..start(slots.end)
    }
}
