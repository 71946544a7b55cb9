//! Sampling a shader's [`Maps`] ahead of its fragment function.
//!
//! From coordinates to a filtered colour is one long chain of dependent instructions with a wait for
//! memory in the middle. Cut into short loops over many packets, the chains of different packets
//! overlap, maps of one size share all but the last loop, and each loop asks for the memory of the next.

use super::PACKETS;
use crate::lanes::{F32, I32, Level, Row, Simd, Vec2, dispatch};
use crate::texture::{Arrays, Taps};
use crate::{Footprint, Maps, Sampler, Texture};

/// The colours of each map at sixteen fragments, part by part.
pub(crate) type Texels = [[Row; 4]; Maps::MAX_TEXTURES];

#[derive(Default)]
pub(super) struct Sampling {
    pub(super) footprints: [Footprint<Row>; PACKETS],
    taps: [Taps; PACKETS],
    pub(super) texels: [Texels; PACKETS],
}

impl Sampling {
    /// Fills in the texels of the first `count` footprints.
    pub(super) fn sample(
        &mut self,
        level: Level,
        sampler: Sampler,
        textures: &[Option<&Texture>],
        count: usize,
    ) {
        let mut left =
            textures.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))).peekable();
        if sampler.is_anisotropic() {
            return left.for_each(|(index, texture)| {
                dispatch!(level, simd => {
                    for (texels, at) in self.texels.iter_mut().zip(&self.footprints[..count]) {
                        texels[index] = texture.sample(sampler, at.load(simd)).to_rows();
                    }
                });
            });
        }
        while let Some(first @ (_, lead)) = left.next() {
            let finest = self.place_taps(level, sampler, lead, textures, count);
            let mut alike = Some(first);
            while let Some((index, texture)) = alike {
                alike = left.next_if(|(_, next)| next.size() == lead.size());
                let next = alike.map(|(_, next)| next.texels(finest));
                self.sum(level, texture.texels(finest), next, index, count);
            }
        }
    }

    /// Finds the taps for all textures of this one's size. Returns whether any reads the finest level.
    fn place_taps(
        &mut self,
        level: Level,
        sampler: Sampler,
        texture: &Texture,
        all: &[Option<&Texture>],
        count: usize,
    ) -> bool {
        let footprints = &self.footprints[..count];
        dispatch!(level, simd => {
            let mut details = [Row::default(); PACKETS];
            for (detail, at) in details.iter_mut().zip(footprints) {
                *detail = texture.detail(at.load(simd)).to_row();
            }
            let (mut arrays, mut finest) = (texture.texels(false), false);
            for ((taps, at), detail) in self.taps.iter_mut().zip(footprints).zip(&details) {
                texture.place_taps(sampler, at.load(simd).uv, I32::load(simd, detail), taps);
                if taps.reads_finest && !finest {
                    // Threads that arrive together then build one each, and do not wait for the first.
                    let alike = all.iter().flatten().filter(|other| other.size() == texture.size());
                    alike.for_each(|other| other.help_with_finest());
                    (arrays, finest) = (texture.texels(true), true);
                }
                arrays.prefetch(simd, taps);
            }
            finest
        })
    }

    /// Fills in the map at `index`, while the memory of the `next` arrives.
    fn sum(
        &mut self,
        level: Level,
        arrays: Arrays,
        next: Option<Arrays>,
        index: usize,
        count: usize,
    ) {
        dispatch!(level, simd => {
            for (texels, taps) in self.texels.iter_mut().zip(&self.taps[..count]) {
                if let Some(next) = &next {
                    next.prefetch(simd, taps);
                }
                texels[index] = arrays.sum(simd, taps).to_rows();
            }
        });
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
