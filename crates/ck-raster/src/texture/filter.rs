//! The sampling kernel.
//!
//! Every filter is one loop: for each mip level that some lane needs, add that lane's four nearest
//! texels with integer weights. A nearest filter is the case in which one weight has it all.
//! Positions have 8 bits below the texel and the level of detail has 8 below the level, as on a GPU.
//! A lane's weights sum to exactly 2¹⁴, so a flat colour comes out unchanged, and a level with zero
//! weight adds nothing, so no lane depends on its neighbours.

use super::level::{MipLevel, ONE, PITCH};
use super::{Filter, Sampler, Texture, Wrap};
use crate::Rgba;
use crate::lanes::{
    F32, I32, LANES, Level, Mask, Simd, Vec2, Words, dispatch, load_quads, outlined, prefetch,
    transpose,
};
use crate::tile::BLOCK;

/// One texel or one level, in fixed point.
const UNIT: i32 = 256;
const WEIGHT_BITS: u32 = 14;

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
        let size = Vec2::new(self.size[0] as f32, self.size[1] as f32);
        let (dx, dy) = (at.dx * size, at.dy * size);
        // Pixels are shaded in rows of blocks, so those one block further down come soon.
        let ahead = [dy.x.to_array()[LANES - 1], dy.y.to_array()[LANES - 1]]
            .map(|texels| (texels * BLOCK as f32) as i32);
        self.filter(sampler, at.uv, half_log2(dx.dot(dx).max(dy.dot(dy))), ahead)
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
        self.filter(sampler, uv, (level.clamp(0.0, 32.0) * UNIT as f32).round_in_range(), [0; 2])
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
            || self.sum_levels(sampler, uv, detail, ahead),
        )
    }

    #[inline(always)]
    fn sum_levels<S: Simd>(
        &self,
        sampler: Sampler,
        uv: Vec2<F32<S>>,
        detail: I32<S>,
        ahead: [i32; 2],
    ) -> Rgba<F32<S>> {
        let simd = detail.simd();
        let nearest = match (sampler.magnify, sampler.minify) {
            (Filter::Linear, Filter::Linear) => None,
            (Filter::Nearest, Filter::Nearest) => Some(Mask::splat(simd, true)),
            (Filter::Nearest, Filter::Linear) => Some(detail.le(0)),
            (Filter::Linear, Filter::Nearest) => Some(detail.gt(0)),
        };
        let detail = detail.max(0).min(self.coarser.len() as i32 * UNIT);
        let detail = match sampler.mipmap {
            None => I32::splat(simd, 0),
            Some(Filter::Nearest) => (detail + (UNIT / 2 - 1)) & -UNIT,
            Some(Filter::Linear) => detail,
        };
        let (u, v) = (fold(uv.x, sampler.wrap[0]), fold(uv.y, sampler.wrap[1]));

        let mut sums = [I32::splat(simd, 0); 4];
        // A search, unlike a minimum, is predicted: texels are then fetched before `detail` is known.
        let mut index = 0;
        while !detail.lt((index + 1) * UNIT).any() {
            index += 1;
        }
        loop {
            let level = self.level(index as usize);
            let x = position(u, level.size[0], sampler.wrap[0], nearest);
            let y = position(v, level.size[1], sampler.wrap[1], nearest);
            request_texels(level, x, y, [ahead[0] >> index, ahead[1] >> index]);
            let above = detail - index * UNIT;
            let share = (UNIT - above.max(-above)).max(0);
            add_texels(level, x, y, share << (WEIGHT_BITS - UNIT.ilog2()), &mut sums);
            if !above.gt(0).any() {
                break;
            }
            index += 1;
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
}

/// log₂ of the square root, in fixed point, to within half a percent of a level.
#[inline(always)]
fn half_log2<S: Simd>(square: F32<S>) -> I32<S> {
    // A float's bits are a piecewise linear logarithm, and a parabola restores the bulge.
    let bits = square.clamp(1.0, 1e30).to_bits() - 1f32.to_bits().cast_signed();
    let fraction = (bits & 0x7F_FFFF).to_float();
    let bulge = fraction * (0.3466 - fraction * (0.3466 / 8_388_608.0));
    (bits + bulge.truncate_in_range() + (1 << 15)) >> 16
}

/// Brings a coordinate into 0..=1.
#[inline(always)]
fn fold<S: Simd>(coordinate: F32<S>, wrap: Wrap) -> F32<S> {
    let folded = match wrap {
        Wrap::Repeat => coordinate.fract(),
        Wrap::Mirror => (coordinate - (coordinate * 0.5 + 0.5).floor() * 2.0).abs(),
        // Infinity becomes NaN, as it does in the other modes.
        Wrap::Clamp => coordinate + coordinate * 0.0,
    };
    folded.clamp(0.0, 1.0)
}

/// The fixed-point position of a folded coordinate, where the border's texel is 0.
#[inline(always)]
fn position<S: Simd>(folded: F32<S>, side: u32, wrap: Wrap, nearest: Option<Mask<S>>) -> I32<S> {
    let last = side as i32 * UNIT;
    let scaled = folded * last as f32;
    let mut position = (scaled + (UNIT / 2) as f32 + 0.5).truncate_in_range();
    if wrap != Wrap::Repeat {
        // The border holds the opposite edge, which only repeating may see.
        position = position.max(UNIT).min(last);
    }
    match nearest {
        Some(lanes) => {
            lanes.select(((scaled.truncate_in_range() & -UNIT) + UNIT).min(last), position)
        }
        None => position,
    }
}

/// Adds `weight` times the bilinear sample at `x` and `y`. Lane `4q + j` sums in quad `q` of `sums[j]`.
#[inline(always)]
fn add_texels<S: Simd>(
    level: &MipLevel,
    x: I32<S>,
    y: I32<S>,
    weight: I32<S>,
    sums: &mut [I32<S>; 4],
) {
    let simd = x.simd();
    let (across, down) = (x & (UNIT - 1), y & (UNIT - 1));
    let right = share(weight, across);
    let left = column_weights(weight - right, down);
    let right = column_weights(right, down);
    let (left, right) = (transpose([left; 4]), transpose([right; 4]));

    let addresses: [i32; LANES] = level.address(x >> UNIT.ilog2(), y >> UNIT.ilog2()).to_array();
    let texels = &level.texels[..];
    for j in 0..4 {
        let (a, b) = (square(texels, addresses[j]), square(texels, addresses[4 + j]));
        let (c, d) = (square(texels, addresses[8 + j]), square(texels, addresses[12 + j]));
        let top = Words::new(load_quads(simd, [a[0], b[0], c[0], d[0]]));
        let bottom = Words::new(load_quads(simd, [a[1], b[1], c[1], d[1]]));
        let [left_column, right_column] = top.zip(bottom);
        sums[j] += left_column.dot(Words::new(left[j])) + right_column.dot(Words::new(right[j]));
    }
}

/// Asks for the texels that lie `ahead` of those at `x` and `y`. Waiting for memory is most of what
/// sampling costs. The last column of each block is enough, since its neighbours share cache lines.
#[inline(always)]
fn request_texels<S: Simd>(level: &MipLevel, x: I32<S>, y: I32<S>, ahead: [i32; 2]) {
    let addresses =
        level.address((x >> UNIT.ilog2()) + ahead[0], (y >> UNIT.ilog2()) + ahead[1]).to_array();
    for &address in &addresses[LANES - BLOCK as usize..] {
        prefetch(x.simd(), &level.texels, address as usize);
        prefetch(x.simd(), &level.texels, (address as usize).wrapping_add(PITCH));
    }
}

/// `weight × fraction / UNIT`. Both fit a word, and multiplying words is the quicker instruction.
#[inline(always)]
fn share<S: Simd>(weight: I32<S>, fraction: I32<S>) -> I32<S> {
    Words::new(weight).dot(Words::new(fraction)) >> UNIT.ilog2()
}

/// Splits a column's weight between its top texel, in the low word, and its bottom one.
#[inline(always)]
fn column_weights<S: Simd>(weight: I32<S>, down: I32<S>) -> I32<S> {
    let bottom = share(weight, down);
    (weight - bottom) | (bottom << 16)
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
