//! Draws the gallery on every SIMD level, and leaves the pixels in memory for a WebAssembly host.
//!
//! `wasm32-unknown-unknown` has no files or streams, and exporting a function takes `unsafe`. So the
//! host calls `main`, then looks through the module's memory for `GALLERY:`. After it come the length of
//! the rest in four little-endian bytes, then for each picture a line `LEVEL NAME WIDTH HEIGHT` and its RGBA.

use std::io::Write;

use ck_raster::{Renderer, SimdLevel};

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut pictures = Vec::new();
    for level in SimdLevel::available() {
        for picture in ck_tests::gallery::all() {
            let image = (picture.draw)(&mut Renderer::with_simd(level)?)?;
            writeln!(pictures, "{level} {} {} {}", picture.name, image.width(), image.height())?;
            pictures.extend(image.as_bytes());
        }
    }
    // The mark gets its capitals in place, so that memory holds no other copy of it.
    let mark = std::hint::black_box(b"gallery:".as_slice());
    let bundle = [mark, &u32::try_from(pictures.len())?.to_le_bytes(), &pictures].concat().leak();
    bundle[..mark.len()].make_ascii_uppercase();
    std::hint::black_box(bundle);
    Ok(())
}
