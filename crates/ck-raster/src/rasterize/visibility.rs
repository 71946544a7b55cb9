//! The depth test of solid primitives.
//!
//! A sample goes to the greatest depth and, among equal depths, to the greatest id. That is a total
//! order, so single samples may wait and be tested late, and the result is that of drawing the
//! primitives one by one. Blocks must come before anything with a greater id, and so compare only depths.

use super::{DepthPlane, Sink};
use crate::lanes::{I32, LANES, Mask, Simd};
use crate::tile::Plane;

/// Enough for a loop to be worth starting.
const QUEUED: usize = 256;

/// Single samples that wait for the depth test: their places, depths and ids.
pub(crate) struct Candidates(Box<[[i32; QUEUED + LANES]; 3]>);

impl Default for Candidates {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

pub(super) struct Visibility<'a> {
    depths: &'a mut Plane,
    ids: &'a mut Plane,
    queue: &'a mut [[i32; QUEUED + LANES]; 3],
    queued: usize,
    first_id: i32,
    id: i32,
}

impl<'a> Visibility<'a> {
    #[inline(always)]
    pub(super) fn new(
        depths: &'a mut Plane,
        ids: &'a mut Plane,
        candidates: &'a mut Candidates,
    ) -> Self {
        Self { depths, ids, queue: &mut candidates.0, queued: 0, first_id: 0, id: 0 }
    }

    #[inline(always)]
    pub(super) fn start_packet(&mut self, first_id: i32) {
        self.first_id = first_id;
    }

    /// Offers one sample from each of the packet's primitives in `lanes`.
    #[inline(always)]
    pub(super) fn scatter<S: Simd>(&mut self, places: I32<S>, depths: I32<S>, lanes: Mask<S>) {
        self.offer(places, depths, lanes, I32::lane_numbers(places.simd()) + self.first_id);
    }

    /// Offers the samples in `lanes`, which are all of the packet's primitive in `lane`.
    #[inline(always)]
    pub(super) fn scatter_one<S: Simd>(
        &mut self,
        lane: usize,
        places: I32<S>,
        depths: I32<S>,
        lanes: Mask<S>,
    ) {
        self.offer(places, depths, lanes, I32::splat(places.simd(), self.first_id + lane as i32));
    }

    /// Offers the samples in `lanes`.
    #[inline(always)]
    pub(super) fn offer<S: Simd>(
        &mut self,
        places: I32<S>,
        depths: I32<S>,
        lanes: Mask<S>,
        ids: I32<S>,
    ) {
        let at = self.queued % QUEUED;
        places.write_chosen(lanes, &mut self.queue[0][at..]);
        depths.write_chosen(lanes, &mut self.queue[1][at..]);
        ids.write_chosen(lanes, &mut self.queue[2][at..]);
        self.queued += lanes.count();
        if self.queued >= QUEUED {
            self.finish();
        }
    }

    /// Tests the samples that are waiting.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        test_all(self.depths, self.ids, self.queue, std::mem::take(&mut self.queued));
    }
}

#[inline(never)]
fn test_all(depths: &mut Plane, ids: &mut Plane, queue: &[[i32; QUEUED + LANES]; 3], count: usize) {
    let rank = |depth: i32, id: i32| i64::from(depth) << 32 | i64::from(id.cast_unsigned());
    for ((&place, &depth), &id) in queue[0][..count].iter().zip(&queue[1]).zip(&queue[2]) {
        let (held_depth, held_id) = (depths.at(place), ids.at(place));
        let best = rank(*held_depth, *held_id).max(rank(depth, id));
        (*held_depth, *held_id) = ((best >> 32) as i32, best as i32);
    }
}

impl<const N: usize> Sink<N> for Visibility<'_> {
    #[inline(always)]
    fn start(&mut self, lane: usize, _: DepthPlane) {
        self.id = self.first_id + lane as i32;
    }

    #[inline(always)]
    fn block<S: Simd>(&mut self, block: usize, covered: [Mask<S>; N], depths: [I32<S>; N]) {
        let simd = depths[0].simd();
        let (held_depths, held_ids, id) =
            (self.depths.block::<N>(block), self.ids.block::<N>(block), I32::splat(simd, self.id));
        for sample in 0..N {
            let (held_depth, held_id) =
                (I32::load(simd, &held_depths[sample]), I32::load(simd, &held_ids[sample]));
            let wins = covered[sample] & depths[sample].ge(held_depth);
            held_depths[sample] = wins.select(depths[sample], held_depth).to_row();
            held_ids[sample] = wins.select(id, held_id).to_row();
        }
    }
}
