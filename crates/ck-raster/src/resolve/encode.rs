//! Averaging samples in linear light, and encoding them as sRGB.

use crate::Srgba8;
use crate::lanes::{F32, I32, Row, Simd, dispatch, load_quads, transpose};
use crate::prepare::Pass;
use crate::tile::{BLOCK, Canvas, Grid, MOST_SIDE};

/// A tile's finished pixels, row by row.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Pixels(
    pub(super) [[[i32; BLOCK as usize]; MOST_SIDE / BLOCK as usize]; MOST_SIDE],
);

/// Where the parts of a pixel lie in a `u32`.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    shifts: [u32; 4],
    alpha_bits: i32,
}

impl Packing {
    pub(super) const RGBA: Self = Self {
        shifts: if cfg!(target_endian = "little") { [0, 8, 16, 24] } else { [24, 16, 8, 0] },
        alpha_bits: 0xFF,
    };
    pub(super) const XRGB: Self = Self { shifts: [16, 8, 0, 24], alpha_bits: 0 };

    #[inline(always)]
    fn pack<T: crate::tile::Integer>(self, [r, g, b, a]: [T; 4]) -> T {
        (r << self.shifts[0])
            + (g << self.shifts[1])
            + (b << self.shifts[2])
            + ((a & self.alpha_bits) << self.shifts[3])
    }

    /// A background as it comes out of a tile, in which a transparent pixel has no colour.
    pub(super) fn pack_pixel(self, pixel: Srgba8) -> [u8; 4] {
        let Srgba8 { r, g, b, a } = if pixel.a == 0 { Srgba8::TRANSPARENT } else { pixel };
        self.pack([r, g, b, a].map(i32::from)).to_ne_bytes()
    }
}

pub(super) fn encode_tile(
    pass: &Pass,
    canvas: &Canvas,
    background: Srgba8,
    packing: Packing,
    pixels: &mut Pixels,
) {
    match pass.grid.samples {
        1 => {
            dispatch!(pass.level, simd => encode_blocks::<_, 1>(simd, canvas, background, packing, pixels))
        }
        _ => {
            dispatch!(pass.level, simd => encode_blocks::<_, 4>(simd, canvas, background, packing, pixels))
        }
    }
}

#[inline(always)]
fn encode_blocks<S: Simd, const N: usize>(
    simd: S,
    canvas: &Canvas,
    background: Srgba8,
    packing: Packing,
    pixels: &mut Pixels,
) {
    let empty = I32::splat(simd, i32::from_ne_bytes(packing.pack_pixel(background)));
    let columns = (Grid::of::<N>().side() / BLOCK) as usize;
    for block in 0..Grid::of::<N>().blocks() {
        let mut packed = empty;
        if canvas.painted[block] != 0 {
            let rows = &canvas.rows[block * 4 * N..][..4 * N];
            let mut means = [empty; 4];
            for (mean, column) in means.iter_mut().zip(rows.as_chunks::<N>().0) {
                *mean = mean_of_samples(simd, column).to_bits();
            }
            let [r, g, b, a] = transpose(means);
            let (mut r, mut g, mut b) = (r.as_float_bits(), g.as_float_bits(), b.as_float_bits());
            let mut alpha = I32::splat(simd, 255);
            if background.a != u8::MAX {
                let coverage = a.as_float_bits().min(1.0);
                alpha = (coverage * 255.0).round_in_range();
                let straighten = alpha.gt(0).select(1.0 / coverage, F32::splat(simd, 0.0));
                (r, g, b) = (r * straighten, g * straighten, b * straighten);
            }
            packed = packing.pack([to_srgb(r), to_srgb(g), to_srgb(b), alpha]);
        }
        let (column, top) = (block % columns, block / columns * BLOCK as usize);
        for (row, quad) in pixels.0[top..].iter_mut().zip(packed.to_array().as_chunks().0) {
            row[column] = *quad;
        }
    }
}

/// The colours of the four pixels in one column of a block.
#[inline(always)]
fn mean_of_samples<S: Simd, const N: usize>(simd: S, column: &[Row; N]) -> F32<S> {
    if N == 1 {
        return F32::load(simd, &column[0]);
    }
    let pixels: &[[[i32; 4]; 4]] = bytemuck::cast_slice(column);
    let mut samples = [F32::splat(simd, 0.0); 4];
    for (number, sample) in samples.iter_mut().enumerate() {
        *sample = load_quads(
            simd,
            [&pixels[0][number], &pixels[1][number], &pixels[2][number], &pixels[3][number]],
        )
        .as_float_bits();
    }
    ((samples[0] + samples[1]) + (samples[2] + samples[3])) * 0.25
}

/// The encoding curve of IEC 61966-2-1, rounded to a byte.
///
/// Above its straight foot, the curve is within 0.055 of a step of a cubic in the fourth root. So
/// every byte survives decoding and encoding.
#[inline(always)]
fn to_srgb<S: Simd>(linear: F32<S>) -> I32<S> {
    let root = linear.min(1.0).sqrt().sqrt();
    let curve = ((root * -34.889_866 + 242.904_79) * root + 65.2297) * root - 18.299_465;
    linear.le(0.003_130_8).select(linear * (12.92 * 255.0), curve).round_in_range()
}
