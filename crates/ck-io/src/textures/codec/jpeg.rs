//! JPEG.

use ck_raster::Image;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Codec, Failure, Result, from_rgb};

pub(super) const CODEC: Codec = Codec {
    name: "JPEG",
    recognizes: |bytes| bytes.starts_with(b"\xff\xd8\xff"),
    size: |bytes| Ok(open(bytes)?.1),
    // Each block of 8×8 pixels takes a bit or more.
    most_texels_per_byte: 64 * 8,
    decode: |bytes| decode(bytes, true),
    salvage: Some(|bytes| decode(bytes, false)),
};

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<(Decoder<'_>, [u32; 2]), Failure> {
    // The SIMD paths round differently from the plain one, and from each other.
    let options = DecoderOptions::default()
        .set_use_unsafe(false)
        .set_strict_mode(false)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let info = decoder.info().ok_or("it has no header")?;
    Ok((decoder, [info.width, info.height].map(u32::from)))
}

/// Headers are never held to `strict`: stray bytes among them are common, and harm no pixel.
fn decode(bytes: &[u8], strict: bool) -> Result<Image, Failure> {
    let (mut decoder, size) = open(bytes)?;
    let options = decoder.options().set_strict_mode(strict);
    if decoder.input_colorspace() != Some(ColorSpace::YCbCr) {
        decoder.set_options(options);
        return from_rgb(size, &decoder.decode()?);
    }
    // The usual kind goes straight to four channels, which the decoder does not offer for all.
    decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::RGBA));
    let mut image = Image::from_bytes(size, decoder.decode()?)?;
    // Where data is missing, it fills alpha as it does the colours.
    image.pixels_mut().iter_mut().for_each(|pixel| pixel.a = u8::MAX);
    Ok(image)
}
