//! PNG files of every kind to RGBA, and back.

use std::io::Cursor;

use png::{BitDepth, ColorType, Compression, DecodingError, Transformations};

use crate::image::{Image, ImageError, pixel_count};

impl Image {
    /// Decodes a PNG of any colour type, depth and interlacing, losing no bits.
    ///
    /// The values are those in the file: gamma and colour profiles are not applied.
    ///
    /// # Errors
    /// If the file is damaged, animated, or declares more than [`MAX_PIXELS`](crate::MAX_PIXELS).
    pub fn from_png(file: &[u8]) -> Result<Self, ImageError> {
        if file.starts_with(b"version https://git-lfs") {
            return Err(ImageError::LfsPointer);
        }
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::ALPHA);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(corrupt)?.size();
        let pixels = pixel_count(width, height)?;

        let mut reader = decoder.read_info().map_err(corrupt)?;
        if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
            return Err(ImageError::Animated);
        }
        let (color, depth) = reader.output_color_type();
        let bits = depth as u8;
        let channel_len = usize::from(bits / 8);
        let mut bytes = vec![0; pixels * color.samples() * channel_len];
        reader.next_frame(&mut bytes).map_err(corrupt)?;

        if color == ColorType::GrayscaleAlpha {
            let mut rgba = Vec::with_capacity(bytes.len() * 2);
            for pixel in bytes.chunks_exact(2 * channel_len) {
                let grey = &pixel[..channel_len];
                rgba.extend(grey.iter().chain(grey).chain(pixel));
            }
            bytes = rgba;
        }
        Ok(Self { width, height, bits, bytes })
    }

    /// Encodes an RGBA PNG, compressed well enough to keep in a repository.
    pub fn to_png(&self) -> Vec<u8> {
        self.encode(Compression::Balanced)
    }

    pub(crate) fn encode(&self, compression: Compression) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(if self.bits == 16 { BitDepth::Sixteen } else { BitDepth::Eight });
        encoder.set_compression(compression);
        encoder
            .write_header()
            .and_then(|mut writer| {
                writer.write_image_data(&self.bytes)?;
                writer.finish()
            })
            .expect("an image's size agrees with its bytes, and writing to memory cannot fail");
        file
    }
}

fn corrupt(error: DecodingError) -> ImageError {
    ImageError::Corrupt(match error {
        // The source is a slice, so the only way that reading fails is by running out.
        DecodingError::IoError(_) => "the file is cut short".to_owned(),
        other => other.to_string().trim_end_matches('.').to_owned(),
    })
}
