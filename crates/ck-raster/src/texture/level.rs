//! How one mip level lies in memory.
//!
//! Texels are linear and 15 bits a channel, so filtering is integer multiply-adds with no decoding.
//! The level has a border of one texel, taken from the opposite edge, and is cut into vertical
//! strips that each repeat the first column of the next. So the four texels of any bilinear sample
//! are two adjacent pairs a fixed distance apart, and texels that are close in the image share
//! pages whichever way a triangle crosses it.

use crate::lanes::{I32, Simd};

/// Red, green, blue and alpha, from 0 to [`ONE`].
pub(super) type Texel = [i16; 4];

/// The greatest multiple of 255 in 15 bits, so that bytes convert exactly.
pub(super) const ONE: i16 = 255 * 128;

const STRIP_BITS: u32 = 4;
const STRIP: usize = 1 << STRIP_BITS;

/// The distance in texels from one row of a strip to the next.
pub(super) const PITCH: usize = STRIP + 1;

pub(super) struct MipLevel {
    /// Without the border.
    pub(super) size: [u32; 2],
    /// Each texel as two lanes.
    pub(super) texels: Vec<[i32; 2]>,
}

impl MipLevel {
    /// The level whose row `y` is filled in by `fill(y, row)`, called once for each from the top.
    pub(super) fn new(size: [u32; 2], mut fill: impl FnMut(usize, &mut [Texel])) -> Self {
        let [width, height] = size.map(|side| side as usize);
        let strips = width / STRIP + 1;
        let mut level = Self { size, texels: Vec::new() };
        let strip_length = level.strip_length();
        level.texels = vec![[0; 2]; strips * strip_length];
        let texels: &mut [Texel] = bytemuck::cast_slice_mut(&mut level.texels);
        let mut row = vec![[0; 4]; strips * STRIP + 1];
        for y in 0..height {
            fill(y, &mut row[1..=width]);
            (row[0], row[width + 1]) = (row[width], row[1]);
            for (index, strip) in texels.chunks_exact_mut(strip_length).enumerate() {
                strip[(y + 1) * PITCH..][..PITCH].copy_from_slice(&row[index * STRIP..][..PITCH]);
            }
        }
        for strip in texels.chunks_exact_mut(strip_length) {
            strip.copy_within(height * PITCH..(height + 1) * PITCH, 0);
            strip.copy_within(PITCH..2 * PITCH, (height + 1) * PITCH);
        }
        level
    }

    /// Copies out row `y`, without the border.
    pub(super) fn read_row(&self, y: usize, row: &mut [Texel]) {
        let strips =
            bytemuck::cast_slice::<_, Texel>(&self.texels).chunks_exact(self.strip_length());
        for (part, strip) in row.chunks_mut(STRIP).zip(strips) {
            part.copy_from_slice(&strip[(y + 1) * PITCH + 1..][..part.len()]);
        }
    }

    /// Where the texels at `x` and `y` lie, counting from the border.
    #[inline(always)]
    pub(super) fn address<S: Simd>(&self, x: I32<S>, y: I32<S>) -> I32<S> {
        let strip = (x >> STRIP_BITS) * self.strip_length() as i32;
        strip + (y << STRIP_BITS) + y + (x & (STRIP as i32 - 1))
    }

    #[inline(always)]
    fn strip_length(&self) -> usize {
        (self.size[1] as usize + 2) * PITCH
    }
}
