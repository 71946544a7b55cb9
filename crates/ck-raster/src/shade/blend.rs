//! Putting shaded fragments on the canvas (Porter and Duff, *Compositing digital images*, 1984).
//!
//! Fragments go one at a time, so any number in a row may share a pixel. A colour is one quad, and a
//! pixel's four samples are one row of lanes.

use super::{Shaded, fragment_pixel, fragment_samples};
use crate::lanes::{F32, I32, Mask, Simd, dispatch};
use crate::tile::{Canvas, Site};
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
pub(crate) fn blend<const N: usize>(
    site: &Site,
    draw: &Draw,
    shaded: &Shaded,
    canvas: &mut Canvas,
) {
    let level = site.pass.level;
    match draw.blend {
        Blend::Opaque => dispatch!(level, simd => put::<_, N, true>(simd, shaded, canvas)),
        _ => dispatch!(level, simd => put::<_, N, false>(simd, shaded, canvas)),
    }
}

#[inline(always)]
fn put<S: Simd, const N: usize, const OPAQUE: bool>(simd: S, shaded: &Shaded, canvas: &mut Canvas) {
    shaded.for_each(
        #[inline(always)]
        |fragment, color| {
            let (pixel, samples) = (fragment_pixel(fragment) as usize, fragment_samples(fragment));
            let color = if OPAQUE { [color[0], color[1], color[2], 1.0] } else { *color };
            if N > 1 {
                let row = &mut canvas.rows[pixel % canvas.rows.len()];
                let (front, back) = (
                    I32::repeat_quad(simd, bytemuck::cast_ref(&color)).as_float_bits(),
                    F32::load(simd, row),
                );
                let mixed = if OPAQUE { front } else { front + back * (1.0 - color[3]) };
                *row = Mask::from_bits(simd, SAMPLE_LANES[samples as usize])
                    .select(mixed, back)
                    .to_row();
            } else if samples != 0 {
                let sample = &mut canvas.samples()[pixel];
                *sample = if OPAQUE { color } else { over(color, *sample) };
            }
        },
    );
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
