//! What a tile holds while it is drawn.

use bytemuck::{Pod, Zeroable};

use super::TILE_SAMPLES;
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

/// Linear, premultiplied colours, by pixel and then by sample.
///
/// A block is filled with the background only when something covers part of it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Canvas {
    pub(crate) rows: [Row; TILE_SAMPLES / 4],
    /// For each block, whether `rows` holds its colours. If not, it is all background.
    pub(crate) painted: [u8; TILE_SAMPLES / LANES],
}

impl Canvas {
    /// The colour of each sample.
    #[inline(always)]
    pub(crate) fn samples(&mut self) -> &mut [[f32; 4]; TILE_SAMPLES] {
        bytemuck::cast_mut(&mut self.rows)
    }

    /// Makes `rows` hold a block's colours.
    #[inline(always)]
    pub(crate) fn paint<const N: usize>(&mut self, block: usize, background: &Row) {
        if std::mem::replace(&mut self.painted[block], 1) == 0 {
            self.rows[block * 4 * N..][..4 * N].fill(*background);
        }
    }

    /// Four samples of a background.
    pub(crate) fn background(color: Srgba8) -> Row {
        let color = color.to_linear().premultiplied();
        bytemuck::cast([[color.rgb.x, color.rgb.y, color.rgb.z, color.alpha]; 4])
    }
}

/// All that must outlast a flush of the bins.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tile {
    /// The bits of each depth. Depths that pass the test are not negative, so they order as integers.
    pub(crate) depths: Plane,
    pub(crate) canvas: Canvas,
    /// In a data pass, what each pixel shows.
    pub(crate) labels: [PrimitiveId; TILE_SAMPLES],
}
