//! How mip levels lie in memory.
//!
//! Texels are linear, so filtering is integer multiply-adds with no decoding. Colours need 15 bits a
//! channel for that. Plain numbers keep their 8, and so half the memory.
//!
//! A level has a border of one texel, taken from the opposite edge, and is cut into vertical
//! strips that each repeat the first column of the next. So the four texels of any bilinear sample
//! are two adjacent pairs a fixed distance apart, and texels that are close in the image share
//! pages whichever way a triangle crosses it.
//!
//! A trilinear sample reads one even level and one odd level. So the even levels share one array and
//! the odd levels another, and two passes serve sixteen lanes whatever levels they need.

use crate::lanes::{F32, I32, LANES, Simd};

/// Red, green, blue and alpha, from 0 to [`ONE`].
pub(super) type Texel = [i16; 4];

/// The greatest multiple of 255 in 15 bits, so that bytes convert exactly.
pub(super) const ONE: i16 = 255 * 128;

/// One texel or one level, in fixed point.
pub(super) const UNIT: i32 = 256;

/// A part of a texel as an array holds it.
pub(super) trait Stored: bytemuck::Pod {
    fn pack(part: i16) -> Self;
    fn unpack(self) -> i16;
}

impl Stored for i16 {
    fn pack(part: i16) -> Self {
        part
    }

    fn unpack(self) -> i16 {
        self
    }
}

impl Stored for u8 {
    /// Halves round to even, or each level would be brighter than the one before.
    fn pack(part: i16) -> Self {
        ((part + 63 + (part >> 7 & 1)) >> 7) as u8
    }

    fn unpack(self) -> i16 {
        i16::from(self) << 7
    }
}

const STRIP_BITS: u32 = 4;
const STRIP: usize = 1 << STRIP_BITS;

/// The distance in texels from one row of a strip to the next.
pub(super) const PITCH: usize = STRIP + 1;

/// Where one level lies in its array.
#[derive(Clone, Copy)]
pub(super) struct MipLevel {
    /// Without the border.
    pub(super) size: [u32; 2],
    start: usize,
}

impl MipLevel {
    /// Where the next level of the array starts.
    fn end(&self) -> usize {
        self.start + (self.size[0] as usize / STRIP + 1) * self.strip_length()
    }

    /// The lanes of an array that ends with this level. Two are spare, since a pair of texels is read
    /// as a quad whatever their size.
    pub(super) fn lanes<T: Stored>(&self) -> usize {
        self.end() * (size_of::<[T; 4]>() / size_of::<i32>()) + 2
    }

    /// Fills the level by calling `fill(y, row)` once for each row from the top.
    pub(super) fn write<T: Stored>(
        &self,
        array: &mut [i32],
        mut fill: impl FnMut(usize, &mut [Texel]),
    ) {
        let ([width, height], strip_length) =
            (self.size.map(|side| side as usize), self.strip_length());
        let texels = &mut bytemuck::cast_slice_mut::<_, [T; 4]>(array)[self.start..self.end()];
        let mut row = vec![[0; 4]; (width / STRIP + 1) * STRIP + 1];
        for y in 0..height {
            fill(y, &mut row[1..=width]);
            (row[0], row[width + 1]) = (row[width], row[1]);
            for (index, strip) in texels.chunks_exact_mut(strip_length).enumerate() {
                let (stored, row) = (&mut strip[(y + 1) * PITCH..][..PITCH], &row[index * STRIP..]);
                let parts = stored.as_flattened_mut().iter_mut().zip(row[..PITCH].as_flattened());
                parts.for_each(|(stored, &part)| *stored = T::pack(part));
            }
        }
        for strip in texels.chunks_exact_mut(strip_length) {
            strip.copy_within(height * PITCH..(height + 1) * PITCH, 0);
            strip.copy_within(PITCH..2 * PITCH, (height + 1) * PITCH);
        }
    }

    /// Copies out row `y`, without the border.
    pub(super) fn read_row<T: Stored>(&self, array: &[i32], y: usize, row: &mut [Texel]) {
        let texels = &bytemuck::cast_slice::<_, [T; 4]>(array)[self.start..];
        for (piece, strip) in row.chunks_mut(STRIP).zip(texels.chunks_exact(self.strip_length())) {
            let stored = &strip[(y + 1) * PITCH + 1..];
            let parts = piece.as_flattened_mut().iter_mut().zip(stored.as_flattened());
            parts.for_each(|(part, stored)| *part = stored.unpack());
        }
    }

    fn strip_length(&self) -> usize {
        (self.size[1] as usize + 2) * PITCH
    }
}

/// The even or the odd levels of a texture, by half their number. The coarsest lies first, so the
/// array serves all others before the finest is added to it.
pub(super) struct Layout {
    /// The bits of each width and height as a float, in [`UNIT`]s.
    sides: [[i32; LANES]; 2],
    /// How far a strip starts from where the one before would go on.
    strip_skips: [i32; LANES],
    starts: [i32; LANES],
}

impl Layout {
    /// Entries past the `last` level are a single texel at the start, which any array has room for.
    pub(super) fn new(size: [u32; 2], parity: usize, last: usize) -> Self {
        let (mut levels, mut start) = ([MipLevel { size: [1; 2], start: 0 }; LANES], 0);
        for number in (parity..=last).rev().filter(|number| number % 2 == parity) {
            let level = MipLevel { size: size.map(|side| (side >> number).max(1)), start };
            (levels[number / 2], start) = (level, level.end());
        }
        Self {
            sides: [0, 1].map(|axis| {
                levels
                    .map(|level| ((level.size[axis] as i32 * UNIT) as f32).to_bits().cast_signed())
            }),
            strip_skips: levels.map(|level| (level.strip_length() - STRIP) as i32),
            starts: levels.map(|level| level.start as i32),
        }
    }

    pub(super) fn level(&self, half: usize) -> MipLevel {
        let size = self
            .sides
            .map(|sides| (f32::from_bits(sides[half].cast_unsigned()) / UNIT as f32) as u32);
        MipLevel { size, start: self.starts[half] as usize }
    }

    /// The width or the height of each lane's level, in [`UNIT`]s.
    #[inline(always)]
    pub(super) fn side<S: Simd>(&self, axis: usize, half: I32<S>) -> F32<S> {
        half.look_up(&self.sides[axis]).as_float_bits()
    }

    /// Where the texels at `x` and `y` lie, counting from the border.
    #[inline(always)]
    pub(super) fn address<S: Simd>(&self, half: I32<S>, x: I32<S>, y: I32<S>) -> I32<S> {
        let skipped = (x >> STRIP_BITS) * half.look_up(&self.strip_skips);
        skipped + ((y << STRIP_BITS) + y) + (x + half.look_up(&self.starts))
    }
}
