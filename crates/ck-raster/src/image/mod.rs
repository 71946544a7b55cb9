//! Images in memory.

#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "movie")]
mod movie;
#[cfg(feature = "movie")]
mod palette;
mod png;

use std::fmt;

#[cfg(feature = "movie")]
pub use movie::Movie;

use crate::{Error, Srgba8};

/// The most pixels on a side of an image, a texture or a frame.
///
/// Up to here, the rasterizer's 8 subpixel bits are exact in `f32` and its edge functions fit `i32`.
pub const MAX_SIDE: u32 = 16384;

/// Rows of [`Srgba8`] pixels from the top down. Each side is from 1 to [`MAX_SIDE`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<Srgba8>,
}

impl Image {
    /// A transparent image.
    ///
    /// # Errors
    /// [`Error::Size`].
    pub fn new(size: [u32; 2]) -> Result<Self, Error> {
        Ok(Self { size, pixels: bytemuck::zeroed_vec(pixel_count(size)?) })
    }

    /// The image whose pixel in column `x` and row `y` is `pixel(x, y)`.
    ///
    /// # Errors
    /// [`Error::Size`].
    pub fn from_fn(
        size: [u32; 2],
        mut pixel: impl FnMut(u32, u32) -> Srgba8,
    ) -> Result<Self, Error> {
        let mut pixels = Vec::with_capacity(pixel_count(size)?);
        for y in 0..size[1] {
            pixels.extend((0..size[0]).map(|x| pixel(x, y)));
        }
        Ok(Self { size, pixels })
    }

    /// Takes red, green, blue and alpha bytes, row by row.
    ///
    /// # Errors
    /// [`Error::Size`] or [`Error::BufferLength`].
    pub fn from_bytes(size: [u32; 2], mut bytes: Vec<u8>) -> Result<Self, Error> {
        check_length(size, 4, bytes.len())?;
        // Only a whole number of pixels' capacity can be reused.
        bytes.shrink_to_fit();
        let pixels = bytemuck::try_cast_vec(bytes)
            .unwrap_or_else(|(_, bytes)| bytemuck::cast_slice(&bytes).to_vec());
        Ok(Self { size, pixels })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// The pixel in column `x` and row `y`, if the image has one there.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Srgba8> {
        (x < self.width() && y < self.height())
            .then(|| self.pixels[(y * self.width() + x) as usize])
    }

    /// All pixels, row by row.
    pub fn pixels(&self) -> &[Srgba8] {
        &self.pixels
    }

    /// All pixels, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [Srgba8] {
        &mut self.pixels
    }

    /// All pixels as red, green, blue and alpha bytes.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.width(), self.height())
    }
}

pub(crate) fn pixel_count(size: [u32; 2]) -> Result<usize, Error> {
    if size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        Ok(size[0] as usize * size[1] as usize)
    } else {
        Err(Error::Size(size))
    }
}

pub(crate) fn check_length(size: [u32; 2], per_pixel: usize, found: usize) -> Result<(), Error> {
    let expected = pixel_count(size)? * per_pixel;
    if found == expected { Ok(()) } else { Err(Error::BufferLength { size, expected, found }) }
}
