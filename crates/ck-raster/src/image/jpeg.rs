//! JPEG out.

use std::io::{self, Write};

use jpeg_encoder::{Encoder, EncodingError, ImageBuffer, JpegColorType, rgb_to_ycbcr};

use crate::{Image, Srgba8};

impl Image {
    /// Encodes the image as a JPEG, with a quality from 1 to 100. JPEG has no alpha, so what is
    /// transparent is laid over white. It needs the `jpeg` feature.
    ///
    /// # Errors
    /// Those of `writer`.
    pub fn write_jpeg(&self, writer: impl Write, quality: u8) -> io::Result<()> {
        Encoder::new(writer, quality).encode_image(OverWhite(self)).map_err(|error| match error {
            EncodingError::IoError(error) => error,
            error => io::Error::other(error),
        })
    }
}

/// Hands the encoder a row at a time, so that a large picture is never copied.
struct OverWhite<'a>(&'a Image);

impl ImageBuffer for OverWhite<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        JpegColorType::Ycbcr
    }

    fn width(&self) -> u16 {
        self.0.width() as u16
    }

    fn height(&self) -> u16 {
        self.0.height() as u16
    }

    fn fill_buffers(&self, y: u16, [lumas, blues, reds, _]: &mut [Vec<u8>; 4]) {
        let width = self.0.width() as usize;
        for &Srgba8 { r, g, b, a } in &self.0.pixels[usize::from(y) * width..][..width] {
            let over = |part: u8| 255 - ((u16::from(255 - part) * u16::from(a) + 127) / 255) as u8;
            let (luma, blue, red) = rgb_to_ycbcr(over(r), over(g), over(b));
            lumas.push(luma);
            blues.push(blue);
            reds.push(red);
        }
    }
}
