//! PNG.

use ck_raster::Image;

use super::{Codec, Failure, Result};

pub(super) const CODEC: Codec = Codec {
    name: "PNG",
    recognizes: |bytes| bytes.starts_with(b"\x89PNG"),
    size,
    // Deflate packs 1032 bytes into one, and a byte holds up to eight pixels.
    most_texels_per_byte: 1032 * 8,
    decode: |bytes| {
        Image::from_png(bytes).map_err(|error| match error {
            ck_raster::Error::Png(cause) => cause.into(),
            error => error.into(),
        })
    },
    salvage: None,
};

fn size(bytes: &[u8]) -> Result<[u32; 2], Failure> {
    match bytes.as_chunks().0 {
        [_, _, _, [b'I', b'H', b'D', b'R'], width, height, ..] => {
            Ok([*width, *height].map(u32::from_be_bytes))
        }
        _ => Err("it has no header".into()),
    }
}
