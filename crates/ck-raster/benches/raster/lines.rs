//! 2D lines in random directions, by ck and by two other crates. Each writes four bytes a pixel into
//! an image of one size, with bounds checks. An item is a line.

use ck_raster::{Bresenham, Image, LastPixel, Srgba8};
use divan::{Bencher, black_box};
use imageproc::drawing::draw_line_segment_mut;
use imageproc::image::{Rgba, RgbaImage};

use crate::SIZE;

/// How many lines, and half a line's length. A processor learns the branches of a thousand short lines
/// that are drawn again and again, and not those of fifty thousand. The last two cases lie mostly outside
/// the image.
const CASES: [[i32; 2]; 5] =
    [[1000, 8], [50_000, 8], [1000, 450], [1000, 10_000], [1000, 1_000_000_000]];

fn time<I>(
    bencher: Bencher,
    [count, reach]: [i32; 2],
    mut image: I,
    draw: impl Fn(&mut I, [[i32; 2]; 2]),
) {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |number: i32| {
        let (sin, cos) = libm::sincos(random.f64() * std::f64::consts::TAU);
        let [x, y] = [cos, sin].map(|part| (part * f64::from(reach)) as i32);
        let middle = [460 + number % 1000, 500 + number % 80];
        [[middle[0] - x, middle[1] - y], [middle[0] + x, middle[1] + y]]
    };
    let lines: Vec<_> = (0..count).map(line).collect();
    bencher.counter(lines.len()).bench_local(|| {
        for &line in black_box(&lines) {
            draw(black_box(&mut image), line);
        }
    });
}

#[divan::bench(args = CASES)]
fn ck(bencher: Bencher, case: [i32; 2]) {
    time(bencher, case, Image::new(SIZE).unwrap(), |image, [start, end]| {
        image.draw_line(Bresenham::new(start, end, LastPixel::Excluded), Srgba8::WHITE);
    });
}

#[divan::bench(args = CASES)]
fn clipline(bencher: Bencher, case: [i32; 2]) {
    time(bencher, case, Image::new(SIZE).unwrap(), |image, [[x0, y0], [x1, y1]]| {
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
#[divan::bench(args = CASES.into_iter().take(4))]
fn imageproc(bencher: Bencher, case: [i32; 2]) {
    time(bencher, case, RgbaImage::new(SIZE[0], SIZE[1]), |image, line| {
        let [start, end] = line.map(|[x, y]| (x as f32, y as f32));
        draw_line_segment_mut(image, start, end, Rgba([u8::MAX; 4]));
    });
}
