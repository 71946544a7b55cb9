//! Summing the texels that [`Taps`] name.

use super::Taps;
use super::level::{ONE, PITCH};
use super::taps::{Squares, WEIGHT_BITS};
use crate::lanes::{F32, I32, Simd, Words, load_quads, prefetch, transpose};
use crate::{Encoding, Rgba};

/// An array of this many lanes stays in the second-level cache.
const SMALL: usize = 1 << 16;

/// The lanes on both diagonals of a block, whose squares reach every row of texels under the block
/// however the texture is turned.
const DIAGONALS: [usize; 8] = [0, 3, 5, 6, 9, 10, 12, 15];

/// The even and the odd levels of a texture.
#[derive(Clone, Copy)]
pub(crate) struct Arrays<'a> {
    pub(super) lanes: [&'a [i32]; 2],
    pub(super) encoding: Encoding,
}

impl Arrays<'_> {
    /// Asks for most of the memory that [`sum`](Self::sum) will read, which it would mostly wait for.
    #[inline(always)]
    pub(crate) fn prefetch<S: Simd>(&self, simd: S, taps: &Taps) {
        for parity in 0..2 {
            let (lanes, squares) = (self.lanes[parity], &taps.squares[parity]);
            match self.encoding {
                _ if !taps.counts[parity] || lanes.len() <= SMALL => {}
                Encoding::Srgb => prefetch_texels::<S, 2>(simd, lanes.as_chunks().0, squares),
                Encoding::Linear => prefetch_texels::<S, 1>(simd, lanes.as_chunks().0, squares),
            }
        }
    }

    /// The taps are from a texture of this size.
    #[inline(always)]
    pub(crate) fn sum<S: Simd>(&self, simd: S, taps: &Taps) -> Rgba<F32<S>> {
        let mut sums = [I32::splat(simd, 0); 4];
        for parity in 0..2 {
            let (lanes, squares) = (self.lanes[parity], &taps.squares[parity]);
            match self.encoding {
                _ if !taps.counts[parity] => {}
                Encoding::Srgb => add_texels::<S, 2>(lanes.as_chunks().0, squares, &mut sums),
                Encoding::Linear => add_texels::<S, 1>(lanes.as_chunks().0, squares, &mut sums),
            }
        }
        let [r, g, b, a] = transpose(sums);
        let scale = match self.encoding {
            Encoding::Srgb => const { 1.0 / ((ONE as i32) << WEIGHT_BITS) as f32 },
            Encoding::Linear => const { 1.0 / (255 << WEIGHT_BITS) as f32 },
        };
        Rgba::new(
            r.to_float() * scale,
            g.to_float() * scale,
            b.to_float() * scale,
            a.to_float() * scale,
        )
    }
}

#[inline(always)]
fn prefetch_texels<S: Simd, const W: usize>(simd: S, texels: &[[i32; W]], squares: &Squares) {
    for lane in DIAGONALS {
        let address = squares.addresses.0[lane].cast_unsigned() as usize;
        prefetch(simd, texels, address + 1);
        prefetch(simd, texels, address + PITCH);
    }
}

/// Adds the weighted squares of texels that are `W` lanes wide. Lane `4q + j` sums in quad `q` of `sums[j]`.
#[inline(always)]
fn add_texels<S: Simd, const W: usize>(
    texels: &[[i32; W]],
    squares: &Squares,
    sums: &mut [I32<S>; 4],
) {
    let (simd, [left, right]) = (sums[0].simd(), &squares.weights);
    let (left, right) =
        (transpose([I32::load(simd, left); 4]), transpose([I32::load(simd, right); 4]));
    let span = PITCH + 4 / W;
    assert!(texels.len() >= span, "every level holds a square");
    let square = {
        #[inline(always)]
        |lane: usize| -> [&[i32; 4]; 2] {
            // No square ends beyond the array, but this minimum proves it, and leaves no branch.
            let end = (squares.addresses.0[lane].cast_unsigned() as usize + span).min(texels.len());
            let lanes = texels[end - span..end].as_flattened();
            [&lanes.as_chunks().0[0], &lanes[PITCH * W..].as_chunks().0[0]]
        }
    };
    for j in 0..4 {
        let (a, b, c, d) = (square(j), square(4 + j), square(8 + j), square(12 + j));
        let (top, bottom) = (
            load_quads(simd, [a[0], b[0], c[0], d[0]]),
            load_quads(simd, [a[1], b[1], c[1], d[1]]),
        );
        let [left_column, right_column] = if W == 2 {
            Words::new(top).zip(Words::new(bottom))
        } else {
            Words::zip_bytes(top, bottom)
        };
        sums[j] += left_column.dot(Words::new(left[j])) + right_column.dot(Words::new(right[j]));
    }
}
