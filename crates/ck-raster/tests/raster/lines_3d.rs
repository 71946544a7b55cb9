//! Lines and points that go through the tiles.

use ck_raster::{Blend, Frame, Rgba, Vec3};

use crate::levels::{assert_close, data, frames, picture};
use crate::random::Random;
use crate::reference;
use crate::sketch::{Sketch, assert_like_reference, draws, soup};

const SIZE: [u32; 2] = [141, 75];

/// Checks primitives alone, and then in any state among triangles.
fn check<const K: usize>(seed: u64, width: f32, count: usize) {
    let random = &mut Random(seed);
    let sketch =
        Sketch { width, ..Sketch::new(&soup::<K>(random, SIZE, count, &[0.4, 3.0, 20.0, 400.0])) };
    let triangles = Sketch::new(&soup::<3>(random, SIZE, 10, &[50.0]));
    let [first, second] = [(); 2].map(|()| sketch.clone().in_any_state(random, SIZE));
    let (alone, among) = ([sketch], [first, triangles, second]);
    for frame in frames(SIZE) {
        assert_like_reference(&frame, &alone, &format!("width {width}"));
        assert_like_reference(&frame, &among, &format!("seed {seed}, width {width}"));
    }
}

#[test]
fn thin_lines_are_bresenham_lines_or_with_four_samples_rectangles() {
    for (seed, width) in (0..).zip([1.0, 1.0, 1.0, 0.3]) {
        check::<2>(seed, width, 200);
    }
}

#[test]
fn wide_lines_are_rectangles() {
    for (seed, width) in (10..).zip([1.01, 2.0, 7.5, 90.0]) {
        check::<2>(seed, width, 40);
    }
}

#[test]
fn points_are_squares() {
    for (seed, (width, count)) in
        (20..).zip([(0.4, 3000), (1.0, 5000), (2.0, 900), (6.3, 200), (4096.0, 3)])
    {
        check::<1>(seed, width, count);
    }
}

#[test]
fn solid_and_blended_points_of_one_pixel_cover_the_same_samples() {
    let mut points = soup::<1>(&mut Random(1), SIZE, 4000, &[1.0]);
    points.iter_mut().for_each(|(_, color)| *color = Rgba::WHITE);
    let sketch = Sketch::new(&points);
    for frame in frames(SIZE) {
        let blended = picture(&frame, &[sketch.draw(SIZE).with_blend(Blend::InOrder)]);
        assert_close(&picture(&frame, &[sketch.draw(SIZE)]), &blended, 0, "points");
    }
}

#[test]
fn depth_runs_evenly_along_a_line() {
    for width in [1.0, 4.0] {
        let random = &mut Random(2);
        let mut lines = soup::<2>(random, SIZE, 60, &[10.0, 200.0]);
        lines.iter_mut().flat_map(|(ends, _)| ends).for_each(|end| end.z = random.real(-0.3..1.0));
        let sketches = [Sketch { width, ..Sketch::new(&lines) }];
        let found = data(&Frame::new(SIZE), &draws(&sketches, SIZE));
        for (found, expected) in found.iter().zip(reference::data(SIZE, &sketches)) {
            assert!((found.0 - expected.0).abs() < 1e-4, "{found:?}, not {expected:?}");
        }
    }
}

#[test]
fn lines_and_points_end_at_the_near_plane() {
    let line = |ends: [[f32; 3]; 2]| Sketch::new(&[(ends.map(Vec3::from), Rgba::WHITE)]);
    let (inner, cut, outer) = ([10.5, 5.5, 0.5], [70.5, 35.5, 1.0], [130.5, 65.5, 1.5]);
    let point = Sketch::new(&[([Vec3::new(9.0, 9.0, 1.001)], Rgba::WHITE)]);
    for (frame, width) in frames(SIZE).into_iter().flat_map(|frame| [(frame, 1.0), (frame, 5.0)]) {
        for (whole, visible) in [([inner, outer], [inner, cut]), ([outer, inner], [cut, inner])] {
            let (whole, visible) = (line(whole), Sketch { width, ..line(visible) });
            let found =
                picture(&frame, &[&whole, &point].map(|it| it.draw(SIZE).with_width(width)));
            assert_close(&found, &reference::picture(&frame, &[visible]), 1, "near plane");
        }
    }
}

#[test]
fn a_line_a_billion_pixels_long_crosses_the_frame() {
    let line = |reach: f32| {
        Sketch::new(&[([-reach, reach].map(|x| Vec3::new(x, 20.5, 0.5)), Rgba::WHITE)])
    };
    for frame in frames(SIZE) {
        let expected = reference::picture(&frame, &[line(500.0)]);
        assert_close(&picture(&frame, &[line(1e9).draw(SIZE)]), &expected, 0, "long line");
    }
}
