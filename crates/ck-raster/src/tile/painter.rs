//! The three ways through a tile: opaque, blended in order, and blended by depth.

use super::{Film, Plane, Site, TILE_SAMPLES, Tile};
use crate::binning::Entry;
use crate::lanes::LANES;
use crate::prepare::{Output, Role};
use crate::rasterize::{self, Candidates, Order, Ties, collect};
use crate::shade::{self, Fragments, Layers, Shading, Sorter};
use crate::{Depth, PrimitiveId, Rect};

/// The fragments that primitives must have on average to be worth setting up one by one.
const SORTED_PRIMITIVE: usize = 24;

/// A thread's working memory for tiles.
pub(crate) struct Painter {
    /// Which primitive of a run each sample shows. All zero between runs.
    ids: Box<Plane>,
    candidates: Candidates,
    fragments: Fragments,
    /// Layers in the order of drawing, while another order is tried.
    unsorted: Fragments,
    sorter: Sorter,
    shading: Shading,
    layers: Layers,
}

impl Painter {
    pub(crate) fn new() -> Self {
        Self {
            ids: bytemuck::zeroed_box(),
            candidates: Candidates::default(),
            fragments: Fragments::default(),
            unsorted: Fragments::default(),
            sorter: Sorter::default(),
            shading: Shading::default(),
            layers: Layers::default(),
        }
    }

    /// Draws a tile's entries over what it holds. `runs` has each draw's run, and `N` is the samples.
    pub(crate) fn draw<const N: usize>(
        &mut self,
        site: &Site,
        runs: &[u32],
        entries: &[Entry],
        tile: &mut Tile,
    ) {
        for run in entries.chunk_by(|a, b| runs[a.draw as usize] == runs[b.draw as usize]) {
            match site.pass.role(site.draw(run[0].draw)) {
                Role::InOrder => self.in_order::<N>(site, run, tile),
                Role::ByDepth => self.by_depth::<N>(site, run, tile),
                _ => self.opaque::<N>(site, run, tile),
            }
        }
    }

    /// Shades the listed fragments, and blends them in that order.
    fn shade_onto<const N: usize>(&mut self, site: &Site, film: &mut Film) {
        self.shading.shade(site, &mut self.fragments, |draw, shaded| {
            shade::blend::<N>(site, draw, shaded, film)
        });
    }

    /// Settles what each sample shows, and only then shades.
    fn opaque<const N: usize>(&mut self, site: &Site, run: &[Entry], tile: &mut Tile) {
        let tested = rasterize::settle::<N>(
            site,
            run,
            &mut tile.depths,
            &mut self.ids,
            &mut self.candidates,
        );
        // Holes cost shading, so they are looked for only where no solid surface is in front.
        let mut next = tested.unwrap_or(run.len());
        while next < run.len() {
            let order = Order::Tested;
            next = collect::<N>(site, run, next, &mut tile.depths, order, &mut self.fragments);
            self.shading.discard(site, &mut self.fragments);
            let Self { fragments, ids, candidates, .. } = self;
            rasterize::compete::<N>(site.pass.level, fragments, &mut tile.depths, ids, candidates);
        }
        if site.pass.output == Output::Data {
            return label(site, run, &mut self.ids, &mut tile.labels);
        }
        self.sorter.sort::<N>(site, run, &mut self.ids, &mut tile.film, &mut self.fragments);
        self.shade_onto::<N>(site, &mut tile.film);
    }

    /// Shades and blends the fragments of one draw as they come.
    fn in_order<const N: usize>(&mut self, site: &Site, run: &[Entry], tile: &mut Tile) {
        let mut next = 0;
        while next < run.len() {
            let order = Order::Given(&mut tile.film);
            next = collect::<N>(site, run, next, &mut tile.depths, order, &mut self.fragments);
            self.shading.discard(site, &mut self.fragments);
            if site.draw(run[0].draw).depth_use() == Depth::TestAndWrite {
                rasterize::commit::<N>(&mut self.fragments, &mut tile.depths);
            }
            self.shade_onto::<N>(site, &mut tile.film);
        }
    }

    /// Gathers all layers first. If they are too many, each half of the tile is drawn on its own.
    fn by_depth<const N: usize>(&mut self, site: &Site, run: &[Entry], tile: &mut Tile) {
        let Some(is_sorted) = self.list_layers::<N>(site, run, Ties::AreInOrder, tile) else {
            return halves(site.part)
                .into_iter()
                .for_each(|part| self.by_depth::<N>(&Site { part, ..*site }, run, tile));
        };
        let is_sorted = is_sorted || self.sort_primitives::<N>(site, run, tile);
        self.shading.discard(site, &mut self.fragments);
        if is_sorted {
            self.shade_onto::<N>(site, &mut tile.film);
        } else {
            self.layers.clear();
            self.shading.shade(site, &mut self.fragments, |_, shaded| self.layers.add(shaded));
            self.layers.blend::<N>(&self.fragments, &mut tile.film);
        }
    }

    /// Lists a run's fragments, unless they are too many. Returns whether they come from far to near
    /// in every sample.
    fn list_layers<const N: usize>(
        &mut self,
        site: &Site,
        run: &[Entry],
        ties: Ties,
        tile: &mut Tile,
    ) -> Option<bool> {
        let (film, nearest, mut far_to_near) = (&mut tile.film, &mut *self.ids, true);
        let order = Order::ByDepth { film, nearest, ties, far_to_near: &mut far_to_near };
        let next = collect::<N>(site, run, 0, &mut tile.depths, order, &mut self.fragments);
        self.ids.clear();
        (next == run.len()).then_some(far_to_near)
    }

    /// Lists the fragments again with whole primitives from far to near, if that is the order of every
    /// sample too. It is for sprites and panes, which seldom cross, and is far quicker than [`Layers`].
    fn sort_primitives<const N: usize>(
        &mut self,
        site: &Site,
        run: &[Entry],
        tile: &mut Tile,
    ) -> bool {
        if self.fragments.list.len() < self.fragments.surfaces.len() * SORTED_PRIMITIVE {
            return false;
        }
        std::mem::swap(&mut self.fragments, &mut self.unsorted);
        let Rect { left, top, right, bottom } = site.part;
        let [x, y] = [left.midpoint(right), top.midpoint(bottom)].map(|middle| middle as f32);
        let mut surfaces = self.unsorted.surfaces.clone();
        surfaces.sort_by(|a, b| a.plane.at(x, y, [0, 0]).total_cmp(&b.plane.at(x, y, [0, 0])));
        let owners = surfaces.iter().filter_map(|surface| rasterize::owner(surface.id));
        let sorted: Vec<Entry> = owners.map(|(entry, lane)| run[entry].only(lane)).collect();
        let serves = self.list_layers::<N>(site, &sorted, Ties::MayBeSwapped, tile) == Some(true);
        if !serves {
            std::mem::swap(&mut self.fragments, &mut self.unsorted);
        }
        serves
    }
}

/// A rectangle of more than one pixel, cut across its longer side.
fn halves(rect: Rect) -> [Rect; 2] {
    let (x, y) = (rect.left.midpoint(rect.right), rect.top.midpoint(rect.bottom));
    let [width, height] = rect.size();
    if width > height {
        [Rect { right: x, ..rect }, Rect { left: x, ..rect }]
    } else {
        [Rect { bottom: y, ..rect }, Rect { top: y, ..rect }]
    }
}

/// Turns a run's ids into what they stand for, and clears them.
fn label(site: &Site, run: &[Entry], ids: &mut Plane, labels: &mut [PrimitiveId; TILE_SAMPLES]) {
    let rows = ids.0.iter().zip(labels.as_chunks_mut::<LANES>().0);
    for (row, labels) in rows.filter(|(row, _)| site.pass.labels && row.0 != [0; LANES]) {
        let (mut last, mut known) = (0, PrimitiveId::NONE);
        for (label, &id) in labels.iter_mut().zip(&row.0) {
            let Some((entry, lane)) = rasterize::owner(id) else { continue };
            if std::mem::replace(&mut last, id) != id {
                let number = run[entry].packet(site.chunks).numbers().0[lane];
                known = PrimitiveId::new(run[entry].draw, number.cast_unsigned());
            }
            *label = known;
        }
    }
    ids.clear();
}
