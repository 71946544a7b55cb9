//! PNG in and out.

use std::{fs, io};

use ck_raster::{Error, Image, Srgba8};
use png::{BitDepth, ColorType};

use crate::random::Random;

/// A PNG of one row, with a palette of red and blue.
fn encode(
    width: u32,
    color: ColorType,
    depth: BitDepth,
    transparent: &[u8],
    row: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[255, 0, 0, 0, 0, 255][..]);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

fn to_png(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write_png(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_colour_type_and_depth_is_read() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let check = |color, depth, transparent: &[u8], row: &[u8], expected: [u32; 2]| {
        let image = Image::from_png(&encode(2, color, depth, transparent, row)).unwrap();
        assert_eq!(
            image.as_bytes(),
            expected.map(u32::to_be_bytes).as_flattened(),
            "{color:?}, {depth:?}"
        );
    };
    check(Grayscale, One, &[], &[0x40], [0x000000FF, 0xFFFFFFFF]);
    check(Grayscale, Two, &[], &[0x60], [0x555555FF, 0xAAAAAAFF]);
    check(Grayscale, Four, &[], &[0x3C], [0x333333FF, 0xCCCCCCFF]);
    check(Grayscale, Eight, &[0, 2], &[1, 2], [0x010101FF, 0x02020200]);
    check(Grayscale, Sixteen, &[], &[1, 9, 2, 9], [0x010101FF, 0x020202FF]);
    check(Grayscale, Sixteen, &[1, 8], &[1, 9, 1, 8], [0x010101FF, 0x01010100]);
    check(GrayscaleAlpha, Eight, &[], &[1, 2, 3, 4], [0x01010102, 0x03030304]);
    check(GrayscaleAlpha, Sixteen, &[], &[1, 9, 2, 9, 3, 9, 4, 9], [0x01010102, 0x03030304]);
    check(Rgb, Eight, &[], &[1, 2, 3, 4, 5, 6], [0x010203FF, 0x040506FF]);
    check(Rgb, Eight, &[0, 1, 0, 2, 0, 3], &[1, 2, 3, 4, 5, 6], [0x01020300, 0x040506FF]);
    check(Rgb, Sixteen, &[], &[1, 9, 2, 9, 3, 9, 4, 9, 5, 9, 6, 9], [0x010203FF, 0x040506FF]);
    check(Rgba, Eight, &[], &[1, 2, 3, 4, 5, 6, 7, 8], [0x01020304, 0x05060708]);
    let wide = [1, 2, 3, 4, 5, 6, 7, 8].map(|high| [high, 9]);
    check(Rgba, Sixteen, &[], wide.as_flattened(), [0x01020304, 0x05060708]);
    for (depth, row) in [(One, &[0x40][..]), (Two, &[0x10]), (Four, &[0x01]), (Eight, &[0, 1])] {
        check(Indexed, depth, &[], row, [0xFF0000FF, 0x0000FFFF]);
        check(Indexed, depth, &[0x80], row, [0xFF000080, 0x0000FFFF]);
    }
}

#[test]
fn a_saved_image_opens_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("image.png");
    for size in [[1, 1], [37, 11], [300, 200]] {
        let translucent = Random(1).image(size);
        let opaque = |x, y| Srgba8 { a: 255, ..translucent.pixel(x, y).unwrap() };
        for image in [&Image::from_fn(size, opaque).unwrap(), &translucent] {
            image.save_png(&path).unwrap();
            assert_eq!(&Image::open_png(&path).unwrap(), image);
        }
    }
}

#[test]
fn a_damaged_png_is_refused_or_read_right() {
    let image = Random(2).image([6, 5]);
    let bytes = to_png(&image);
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x10;
        for damaged in [&flipped[..], &bytes[..at]] {
            match Image::from_png(damaged) {
                Ok(found) => assert_eq!(found, image, "byte {at}"),
                Err(error) => assert!(matches!(error, Error::Png(_)), "byte {at}: {error}"),
            }
        }
    }
}

#[test]
fn an_oversized_png_is_refused() {
    let bytes = encode(16385, ColorType::Grayscale, BitDepth::Eight, &[], &[0; 16385]);
    assert!(matches!(Image::from_png(&bytes), Err(Error::Size([16385, 1]))));
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.png");
    fs::write(&path, "These are words.").unwrap();
    let message = Image::open_png(&path).unwrap_err().to_string();
    assert!(message.contains("notes.png") && message.contains("not a valid PNG"), "{message}");
}

#[test]
fn a_writer_that_fills_up_is_reported() {
    let image = Random(3).image([6, 5]);
    for room in 0..to_png(&image).len() {
        let error = image.write_png(&mut vec![0; room][..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero, "room for {room} bytes");
    }
}

#[test]
fn a_failed_save_leaves_what_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let (taken, old) = (folder.path().join("taken.png"), folder.path().join("taken.png/old"));
    fs::create_dir(&taken).unwrap();
    fs::write(&old, "kept").unwrap();
    for path in [&taken, &old.join("below a file.png")] {
        assert!(matches!(Random(4).image([6, 5]).save_png(path), Err(Error::File { .. })));
        assert_eq!(fs::read_to_string(&old).unwrap(), "kept");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a temporary file is left");
    }
}
