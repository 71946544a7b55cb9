//! Sampling: summing the texels that [`Taps`] name.

use super::level::{ONE, PITCH};
use super::taps::{Squares, WEIGHT_BITS, ahead, fixed, half_log2};
use super::{Sampler, Taps, Texture};
use crate::Rgba;
use crate::lanes::{
    F32, I32, Level, Row, Simd, Vec2, Words, dispatch, load_quads, outlined, prefetch, transpose,
};
use crate::tile::BLOCK;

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
        let (dx, dy) = (self.in_texels(at.dx), self.in_texels(at.dy));
        self.filter(sampler, at.uv, half_log2(dx.dot(dx).max(dy.dot(dy))), ahead(dy))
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
        self.filter(sampler, uv, fixed(level), [0; 2])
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
    fn filter<S: Simd>(
        &self,
        sampler: Sampler,
        uv: Vec2<F32<S>>,
        detail: I32<S>,
        ahead: [i32; 2],
    ) -> Rgba<F32<S>> {
        outlined(
            detail.simd(),
            #[inline(always)]
            move || {
                let mut taps = Taps::default();
                self.place_taps(sampler, uv, detail, ahead, &mut taps);
                self.sum(detail.simd(), &taps)
            },
        )
    }

    /// The taps are from a texture of this size.
    #[inline(always)]
    pub(crate) fn sum<S: Simd>(&self, simd: S, taps: &Taps) -> Rgba<F32<S>> {
        let mut sums = [I32::splat(simd, 0); 4];
        for (parity, squares) in taps.squares.iter().enumerate() {
            if taps.counts[parity] {
                let texels = self.array(parity, taps.reads_finest);
                if self.is_large() {
                    request_texels(simd, texels, &squares.next);
                }
                add_texels(texels, squares, &mut sums);
            }
        }
        let [r, g, b, a] = transpose(sums);
        let scale = const { 1.0 / ((ONE as i32) << WEIGHT_BITS) as f32 };
        Rgba::new(
            r.to_float() * scale,
            g.to_float() * scale,
            b.to_float() * scale,
            a.to_float() * scale,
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
            let color = self.filter(sampler, uv, detail, ahead(dy));
            let more = Rgba { rgb: sum.rgb + color.rgb, alpha: sum.alpha + color.alpha };
            sum = count.gt(index).select(more, sum);
            index += 1.0;
        }
        Rgba { rgb: sum.rgb / count, alpha: sum.alpha / count }
    }
}

/// Adds the weighted squares. Lane `4q + j` sums in quad `q` of `sums[j]`.
#[inline(always)]
fn add_texels<S: Simd>(texels: &[[i32; 2]], squares: &Squares, sums: &mut [I32<S>; 4]) {
    let (simd, [left, right]) = (sums[0].simd(), &squares.weights);
    let (left, right) =
        (transpose([I32::load(simd, left); 4]), transpose([I32::load(simd, right); 4]));
    let addresses = &squares.addresses.0;
    for j in 0..4 {
        let (a, b) = (square(texels, addresses[j]), square(texels, addresses[4 + j]));
        let (c, d) = (square(texels, addresses[8 + j]), square(texels, addresses[12 + j]));
        let top = Words::new(load_quads(simd, [a[0], b[0], c[0], d[0]]));
        let bottom = Words::new(load_quads(simd, [a[1], b[1], c[1], d[1]]));
        let [left_column, right_column] = top.zip(bottom);
        sums[j] += left_column.dot(Words::new(left[j])) + right_column.dot(Words::new(right[j]));
    }
}

/// Waiting for memory is most of what sampling costs. The last column of each block is enough to ask
/// for, since its neighbours share cache lines.
#[inline(always)]
fn request_texels<S: Simd>(simd: S, texels: &[[i32; 2]], addresses: &Row) {
    for &[.., address] in addresses.0.as_chunks::<{ BLOCK as usize }>().0 {
        prefetch(simd, texels, address as usize);
        prefetch(simd, texels, (address as usize).wrapping_add(PITCH));
    }
}

/// The pair of texels at an address, and the pair below it.
#[inline(always)]
fn square(texels: &[[i32; 2]], address: i32) -> [&[i32; 4]; 2] {
    let address = address.cast_unsigned() as usize;
    let both = &texels[address..address + PITCH + 2];
    [
        bytemuck::cast_ref(both.first_chunk::<2>().unwrap()),
        bytemuck::cast_ref(both.last_chunk::<2>().unwrap()),
    ]
}
