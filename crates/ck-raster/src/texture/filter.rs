//! Sampling: from texture coordinates to filtered values.

use super::taps::{fixed, half_log2};
use super::{Sampler, Taps, Texture};
use crate::Rgba;
use crate::lanes::{F32, I32, Level, Simd, Vec2, dispatch, outlined};

/// Texture coordinates, and how they change from a pixel to the next on its right and below it.
///
/// The changes choose the mip level. [`Fragment`](crate::Fragment) gives them for any varying.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint<T = f32> {
    /// The coordinates.
    pub uv: Vec2<T>,
    /// Their change per pixel to the right.
    pub dx: Vec2<T>,
    /// Their change per pixel down.
    pub dy: Vec2<T>,
}

impl Texture {
    /// The filtered values at sixteen places. Coordinates that are not finite count as 0.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, sampler: Sampler, at: Footprint<F32<S>>) -> Rgba<F32<S>> {
        if sampler.is_anisotropic() {
            return outlined(
                at.uv.x.simd(),
                #[inline(always)]
                move || self.sample_along(sampler, at),
            );
        }
        self.filter(sampler, at.uv, self.detail(at))
    }

    /// The filtered values at sixteen places, at a given level of detail: 0 is the full size, and
    /// each further 1 halves it.
    #[inline(always)]
    pub fn sample_level<S: Simd>(
        &self,
        sampler: Sampler,
        uv: Vec2<F32<S>>,
        level: F32<S>,
    ) -> Rgba<F32<S>> {
        self.filter(sampler, uv, fixed(level))
    }

    /// The filtered value at one place, for a [`PixelShader`](crate::PixelShader). It costs as much
    /// as sixteen.
    pub fn sample_one(&self, sampler: Sampler, at: Footprint) -> Rgba {
        dispatch!(Level::best(), simd => {
            let at = Footprint { uv: at.uv.splat(simd), dx: at.dx.splat(simd), dy: at.dy.splat(simd) };
            let Rgba { rgb, alpha } = self.sample(sampler, at);
            Rgba::new(rgb.x.to_array()[0], rgb.y.to_array()[0], rgb.z.to_array()[0], alpha.to_array()[0])
        })
    }

    #[inline(always)]
    fn filter<S: Simd>(&self, sampler: Sampler, uv: Vec2<F32<S>>, detail: I32<S>) -> Rgba<F32<S>> {
        outlined(
            detail.simd(),
            #[inline(always)]
            move || {
                let mut taps = Taps::default();
                self.place_taps(sampler, uv, detail, &mut taps);
                self.texels(taps.reads_finest).sum(detail.simd(), &taps)
            },
        )
    }

    /// The mean of a row of samples along the longer side of each footprint, from the level that
    /// suits the shorter, as `EXT_texture_filter_anisotropic` describes.
    #[inline(always)]
    fn sample_along<S: Simd>(&self, sampler: Sampler, at: Footprint<F32<S>>) -> Rgba<F32<S>> {
        let (dx, dy) = (self.in_texels(at.dx), self.in_texels(at.dy));
        let (across, down) = (dx.dot(dx), dy.dot(dy));
        let (long, short) = (across.max(down), across.min(down).max(1.0));
        let ratio = (long / short).sqrt().clamp(1.0, f32::from(sampler.anisotropy.min(16)));
        let (count, detail) = (-(-ratio).floor(), half_log2(long / (ratio * ratio)));
        // The samples' own width is taken off the span, so one more comes in with no jump.
        let step =
            across.gt(down).select(at.dx, at.dy) * ((1.0 - 1.0 / ratio) / (count - 1.0).max(1.0));
        let zero = Vec2::default().splat(ratio.simd());
        let step = count.gt(1.0).select(step, zero);
        let (mut sum, mut index) = (Rgba::default().splat(ratio.simd()), 0.0);
        while count.gt(index).any() {
            let uv = at.uv + step * (index - (count - 1.0) * 0.5);
            let color = self.filter(sampler, uv, detail);
            let more = Rgba { rgb: sum.rgb + color.rgb, alpha: sum.alpha + color.alpha };
            sum = count.gt(index).select(more, sum);
            index += 1.0;
        }
        Rgba { rgb: sum.rgb / count, alpha: sum.alpha / count }
    }
}
