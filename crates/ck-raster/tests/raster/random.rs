//! Seeded random numbers (Steele, Lea and Flood, *Fast splittable pseudorandom number generators*, 2014).

use std::ops::Range;

use ck_raster::{Image, Rect, Rgba, Srgba8};

pub(crate) struct Random(pub(crate) u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub(crate) fn int(&mut self, range: Range<i32>) -> i32 {
        let offset = self.bits() % u64::from(range.end.abs_diff(range.start));
        range.start.wrapping_add_unsigned(offset as u32)
    }

    pub(crate) fn real(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.bits() as usize % (last + 1));
        }
    }

    /// A premultiplied colour whose parts are short binary fractions.
    pub(crate) fn color(&mut self) -> Rgba {
        let alpha = self.int(1..65);
        let [r, g, b] = [(); 3].map(|()| self.int(0..alpha + 1) as f32 / 64.0);
        Rgba::new(r, g, b, alpha as f32 / 64.0)
    }

    /// Some pixels of a frame.
    pub(crate) fn rect(&mut self, size: [u32; 2]) -> Rect {
        let [width, height] = size.map(|side| side as i32);
        let (left, top) = (self.int(0..width), self.int(0..height));
        let (right, bottom) = (self.int(left..width) + 1, self.int(top..height) + 1);
        Rect { left, top, right, bottom }
    }

    pub(crate) fn image(&mut self, size: [u32; 2]) -> Image {
        Image::from_fn(size, |_, _| bytemuck::cast::<_, Srgba8>(self.bits() as u32)).unwrap()
    }
}
