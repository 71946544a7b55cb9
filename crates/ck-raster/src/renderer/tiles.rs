//! Sharing a band's tiles among the threads.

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

/// One tile to draw.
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
        // Each thread keeps one worker, so that its memory stays in that core's cache.
        let jobs = Mutex::new(saved.iter_mut().enumerate().map(|(number, saved)| {
            let (column, row) = (number as i32 % columns as i32, number as i32 / columns as i32);
            let origin = [(tiles.left + column) * side, (tiles.top + row) * side];
            let part =
                Rect::new(origin, [side as u32; 2]).intersection(pass.band).relative_to(origin);
            let outputs = outputs.as_mut().map(|outputs| outputs.cut(part.size()));
            Job { number, site: Site { pass, chunks, origin, part, background }, saved, outputs }
        }));
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        workers[..threads].par_iter_mut().with_max_len(1).for_each(|worker| {
            while let Some(job) = &mut next_job() {
                worker.draw(job, runs);
            }
        });
        *self = Self { workers, saved };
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
