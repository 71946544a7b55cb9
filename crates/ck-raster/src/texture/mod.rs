//! Images that shaders sample.

mod filter;
mod level;
mod mips;
mod sampler;

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

pub use filter::Footprint;
use level::{MipLevel, Texel};
pub use sampler::{Filter, Sampler, Wrap};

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
    /// The image, until `finest` replaces it.
    source: Mutex<Option<Image>>,
    /// Three quarters of the memory, and never read for a small picture, so built on first use.
    finest: OnceLock<MipLevel>,
    /// Each half the size of the one before, down to a single texel.
    coarser: Vec<MipLevel>,
}

impl Texture {
    /// Prepares an image for sampling.
    pub fn new(image: Image, encoding: Encoding) -> Self {
        let mut coarser = Vec::new();
        let mut next = mips::halve(image.size(), decoder(&image, encoding));
        while let Some(level) = next {
            next = mips::halve(level.size, |y, row| level.read_row(y, row));
            coarser.push(level);
        }
        let (size, source) = (image.size(), Mutex::new(Some(image)));
        Self { size, encoding, source, finest: OnceLock::new(), coarser }
    }

    /// The width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    #[inline]
    fn level(&self, index: usize) -> &MipLevel {
        match index.checked_sub(1) {
            Some(index) => &self.coarser[index],
            None => self.finest.get_or_init(|| self.build_finest()),
        }
    }

    #[cold]
    fn build_finest(&self) -> MipLevel {
        let image = self.source.lock().unwrap_or_else(PoisonError::into_inner).take();
        let image = image.expect("the finest level is built once");
        MipLevel::new(self.size, decoder(&image, self.encoding))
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
    let table: [i16; 256] = std::array::from_fn(|code| match encoding {
        Encoding::Srgb => (SRGB_TO_LINEAR[code] * f32::from(level::ONE) + 0.5) as i16,
        Encoding::Linear => code as i16 * STEP,
    });
    move |y, row| {
        let pixels = &image.pixels()[y * row.len()..];
        for (texel, pixel) in row.iter_mut().zip(pixels) {
            let [r, g, b] = [pixel.r, pixel.g, pixel.b].map(|part| table[usize::from(part)]);
            *texel = [r, g, b, i16::from(pixel.a) * STEP];
        }
    }
}
