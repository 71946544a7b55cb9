//! One tile from its entries to its finished samples, without leaving the cache.

mod grid;
mod painter;
mod state;

pub(crate) use grid::{
    BLOCK, Grid, Integer, MOST_SIDE, TILE_SAMPLES, block_coordinates, transposed,
};
pub(crate) use painter::Painter;
pub(crate) use state::{Film, Form, Plane, Tile};

use crate::binning::Bins;
use crate::lanes::Row;
use crate::prepare::Pass;
use crate::{Draw, Rect};

/// What the kernels know about the tile that they work on.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) pass: &'a Pass<'a>,
    pub(crate) chunks: &'a [Bins],
    /// The tile's first pixel in the frame.
    pub(crate) origin: [i32; 2],
    /// The pixels to draw, counted from `origin`. Empty tiles to the right may be among them.
    pub(crate) part: Rect,
    pub(crate) background: &'a Row,
}

impl<'a> Site<'a> {
    #[inline(always)]
    pub(crate) fn draw(&self, index: u32) -> &'a Draw<'a> {
        &self.pass.draws[index as usize]
    }
}
