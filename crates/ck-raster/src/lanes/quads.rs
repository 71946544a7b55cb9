//! Lanes seen as four quads of 128 bits.
//!
//! A vertex, a pair of texels and a colour are each about 128 bits in memory. Loading sixteen such
//! quads and transposing them takes a quarter of the loads of four gathers, and shuffles that stay
//! inside a quad are a single cheap instruction on every level.

use fearless_simd::{i8x64, i16x32, i32x4, i32x16, prelude::*};

use super::{I32, step};

/// Joins four quads.
#[inline(always)]
pub(crate) fn load_quads<S: Simd>(simd: S, [a, b, c, d]: [&[i32; 4]; 4]) -> I32<S> {
    let low = i32x4::load_array_ref(simd, a).combine(i32x4::load_array_ref(simd, b));
    let high = i32x4::load_array_ref(simd, c).combine(i32x4::load_array_ref(simd, d));
    I32(low.combine(high))
}

/// Transposes each quad of four vectors: element `e` of vector `v` becomes element `v` of vector `e`.
#[inline(always)]
pub(crate) fn transpose<S: Simd>([a, b, c, d]: [I32<S>; 4]) -> [I32<S>; 4] {
    let [ac_low, ac_high] = step!(a.simd(), zip_ints(a.0, c.0));
    let [bd_low, bd_high] = step!(a.simd(), zip_ints(b.0, d.0));
    let [first, second] = step!(a.simd(), zip_ints(ac_low, bd_low));
    let [third, fourth] = step!(a.simd(), zip_ints(ac_high, bd_high));
    [I32(first), I32(second), I32(third), I32(fourth)]
}

impl<S: Simd> I32<S> {
    /// The same quad four times.
    #[inline(always)]
    pub(crate) fn repeat_quad(simd: S, quad: &[i32; 4]) -> Self {
        Self(i32x16::block_splat(i32x4::load_array_ref(simd, quad)))
    }
}

/// Thirty-two `i16`: two in the place of each lane.
#[derive(Clone, Copy)]
pub(crate) struct Words<S: Simd>(i16x32<S>);

impl<S: Simd> Words<S> {
    #[inline(always)]
    pub(crate) fn new(lanes: I32<S>) -> Self {
        Self(lanes.0.bitcast())
    }

    /// Interleaves the first halves of each quad, and the second halves.
    #[inline(always)]
    pub(crate) fn zip(self, other: Self) -> [Self; 2] {
        let [low, high] = step!(self.0.simd, zip_words(self.0, other.0));
        [Self(low), Self(high)]
    }

    /// As [`zip`](Self::zip), for the first eight bytes of each quad in the place of its words.
    #[inline(always)]
    pub(crate) fn zip_bytes(a: I32<S>, b: I32<S>) -> [Self; 2] {
        let [both, _] = step!(a.simd(), zip_bytes(a.0.bitcast(), b.0.bitcast()));
        let [low, high] = step!(a.simd(), zip_bytes(both, i8x64::splat(a.simd(), 0)));
        [Self(low.bitcast()), Self(high.bitcast())]
    }

    /// In each lane, the sum of the products of its two words with those of `other`.
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> I32<S> {
        step!(self.0.simd, I32(self.0.pairwise_dot_product(other.0)))
    }
}

/// Defines an interleave within quads. `fearless_simd` interleaves only whole vectors, so the wide
/// levels name their instruction.
macro_rules! zip_within_quads {
    ($name:ident, $vector:ident, $low512:ident $high512:ident, $low256:ident $high256:ident) => {
        #[inline(always)]
        fn $name<S: Simd>(a: $vector<S>, b: $vector<S>) -> [$vector<S>; 2] {
            let ((a0, a1), (b0, b1)) = (a.split(), b.split());
            #[cfg(target_arch = "x86_64")]
            {
                use std::arch::x86_64::*;
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn zip512(_token: Avx512, a: __m512i, b: __m512i) -> [__m512i; 2] {
                        [$low512(a, b), $high512(a, b)]
                    }
                );
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn zip256(_token: Avx2, a: __m256i, b: __m256i) -> [__m256i; 2] {
                        [$low256(a, b), $high256(a, b)]
                    }
                );
                let simd = a.simd;
                if let Some(token) = simd.level().as_avx512() {
                    let [low, high] = zip512(token, a.into(), b.into());
                    return [low.simd_into(simd), high.simd_into(simd)];
                }
                if let Some(token) = simd.level().as_avx2() {
                    let [low0, high0] = zip256(token, a0.into(), b0.into());
                    let [low1, high1] = zip256(token, a1.into(), b1.into());
                    let (low0, high0): (
                        <$vector<S> as SimdSplit<S>>::Split,
                        <$vector<S> as SimdSplit<S>>::Split,
                    ) = (low0.simd_into(simd), high0.simd_into(simd));
                    return [low0.combine(low1), high0.combine(high1)];
                }
            }
            let ((a0, a1), (a2, a3), (b0, b1), (b2, b3)) =
                (a0.split(), a1.split(), b0.split(), b1.split());
            [
                a0.zip_low(b0)
                    .combine(a1.zip_low(b1))
                    .combine(a2.zip_low(b2).combine(a3.zip_low(b3))),
                a0.zip_high(b0)
                    .combine(a1.zip_high(b1))
                    .combine(a2.zip_high(b2).combine(a3.zip_high(b3))),
            ]
        }
    };
}

zip_within_quads!(zip_ints, i32x16, _mm512_unpacklo_epi32 _mm512_unpackhi_epi32, _mm256_unpacklo_epi32 _mm256_unpackhi_epi32);
zip_within_quads!(zip_bytes, i8x64, _mm512_unpacklo_epi8 _mm512_unpackhi_epi8, _mm256_unpacklo_epi8 _mm256_unpackhi_epi8);
zip_within_quads!(zip_words, i16x32, _mm512_unpacklo_epi16 _mm512_unpackhi_epi16, _mm256_unpacklo_epi16 _mm256_unpackhi_epi16);
