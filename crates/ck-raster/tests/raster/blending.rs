//! Blending, depth states, holes, backgrounds and the encoding of pixels.

use ck_raster::{Blend, Depth, Frame, Image, Rgba, Samples, Srgba8, Target, Vec3};

use crate::levels::{agreed, assert_close, frames, picture};
use crate::random::Random;
use crate::sketch::{BLENDS, DEPTHS, Sketch, assert_like_reference, soup};

const SIZE: [u32; 2] = [83, 70];

#[test]
fn each_blend_and_depth_state_is_like_drawing_one_by_one() {
    let random = &mut Random(1);
    for (blend, depth) in BLENDS.into_iter().flat_map(|blend| DEPTHS.map(|depth| (blend, depth))) {
        let mut sketches =
            [30, 150, 30].map(|count| Sketch::new(&soup::<3>(random, SIZE, count, &[3.0, 30.0])));
        (sketches[1].blend, sketches[1].depth) = (blend, depth);
        for frame in frames(SIZE) {
            assert_like_reference(&frame, &sketches, &format!("{blend:?}, {depth:?}"));
        }
    }
}

#[test]
fn any_list_of_draws_over_any_background_is_like_drawing_one_by_one() {
    let backgrounds =
        [Srgba8::TRANSPARENT, Srgba8::new(200, 30, 90, 100), Srgba8::opaque(9, 80, 250)];
    for seed in 0..30 {
        let random = &mut Random(seed);
        let sketches = [(); 8].map(|()| {
            let count = random.pick(&[0, 1, 17, 90]);
            Sketch::new(&soup::<3>(random, SIZE, count, &[2.0, 8.0, 50.0]))
                .in_any_state(random, SIZE)
        });
        for frame in frames(SIZE) {
            let frame = frame.with_background(random.pick(&backgrounds));
            assert_like_reference(&frame, &sketches, &format!("seed {seed}"));
        }
    }
}

#[test]
fn the_order_of_layers_at_distinct_depths_does_not_matter() {
    let (size, random) = ([66, 40], &mut Random(2));
    let whole = [[-200.0, -9.0, 0.0], [300.0, -9.0, 0.0], [30.0, 300.0, 0.0]].map(Vec3::from);
    let faint = |color: Rgba| Rgba { rgb: color.rgb / 16.0, alpha: color.alpha / 16.0 };
    let full: Vec<_> = (0..300).map(|_| (whole, faint(random.color()))).collect();
    // A layer on the far plane is sorted in each sample, and one before it as a whole.
    let cases = [(soup::<3>(random, size, 300, &[4.0, 40.0]), 0), (full.clone(), 0), (full, 1)];
    for (mut layers, first) in cases {
        for (number, (corners, _)) in layers.iter_mut().enumerate() {
            corners.iter_mut().for_each(|corner| corner.z = (first + number) as f32 / 512.0);
        }
        let sorted = Sketch { blend: Blend::InOrder, depth: Depth::Test, ..Sketch::new(&layers) };
        random.shuffle(&mut layers);
        let shuffled: Vec<_> = layers.chunks(110).map(Sketch::new).collect();
        let draws: Vec<_> =
            shuffled.iter().map(|it| it.draw(size).with_blend(Blend::ByDepth)).collect();
        for frame in frames(size) {
            let expected = picture(&frame, &[sorted.draw(size)]);
            assert_close(&picture(&frame, &draws), &expected, 0, "shuffled");
        }
    }
}

#[test]
fn large_layers_at_one_depth_keep_their_order_when_others_are_out_of_order() {
    assert_tie_keeps_its_order(|left, right| {
        [[0.5, -64.0, left], [128.5, 64.0, right], [0.5, 192.0, left]]
    });
    assert_tie_keeps_its_order(|left, right| [[0.5, 32.5, left], [64.5, 32.5, right]]);
}

/// `layer` gives a primitive across row 32, from its depths at the left and at the right.
fn assert_tie_keeps_its_order<const K: usize>(layer: fn(f32, f32) -> [[f32; 3]; K]) {
    let (size, random) = ([64, 64], &mut Random(4));
    // The last one leans, so it is the farthest at the middle of the tile, and ties in one column.
    let layers = [layer(0.75, 0.75), layer(0.5, 0.5), layer(0.5, 0.25)];
    let layers = layers.map(|corners| (corners.map(Vec3::from), random.color()));
    let draw = |order: [usize; 3], blend| {
        let sketch = Sketch::new(&order.map(|index| layers[index]));
        let sketch = Sketch { blend, depth: Depth::Test, ..sketch };
        picture(&Frame::new(size).with_samples(Samples::One), &[sketch.draw(size)])
    };
    let image = draw([0, 1, 2], Blend::ByDepth);
    let [tied, apart] = [[1, 2, 0], [2, 1, 0]].map(|order| draw(order, Blend::InOrder));
    assert_ne!(tied.pixel(0, 32), apart.pixel(0, 32));
    assert_eq!([image.pixel(0, 32), image.pixel(9, 32)], [tied.pixel(0, 32), apart.pixel(9, 32)]);
}

#[test]
fn alpha_over_nothing_comes_out_straight() {
    let pane = Sketch::new(&[([Vec3::new(0.5, 0.5, 0.5)], Rgba::new(0.25, 0.0, 0.0, 0.25))]);
    for frame in frames([2, 1]) {
        let image = picture(&frame, &[pane.draw([2, 1]).with_blend(Blend::InOrder)]);
        assert_eq!(image.pixels(), [Srgba8::new(255, 0, 0, 64), Srgba8::TRANSPARENT]);
    }
}

#[test]
fn every_byte_survives_decoding_and_encoding() {
    let size = [256, 256];
    let pixel = |x: u32, y: u32| Srgba8::new(x as u8, !x as u8, (x * 7) as u8, y.max(1) as u8);
    let dot = |at: u32| {
        let (x, y) = (at % 256, at / 256);
        let color = pixel(x, y).to_linear().premultiplied();
        (
            [Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.5)],
            Rgba { rgb: color.rgb, alpha: color.alpha },
        )
    };
    let dots = Sketch::new(&(0..256 * 256).map(dot).collect::<Vec<_>>());
    for frame in frames(size) {
        let image = picture(&frame, &[dots.draw(size).with_blend(Blend::InOrder)]);
        assert_close(&image, &Image::from_fn(size, pixel).unwrap(), 0, "round trip");
    }
}

#[test]
fn every_pixel_of_a_callers_buffer_is_replaced() {
    let sketch = Sketch::new(&soup::<3>(&mut Random(3), [40, 40], 30, &[9.0]));
    for frame in frames(SIZE).map(|frame| frame.with_background(Srgba8::opaque(1, 2, 3))) {
        let draws = [sketch.draw(SIZE)];
        let image = picture(&frame, &draws);
        let (words, bytes) = agreed(|renderer| {
            let (mut words, mut bytes) = (vec![u32::MAX; 83 * 70], vec![7; 83 * 70 * 4 + 1]);
            renderer.render_into(&frame, &draws, Target::xrgb(&mut words)).unwrap();
            renderer.render_into(&frame, &draws, Target::rgba(&mut bytes[1..])).unwrap();
            (words, bytes)
        });
        assert!(bytes[1..] == *image.as_bytes());
        assert!(image.pixels().iter().map(|p| u32::from_be_bytes([0, p.r, p.g, p.b])).eq(words));
    }
}
