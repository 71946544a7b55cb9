//! What is true of a whole picture.

use crate::image::pixel_count;
use crate::{Error, Rect, Srgba8};

/// How many places in each pixel are tested for coverage and depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Samples {
    /// The centre alone.
    One,
    /// The standard four of Vulkan and Direct3D, which smooth edges. A primitive is still shaded
    /// once in each pixel, at the centre.
    #[default]
    Four,
}

/// The size, sampling and background of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The width and height in pixels, which clip space from −1 to 1 fills.
    pub size: [u32; 2],
    /// Samples in each pixel.
    pub samples: Samples,
    /// What shows where nothing is drawn.
    pub background: Srgba8,
    /// The part to draw, if not all. The target then holds only this part, with exactly the pixels
    /// that the whole picture has there.
    pub crop: Option<Rect>,
}

impl Frame {
    /// A frame of this size with four samples and a transparent background.
    pub const fn new(size: [u32; 2]) -> Self {
        Self { size, samples: Samples::Four, background: Srgba8::TRANSPARENT, crop: None }
    }

    /// Sets [`samples`](Self::samples).
    pub const fn with_samples(self, samples: Samples) -> Self {
        Self { samples, ..self }
    }

    /// Sets [`background`](Self::background).
    pub const fn with_background(self, background: Srgba8) -> Self {
        Self { background, ..self }
    }

    /// Sets [`crop`](Self::crop).
    pub const fn with_crop(self, crop: Rect) -> Self {
        Self { crop: Some(crop), ..self }
    }

    /// The pixels that a target holds: the crop, or else the whole frame.
    ///
    /// # Errors
    /// [`Error::Size`] or [`Error::Crop`].
    pub fn region(&self) -> Result<Rect, Error> {
        pixel_count(self.size)?;
        let whole = Rect::new([0, 0], self.size);
        match self.crop {
            None => Ok(whole),
            Some(crop) if !crop.is_empty() && crop.intersection(whole) == crop => Ok(crop),
            Some(crop) => Err(Error::Crop { crop, size: self.size }),
        }
    }
}
