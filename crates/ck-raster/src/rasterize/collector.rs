//! Listing the fragments of primitives that have holes or blend.

use super::{DepthPlane, Sink};
use crate::binning::Entry;
use crate::lanes::{I32, LANES, Mask, Row, Simd};
use crate::shade::{Fragments, Surface, fragment};
use crate::tile::{Film, Grid, Plane, Site};
use crate::{Depth, Rect};

/// What is to become of the fragments.
pub(crate) enum Order<'a> {
    /// They compete for depth, so their order does not matter.
    Tested,
    /// They are blended onto this film as they are listed.
    Given(&'a mut Film),
    /// They are blended from far to near. `far_to_near` stays true while that is how they arrive in
    /// every sample, which the zeroed plane `nearest` keeps track of.
    ByDepth { film: &'a mut Film, nearest: &'a mut Plane, ties: Ties, far_to_near: &'a mut bool },
}

/// Whether layers of equal depth arrive in the order of drawing. The number is the least step, in the
/// bits of a depth, that is sure to be from far to near.
#[derive(Clone, Copy)]
pub(crate) enum Ties {
    AreInOrder = 0,
    MayBeSwapped = 1,
}

impl Order<'_> {
    /// About how many fragments are listed at once for a part of a tile.
    pub(super) fn limit<const N: usize>(&self, part: Rect) -> usize {
        match self {
            // Enough to fill lanes, and few enough to stay in the cache until they are shaded.
            Self::Tested | Self::Given(_) => 2048,
            // One pixel cannot be halved, and no layer is dropped.
            Self::ByDepth { .. } if part.size() == [1, 1] => usize::MAX,
            // That many layers of a whole tile.
            Self::ByDepth { .. } => 128 * Grid::of::<N>().pixels(),
        }
    }
}

pub(super) struct Collector<'a, 'b> {
    site: &'a Site<'a>,
    depths: &'a mut Plane,
    order: Order<'b>,
    fragments: &'a mut Fragments,
    entry: Entry,
    first_id: i32,
    /// All ones where the draw tests depth. Otherwise 0, which leaves only the far plane to test.
    tests: i32,
    surface: Surface,
    start: usize,
}

impl<'a, 'b> Collector<'a, 'b> {
    #[inline(always)]
    pub(super) fn new(
        site: &'a Site,
        depths: &'a mut Plane,
        order: Order<'b>,
        fragments: &'a mut Fragments,
    ) -> Self {
        let surface = Surface { id: 0, plane: DepthPlane { origin: 0.0, dx: 0.0, dy: 0.0 } };
        Self {
            site,
            depths,
            order,
            fragments,
            entry: Entry::default(),
            first_id: 0,
            tests: 0,
            surface,
            start: 0,
        }
    }

    #[inline(always)]
    pub(super) fn start_packet(&mut self, entry: Entry, first_id: i32) {
        (self.entry, self.first_id) = (entry, first_id);
        self.tests = -i32::from(self.site.draw(entry.draw).depth_use() != Depth::Off);
    }

    /// The fragments so far.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.fragments.list.len()
    }

    /// The present primitive covers a pixel, which has one sample, at this depth.
    #[inline(always)]
    pub(super) fn pixel(&mut self, pixel: i32, depth: i32) {
        if depth < *self.depths.at(pixel) & self.tests {
            return;
        }
        if let Order::ByDepth { nearest, ties, far_to_near, .. } = &mut self.order {
            **far_to_near &= depth - *ties as i32 >= std::mem::replace(nearest.at(pixel), depth);
        }
        self.paint::<1>(pixel as usize / LANES, self.site.background);
        self.fragments.list.push(fragment(self.fragments.next_slot(), 1, pixel));
    }

    #[inline(always)]
    fn paint<const N: usize>(&mut self, block: usize, background: &Row) {
        if let Order::Given(film) | Order::ByDepth { film, .. } = &mut self.order {
            film.paint::<N>(block, background);
        }
    }
}

impl<const N: usize> Sink<N> for Collector<'_, '_> {
    #[inline(always)]
    fn start(&mut self, lane: usize, plane: DepthPlane) {
        (self.surface, self.start) =
            (Surface { id: self.first_id + lane as i32, plane }, self.len());
    }

    #[inline(always)]
    fn block<S: Simd>(&mut self, block: usize, mut covered: [Mask<S>; N], depths: [I32<S>; N]) {
        let simd = depths[0].simd();
        let mut samples = I32::splat(simd, 0);
        for (sample, held) in self.depths.block::<N>(block).iter().enumerate() {
            covered[sample] &= depths[sample].ge(I32::load(simd, held) & self.tests);
            samples |= covered[sample].keep(I32::splat(simd, 1 << sample));
        }
        if let Order::ByDepth { nearest, ties, far_to_near, .. } = &mut self.order {
            let mut behind = Mask::splat(simd, false);
            for (sample, nearest) in nearest.block::<N>(block).iter_mut().enumerate() {
                let before = I32::load(simd, nearest);
                behind |= covered[sample] & (depths[sample] - *ties as i32).lt(before);
                *nearest = covered[sample].select(depths[sample], before).to_row();
            }
            **far_to_near &= !behind.any();
        }
        self.paint::<N>(block, self.site.background);
        let pixels = I32::lane_numbers(simd) + (block * LANES) as i32;
        self.fragments
            .list
            .extend(fragment(self.fragments.next_slot(), samples, pixels), samples.gt(0));
    }

    #[inline(always)]
    fn end(&mut self) {
        if self.len() > self.start {
            let number =
                self.entry.packet(self.site.chunks).numbers().0[self.surface.id as usize % LANES];
            self.fragments.add_slot(self.entry.draw, number, self.start, self.surface);
        }
    }
}
