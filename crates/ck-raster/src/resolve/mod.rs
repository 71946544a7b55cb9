//! Stage 5: from a finished tile to the caller's buffers.

mod cutter;
mod encode;
mod target;

use cutter::{Cutter, Piece};
pub(crate) use encode::Pixels;
use encode::{Packing, encode_tile};
pub use target::{DataTarget, PrimitiveId, Target};

use crate::Rect;
use crate::lanes::{Level, Row, dispatch, prefetch};
use crate::prepare::Output;
use crate::tile::{Site, Tile};

/// The caller's buffers, less the strips that have been cut from them.
#[derive(Default)]
pub(crate) struct Outputs<'a> {
    color: Option<(Cutter<'a, [u8; 4]>, Packing)>,
    depths: Option<Cutter<'a, f32>>,
    ids: Option<Cutter<'a, PrimitiveId>>,
}

impl<'a> Outputs<'a> {
    pub(crate) fn has_ids(&self) -> bool {
        self.ids.is_some()
    }

    /// Cuts off the next strip of tiles, which has this height.
    pub(crate) fn cut(&mut self, height: u32) -> TileOutputs<'a> {
        TileOutputs {
            color: self.color.as_mut().map(|(cutter, packing)| (cutter.cut(height), *packing)),
            depths: self.depths.as_mut().map(|cutter| cutter.cut(height)),
            ids: self.ids.as_mut().map(|cutter| cutter.cut(height)),
        }
    }
}

/// The part of the caller's buffers that belongs to one tile, or to several side by side.
pub(crate) struct TileOutputs<'a> {
    color: Option<(Piece<'a, [u8; 4]>, Packing)>,
    depths: Option<Piece<'a, f32>>,
    ids: Option<Piece<'a, PrimitiveId>>,
}

impl TileOutputs<'_> {
    /// Cuts this many columns off its left side.
    pub(crate) fn cut(&mut self, width: u32) -> Self {
        Self {
            color: self.color.as_mut().map(|(piece, packing)| (piece.cut(width), *packing)),
            depths: self.depths.as_mut().map(|piece| piece.cut(width)),
            ids: self.ids.as_mut().map(|piece| piece.cut(width)),
        }
    }

    /// Asks for the memory of the colours, so that it arrives while the tile is drawn.
    pub(crate) fn prefetch(&mut self, level: Level) {
        let Some((piece, _)) = &mut self.color else { return };
        dispatch!(level, simd => {
            for row in piece.rows() {
                for pixel in (0..row.len()).step_by(size_of::<Row>() / size_of::<[u8; 4]>()) {
                    prefetch(simd, row, pixel);
                }
            }
        });
    }

    /// Writes out a tile, or the background if nothing was drawn in it.
    pub(crate) fn write(&mut self, site: &Site, tile: Option<&Tile>, pixels: &mut Pixels) {
        let (Rect { left, top, .. }, grid) = (site.part, site.pass.grid);
        if let Some((piece, packing)) = &mut self.color {
            let (left, top) = (left as usize, top as usize);
            match (tile, site.pass.output) {
                (None, Output::Color(background)) => piece.fill(packing.pack_pixel(background)),
                (None, _) => {}
                (Some(tile), output) => {
                    if let Output::Over(_) = output {
                        for (row, copy) in piece.rows().zip(&mut pixels.0[top..]) {
                            bytemuck::cast_slice_mut(copy)[left..][..row.len()]
                                .copy_from_slice(row);
                        }
                    }
                    encode_tile(site.pass, &tile.film, *packing, pixels);
                    for (row, source) in piece.rows().zip(&pixels.0[top..]) {
                        row.copy_from_slice(&bytemuck::cast_slice(source)[left..][..row.len()]);
                    }
                }
            }
        }
        if let Some(piece) = &mut self.depths {
            let depths = tile.map(|tile| bytemuck::cast_slice(&tile.depths.0));
            piece.write(0.0, depths, grid, site.part);
        }
        if let Some(piece) = &mut self.ids {
            piece.write(PrimitiveId::NONE, tile.map(|tile| &tile.labels[..]), grid, site.part);
        }
    }
}
