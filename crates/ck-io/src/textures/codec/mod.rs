//! Decoding images, told apart by their content.

mod bitmap;
mod jpeg;
#[cfg(feature = "gltf")]
mod ktx2;
mod png;
#[cfg(test)]
mod tests;
mod webp;

use std::borrow::Cow;

use ck_raster::{Image, MAX_SIDE};

use crate::error::{Error, Result};
use crate::format::refuse_placeholder;

/// TGA has no signature, so it is last.
const CODECS: &[Codec] = &[
    png::CODEC,
    jpeg::CODEC,
    webp::CODEC,
    #[cfg(feature = "gltf")]
    ktx2::CODEC,
    bitmap::BMP,
    bitmap::TGA,
];

/// A decoder's own error.
type Failure = Box<dyn std::error::Error>;

type Decode = fn(&[u8]) -> Result<Image, Failure>;

struct Codec {
    name: &'static str,
    recognizes: fn(&[u8]) -> bool,
    /// The width and height, from the header alone.
    size: fn(&[u8]) -> Result<[u32; 2], Failure>,
    /// More than the format can pack into a byte. It exposes a header that lies.
    most_texels_per_byte: usize,
    decode: Decode,
    /// Gets what it can from an image that `decode` refuses.
    salvage: Option<Decode>,
}

/// An image file whose size is known, and is one that a texture can have.
pub(crate) struct Encoded<'a> {
    bytes: Cow<'a, [u8]>,
    codec: &'static Codec,
    texels: usize,
}

impl<'a> Encoded<'a> {
    pub(crate) fn new(bytes: Cow<'a, [u8]>) -> Result<Self> {
        refuse_placeholder(&bytes)?;
        let codec = CODECS.iter().find(|codec| (codec.recognizes)(&bytes)).ok_or_else(|| {
            let names: Vec<_> = CODECS.iter().map(|codec| codec.name).collect();
            Error::unsupported(format!("the image is none of {}", names.join(", ")))
        })?;
        let [width, height] = (codec.size)(&bytes).map_err(|cause| codec.damaged(cause))?;
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::unsupported(ck_raster::Error::Size([width, height])));
        }
        let texels = width as usize * height as usize;
        if texels / codec.most_texels_per_byte > bytes.len() {
            return Err(
                codec.damaged(format!("it is too short for {width}×{height} pixels").into())
            );
        }
        Ok(Self { bytes, codec, texels })
    }

    pub(crate) fn texels(&self) -> usize {
        self.texels
    }

    /// The pixels, and what is wrong if only some could be recovered.
    pub(crate) fn decode(&self) -> Result<(Image, Option<Error>)> {
        let Codec { name, decode, salvage, .. } = self.codec;
        decode(&self.bytes).map(|image| (image, None)).or_else(|cause| {
            let Some(Ok(image)) = salvage.map(|salvage| salvage(&self.bytes)) else {
                return Err(self.codec.damaged(cause));
            };
            let cause = format!("the {name} is damaged, and may be drawn wrongly: {cause}");
            Ok((image, Some(Error::invalid(cause.trim_end()))))
        })
    }
}

impl Codec {
    fn damaged(&self, cause: Failure) -> Error {
        let cause = cause.to_string();
        Error::invalid(format!("the {} cannot be decoded: {}", self.name, cause.trim_end()))
    }
}

/// An opaque image from red, green and blue bytes.
fn from_rgb(size: [u32; 2], rgb: &[u8]) -> Result<Image, Failure> {
    let rgba: Vec<[u8; 4]> = rgb.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    Ok(Image::from_bytes(size, rgba.into_flattened())?)
}
