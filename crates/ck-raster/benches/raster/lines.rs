//! A thousand 2D lines in all directions, by ck and by two other crates. Each writes four bytes a
//! pixel into an image of one size, with bounds checks. An item is a line.

use ck_raster::{Bresenham, Image, LastPixel, Srgba8};
use divan::{Bencher, black_box};
use imageproc::drawing::draw_line_segment_mut;
use imageproc::image::{Rgba, RgbaImage};

use crate::SIZE;

/// Half a line's length. The first two stay within the image, and the others lie mostly outside it.
const REACHES: [i32; 4] = [8, 450, 10_000, 1_000_000_000];

fn time<I>(bencher: Bencher, reach: i32, mut image: I, draw: impl Fn(&mut I, [[i32; 2]; 2])) {
    let line = |number: i32| {
        let (sin, cos) = libm::sincos(number.into());
        let [x, y] = [cos, sin].map(|part| (part * f64::from(reach)) as i32);
        let middle = [460 + number, 500 + number % 80];
        [[middle[0] - x, middle[1] - y], [middle[0] + x, middle[1] + y]]
    };
    let lines: Vec<_> = (0..1000).map(line).collect();
    bencher.counter(lines.len()).bench_local(|| {
        for &line in black_box(&lines) {
            draw(black_box(&mut image), line);
        }
    });
}

#[divan::bench(args = REACHES)]
fn ck(bencher: Bencher, reach: i32) {
    time(bencher, reach, Image::new(SIZE).unwrap(), |image, [start, end]| {
        image.draw_line(Bresenham::new(start, end, LastPixel::Excluded), Srgba8::WHITE);
    });
}

#[divan::bench(args = REACHES)]
fn clipline(bencher: Bencher, reach: i32) {
    time(bencher, reach, Image::new(SIZE).unwrap(), |image, [[x0, y0], [x1, y1]]| {
        let ([width, height], pixels) = (image.size(), image.pixels_mut());
        let clip = clipline::Clip::<i32>::from_size(width, height).unwrap();
        if let Some(line) = clip.line_b_proj(x0, y0, x1, y1) {
            line.for_each(|(x, y)| {
                pixels[y as usize * width as usize + x as usize] = Srgba8::WHITE
            });
        }
    });
}

/// It steps through the pixels outside the image too, so it is spared the longest lines.
#[divan::bench(args = REACHES.into_iter().take(3))]
fn imageproc(bencher: Bencher, reach: i32) {
    time(bencher, reach, RgbaImage::new(SIZE[0], SIZE[1]), |image, line| {
        let [start, end] = line.map(|[x, y]| (x as f32, y as f32));
        draw_line_segment_mut(image, start, end, Rgba([u8::MAX; 4]));
    });
}
