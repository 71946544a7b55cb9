//! A gather for indices that rise by at most one from lane to lane.
//!
//! Such indices lie in a window no wider than a register, so one load and one permute replace a
//! load for each lane. Fragments sorted by primitive read their primitives' tables this way.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::{F32, I32, LANES, step};

/// Indices below `N`, ready to read many tables. `N` is a power of two, so that a mask takes the place
/// of a bounds check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread<S: Simd, const N: usize> {
    indices: I32<S>,
}

impl<S: Simd, const N: usize> Spread<S, N> {
    /// The indices must be below `N`.
    #[inline(always)]
    pub(crate) fn new(indices: I32<S>) -> Self {
        Self { indices }
    }

    /// `table[index]` in each lane. The table has `N` values, then [`LANES`] more of any value.
    #[inline(always)]
    pub(crate) fn read<const PADDED: usize>(self, table: &[f32; PADDED]) -> F32<S> {
        const { assert!(PADDED >= N + LANES) };
        step!(self.indices.simd(), self.permute(table))
    }

    #[inline(always)]
    fn permute(self, table: &[f32]) -> F32<S> {
        let indices = self.indices.to_array();
        let (first, middle) = (indices[0] as usize % N, indices[8] as usize % N);
        if let Some(values) = permute(self.indices, table, first, middle) {
            return values;
        }
        let simd = self.indices.simd();
        if indices[0] == indices[LANES - 1] {
            return F32::splat(simd, table[indices[0] as usize % N]);
        }
        F32(f32x16::from_fn(simd, |lane| table[indices[lane] as usize % N]))
    }
}

impl<S: Simd> I32<S> {
    /// `table[index]` in each lane, for indices in any order below 8. The table's second half is spare.
    #[inline(always)]
    pub(crate) fn look_up(self, table: &[i32; LANES]) -> Self {
        step!(self.simd(), {
            if let Some(values) = permute(self, bytemuck::cast_slice(table), 0, 0) {
                return values.to_bits();
            }
            let indices = self.to_array();
            if self.eq(indices[0]).all() {
                return Self::splat(self.simd(), table[indices[0] as usize % LANES]);
            }
            Self(i32x16::from_fn(self.simd(), |lane| table[indices[lane] as usize % LANES]))
        })
    }
}

/// `table[index]` on the levels that have an instruction for it. The first eight indices are within 8
/// of `first`, the others within 8 of `middle`, and all within 16 of `first`.
#[inline(always)]
fn permute<S: Simd>(indices: I32<S>, table: &[f32], first: usize, middle: usize) -> Option<F32<S>> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::*;

        use fearless_simd::{f32x8, i32x8};
        fearless_simd::kernel!(
            #[inline(always)]
            fn permute512(_token: Avx512, values: __m512, indices: __m512i) -> __m512 {
                _mm512_permutexvar_ps(indices, values)
            }
        );
        let simd = indices.simd();
        if let Some(token) = simd.level().as_avx512() {
            let window = f32x16::from_slice(simd, &table[first..][..16]);
            let offsets = (indices - first as i32).0;
            return Some(F32(permute512(token, window.into(), offsets.into()).simd_into(simd)));
        }
        if let Some(token) = simd.level().as_avx2() {
            let (low, high) = indices.0.split();
            let half = {
                #[inline(always)]
                |indices: i32x8<S>, start: usize| -> f32x8<S> {
                    let window = f32x8::from_slice(simd, &table[start..][..8]);
                    permute_half(token, window, indices - start as i32)
                }
            };
            return Some(F32(half(low, first).combine(half(high, middle))));
        }
    }
    let _ = (indices, table, first, middle);
    None
}

/// `values[index]` in each of eight lanes.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn permute_half<S: Simd>(
    token: fearless_simd::Avx2,
    values: fearless_simd::f32x8<S>,
    indices: fearless_simd::i32x8<S>,
) -> fearless_simd::f32x8<S> {
    use std::arch::x86_64::{__m256, __m256i, _mm256_permutevar8x32_ps};
    fearless_simd::kernel!(
        #[inline(always)]
        fn permute256(_token: Avx2, values: __m256, indices: __m256i) -> __m256 {
            _mm256_permutevar8x32_ps(values, indices)
        }
    );
    permute256(token, values.into(), indices.into()).simd_into(values.simd)
}
