//! The Cartesian canvas.

use ck_raster::math::{Point2, ScreenPoint};
use ck_raster::{
    Bresenham, Canvas, Frame, Image, LastPixel, Renderer, Rgba, Sampler, Samples, Srgba8, Texture,
};

const RED: Srgba8 = Srgba8::opaque(255, 0, 0);
const BLUE: Srgba8 = Srgba8::opaque(0, 0, 255);

fn canvas<'a>() -> Canvas<'a> {
    Canvas::new(Frame::new([20, 10]).with_samples(Samples::One))
}

fn render(canvas: &Canvas) -> Image {
    canvas.render(&mut Renderer::new()).unwrap()
}

/// In reading order.
fn covered(canvas: &Canvas) -> Vec<[i32; 2]> {
    let image = render(canvas);
    let pixels = (0..).zip(image.pixels()).filter(|(_, pixel)| pixel.a > 0);
    pixels.map(|(index, _)| [index % 20, index / 20]).collect()
}

#[test]
fn the_origin_is_in_the_middle_and_y_is_up() {
    let mut canvas = canvas();
    assert_eq!(canvas.to_screen([3.0, 2.0]), ScreenPoint::new(13.0, 3.0));
    assert_eq!(canvas.to_cartesian(ScreenPoint::new(0.0, 0.0)), Point2::new(-10.0, 5.0));
    canvas.point([3.0, 2.0], 2.0, RED);
    canvas.point([f64::NAN, 2.0], 2.0, RED);
    assert_eq!(covered(&canvas), [[12, 2], [13, 2], [12, 3], [13, 3]]);
    canvas.clear();
    assert!(covered(&canvas).is_empty());
}

#[test]
fn a_thin_line_is_bresenhams() {
    let mut canvas = canvas();
    let ends = [(1, 1), (18, 7)].map(|(x, y)| canvas.to_cartesian(ScreenPoint::pixel_center(x, y)));
    canvas.line(ends, 1.0, RED);
    let expected: Vec<_> = Bresenham::new([1, 1], [18, 7], LastPixel::Excluded).collect();
    assert_eq!(covered(&canvas), expected);
}

#[test]
fn later_primitives_cover_earlier_ones_whatever_their_kind() {
    let (mut canvas, all) = (canvas(), [[-50.0, -20.0], [0.0, 50.0], [50.0, -20.0]]);
    canvas.triangle(all, RED);
    canvas.point([0.0, 0.0], 4.0, BLUE);
    canvas.triangle(all, Rgba::new(0.0, 1.0, 0.0, 0.5));
    let image = render(&canvas);
    assert_eq!(image.pixel(10, 5), Some(Srgba8::opaque(0, 188, 188)));
    assert_eq!(image.pixel(0, 0), Some(Srgba8::opaque(188, 188, 0)));
}

#[test]
fn a_transparent_corner_lends_no_hue() {
    let mut canvas = canvas();
    let points = [[0.5, 50.0], [0.5, -50.0], [10.5, 0.0]];
    canvas.gradient_triangle(points, [RED, RED, Srgba8::new(0, 0, 255, 0)]);
    assert_eq!(render(&canvas).pixel(12, 5), Some(Srgba8::new(255, 0, 0, 204)));
}

#[test]
fn textures_are_upright_and_each_triangle_has_its_own() {
    let texture =
        |top| Texture::from(Image::from_fn([1, 2], |_, y| [top, BLUE][y as usize]).unwrap());
    let (textures, mut canvas) = ([RED, Srgba8::WHITE].map(texture), canvas());
    for (texture, x) in textures.iter().zip([-30.0, 30.0]) {
        let (points, uvs) =
            ([[0.0, 5.0], [0.0, -5.0], [x, 0.0]], [[0.0, 0.0], [0.0, 1.0], [0.0, 0.5]]);
        canvas.textured_triangle(points, uvs, texture, Sampler::NEAREST);
    }
    let image = render(&canvas);
    let pixels = [(8, 2), (11, 2), (8, 7)].map(|(x, y)| image.pixel(x, y).unwrap());
    assert_eq!(pixels, [RED, Srgba8::WHITE, BLUE]);
}
