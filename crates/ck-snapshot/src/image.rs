//! Decoded pixels, and the trait through which any renderer hands them over.

use std::borrow::Cow;
use std::fmt;

/// The most pixels an image may have: 16384 × 16384.
pub const MAX_PIXELS: u64 = 1 << 28;

/// Why some bytes are not an image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The image is empty, or has more than [`MAX_PIXELS`].
    #[error("the image is {width}×{height}, but must have from 1 to {MAX_PIXELS} pixels")]
    Size {
        /// The declared width.
        width: u32,
        /// The declared height.
        height: u32,
    },
    /// There are not four bytes for each pixel.
    #[error("the size calls for {expected} bytes of RGBA, but there are {found}")]
    Length {
        /// Width × height × 4.
        expected: usize,
        /// The number of bytes given.
        found: usize,
    },
    /// The file is damaged, or is not a PNG.
    #[error("not a valid PNG: {0}")]
    Corrupt(String),
    /// The file only points to a PNG that Git LFS has not fetched.
    #[error("a Git LFS pointer, not a PNG; run `git lfs pull`")]
    LfsPointer,
    /// The file has several frames, and comparing the first alone would hide changes.
    #[error("an animated PNG; compare its frames as separate files")]
    Animated,
}

/// RGBA pixels with straight (not premultiplied) alpha, top row first.
///
/// It has from 1 to [`MAX_PIXELS`] pixels. Channels have 8 bits, or 16 when read from a 16-bit PNG.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) bits: u8,
    /// 16-bit channels are big-endian, as in a PNG.
    pub(crate) bytes: Vec<u8>,
}

impl Image {
    /// Takes four bytes a pixel, with no padding between rows.
    ///
    /// # Errors
    /// If the size is out of range or does not agree with the number of bytes.
    pub fn from_rgba(
        [width, height]: [u32; 2],
        rgba: impl Into<Vec<u8>>,
    ) -> Result<Self, ImageError> {
        let expected = pixel_count(width, height)? * 4;
        let bytes = rgba.into();
        if bytes.len() != expected {
            return Err(ImageError::Length { expected, found: bytes.len() });
        }
        Ok(Self { width, height, bits: 8, bytes })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The bits in each channel: 8 or 16.
    pub fn bits(&self) -> u8 {
        self.bits
    }

    /// The channels of one pixel, on the scale of [`bits`](Self::bits). `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u16; 4]> {
        if x >= self.width {
            return None;
        }
        let row = self.rows().nth(y as usize)?;
        row.chunks_exact(self.pixel_len()).nth(x as usize).map(channels)
    }

    pub(crate) fn pixel_len(&self) -> usize {
        usize::from(self.bits) / 2
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.width as usize * self.pixel_len())
    }

    /// The same colours with at least `bits` a channel.
    pub(crate) fn widened(&self, bits: u8) -> Cow<'_, Self> {
        if bits <= self.bits {
            return Cow::Borrowed(self);
        }
        let bytes = self.bytes.iter().flat_map(|&byte| [byte, byte]).collect();
        Cow::Owned(Self { bits, bytes, ..*self })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{}, {} bits)", self.width, self.height, self.bits)
    }
}

/// Reads one pixel of four or eight bytes.
pub(crate) fn channels(pixel: &[u8]) -> [u16; 4] {
    match *pixel {
        [r, g, b, a] => [r, g, b, a].map(u16::from),
        _ => std::array::from_fn(|i| u16::from_be_bytes([pixel[2 * i], pixel[2 * i + 1]])),
    }
}

pub(crate) fn pixel_count(width: u32, height: u32) -> Result<usize, ImageError> {
    match u64::from(width) * u64::from(height) {
        count @ 1..=MAX_PIXELS => Ok(count as usize),
        _ => Err(ImageError::Size { width, height }),
    }
}

/// Anything that a snapshot can be taken of.
///
/// ```
/// use ck_snapshot::{Image, ImageError, ToImage};
///
/// struct Icon([u8; 16 * 16 * 4]);
///
/// impl ToImage for Icon {
///     fn to_image(&self) -> Result<Image, ImageError> {
///         Image::from_rgba([16, 16], self.0)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    note = "for the images that ck draws, turn on ck-snapshot's `raster` feature"
)]
pub trait ToImage {
    /// Copies the pixels.
    ///
    /// # Errors
    /// If they do not make a valid [`Image`].
    fn to_image(&self) -> Result<Image, ImageError>;
}

impl ToImage for Image {
    fn to_image(&self) -> Result<Image, ImageError> {
        Ok(self.clone())
    }
}

/// Width, height and bytes, as for [`Image::from_rgba`].
impl<Bytes: AsRef<[u8]>> ToImage for (u32, u32, Bytes) {
    fn to_image(&self) -> Result<Image, ImageError> {
        Image::from_rgba([self.0, self.1], self.2.as_ref())
    }
}

#[cfg(feature = "raster")]
impl ToImage for ck_raster::Image {
    fn to_image(&self) -> Result<Image, ImageError> {
        Image::from_rgba(self.size(), self.as_bytes())
    }
}

impl<T: ToImage + ?Sized> ToImage for &T {
    fn to_image(&self) -> Result<Image, ImageError> {
        T::to_image(self)
    }
}
