//! Storing some lanes without the gaps between them.

use fearless_simd::prelude::*;

use super::{I32, LANES, Mask, step};

impl<S: Simd> I32<S> {
    /// Writes the chosen lanes, in order, at the start of `values`. The rest of its first sixteen then
    /// mean nothing.
    #[inline(always)]
    pub(crate) fn write_chosen(self, chosen: Mask<S>, values: &mut [i32]) {
        let (simd, values) = (self.simd(), &mut values[..LANES]);
        // Two stores that overlap join the halves, which takes most of the time in registers.
        #[cfg(target_arch = "x86_64")]
        if let (Some(token), None) = (simd.level().as_avx2(), simd.level().as_avx512()) {
            let (low, high) = self.0.split();
            let [low_bits, high_bits] = chosen.to_bits().to_le_bytes();
            let mut write = {
                #[inline(always)]
                |half: fearless_simd::i32x8<S>, bits: u8, start: u32| {
                    let order = fearless_simd::i32x8::load_array(simd, SET_BITS[usize::from(bits)]);
                    let half = super::spread::permute_half(token, half.bitcast(), order);
                    half.bitcast::<fearless_simd::i32x8<S>>()
                        .store_slice(&mut values[start as usize..][..8]);
                }
            };
            write(low, low_bits, 0);
            return write(high, high_bits, low_bits.count_ones());
        }
        step!(simd, Self(self.0.compress(chosen.0))).write(values);
    }
}

/// For each byte, the numbers of its set bits, lowest first.
#[cfg(target_arch = "x86_64")]
static SET_BITS: [[i32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let (mut left, mut count) = (byte, 0);
        while left != 0 {
            table[byte][count] = left.trailing_zeros() as i32;
            (left, count) = (left & (left - 1), count + 1);
        }
        byte += 1;
    }
    table
};
