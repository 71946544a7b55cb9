//! Times the comparison of two images, and the PNG files that hold them. An item is a pixel.

use std::time::Duration;

use ck_snapshot::{Difference, Image, Tolerance};
use divan::{Bencher, black_box};

const PIXELS: [u32; 2] = [200_000, 2_000_000];

fn main() {
    divan::Divan::default().max_time(Duration::from_secs(1)).config_with_args().main();
}

/// A square of patterns, with `change` applied to each pixel's red.
fn picture(pixels: u32, change: fn(u32) -> u8) -> Image {
    let side = pixels.isqrt();
    let pixel = |index: u32| {
        let (x, y) = (index % side, index / side);
        [x as u8 ^ change(index), y as u8, (x * y / 64) as u8, u8::MAX]
    };
    Image::from_rgba([side, side], Vec::from_iter((0..side * side).flat_map(pixel))).unwrap()
}

fn compare(bencher: Bencher, pixels: u32, change: fn(u32) -> u8, steps: u8, differs: bool) {
    let (old, new) = (picture(pixels, |_| 0), picture(pixels, change));
    let tolerance = Tolerance { steps, outliers: 0 };
    let difference = || Difference::between(black_box(&old), black_box(&new), tolerance).unwrap();
    assert_eq!(difference().is_some(), differs);
    bencher.counter(pixels).bench_local(difference);
}

#[divan::bench(args = PIXELS)]
fn equal(bencher: Bencher, pixels: u32) {
    compare(bencher, pixels, |_| 0, 0, false);
}

#[divan::bench(args = PIXELS)]
fn few_differ(bencher: Bencher, pixels: u32) {
    compare(bencher, pixels, |index| u8::from(index.is_multiple_of(10_000)), 0, true);
}

#[divan::bench(args = PIXELS)]
fn all_differ(bencher: Bencher, pixels: u32) {
    compare(bencher, pixels, |_| 1, 0, true);
}

#[divan::bench(args = PIXELS)]
fn all_within_tolerance(bencher: Bencher, pixels: u32) {
    compare(bencher, pixels, |_| 1, 1, false);
}

#[divan::bench(args = PIXELS)]
fn write_png(bencher: Bencher, pixels: u32) {
    let image = picture(pixels, |_| 0);
    bencher.counter(pixels).bench_local(|| black_box(&image).to_png());
}

#[divan::bench(args = PIXELS)]
fn read_png(bencher: Bencher, pixels: u32) {
    let file = picture(pixels, |_| 0).to_png();
    bencher.counter(pixels).bench_local(|| Image::from_png(black_box(&file)).unwrap());
}
