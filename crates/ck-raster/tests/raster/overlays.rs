//! Drawing over a finished picture, and lines over the faces that they lie on.

use ck_raster::{Blend, Encoding, Frame, Image, Rgba, Srgba8, Vec3};

use crate::levels::{agreed, assert_close, data, frames, picture};
use crate::random::Random;
use crate::sketch::{Sketch, soup};

const SIZE: [u32; 2] = [83, 70];

fn over(frame: &Frame, sketch: &Sketch, under: &Image, encoding: Encoding) -> Image {
    agreed(|renderer| {
        let (mut image, draw) = (under.clone(), sketch.draw(frame.size).with_blend(Blend::InOrder));
        renderer.render_over(frame, &[draw], &mut image, encoding).unwrap();
        image
    })
}

#[test]
fn drawing_over_one_colour_is_like_having_it_as_the_background() {
    let sketch = Sketch::new(&soup::<3>(&mut Random(1), SIZE, 60, &[3.0, 20.0]));
    for color in [Srgba8::TRANSPARENT, Srgba8::new(200, 30, 90, 100), Srgba8::opaque(9, 80, 250)] {
        let under = Image::from_fn(SIZE, |_, _| color).unwrap();
        for frame in frames(SIZE) {
            let draw = sketch.draw(SIZE).with_blend(Blend::InOrder);
            let expected = picture(&frame.with_background(color), &[draw]);
            assert_close(&over(&frame, &sketch, &under, Encoding::Srgb), &expected, 1, "over");
        }
    }
}

#[test]
fn linear_bytes_mix_as_numbers_and_other_pixels_stay() {
    let dot = Sketch::new(&[([Vec3::new(41.5, 9.5, 0.5)], Rgba::new(0.5, 0.0, 0.0, 0.5))]);
    let mut under = Random(2).image(SIZE);
    let mut expected = under.clone();
    under.pixels_mut()[9 * 83 + 41] = Srgba8::opaque(1, 100, 200);
    expected.pixels_mut()[9 * 83 + 41] = Srgba8::opaque(128, 50, 100);
    for frame in frames(SIZE) {
        assert_close(&over(&frame, &dot, &under, Encoding::Linear), &expected, 0, "linear");
    }
}

#[test]
fn an_offset_face_hides_no_line_that_lies_on_it() {
    let on_face = |[x, y]: [f32; 2]| Vec3::new(x, y, 0.5 + 0.001 * x - 0.002 * y);
    let face =
        Sketch::new(&[([[-9.0, -9.0], [200.0, -9.0], [-9.0, 200.0]].map(on_face), Rgba::WHITE)]);
    let lines = soup::<2>(&mut Random(3), [40, 40], 30, &[9.0]).into_iter();
    let lines =
        lines.map(|(ends, color)| (ends.map(|end| on_face([end.x + 20.0, end.y + 15.0])), color));
    let lines = Sketch::new(&lines.collect::<Vec<_>>());
    let lit = |offset: Option<f32>| {
        let mut draws = vec![lines.draw(SIZE)];
        draws.extend(offset.map(|pixels| face.draw(SIZE).with_depth_offset(pixels)));
        data(&Frame::new(SIZE), &draws).iter().filter(|(_, id)| matches!(id, Some((0, _)))).count()
    };
    assert!(lit(Some(0.0)) < lit(None));
    assert_eq!([lit(Some(1.0)), lit(Some(f32::INFINITY))], [lit(None); 2]);
    assert_eq!(lit(Some(f32::NAN)), lit(Some(0.0)));
    assert_eq!(lit(Some(-1.0)), 0);
}
