//! Images that shaders sample.

mod depth_map;
mod filter;
mod level;
mod mips;
mod pages;
mod sampler;
mod sum;
mod taps;

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

pub use depth_map::DepthMap;
pub use filter::Footprint;
use level::{Layout, Stored, Texel};
use pages::Pages;
pub use sampler::{Filter, Sampler, Wrap};
pub(crate) use sum::Arrays;
pub(crate) use taps::Taps;

use crate::Image;
use crate::color::SRGB_TO_LINEAR;

/// What an image's bytes stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// Colours, which are decoded to linear light before they are filtered. Alpha is linear.
    #[default]
    Srgb,
    /// Plain numbers from 0 to 1, such as normals or roughness.
    Linear,
}

/// An image of any size with its mip levels, ready to [`sample`](Self::sample).
///
/// Coordinates run from 0 to 1, starting at the top left.
pub struct Texture {
    size: [u32; 2],
    encoding: Encoding,
    /// The number of the level that is a single texel.
    last: usize,
    /// Of the even levels and of the odd.
    layouts: [Layout; 2],
    /// The texels of the even levels but the finest, and of the odd.
    arrays: [Pages; 2],
    /// The image, until `with_finest` replaces it.
    source: Mutex<Option<Image>>,
    /// All even levels. That is three quarters of the memory, and never read for a small picture, so
    /// it is built on first use.
    with_finest: OnceLock<Pages>,
}

impl Texture {
    /// Prepares an image for sampling.
    pub fn new(image: Image, encoding: Encoding) -> Self {
        match encoding {
            Encoding::Srgb => Self::stored_as::<i16>(image, encoding),
            Encoding::Linear => Self::stored_as::<u8>(image, encoding),
        }
    }

    fn stored_as<T: Stored>(image: Image, encoding: Encoding) -> Self {
        let size = image.size();
        let last = size[0].max(size[1]).ilog2() as usize;
        let layouts = [0, 1].map(|parity| Layout::new(size, parity, last));
        let level = |number: usize| layouts[number % 2].level(number / 2);
        let (mut even, mut odd) =
            (Pages::new(level(2).lanes::<T>()), Pages::new(level(1).lanes::<T>()));
        if last > 0 {
            level(1).write::<T>(&mut odd, mips::halver(size, decoder(&image, encoding)));
        }
        for number in 2..=last {
            let (from, to) = if number % 2 == 0 { (&odd, &mut even) } else { (&even, &mut odd) };
            let finer = level(number - 1);
            level(number).write::<T>(
                to,
                mips::halver(finer.size, |y, row| finer.read_row::<T>(from, y, row)),
            );
        }
        let (source, with_finest) = (Mutex::new(Some(image)), OnceLock::new());
        Self { size, encoding, last, layouts, arrays: [even, odd], source, with_finest }
    }

    /// The width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    #[inline]
    pub(crate) fn texels(&self, with_finest: bool) -> Arrays<'_> {
        let [even, odd] = &self.arrays;
        let even =
            if with_finest { self.with_finest.get_or_init(|| self.build_finest()) } else { even };
        Arrays { lanes: [even, odd], encoding: self.encoding }
    }

    /// Builds the finest level, unless that is done or another thread is doing it.
    #[inline]
    pub(crate) fn help_with_finest(&self) {
        if self.with_finest.get().is_none() && self.source.try_lock().is_ok_and(|it| it.is_some()) {
            self.texels(true);
        }
    }

    #[cold]
    fn build_finest(&self) -> Pages {
        match self.encoding {
            Encoding::Srgb => self.build_finest_as::<i16>(),
            Encoding::Linear => self.build_finest_as::<u8>(),
        }
    }

    fn build_finest_as<T: Stored>(&self) -> Pages {
        let image = self.source.lock().unwrap_or_else(PoisonError::into_inner).take();
        let image = image.expect("the finest level is built once");
        let finest = self.layouts[0].level(0);
        let mut array = Pages::new(finest.lanes::<T>());
        array[..self.arrays[0].len()].copy_from_slice(&self.arrays[0]);
        finest.write::<T>(&mut array, decoder(&image, self.encoding));
        array
    }
}

/// Sampled as sRGB colours.
impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::new(image, Encoding::Srgb)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}×{}, {:?})", self.size[0], self.size[1], self.encoding)
    }
}

/// A function that fills in a row of texels from a row of the image.
fn decoder(image: &Image, encoding: Encoding) -> impl Fn(usize, &mut [Texel]) {
    const STEP: i16 = level::ONE / 255;
    let table = SRGB_TO_LINEAR.map(|linear| (linear * f32::from(level::ONE) + 0.5) as i16);
    move |y, row| {
        let pixels: &[[u8; 4]] = bytemuck::cast_slice(&image.pixels()[y * row.len()..]);
        if encoding == Encoding::Linear {
            let parts = row.as_flattened_mut().iter_mut().zip(pixels.as_flattened());
            return parts.for_each(|(part, &byte)| *part = i16::from(byte) * STEP);
        }
        for (texel, &[r, g, b, alpha]) in row.iter_mut().zip(pixels) {
            let [r, g, b] = [r, g, b].map(|part| table[usize::from(part)]);
            *texel = [r, g, b, i16::from(alpha) * STEP];
        }
    }
}
