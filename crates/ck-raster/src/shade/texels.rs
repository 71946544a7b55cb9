//! Sampling a shader's [`Maps`] ahead of its fragment function.
//!
//! From coordinates to a filtered colour is one long chain of dependent instructions with a wait for
//! memory in the middle. Cut into short loops over many packets, the chains of different packets
//! overlap, and maps of one size share all but the last loop.

use super::PACKETS;
use crate::lanes::{F32, Level, Row, Simd, Vec2, dispatch};
use crate::texture::Taps;
use crate::{Footprint, Maps};

/// The colours of each map at sixteen fragments, part by part.
pub(crate) type Texels = [[Row; 4]; Maps::MOST];

#[derive(Default)]
pub(super) struct Sampling {
    pub(super) footprints: [Footprint<Row>; PACKETS],
    taps: [Taps; PACKETS],
    pub(super) texels: [Texels; PACKETS],
}

impl Sampling {
    /// Fills in the texels of the first `count` footprints.
    pub(super) fn sample(&mut self, level: Level, maps: &Maps, count: usize) {
        let (footprints, taps) = (&self.footprints[..count], &mut self.taps[..count]);
        let mut size = None;
        for (index, texture) in maps.textures.iter().enumerate() {
            let Some(texture) = texture else { continue };
            let texels = self.texels.iter_mut().map(|texels| &mut texels[index]);
            if maps.sampler.is_anisotropic() {
                dispatch!(level, simd => {
                    for (texels, at) in texels.zip(footprints) {
                        *texels = texture.sample(maps.sampler, at.load(simd)).to_rows();
                    }
                });
                continue;
            }
            if size.replace(texture.size()) != Some(texture.size()) {
                dispatch!(level, simd => {
                    for (taps, at) in taps.iter_mut().zip(footprints) {
                        texture.find_taps(maps.sampler, at.load(simd), taps);
                    }
                });
            }
            dispatch!(level, simd => {
                for (texels, taps) in texels.zip(&*taps) {
                    *texels = texture.sum(simd, taps).to_rows();
                }
            });
        }
    }
}

impl Footprint<Row> {
    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, at: Footprint<F32<S>>) {
        for (rows, pair) in [(&mut self.uv, at.uv), (&mut self.dx, at.dx), (&mut self.dy, at.dy)] {
            *rows = Vec2::new(pair.x.to_row(), pair.y.to_row());
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Footprint<F32<S>> {
        let pair = {
            #[inline(always)]
            |rows: &Vec2<Row>| Vec2::new(F32::load(simd, &rows.x), F32::load(simd, &rows.y))
        };
        Footprint { uv: pair(&self.uv), dx: pair(&self.dx), dy: pair(&self.dy) }
    }
}
