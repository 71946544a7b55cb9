//! BMP and TGA, which older models use.

use std::io::Cursor;

use ck_raster::Image;
use image::codecs::bmp::BmpDecoder;
use image::codecs::tga::TgaDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Codec, Failure, Result};

pub(super) const BMP: Codec = Codec {
    name: "BMP",
    recognizes: |bytes| bytes.starts_with(b"BM"),
    size: |bytes| Ok(BmpDecoder::new(Cursor::new(bytes))?.dimensions().into()),
    // A run of 255 pixels takes two bytes.
    most_texels_per_byte: 128,
    decode: |bytes| decode(BmpDecoder::new(Cursor::new(bytes))?),
    salvage: None,
};

pub(super) const TGA: Codec = Codec {
    name: "TGA",
    // Whether there is a palette, then the type of image.
    recognizes: |bytes| matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]),
    size: |bytes| Ok(TgaDecoder::new(Cursor::new(bytes))?.dimensions().into()),
    // A run of 128 pixels takes two bytes or more.
    most_texels_per_byte: 64,
    decode: |bytes| decode(TgaDecoder::new(Cursor::new(bytes))?),
    salvage: None,
};

fn decode(decoder: impl ImageDecoder) -> Result<Image, Failure> {
    let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(Image::from_bytes(image.dimensions().into(), image.into_raw())?)
}
