//! Which texels a sample reads, and with what weights.
//!
//! Every filter is the same sum: four texels from an even mip level and four from an odd one, with
//! integer weights. A nearest filter is the case in which one weight has it all. Positions have 8
//! bits below the texel and the level of detail has 8 below the level, as on a GPU. A lane's weights
//! sum to exactly 2¹⁴, so a flat colour comes out unchanged, and a level with zero weight adds
//! nothing, so no lane depends on its neighbours.

use super::level::{Layout, UNIT};
use super::{Filter, Footprint, Sampler, Texture, Wrap};
use crate::lanes::{F32, I32, Mask, Row, Simd, Vec2, Words};

pub(super) const WEIGHT_BITS: u32 = 14;

/// The places and weights of sixteen samples, in any texture of one size.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taps {
    /// In the even levels and in the odd. They mean nothing unless they count.
    pub(super) squares: [Squares; 2],
    /// Whether any lane has weight there.
    pub(super) counts: [bool; 2],
    pub(crate) reads_finest: bool,
}

/// A square of four texels for each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares {
    pub(super) addresses: Row,
    /// The weights of the left and the right column: the top texel's in the low word.
    pub(super) weights: [Row; 2],
}

impl Texture {
    /// The level of detail in fixed point, without anisotropy.
    #[inline(always)]
    pub(crate) fn detail<S: Simd>(&self, at: Footprint<F32<S>>) -> I32<S> {
        let (dx, dy) = (self.in_texels(at.dx), self.in_texels(at.dy));
        half_log2(dx.dot(dx).max(dy.dot(dy)))
    }

    #[inline(always)]
    pub(super) fn in_texels<S: Simd>(&self, step: Vec2<F32<S>>) -> Vec2<F32<S>> {
        step * Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    /// `detail` is the level in fixed point.
    #[inline(always)]
    pub(crate) fn place_taps<S: Simd>(
        &self,
        sampler: Sampler,
        uv: Vec2<F32<S>>,
        detail: I32<S>,
        taps: &mut Taps,
    ) {
        let simd = detail.simd();
        let nearest = match (sampler.magnify, sampler.minify) {
            (Filter::Linear, Filter::Linear) => None,
            (Filter::Nearest, Filter::Nearest) => Some(Mask::splat(simd, true)),
            (Filter::Nearest, Filter::Linear) => Some(detail.le(0)),
            (Filter::Linear, Filter::Nearest) => Some(detail.gt(0)),
        };
        let detail = detail.max(0).min(self.last as i32 * UNIT);
        let detail = match sampler.mipmap {
            None => I32::splat(simd, 0),
            Some(Filter::Nearest) => (detail + (UNIT / 2 - 1)) & -UNIT,
            Some(Filter::Linear) => detail,
        };
        let place = Place {
            folded: [fold(uv.x, sampler.wrap[0]), fold(uv.y, sampler.wrap[1])],
            wrap: sampler.wrap,
            nearest,
        };
        let even_share = ((detail & (2 * UNIT - 1)) - UNIT).abs();
        let half_bits = UNIT.ilog2() + 1;
        taps.counts = [even_share.gt(0).any(), even_share.lt(UNIT).any()];
        taps.reads_finest = detail.lt(UNIT).any();
        let ([even, odd], [even_layout, odd_layout]) = (&mut taps.squares, &self.layouts);
        if taps.counts[0] {
            place.fill(even_layout, (detail + UNIT) >> half_bits, even_share, even);
        }
        if taps.counts[1] {
            place.fill(odd_layout, detail >> half_bits, UNIT - even_share, odd);
        }
    }
}

struct Place<S: Simd> {
    folded: [F32<S>; 2],
    wrap: [Wrap; 2],
    nearest: Option<Mask<S>>,
}

impl<S: Simd> Place<S> {
    #[inline(always)]
    fn fill(&self, layout: &Layout, half: I32<S>, share: I32<S>, squares: &mut Squares) {
        let (x, y) =
            (self.position(0, layout.side(0, half)), self.position(1, layout.side(1, half)));
        let (across, down) = (x & (UNIT - 1), y & (UNIT - 1));
        let weight = share << (WEIGHT_BITS - UNIT.ilog2());
        let right = part(weight, across);
        let (x, y) = (x >> UNIT.ilog2(), y >> UNIT.ilog2());
        squares.addresses = layout.address(half, x, y).to_row();
        squares.weights =
            [column_weights(weight - right, down).to_row(), column_weights(right, down).to_row()];
    }

    /// The fixed-point position along an axis, where the border's texel is 0.
    #[inline(always)]
    fn position(&self, axis: usize, side: F32<S>) -> I32<S> {
        let (scaled, last) = (self.folded[axis] * side, side.truncate_in_range());
        let mut position = (scaled + (UNIT + 1) as f32 / 2.0).truncate_in_range();
        if self.wrap[axis] != Wrap::Repeat {
            // The border holds the opposite edge, which only repeating may see.
            position = position.max(UNIT).min(last);
        }
        match self.nearest {
            Some(lanes) => {
                lanes.select(((scaled.truncate_in_range() & -UNIT) + UNIT).min(last), position)
            }
            None => position,
        }
    }
}

/// A level of detail in fixed point.
#[inline(always)]
pub(super) fn fixed<S: Simd>(level: F32<S>) -> I32<S> {
    (level.clamp(0.0, 32.0) * UNIT as f32).round_in_range()
}

/// log₂ of the square root, in fixed point, to within half a percent of a level.
#[inline(always)]
pub(super) fn half_log2<S: Simd>(square: F32<S>) -> I32<S> {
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
        Wrap::Repeat => return coordinate.fract().max(0.0),
        Wrap::Mirror => (coordinate - (coordinate * 0.5 + 0.5).floor() * 2.0).abs(),
        // Infinity becomes NaN, as it does in the other modes.
        Wrap::Clamp => coordinate + coordinate * 0.0,
    };
    folded.clamp(0.0, 1.0)
}

/// `weight × fraction / UNIT`. Both fit a word, and multiplying words is the quicker instruction.
#[inline(always)]
fn part<S: Simd>(weight: I32<S>, fraction: I32<S>) -> I32<S> {
    Words::new(weight).dot(Words::new(fraction)) >> UNIT.ilog2()
}

/// Splits a column's weight between its top texel, in the low word, and its bottom one.
#[inline(always)]
fn column_weights<S: Simd>(weight: I32<S>, down: I32<S>) -> I32<S> {
    let bottom = part(weight, down);
    (weight - bottom) | (bottom << 16)
}
