//! Putting shaded fragments on the film (Porter and Duff, *Compositing digital images*, 1984).
//!
//! A block that one primitive covers goes as a whole. Other fragments go one at a time, so any number
//! in a row may share a pixel. A colour is then one quad, and a pixel's four samples are one row.

use super::{Shaded, fragment, fragment_pixel, fragment_samples};
use crate::lanes::{F32, I32, LANES, Mask, Row, Simd, dispatch, transpose};
use crate::tile::{Film, Form, Site, transposed};
use crate::{Blend, Draw};

/// For each set of samples, the lanes of a pixel's row that they take.
const SAMPLE_LANES: [u16; 16] = {
    let mut lanes = [0; 16];
    let mut samples = 1;
    while samples < 16 {
        lanes[samples] = lanes[samples & (samples - 1)] | 0xF << (4 * samples.trailing_zeros());
        samples += 1;
    }
    lanes
};

/// Blends the fragments of a draw as it says.
pub(crate) fn blend<const N: usize>(site: &Site, draw: &Draw, shaded: &Shaded, film: &mut Film) {
    let level = site.pass.level;
    match draw.blend {
        Blend::Opaque => dispatch!(level, simd => put::<_, N, true>(simd, shaded, film)),
        _ => dispatch!(level, simd => put::<_, N, false>(simd, shaded, film)),
    }
}

#[inline(always)]
fn put<S: Simd, const N: usize, const OPAQUE: bool>(simd: S, shaded: &Shaded, film: &mut Film) {
    let (list, mut at) = (shaded.fragments, 0);
    let whole = fragment(0, I32::splat(simd, (1 << N) - 1), I32::lane_numbers(simd));
    while at < shaded.len {
        let (fragments, left) = (I32::read(simd, &list[at..]), shaded.len - at);
        let mut parts = shaded.colors.read(simd, at);
        if OPAQUE {
            parts[3] = F32::splat(simd, 1.0).to_bits();
        }
        // Its slot and its block.
        let first = list[at] & !(super::SAMPLE_BITS | (LANES as i32 - 1));
        if left >= LANES && fragments.eq(whole + first).all() {
            let block = fragment_pixel(first) as usize / LANES;
            let (form, rows) = film.block::<N>(block);
            if form == Form::Planes || N == 1 {
                let colors = if form == Form::Planes { parts } else { transpose(parts) };
                let alphas = if OPAQUE { colors } else { transpose([parts[3]; 4]) };
                for ((row, color), alpha) in rows.iter_mut().zip(colors).zip(alphas) {
                    let (front, through) = (color.as_float_bits(), 1.0 - alpha.as_float_bits());
                    *row = if OPAQUE { front } else { front + F32::load(simd, row) * through }
                        .to_row();
                }
                at += LANES;
                continue;
            }
        }
        // Up to the next fragment that may start a whole block.
        let starts = (I32::read(simd, &list[at + LANES - 1..]) - fragments).eq(LANES as i32 - 1)
            & (fragments & (LANES as i32 - 1)).eq(0);
        let count = ((starts.to_bits() & !1).trailing_zeros() as usize).min(left);
        put_each::<S, N, OPAQUE>(fragments, parts, count, film);
        at += count;
    }
}

/// Blends the first `count` of sixteen fragments, whose blocks hold [`Form::Samples`].
#[inline(always)]
fn put_each<S: Simd, const N: usize, const OPAQUE: bool>(
    fragments: I32<S>,
    mut parts: [I32<S>; 4],
    count: usize,
    film: &mut Film,
) {
    if N == 1 && !OPAQUE {
        // A fragment that has lost its sample becomes clear, which spares a branch for each.
        for part in &mut parts {
            *part = fragment_samples(fragments).gt(0).keep(*part);
        }
    }
    let (simd, [a, b, c, d]) = (fragments.simd(), transpose(parts));
    let colors: [Row; 4] = [a.to_row(), b.to_row(), c.to_row(), d.to_row()];
    let colors: &[[f32; 4]; LANES] = bytemuck::cast_ref(&colors);
    let (places, samples) =
        (transposed(fragment_pixel(fragments)).to_array(), fragment_samples(fragments).to_array());
    let quads = transposed(I32::lane_numbers(simd)).to_array();
    let mut put = {
        #[inline(always)]
        |lane: usize| {
            let (place, color) = (places[lane] as usize, &colors[quads[lane] as usize % LANES]);
            if N > 1 {
                let row = &mut film.rows[place % film.rows.len()];
                let front = I32::repeat_quad(simd, bytemuck::cast_ref(color)).as_float_bits();
                let back = F32::load(simd, row);
                let mixed = if OPAQUE { front } else { front + back * (1.0 - color[3]) };
                let lanes = Mask::from_bits(simd, SAMPLE_LANES[samples[lane] as usize % 16]);
                *row = lanes.select(mixed, back).to_row();
            } else if !OPAQUE || samples[lane] != 0 {
                let sample = &mut film.samples()[place % crate::tile::TILE_SAMPLES];
                *sample = if OPAQUE { *color } else { over(*color, *sample) };
            }
        }
    };
    // The usual count is a constant, so that its loop unrolls.
    if count == LANES {
        for lane in 0..LANES {
            put(lane);
        }
    } else {
        for lane in 0..count % LANES {
            put(lane);
        }
    }
}

#[inline(always)]
pub(super) fn over(front: [f32; 4], back: [f32; 4]) -> [f32; 4] {
    let through = 1.0 - front[3];
    [
        front[0] + back[0] * through,
        front[1] + back[1] * through,
        front[2] + back[2] * through,
        front[3] + back[3] * through,
    ]
}
