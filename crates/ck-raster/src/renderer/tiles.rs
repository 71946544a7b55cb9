//! Sharing a band's tiles among the threads.
//!
//! A thread works along a strip of tiles, since neighbours share texels, pages and the cache lines at
//! their borders. When every strip has been taken, threads help with those that are not finished.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::binning::{Bins, Entry};
use crate::prepare::{Output, Pass};
use crate::resolve::{Outputs, Pixels, TileOutputs};
use crate::tile::{Film, Form, Painter, Site, Tile};
use crate::{PrimitiveId, Rect, Srgba8};

#[derive(Default)]
pub(super) struct Tiles {
    workers: Vec<Worker>,
    /// The tiles that were drawn before a flush of the bins, and are not finished.
    saved: Vec<Option<Box<Tile>>>,
}

struct Worker {
    entries: Vec<Entry>,
    painter: Painter,
    tile: Box<Tile>,
    pixels: Box<Pixels>,
}

/// What is left of a row of tiles. The number and the site are those of its first.
struct Strip<'a, 'b> {
    number: usize,
    site: Site<'a>,
    saved: &'a mut [Option<Box<Tile>>],
    outputs: Option<TileOutputs<'b>>,
}

/// One tile to draw, or several side by side that hold nothing.
struct Job<'a, 'b> {
    number: usize,
    site: Site<'a>,
    saved: &'a mut Option<Box<Tile>>,
    /// Where it goes, if this finishes it.
    outputs: Option<TileOutputs<'b>>,
}

impl Tiles {
    /// Draws what is in `chunks`. With `outputs` that finishes the tiles, and without they are saved.
    pub(super) fn draw(
        &mut self,
        pass: &Pass,
        runs: &[u32],
        chunks: &[Bins],
        mut outputs: Option<&mut Outputs>,
    ) {
        let tiles = pass.grid.tiles(pass.band);
        let ([columns, rows], side) = (tiles.size(), pass.grid.side());
        // Owned here, so that a shader's panic leaves nothing half drawn for the next frame.
        let Self { mut workers, mut saved } = std::mem::take(self);
        saved.resize_with((columns * rows) as usize, || None);
        let threads = rayon::current_num_threads().min(saved.len());
        if workers.len() < threads {
            workers.resize_with(threads, Worker::new);
        }
        let background = &Film::background(match pass.output {
            Output::Color(background) => background,
            Output::Over(_) | Output::Data => Srgba8::TRANSPARENT,
        });
        let strips = saved.chunks_mut(columns as usize).zip(0..).map(|(saved, row)| {
            let origin = [tiles.left * side, (tiles.top + row) * side];
            let whole = Rect::new(origin, [columns * side as u32, side as u32]);
            let part = whole.intersection(pass.band).relative_to(origin);
            let site = Site { pass, chunks, origin, part, background };
            let outputs = outputs.as_mut().map(|outputs| outputs.cut(part.size()[1]));
            Mutex::new(Strip { number: row as usize * saved.len(), site, saved, outputs })
        });
        let (strips, taken) = (Vec::from_iter(strips), AtomicUsize::new(0));
        // Each thread keeps one worker, so that its memory stays in that core's cache.
        workers[..threads].par_iter_mut().with_max_len(1).for_each(|worker| {
            let own = std::iter::from_fn(|| strips.get(taken.fetch_add(1, Ordering::Relaxed)));
            for strip in own.chain(strips.iter().rev()) {
                let next_job = || strip.lock().unwrap_or_else(PoisonError::into_inner).next_job();
                while let Some(job) = &mut next_job() {
                    worker.draw(job, runs);
                }
            }
        });
        drop(strips);
        *self = Self { workers, saved };
    }
}

impl<'a, 'b> Strip<'a, 'b> {
    /// Empty tiles go together, since memory takes long rows far quicker than short ones.
    fn next_job(&mut self) -> Option<Job<'a, 'b>> {
        let (number, Site { pass, chunks, part, .. }) = (self.number, self.site);
        let empty = self.saved.iter().zip(number..).take_while(|&(saved, number)| {
            saved.is_none() && chunks.iter().all(|bins| bins.entries(number).is_empty())
        });
        let count = empty.count().max(1);
        let saved = self.saved.split_off_mut(..count)?.first_mut()?;
        let width = count as i32 * pass.grid.side();
        let site = Site { part: Rect { right: part.right.min(width), ..part }, ..self.site };
        let outputs = self.outputs.as_mut().map(|outputs| outputs.cut(site.part.size()[0]));
        self.number += count;
        self.site.origin[0] += width;
        self.site.part = Rect { left: 0, right: part.right - width, ..part };
        Some(Job { number, site, saved, outputs })
    }
}

impl Worker {
    fn new() -> Self {
        Self {
            entries: Vec::new(),
            painter: Painter::new(),
            tile: bytemuck::zeroed_box(),
            pixels: bytemuck::zeroed_box(),
        }
    }

    fn draw(&mut self, job: &mut Job, runs: &[u32]) {
        let site = &job.site;
        Bins::gather(site.chunks, job.number, &mut self.entries);
        let mut tile = match job.saved {
            Some(saved) => Some(&mut **saved),
            None if self.entries.is_empty() => None,
            None if job.outputs.is_none() => Some(&mut **job.saved.insert(bytemuck::zeroed_box())),
            None => {
                self.tile.depths.clear();
                self.tile.film.forms.fill(Form::Empty);
                if site.pass.labels {
                    self.tile.labels.fill(PrimitiveId::NONE);
                }
                Some(&mut *self.tile)
            }
        };
        if let (Some(outputs), Some(_)) = (&mut job.outputs, &tile) {
            outputs.prefetch(site.pass.level);
        }
        match (&mut tile, site.pass.grid.samples) {
            (None, _) => {}
            (Some(tile), 1) => self.painter.draw::<1>(site, runs, &self.entries, tile),
            (Some(tile), _) => self.painter.draw::<4>(site, runs, &self.entries, tile),
        }
        if let Some(outputs) = &mut job.outputs {
            outputs.write(site, tile.as_deref(), &mut self.pixels);
            *job.saved = None;
        }
    }
}
