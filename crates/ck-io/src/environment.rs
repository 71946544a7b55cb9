//! Panoramas of light, from Radiance files.

use std::path::Path;

use ck_scene::Environment;
use image::codecs::hdr::HdrDecoder;
use image::{ImageDecoder, ImageError};

use crate::error::{Error, ErrorKind, Result};
use crate::format::refuse_placeholder;
use crate::limit::{DIVISOR, Limit};
use crate::resolve::read_file;

/// The size of the largest panorama, which takes 1.6 GB as floats.
const LARGEST: [u64; 2] = [16_384, 8192];

/// Loads an equirectangular panorama from a Radiance file (`.hdr`), for
/// [`View::environment`](ck_scene::View::environment).
///
/// # Errors
/// If the file cannot be read, is of another format, is damaged, or has more pixels than 16384×8192.
pub fn load_environment(path: impl AsRef<Path>) -> Result<Environment, Error> {
    let path = path.as_ref();
    let bytes = read_file(path).map_err(|error| Error::unreadable(path, "be read", error))?;
    load_environment_bytes(path, &bytes)
}

/// Loads a panorama from memory. `name` appears in messages.
///
/// # Errors
/// As [`load_environment`].
pub fn load_environment_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Environment, Error> {
    decode(bytes).map_err(|error| error.in_file(name.as_ref()))
}

fn decode(bytes: &[u8]) -> Result<Environment> {
    refuse_placeholder(bytes)?;
    // The name of the writing program follows, so the decoder's own check is too narrow.
    if !bytes.starts_with(b"#?") {
        return Err(Error::unsupported("it is not a Radiance picture; convert it to .hdr"));
    }
    let decoder = HdrDecoder::new_nonstrict(bytes).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let (count, [widest, tallest]) = (u64::from(width) * u64::from(height), LARGEST);
    if count > widest * tallest / DIVISOR {
        let cause = format!(
            "the panorama has {width}×{height} pixels, and the limit is {widest}×{tallest}"
        );
        return Err(Error::new(ErrorKind::TooLarge(Limit::Texels), cause));
    }
    if count == 0 {
        return Err(Error::new(ErrorKind::Empty, "the panorama has no pixels"));
    }
    let mut pixels = vec![[0.0_f32; 3]; count as usize];
    decoder.read_image(bytemuck::cast_slice_mut(&mut pixels)).map_err(damaged)?;
    Ok(Environment::new([width, height], &pixels)?)
}

fn damaged(error: ImageError) -> Error {
    match error {
        ImageError::IoError(_) => Error::invalid("the Radiance picture ends too soon"),
        error => Error::invalid(format!("the Radiance picture cannot be decoded: {error}")),
    }
}
