//! WebP, lossy and lossless.

use std::io::Cursor;

use ck_raster::Image;
use image_webp::WebPDecoder;

use super::{Codec, Failure, Result, from_rgb};

pub(super) const CODEC: Codec = Codec {
    name: "WebP",
    recognizes: |bytes| bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP"),
    size: |bytes| Ok(WebPDecoder::new(Cursor::new(bytes))?.dimensions().into()),
    // A lossless image of one colour takes no bits for its pixels.
    most_texels_per_byte: usize::MAX,
    decode,
    salvage: None,
};

fn decode(bytes: &[u8]) -> Result<Image, Failure> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    let mut pixels = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
    decoder.read_image(&mut pixels)?;
    let size = decoder.dimensions().into();
    if decoder.has_alpha() { Ok(Image::from_bytes(size, pixels)?) } else { from_rgb(size, &pixels) }
}
