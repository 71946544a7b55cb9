//! What a tile holds while it is drawn.

use bytemuck::{Pod, Zeroable};

use super::{Grid, TILE_SAMPLES, transposed};
use crate::lanes::{LANES, Row};
use crate::{PrimitiveId, Srgba8};

/// One integer for each sample of a tile, at its [`place`](super::Grid::place).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Plane(pub(crate) [Row; TILE_SAMPLES / LANES]);

impl Plane {
    /// The rows of one block, one for each sample.
    #[inline(always)]
    pub(crate) fn block<const N: usize>(&mut self, block: usize) -> &mut [Row; N] {
        let blocks = self.0.as_chunks_mut::<N>().0;
        &mut blocks[block % blocks.len()]
    }

    #[inline(always)]
    pub(crate) fn at(&mut self, place: i32) -> &mut i32 {
        &mut bytemuck::cast_mut::<_, [i32; TILE_SAMPLES]>(self)[place as usize % TILE_SAMPLES]
    }

    pub(crate) fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }
}

/// How a block of a film holds its colours.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
#[repr(u8)]
pub(crate) enum Form {
    /// Not at all: it is background.
    Empty = 0,
    /// One for each pixel, in a row each for red, green, blue and alpha. One primitive covers it.
    Planes,
    /// One quad for each sample, by [`transposed`] pixel and then by sample.
    Samples,
}

/// Linear, premultiplied colours, block by block.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct Film {
    pub(crate) rows: [Row; TILE_SAMPLES / 4],
    pub(crate) forms: [Form; TILE_SAMPLES / LANES],
}

impl Film {
    /// A block's form, and its rows.
    #[inline(always)]
    pub(crate) fn block<const N: usize>(&mut self, block: usize) -> (Form, &mut [Row]) {
        let block = block % Grid::of::<N>().blocks();
        (self.forms[block], &mut self.rows[block * 4 * N..][..4 * N])
    }

    /// The colour of each sample.
    #[inline(always)]
    pub(crate) fn samples(&mut self) -> &mut [[f32; 4]; TILE_SAMPLES] {
        bytemuck::cast_mut(&mut self.rows)
    }

    /// Gives a block the form of samples.
    #[inline(always)]
    pub(crate) fn paint<const N: usize>(&mut self, block: usize, background: &Row) {
        let (form, rows) = self.block::<N>(block);
        if form != Form::Samples {
            if form == Form::Empty {
                rows.fill(*background)
            } else {
                spread::<N>(rows)
            }
            self.forms[block] = Form::Samples;
        }
    }

    /// Four samples of a background.
    pub(crate) fn background(color: Srgba8) -> Row {
        let color = color.to_linear().premultiplied();
        bytemuck::cast([[color.rgb.x, color.rgb.y, color.rgb.z, color.alpha]; 4])
    }
}

/// From a block's planes to its samples.
#[inline(never)]
fn spread<const N: usize>(rows: &mut [Row]) {
    let planes = [rows[0], rows[1], rows[2], rows[3]];
    let pixels = bytemuck::cast_slice_mut::<_, [[i32; 4]; N]>(rows);
    for (place, samples) in pixels.iter_mut().enumerate().take(LANES) {
        let lane = transposed(place as i32) as usize;
        *samples = [planes.each_ref().map(|plane| plane.0[lane]); N];
    }
}

/// All that must outlast a flush of the bins.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct Tile {
    /// The bits of each depth. Depths that pass the test are not negative, so they order as integers.
    pub(crate) depths: Plane,
    pub(crate) film: Film,
    /// In a data pass, what each pixel shows.
    pub(crate) labels: [PrimitiveId; TILE_SAMPLES],
}
