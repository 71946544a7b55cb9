//! Stage 3: which samples of a tile each primitive covers, and which of those can be seen.
//!
//! Solid primitives only race for each sample's depth and id ([`settle`]). The others must be shaded
//! before anything is known, so their fragments are listed ([`collect`]).

mod blocks;
mod collector;
mod commit;
mod depth;
mod dots;
mod edges;
mod lines;
mod slivers;
mod small;
mod visibility;

use collector::Collector;
pub(crate) use collector::{Order, Ties};
pub(crate) use commit::{commit, compete};
pub(crate) use depth::DepthPlane;
use edges::Triangles;
pub(crate) use visibility::Candidates;
use visibility::Visibility;

use crate::Rect;
use crate::binning::Entry;
use crate::lanes::{I32, LANES, Mask, Simd, dispatch};
use crate::prepare::{Role, Shape};
use crate::shade::Fragments;
use crate::tile::{Plane, Site};

/// How many entries ahead packets are asked for.
const AHEAD: usize = 6;

/// Where the kernels that take one primitive at a time send its samples. `N` is samples per pixel.
trait Sink<const N: usize> {
    /// The primitive in this lane of the packet follows.
    fn start(&mut self, lane: usize, plane: DepthPlane);

    /// It covers these samples of a block, at these depths.
    fn block<S: Simd>(&mut self, block: usize, covered: [Mask<S>; N], depths: [I32<S>; N]);

    /// That was all of it.
    #[inline(always)]
    fn end(&mut self) {}
}

/// The id of the first lane of a run's entry. Ids rise in drawing order, and 0 is nothing.
#[inline(always)]
pub(crate) fn first_id(entry: usize) -> i32 {
    ((entry + 1) * LANES) as i32
}

/// The entry and the lane that an id stands for.
#[inline(always)]
pub(crate) fn owner(id: i32) -> Option<(usize, usize)> {
    Some(((id as usize / LANES).checked_sub(1)?, id as usize % LANES))
}

/// Leaves the nearest of a run's solid primitives in each sample. Returns the first entry that is
/// not solid, if there is one.
pub(crate) fn settle<const N: usize>(
    site: &Site,
    run: &[Entry],
    depths: &mut Plane,
    ids: &mut Plane,
    candidates: &mut Candidates,
) -> Option<usize> {
    dispatch!(site.pass.level, simd => {
        let mut visibility = Visibility::new(depths, ids, candidates);
        let mut tested = None;
        for index in 0..AHEAD {
            prefetch_packet(simd, site, run, index);
        }
        for (index, &entry) in run.iter().enumerate() {
            prefetch_packet(simd, site, run, index + AHEAD);
            let draw = site.draw(entry.draw);
            if site.pass.role(draw) != Role::Solid {
                tested.get_or_insert(index);
                continue;
            }
            let (packet, part) = (entry.packet(site.chunks), part(site, entry));
            let lanes = Mask::from_bits(simd, entry.lanes);
            visibility.start_packet(first_id(index));
            match site.pass.shape(draw) {
                Shape::Dots => dots::draw::<_, N>(packet, site.origin, part, lanes, &mut visibility),
                Shape::ThinLines if N == 1 => lines::draw_together(packet, site.origin, part, lanes, &mut visibility),
                Shape::ThinLines => {}
                Shape::Triangles => {
                    let triangles = Triangles::<_, N>::new(packet, site.origin, part, lanes, draw.depth_offset);
                    let small = small::choose(&triangles);
                    let large = triangles.lanes.to_bits() & !small;
                    let slivers = slivers::choose(&triangles, large);
                    // Blocks go first: they would take a tie from a later primitive.
                    blocks::draw(&triangles, large & !slivers, &mut visibility);
                    small::draw(&triangles, small, &mut visibility);
                    slivers::draw(&triangles, slivers, &mut visibility);
                }
            }
        }
        visibility.finish();
        tested
    })
}

/// Lists the fragments that pass the depth test, from entry `first` of a run until there are as
/// many as their order can take. Solid draws are passed over. Returns the entry to go on from.
pub(crate) fn collect<const N: usize>(
    site: &Site,
    run: &[Entry],
    first: usize,
    depths: &mut Plane,
    order: Order,
    fragments: &mut Fragments,
) -> usize {
    fragments.clear();
    let limit = order.limit::<N>(site.part);
    dispatch!(site.pass.level, simd => {
        let mut collector = Collector::new(site, depths, order, fragments);
        for (index, &entry) in run.iter().enumerate().skip(first) {
            let draw = site.draw(entry.draw);
            if site.pass.role(draw) == Role::Solid {
                continue;
            }
            prefetch_packet(simd, site, run, index + AHEAD);
            if collector.len() > limit {
                return index;
            }
            let (packet, part) = (entry.packet(site.chunks), part(site, entry));
            let lanes = Mask::from_bits(simd, entry.lanes);
            collector.start_packet(entry, first_id(index));
            if N == 1 && site.pass.shape(draw) == Shape::ThinLines {
                lines::draw_each(packet, site.origin, part, lanes, &mut collector);
            } else {
                let triangles = Triangles::<_, N>::new(packet, site.origin, part, lanes, draw.depth_offset);
                blocks::draw(&triangles, triangles.lanes.to_bits(), &mut collector);
            }
        }
        run.len()
    })
}

/// Asks for the packet of an entry, if there is one at `index`. Another thread may have written it.
#[inline(always)]
fn prefetch_packet<S: Simd>(simd: S, site: &Site, run: &[Entry], index: usize) {
    if let Some(entry) = run.get(index) {
        entry.packet(site.chunks).prefetch(simd, site.pass.shape(site.draw(entry.draw)));
    }
}

/// The pixels of the tile that an entry's draw may touch.
#[inline(always)]
fn part(site: &Site, entry: Entry) -> Rect {
    site.draw(entry.draw)
        .scissor
        .intersection(site.pass.band)
        .relative_to(site.origin)
        .intersection(site.part)
}
