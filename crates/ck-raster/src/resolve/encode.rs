//! Averaging samples in linear light, and encoding them as sRGB.

use crate::color::SRGB_TO_LINEAR;
use crate::lanes::{F32, I32, Row, Simd, Vec3, dispatch, load_quads, transpose};
use crate::prepare::{Output, Pass};
use crate::tile::{BLOCK, Film, Form, Grid, MOST_SIDE};
use crate::{Encoding, Premultiplied, Srgba8};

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

/// Fills `pixels` from a film. To draw over a target, they hold its pixels beforehand.
pub(super) fn encode_tile(pass: &Pass, film: &Film, packing: Packing, pixels: &mut Pixels) {
    match pass.grid.samples {
        1 => {
            dispatch!(pass.level, simd => encode_blocks::<_, 1>(simd, film, pass.output, packing, pixels))
        }
        _ => {
            dispatch!(pass.level, simd => encode_blocks::<_, 4>(simd, film, pass.output, packing, pixels))
        }
    }
}

#[inline(always)]
fn encode_blocks<S: Simd, const N: usize>(
    simd: S,
    film: &Film,
    output: Output,
    packing: Packing,
    pixels: &mut Pixels,
) {
    let columns = (Grid::of::<N>().side() / BLOCK) as usize;
    let empty = match output {
        Output::Color(background) => Some(i32::from_ne_bytes(packing.pack_pixel(background))),
        _ => None,
    };
    for block in 0..Grid::of::<N>().blocks() {
        let (column, rows) =
            (block % columns, &mut pixels.0[block / columns * BLOCK as usize..][..BLOCK as usize]);
        let packed = match (film.forms[block], empty) {
            (Form::Empty, None) => continue,
            (Form::Empty, Some(empty)) => I32::splat(simd, empty),
            _ => {
                let color = block_colors::<S, N>(simd, film, block);
                match output {
                    Output::Color(Srgba8 { a: u8::MAX, .. }) => {
                        packing.pack(to_bytes(color.rgb, I32::splat(simd, 255), Encoding::Srgb))
                    }
                    Output::Over(encoding) => {
                        let under = load_quads(
                            simd,
                            [
                                &rows[0][column],
                                &rows[1][column],
                                &rows[2][column],
                                &rows[3][column],
                            ],
                        );
                        over(color, under, packing, encoding)
                    }
                    _ => packing.pack(straighten(color, Encoding::Srgb)),
                }
            }
        };
        for (row, quad) in rows.iter_mut().zip(packed.to_array().as_chunks().0) {
            row[column] = *quad;
        }
    }
}

/// The colours of a block's pixels, row by row.
#[inline(always)]
fn block_colors<S: Simd, const N: usize>(
    simd: S,
    film: &Film,
    block: usize,
) -> Premultiplied<F32<S>> {
    let (rows, mut parts) = (&film.rows[block * 4 * N..][..4 * N], [I32::splat(simd, 0); 4]);
    if film.forms[block] == Form::Planes {
        for (part, row) in parts.iter_mut().zip(rows) {
            *part = I32::load(simd, row);
        }
    } else {
        for (mean, column) in parts.iter_mut().zip(rows.as_chunks::<N>().0) {
            *mean = mean_of_samples(simd, column).to_bits();
        }
        parts = transpose(parts);
    }
    let [r, g, b, alpha] = parts;
    Premultiplied {
        rgb: Vec3::new(r.as_float_bits(), g.as_float_bits(), b.as_float_bits()),
        alpha: alpha.as_float_bits(),
    }
}

/// Blends colours over packed pixels, and leaves alone those that they add nothing to.
#[inline(always)]
fn over<S: Simd>(
    color: Premultiplied<F32<S>>,
    under: I32<S>,
    packing: Packing,
    encoding: Encoding,
) -> I32<S> {
    let mut parts = [color.alpha; 3];
    for (part, shift) in parts.iter_mut().zip(packing.shifts) {
        let bytes = (under >> shift) & 0xFF;
        *part = match encoding {
            Encoding::Srgb => {
                let table = &*SRGB_TO_LINEAR;
                F32::from_array(
                    under.simd(),
                    bytes.to_array().map(|byte| table[byte as usize % 256]),
                )
            }
            Encoding::Linear => bytes.to_float() / 255.0,
        };
    }
    let alpha = (((under >> packing.shifts[3]) | !packing.alpha_bits) & 0xFF).to_float() / 255.0;
    let through = alpha * (1.0 - color.alpha);
    let mixed = Premultiplied {
        rgb: color.rgb + Vec3::from(parts) * through,
        alpha: color.alpha + through,
    };
    let adds = (color.rgb.x + color.rgb.y + color.rgb.z + color.alpha).gt(0.0);
    adds.select(packing.pack(straighten(mixed, encoding)), under)
}

/// The bytes of colours with straight alpha.
#[inline(always)]
fn straighten<S: Simd>(color: Premultiplied<F32<S>>, encoding: Encoding) -> [I32<S>; 4] {
    let coverage = color.alpha.min(1.0);
    let alpha = (coverage * 255.0).round_in_range();
    to_bytes(
        color.rgb * alpha.gt(0).select(1.0 / coverage, F32::splat(alpha.simd(), 0.0)),
        alpha,
        encoding,
    )
}

#[inline(always)]
fn to_bytes<S: Simd>(rgb: Vec3<F32<S>>, alpha: I32<S>, encoding: Encoding) -> [I32<S>; 4] {
    let mut bytes = [alpha; 4];
    for (byte, part) in bytes.iter_mut().zip(rgb.to_array()) {
        *byte = match encoding {
            Encoding::Srgb => to_srgb(part),
            Encoding::Linear => (part.min(1.0) * 255.0).round_in_range(),
        };
    }
    bytes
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
/// Above its straight foot, the curve is within 0.04 of a step of a polynomial in the square root, whose
/// even and odd parts need not wait for the root. So every byte survives decoding and encoding.
/// It takes only one root, since roots set the pace here.
#[inline(always)]
fn to_srgb<S: Simd>(linear: F32<S>) -> I32<S> {
    let x = linear.min(1.0);
    let even = ((x * -241.674_26 - 1_275.884_2) * x - 484.381_65) * x - 10.769_259;
    let odd = (x * 871.824_65 + 994.150_45) * x + 401.696_3;
    let curve = even + odd * x.sqrt();
    linear.le(0.003_130_8).select(linear * (12.92 * 255.0), curve).round_in_range()
}
