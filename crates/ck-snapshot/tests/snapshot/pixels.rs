//! Decoding and comparing.

use ck_snapshot::{Difference, Image, ImageError, Region, SizeMismatch, Tolerance};
use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use crate::fixtures::{gradient, painted, png_file};

fn two_pixels(file: &[u8]) -> [[u16; 4]; 2] {
    let image = Image::from_png(file).unwrap();
    [0, 1].map(|x| image.pixel(x, 0).unwrap())
}

fn exactly(old: &Image, new: &Image) -> Option<Difference> {
    Difference::between(old, new, Tolerance::EXACT).unwrap()
}

/// A PNG from a header and a zlib stream, for what the encoder will not write.
fn assembled(size: (u32, u32), interlaced: bool, zlib: &[u8]) -> Vec<u8> {
    let mut info = png::Info::with_size(size.0, size.1);
    info.interlaced = interlaced;
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, zlib).unwrap();
    drop(writer);
    file
}

#[test]
fn every_colour_type_and_depth_keeps_its_values() {
    let plain = |color, bits, data: &[u8]| two_pixels(&png_file((2, 1), color, bits, data, |_| ()));
    assert_eq!(plain(Grayscale, 1, &[0x80]), [[255; 4], [0, 0, 0, 255]]);
    assert_eq!(plain(Grayscale, 2, &[0x60]), [[85, 85, 85, 255], [170, 170, 170, 255]]);
    assert_eq!(plain(Grayscale, 4, &[0x1f]), [[17, 17, 17, 255], [255; 4]]);
    assert_eq!(plain(Grayscale, 8, &[1, 2]), [[1, 1, 1, 255], [2, 2, 2, 255]]);
    assert_eq!(plain(Grayscale, 16, &[1, 2, 0, 4]), [[258, 258, 258, 65535], [4, 4, 4, 65535]]);
    assert_eq!(plain(GrayscaleAlpha, 8, &[1, 2, 3, 4]), [[1, 1, 1, 2], [3, 3, 3, 4]]);
    assert_eq!(plain(GrayscaleAlpha, 16, &[1, 0, 0, 2, 0, 3, 0, 4])[0], [256, 256, 256, 2]);
    assert_eq!(plain(Rgb, 8, &[1, 2, 3, 4, 5, 6]), [[1, 2, 3, 255], [4, 5, 6, 255]]);
    assert_eq!(plain(Rgb, 16, &[0, 1, 0, 2, 1, 3].repeat(2))[1], [1, 2, 259, 65535]);
    assert_eq!(plain(Rgba, 16, &[0, 1, 0, 2, 1, 3, 0, 4].repeat(2))[1], [1, 2, 259, 4]);
}

#[test]
fn palettes_and_transparent_colours_are_applied() {
    let keyed = |color, bits, data: &[u8], trns: &[u8]| {
        two_pixels(&png_file((2, 1), color, bits, data, |encoder| {
            if color == Indexed {
                encoder.set_palette(vec![1, 2, 3, 4, 5, 6]);
            }
            encoder.set_trns(trns.to_vec());
        }))
    };
    assert_eq!(keyed(Indexed, 2, &[0x40], &[9]), [[4, 5, 6, 255], [1, 2, 3, 9]]);
    assert_eq!(keyed(Grayscale, 4, &[0x12], &[0, 2]), [[17, 17, 17, 255], [34, 34, 34, 0]]);
    assert_eq!(keyed(Grayscale, 16, &[0, 1, 0, 2], &[0, 2]), [[1, 1, 1, 65535], [2, 2, 2, 0]]);
    let rgb = keyed(Rgb, 8, &[1, 2, 3, 4, 5, 6], &[0, 1, 0, 2, 0, 3]);
    assert_eq!(rgb, [[1, 2, 3, 0], [4, 5, 6, 255]]);
}

#[test]
fn interlaced_rows_are_put_in_order() {
    // A 3×2 grey image comes in passes 1, 4, 6 and 7, each row led by its filter byte.
    let rows = [0, 10, 0, 30, 0, 20, 0, 40, 50, 60];
    let (a, b) = rows.iter().fold((1u32, 0), |(a, b), &v| (a + u32::from(v), a + b + u32::from(v)));
    let zlib = [&[0x78, 1, 1, 10, 0, !10, !0][..], &rows, &(b << 16 | a).to_be_bytes()].concat();
    let expected = painted(3, 2, |x, y| {
        let grey = (y * 3 + x + 1) as u8 * 10;
        [grey, grey, grey, 255]
    });
    assert_eq!(Image::from_png(&assembled((3, 2), true, &zlib)), Ok(expected));
}

#[test]
fn the_low_byte_of_sixteen_bits_counts() {
    let deep = |low| Image::from_png(&png_file((1, 1), Grayscale, 16, &[9, low], |_| ())).unwrap();
    let difference = exactly(&deep(9), &deep(10)).unwrap();
    assert_eq!((difference.largest, difference.full_scale), (1, 65535));

    let shallow = painted(1, 1, |_, _| [9, 9, 9, 255]);
    assert_eq!(exactly(&shallow, &deep(9)), None);
    assert_eq!(exactly(&deep(8), &shallow).unwrap().largest, 1);
    let one_step = Tolerance { steps: 1, outliers: 0 };
    assert_eq!(Difference::between(&shallow, &deep(200), one_step), Ok(None));
}

#[test]
fn a_difference_says_how_many_how_much_and_where() {
    let old = painted(10, 10, |_, _| [9; 4]);
    let new = painted(10, 10, |x, y| match (x, y) {
        (5, 1) | (7, 8) => [10, 9, 9, 9],
        (2, 4) => [9, 9, 9, 2],
        _ => [9; 4],
    });
    let difference = exactly(&old, &new).unwrap();
    assert_eq!(difference.region, Region { x: [2, 7], y: [1, 8] });
    assert_eq!((difference.largest_at, difference.new), ([2, 4], [9, 9, 9, 2]));
    assert_eq!(
        difference.to_string(),
        "3 of 100 pixels (3%) differ by up to 7/255, from (2, 1) to (7, 8)"
    );
}

#[test]
fn tolerances_include_their_limits() {
    let matches = |steps, pixels| {
        let tolerance = Tolerance { steps, outliers: pixels };
        Difference::between(&gradient(0, 0), &gradient(3, 2), tolerance).unwrap().is_none()
    };
    assert!(matches(2, 0) && matches(0, 3));
    assert!(!matches(1, 2));
}

#[test]
fn equal_bytes_in_another_shape_do_not_match() {
    let [wide, tall] = [(3, 2), (2, 3)].map(|(w, h)| painted(w, h, |_, _| [0; 4]));
    let outcome = Difference::between(&wide, &tall, Tolerance { steps: 255, outliers: u64::MAX });
    assert_eq!(outcome, Err(SizeMismatch { old: [3, 2], new: [2, 3] }));
}

#[test]
fn bad_images_are_refused() {
    assert_eq!(
        Image::from_rgba([2, 2], [0; 12]),
        Err(ImageError::Length { expected: 16, found: 12 })
    );
    assert_eq!(Image::from_rgba([0, 2], []), Err(ImageError::Size { width: 0, height: 2 }));
    let (width, height) = (2_000_000_000, 2_000_000_000);
    let enormous = assembled((width, height), false, &[]);
    assert_eq!(Image::from_png(&enormous), Err(ImageError::Size { width, height }));
    let pointer = b"version https://git-lfs.github.com/spec/v1\n";
    assert_eq!(Image::from_png(pointer), Err(ImageError::LfsPointer));
}

#[test]
fn damage_never_gives_other_pixels() {
    let image = gradient(0, 0);
    let file = image.to_png();
    for at in 0..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 0x10;
        for damaged in [&flipped[..], &file[..at]] {
            assert!(Image::from_png(damaged).ok().is_none_or(|read| read == image), "byte {at}");
        }
    }
}
