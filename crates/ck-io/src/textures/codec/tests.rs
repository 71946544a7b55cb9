//! Each file in `tests/images` is the same 37×21 gradient, saved with Pillow.

use super::*;

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/images/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn decode(bytes: &[u8]) -> (Image, Option<Error>) {
    Encoded::new(bytes.into()).unwrap().decode().unwrap()
}

fn gradient(x: u32, y: u32) -> [u32; 4] {
    [6 * x, 11 * y, 255 - 3 * x - 5 * y, 255]
}

fn worst_error(image: &Image, expected: impl Fn(u32, u32) -> [u32; 4]) -> u32 {
    assert_eq!(image.size(), [37, 21]);
    let expected =
        (0..21).flat_map(|y| (0..37).map(move |x| (x, y))).flat_map(|(x, y)| expected(x, y));
    image
        .as_bytes()
        .iter()
        .zip(expected)
        .map(|(&found, wanted)| wanted.abs_diff(found.into()))
        .max()
        .unwrap()
}

#[test]
fn every_format_gives_the_gradient() {
    let exact = ["plain.png", "plain.bmp", "packed.tga", "lossless.webp"].map(|name| (name, 0));
    let lossy = [
        "baseline-420.jpg",
        "baseline-422.jpg",
        "progressive-444.jpg",
        "cmyk.jpg",
        "rgb.jpg",
        "lossy.webp",
    ];
    for (name, tolerance) in exact.into_iter().chain(lossy.map(|name| (name, 14))) {
        let (image, damage) = decode(&file(name));
        assert_eq!(damage, None, "{name}");
        let error = worst_error(&image, gradient);
        assert!(error <= tolerance, "{name} is off by {error}");
    }
    assert!(worst_error(&decode(&file("grey.jpg")).0, |x, _| [6 * x, 6 * x, 6 * x, 255]) <= 2);
}

/// The standards leave a decoder room to round. A change here changes users' snapshots.
#[test]
fn lossy_decoders_give_pinned_pixels() {
    let names = [
        "baseline-420.jpg",
        "baseline-422.jpg",
        "progressive-444.jpg",
        "cmyk.jpg",
        "grey.jpg",
        "lossy.webp",
    ];
    let hashes = names.map(|name| {
        let fnv = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        decode(&file(name)).0.as_bytes().iter().fold(0x811c_9dc5, fnv)
    });
    assert_eq!(hashes, [4163256780, 4016269459, 821367827, 2621799415, 3880423480, 2157343093]);
}

#[test]
fn a_jpeg_cut_short_is_salvaged_and_reported() {
    let bytes = file("baseline-420.jpg");
    let (image, damage) = decode(&bytes[..bytes.len() - 60]);
    assert_eq!(image.pixel(0, 0), decode(&bytes).0.pixel(0, 0));
    assert!(image.pixels().iter().all(|pixel| pixel.a == u8::MAX));
    assert!(damage.unwrap().cause().contains("JPEG is damaged"));
}

#[test]
fn harmless_quirks_of_a_jpeg_change_nothing() {
    let clean = file("baseline-420.jpg");
    // The JFIF segment ends at byte 20.
    let padded = [&clean[..20], &[0; 7], &clean[20..], b"trailer"].concat();
    assert_eq!(decode(&padded), decode(&clean));
}

#[test]
fn a_header_that_claims_too_much_is_refused_before_decoding() {
    for (side, cause) in [(16_000_u32, "too short"), (20_000, "from 1 to 16384")] {
        let mut png = file("plain.png");
        png[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let error = Encoded::new(png.into()).err().unwrap();
        assert!(error.cause().contains(cause), "{error}");
    }
}
