//! Image files, in memory. An item is a pixel.

use ck_raster::{Image, Srgba8};
use divan::{Bencher, black_box};

const PIXELS: [u32; 2] = [200_000, 2_000_000];

/// Like a rendered model: a shaded disc with a grain, on a flat background.
fn picture(pixels: u32) -> Image {
    let (side, mut random) = (pixels.isqrt(), fastrand::Rng::with_seed(1));
    let pixel = |x: u32, y: u32| {
        if x.abs_diff(side / 2).pow(2) + y.abs_diff(side / 2).pow(2) > side * side / 5 {
            return Srgba8::opaque(86, 91, 102);
        }
        let [red, green, blue] =
            [x, y, side - x].map(|at| (240 * at / side) as u8 + random.u8(..8));
        Srgba8::opaque(red, green, blue)
    };
    Image::from_fn([side; 2], pixel).unwrap()
}

fn write(bencher: Bencher, pixels: u32, encode: fn(&Image, &mut Vec<u8>) -> std::io::Result<()>) {
    let (image, mut file) = (picture(pixels), Vec::new());
    bencher.counter(image.pixels().len()).bench_local(|| {
        file.clear();
        encode(black_box(&image), black_box(&mut file)).unwrap();
    });
}

#[divan::bench(args = PIXELS)]
fn write_png(bencher: Bencher, pixels: u32) {
    write(bencher, pixels, |image, file| image.write_png(file));
}

#[divan::bench(args = PIXELS)]
fn write_jpeg(bencher: Bencher, pixels: u32) {
    write(bencher, pixels, |image, file| image.write_jpeg(file, 90));
}

#[divan::bench(args = PIXELS)]
fn read_png(bencher: Bencher, pixels: u32) {
    let (image, mut file) = (picture(pixels), Vec::new());
    image.write_png(&mut file).unwrap();
    bencher
        .counter(image.pixels().len())
        .bench_local(|| Image::from_png(black_box(&file)).unwrap());
}
