//! One tile from its entries to its finished samples, without leaving the cache.

mod grid;
mod state;

pub(crate) use grid::{
    BLOCK, Grid, Integer, MOST_SIDE, TILE_SAMPLES, block_coordinates, transposed,
};
pub(crate) use state::{Canvas, Form, Plane, Tile};

use crate::binning::{Bins, Entry};
use crate::lanes::{LANES, Row};
use crate::prepare::{Output, Pass, Role};
use crate::rasterize::{self, Candidates, Order};
use crate::shade::{self, Fragments, Layers, Shading, Sorter};
use crate::{Depth, Draw, PrimitiveId, Rect};

/// Enough fragments to fill lanes, and few enough to stay in the cache until they are shaded.
const STREAMED_FRAGMENTS: usize = 2048;

/// The translucent samples that are held at once: 128 layers of a whole tile.
const LAYER_SAMPLES: usize = 128 * TILE_SAMPLES;

/// What the kernels know about the tile that they work on.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) pass: &'a Pass<'a>,
    pub(crate) chunks: &'a [Bins],
    /// The tile's first pixel in the frame.
    pub(crate) origin: [i32; 2],
    /// The pixels to draw, counted from `origin`.
    pub(crate) part: Rect,
    pub(crate) background: &'a Row,
}

impl<'a> Site<'a> {
    #[inline(always)]
    pub(crate) fn draw(&self, index: u32) -> &'a Draw<'a> {
        &self.pass.draws[index as usize]
    }
}

/// A thread's working memory for tiles.
pub(crate) struct Painter {
    /// Which primitive of a run each sample shows. All zero between runs.
    ids: Box<Plane>,
    candidates: Candidates,
    fragments: Fragments,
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
    fn shade_onto<const N: usize>(&mut self, site: &Site, canvas: &mut Canvas) {
        self.shading.shade(site, &mut self.fragments, |draw, shaded| {
            shade::blend::<N>(site, draw, shaded, canvas)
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
            next = rasterize::collect::<N>(
                site,
                run,
                next,
                STREAMED_FRAGMENTS,
                &mut tile.depths,
                order,
                &mut self.fragments,
            );
            self.shading.discard(site, &mut self.fragments);
            rasterize::commit::<N>(&mut self.fragments, &mut tile.depths, Some(&mut self.ids));
        }
        if site.pass.output == Output::Data {
            return label(site, run, &mut self.ids, &mut tile.labels);
        }
        self.sorter.sort::<N>(site, run, &mut self.ids, &mut tile.canvas, &mut self.fragments);
        self.shade_onto::<N>(site, &mut tile.canvas);
    }

    /// Shades and blends the fragments of one draw as they come.
    fn in_order<const N: usize>(&mut self, site: &Site, run: &[Entry], tile: &mut Tile) {
        let mut next = 0;
        while next < run.len() {
            let order = Order::Given(&mut tile.canvas);
            next = rasterize::collect::<N>(
                site,
                run,
                next,
                STREAMED_FRAGMENTS,
                &mut tile.depths,
                order,
                &mut self.fragments,
            );
            self.shading.discard(site, &mut self.fragments);
            if site.draw(run[0].draw).depth_use() == Depth::TestAndWrite {
                rasterize::commit::<N>(&mut self.fragments, &mut tile.depths, None);
            }
            self.shade_onto::<N>(site, &mut tile.canvas);
        }
    }

    /// Gathers all layers first. If they are too many, each half of the tile is drawn on its own.
    fn by_depth<const N: usize>(&mut self, site: &Site, run: &[Entry], tile: &mut Tile) {
        let halves = halves(site.part);
        let limit = if halves.is_some() { LAYER_SAMPLES / N } else { usize::MAX };
        let mut far_to_near = true;
        let order = Order::ByDepth {
            canvas: &mut tile.canvas,
            nearest: &mut self.ids,
            far_to_near: &mut far_to_near,
        };
        let next = rasterize::collect::<N>(
            site,
            run,
            0,
            limit,
            &mut tile.depths,
            order,
            &mut self.fragments,
        );
        self.ids.clear();
        if next < run.len() {
            return halves
                .into_iter()
                .flatten()
                .for_each(|part| self.by_depth::<N>(&Site { part, ..*site }, run, tile));
        }
        self.shading.discard(site, &mut self.fragments);
        if far_to_near {
            self.shade_onto::<N>(site, &mut tile.canvas);
        } else {
            self.layers.clear();
            self.shading.shade(site, &mut self.fragments, |_, shaded| self.layers.add(shaded));
            self.layers.blend::<N>(&self.fragments, &mut tile.canvas);
        }
    }
}

/// A rectangle cut across its longer side, or `None` for a single pixel.
fn halves(rect: Rect) -> Option<[Rect; 2]> {
    let (x, y) = (rect.left.midpoint(rect.right), rect.top.midpoint(rect.bottom));
    match rect.size() {
        [1, 1] => None,
        [width, height] if width > height => {
            Some([Rect { right: x, ..rect }, Rect { left: x, ..rect }])
        }
        _ => Some([Rect { bottom: y, ..rect }, Rect { top: y, ..rect }]),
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
