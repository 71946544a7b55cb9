//! Summing the texels that [`Taps`] name.

use super::Taps;
use super::level::{ONE, PITCH};
use super::taps::{Squares, WEIGHT_BITS};
use crate::Rgba;
use crate::lanes::{F32, I32, Simd, Words, load_quads, prefetch, transpose};

/// An array of this many texels stays in the second-level cache.
const SMALL: usize = 1 << 15;

/// The lanes on both diagonals of a block, whose squares reach every row of texels under the block
/// however the texture is turned.
const DIAGONALS: [usize; 8] = [0, 3, 5, 6, 9, 10, 12, 15];

/// The even and the odd levels of a texture.
#[derive(Clone, Copy)]
pub(crate) struct Arrays<'a>(pub(super) [&'a [[i32; 2]]; 2]);

/// A pair of texels, and the pair below it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Square {
    top: [i32; 4],
    between: [[i32; 2]; PITCH - 2],
    bottom: [i32; 4],
}

const SQUARE: usize = PITCH + 2;

impl Arrays<'_> {
    /// Asks for most of the memory that [`sum`](Self::sum) will read, which it would mostly wait for.
    #[inline(always)]
    pub(crate) fn request<S: Simd>(&self, simd: S, taps: &Taps) {
        for parity in 0..2 {
            let texels = self.0[parity];
            if taps.counts[parity] && texels.len() > SMALL {
                for lane in DIAGONALS {
                    let address = taps.squares[parity].addresses.0[lane].cast_unsigned() as usize;
                    prefetch(simd, texels, address + 1);
                    prefetch(simd, texels, address + PITCH);
                }
            }
        }
    }

    /// The taps are from a texture of this size.
    #[inline(always)]
    pub(crate) fn sum<S: Simd>(&self, simd: S, taps: &Taps) -> Rgba<F32<S>> {
        let mut sums = [I32::splat(simd, 0); 4];
        for parity in 0..2 {
            if taps.counts[parity] {
                add_texels(self.0[parity], &taps.squares[parity], &mut sums);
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
}

/// Adds the weighted squares. Lane `4q + j` sums in quad `q` of `sums[j]`.
#[inline(always)]
fn add_texels<S: Simd>(texels: &[[i32; 2]], squares: &Squares, sums: &mut [I32<S>; 4]) {
    let (simd, [left, right]) = (sums[0].simd(), &squares.weights);
    let (left, right) =
        (transpose([I32::load(simd, left); 4]), transpose([I32::load(simd, right); 4]));
    // No address is beyond this. A minimum, unlike a check, is no branch.
    let last = texels.len().checked_sub(SQUARE).expect("every level holds a square");
    let square = {
        #[inline(always)]
        |lane: usize| -> &Square {
            let address = (squares.addresses.0[lane].cast_unsigned() as usize).min(last);
            bytemuck::cast_ref(&texels[address..][..SQUARE].as_chunks::<SQUARE>().0[0])
        }
    };
    for j in 0..4 {
        let (a, b, c, d) = (square(j), square(4 + j), square(8 + j), square(12 + j));
        let top = Words::new(load_quads(simd, [&a.top, &b.top, &c.top, &d.top]));
        let bottom = Words::new(load_quads(simd, [&a.bottom, &b.bottom, &c.bottom, &d.bottom]));
        let [left_column, right_column] = top.zip(bottom);
        sums[j] += left_column.dot(Words::new(left[j])) + right_column.dot(Words::new(right[j]));
    }
}
