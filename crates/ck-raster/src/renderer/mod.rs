//! A frame from start to finish.

mod tiles;

use std::fmt;

use rayon::prelude::*;
use tiles::Tiles;

use crate::binning::{Bins, bin_chunk};
use crate::lanes::Level;
use crate::prepare::{Output, Pass, Plan};
use crate::resolve::Outputs;
use crate::tile::Grid;
use crate::{DataTarget, Draw, Encoding, Error, Frame, Image, Rect, Samples, SimdLevel, Target};

/// The most tiles in a band, which bounds the memory that depends on the size of a frame.
const BAND_TILES: i32 = 4096;

/// Draws frames, on the threads of the caller's rayon pool.
///
/// It keeps its working memory from one frame to the next, so keep it too. Nothing of a picture is
/// kept: the same frame and draws give the same pixels, on any renderer and any machine.
pub struct Renderer {
    simd: SimdLevel,
    level: Level,
    bin_budget: usize,
    plan: Plan,
    bins: Vec<Bins>,
    tiles: Tiles,
}

impl Renderer {
    /// A renderer on the fastest instruction set that the processor has.
    pub fn new() -> Self {
        let (simd, level) = (SimdLevel::best(), Level::best());
        Self {
            simd,
            level,
            bin_budget: 256 << 20,
            plan: Plan::default(),
            bins: Vec::new(),
            tiles: Tiles::default(),
        }
    }

    /// A renderer on this instruction set.
    ///
    /// # Errors
    /// [`Error::Unsupported`].
    pub fn with_simd(simd: SimdLevel) -> Result<Self, Error> {
        Ok(Self { simd, level: Level::new(simd).ok_or(Error::Unsupported(simd))?, ..Self::new() })
    }

    /// The instruction set in use.
    pub fn simd(&self) -> SimdLevel {
        self.simd
    }

    /// Sets about how many bytes of primitives may wait for their tiles. The default is 256 MiB, or
    /// some six million triangles on the screen.
    ///
    /// When there are more, the tiles are drawn and put aside, and binning goes on. That changes no
    /// pixel. Neighbouring [`ByDepth`](crate::Blend::ByDepth) draws always wait together.
    pub fn set_bin_budget(&mut self, bytes: usize) {
        self.bin_budget = bytes;
    }

    /// Draws a picture. The result is that of drawing every primitive in turn.
    ///
    /// # Errors
    /// [`Error::Size`] or [`Error::Crop`].
    pub fn render(&mut self, frame: &Frame, draws: &[Draw]) -> Result<Image, Error> {
        let mut image = Image::new(frame.region()?.size())?;
        self.render_into(frame, draws, &mut image)?;
        Ok(image)
    }

    /// Draws a picture into an image or a buffer of the caller's, replacing every pixel.
    ///
    /// # Errors
    /// [`Error::Size`], [`Error::Crop`], [`Error::TargetSize`] or [`Error::BufferLength`].
    pub fn render_into<'a>(
        &mut self,
        frame: &Frame,
        draws: &[Draw],
        target: impl Into<Target<'a>>,
    ) -> Result<(), Error> {
        let region = frame.region()?;
        let outputs = target.into().into_outputs(region.size())?;
        self.run(frame, region, draws, Output::Color(frame.background), outputs);
        Ok(())
    }

    /// Draws over what a target holds, in the place of the frame's background, with a fresh depth
    /// buffer. Only the pixels that are drawn on cost time.
    ///
    /// With [`Encoding::Srgb`] the target's bytes are colours, and blending is in linear light. With
    /// [`Encoding::Linear`] they are blended and stored as the plain numbers that they are, which is
    /// how user interfaces expect their sRGB colours to be mixed.
    ///
    /// # Errors
    /// As [`render_into`](Self::render_into).
    pub fn render_over<'a>(
        &mut self,
        frame: &Frame,
        draws: &[Draw],
        target: impl Into<Target<'a>>,
        encoding: Encoding,
    ) -> Result<(), Error> {
        let region = frame.region()?;
        let outputs = target.into().into_outputs(region.size())?;
        self.run(frame, region, draws, Output::Over(encoding), outputs);
        Ok(())
    }

    /// Finds the depth and the primitive at the centre of each pixel, whatever the frame's samples.
    ///
    /// Nothing is shaded but to find holes. A blended draw counts where its alpha is at least one
    /// half. Draws that ignore depth do not count, nor do opaque ones that do not write it.
    ///
    /// # Errors
    /// [`Error::Size`], [`Error::Crop`] or [`Error::BufferLength`].
    pub fn render_data(
        &mut self,
        frame: &Frame,
        draws: &[Draw],
        target: DataTarget,
    ) -> Result<(), Error> {
        let region = frame.region()?;
        let outputs = target.into_outputs(region.size())?;
        self.run(&frame.with_samples(Samples::One), region, draws, Output::Data, outputs);
        Ok(())
    }

    fn run(
        &mut self,
        frame: &Frame,
        region: Rect,
        draws: &[Draw],
        output: Output,
        mut outputs: Outputs,
    ) {
        let grid = Grid::new(frame.samples);
        let whole = Pass {
            level: self.level,
            draws,
            size: frame.size,
            grid,
            output,
            labels: outputs.has_ids(),
            band: region,
        };
        self.plan.make(&whole, rayon::current_num_threads());
        for band in bands(region, grid) {
            let pass = Pass { band, ..whole };
            let mut next = 0;
            loop {
                let filled = self.bin(&pass, &mut next);
                let is_last = next == self.plan.chunks.len();
                // Rasterize, shade and, once nothing is left to bin, resolve.
                self.tiles.draw(
                    &pass,
                    &self.plan.runs,
                    &self.bins[..filled],
                    is_last.then_some(&mut outputs),
                );
                if is_last {
                    break;
                }
            }
        }
    }

    /// Bins chunks from `next` on until the budget is spent, and returns how many bins that filled.
    fn bin(&mut self, pass: &Pass, next: &mut usize) -> usize {
        // Few enough to overshoot the budget by little, and enough to keep the threads busy.
        let at_once = (self.bin_budget >> 21).clamp(1, 128);
        let (mut filled, mut bytes) = (0, 0);
        while let Some(chunk) = self.plan.chunks.get(*next) {
            let is_spent = bytes > self.bin_budget || filled > 1024;
            if is_spent && chunk.may_flush_before || filled + at_once > Bins::MOST_CHUNKS {
                break;
            }
            let chunks = &self.plan.chunks[*next..];
            let chunks = &chunks[..chunks.len().min(at_once)];
            let fresh = filled..filled + chunks.len();
            if self.bins.len() < fresh.end {
                self.bins.resize_with(fresh.end, Bins::default);
            }
            let jobs = chunks.par_iter().zip(&mut self.bins[fresh.clone()]);
            jobs.with_max_len(1).for_each(|(chunk, bins)| bin_chunk(pass, chunk, bins));
            for index in fresh {
                if !self.bins[index].is_empty() {
                    bytes += self.bins[index].bytes();
                    self.bins.swap(filled, index);
                    filled += 1;
                }
            }
            *next += chunks.len();
        }
        if self.bins.iter().map(Bins::capacity).sum::<usize>() / 2 > self.bin_budget.max(bytes) {
            self.bins.truncate(filled);
            self.bins.iter_mut().for_each(Bins::shrink);
        }
        filled
    }
}

/// Cuts a region into whole rows of tiles.
fn bands(region: Rect, grid: Grid) -> impl Iterator<Item = Rect> {
    let tiles = grid.tiles(region);
    let rows = BAND_TILES / (tiles.right - tiles.left);
    (tiles.top..tiles.bottom).step_by(rows as usize).map(move |row| {
        region.intersection(Rect {
            top: row * grid.side(),
            bottom: (row + rows) * grid.side(),
            ..region
        })
    })
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("simd", &self.simd).finish_non_exhaustive()
    }
}
