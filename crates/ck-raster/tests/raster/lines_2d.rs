//! Bresenham lines and Cohen–Sutherland clipping.

use ck_raster::math::{Bounds2, Point2};
use ck_raster::{Bresenham, Image, LastPixel, Outcode, Rect, Srgba8, clip_segment};

use crate::random::Random;
use crate::reference::midpoint_line;

#[test]
fn every_octant_is_the_midpoint_algorithm() {
    let start = [3, -2];
    for end in (-20..=20).flat_map(|x| (-20..=20).map(move |y| [x, y])) {
        let expected = midpoint_line(start, end);
        let pixels = |from, to, last| Bresenham::new(from, to, last).collect::<Vec<_>>();
        assert_eq!(pixels(start, end, LastPixel::Included), expected);
        assert_eq!(pixels(start, end, LastPixel::Excluded), expected[..expected.len() - 1]);
        assert!(pixels(end, start, LastPixel::Included).iter().rev().eq(&expected), "{end:?}");
    }
}

#[test]
fn a_clipped_line_is_the_part_of_the_whole_line_in_the_window() {
    let random = &mut Random(1);
    for _ in 0..20_000 {
        let [start, end, [left, top], [right, bottom]] =
            [(); 4].map(|()| [(); 2].map(|()| random.int(-25..25)));
        let window =
            random.pick(&[Rect { left, top, right, bottom }, Rect::new([left, top], [14, 9])]);
        let mut line =
            Bresenham::new(start, end, random.pick(&[LastPixel::Included, LastPixel::Excluded]));
        line.by_ref().take(random.pick(&[0, 0, 5])).for_each(drop);
        let expected: Vec<_> = line.clone().filter(|&pixel| window.contains(pixel)).collect();
        let clipped = line.clipped(window);
        assert_eq!(clipped.size_hint(), (expected.len(), Some(expected.len())));
        assert_eq!(clipped.collect::<Vec<_>>(), expected, "{start:?} to {end:?} in {window:?}");
    }
}

/// The pixel of a line at a coordinate along its longer axis, by exact division.
fn pixel_at(ends: [[i32; 2]; 2], major: usize, along: i32) -> [i32; 2] {
    let [mut from, mut to] = ends.map(|end| [end[major], end[1 - major]].map(i128::from));
    if to[0] < from[0] {
        (from, to) = (to, from);
    }
    let (run, rise) = (to[0] - from[0], to[1] - from[1]);
    let steps = (2 * (i128::from(along) - from[0]) * rise.abs() + run - 1) / (2 * run);
    let mut pixel = [(from[1] + steps * rise.signum()) as i32; 2];
    pixel[major] = along;
    pixel
}

#[test]
fn ends_may_lie_at_the_limits_of_i32() {
    let random = &mut Random(2);
    for _ in 0..3000 {
        let ends = [(); 2].map(|()| {
            [(); 2].map(|()| {
                let any = random.int(i32::MIN..i32::MAX);
                random.pick(&[i32::MIN, i32::MAX, 0, any])
            })
        });
        let lengths = [0, 1].map(|axis| ends[0][axis].abs_diff(ends[1][axis]));
        if lengths == [0, 0] {
            continue;
        }
        let major = usize::from(lengths[1] > lengths[0]);
        let (low, high) = (ends[0][major].min(ends[1][major]), ends[0][major].max(ends[1][major]));
        let any = random.int(low..high);
        let along = random.pick(&[low, high, any]);
        let window =
            Rect::new(pixel_at(ends, major, along).map(|part| part.saturating_sub(4)), [9, 7]);
        let near = along.saturating_sub(10).max(low)..=along.saturating_add(10).min(high);
        let expected =
            near.map(|along| pixel_at(ends, major, along)).filter(|&at| window.contains(at));
        let mut found: Vec<_> =
            Bresenham::new(ends[0], ends[1], LastPixel::Included).clipped(window).collect();
        found.sort_by_key(|pixel| pixel[major]);
        assert_eq!(found, expected.collect::<Vec<_>>(), "{ends:?} in {window:?}");
    }
}

#[test]
fn an_image_takes_the_pixels_of_a_line_that_it_holds() {
    let (mut image, start, end) = (Image::new([9, 7]).unwrap(), [-30, -8], [40, 15]);
    image.draw_line(Bresenham::new(start, end, LastPixel::Included), Srgba8::WHITE);
    let line = midpoint_line(start, end);
    let color = |x, y| {
        if line.contains(&[x as i32, y as i32]) { Srgba8::WHITE } else { Srgba8::TRANSPARENT }
    };
    assert!(image.pixels().contains(&Srgba8::WHITE));
    assert_eq!(image, Image::from_fn([9, 7], color).unwrap());
}

fn unit_square() -> Bounds2 {
    Bounds2::new([0.0, 0.0].into(), [1.0, 1.0].into())
}

#[test]
fn outcodes_name_the_nine_regions() {
    let codes = [["0101", "0100", "0110"], ["0001", "0000", "0010"], ["1001", "1000", "1010"]];
    for (y, row) in (-1..).zip(codes) {
        for (x, code) in (-1..).zip(row) {
            assert_eq!(Outcode::of_pixel([x, y], Rect::new([0, 0], [1, 1])).to_string(), code);
            let point = [x, y].map(|part| f64::from(part) + 0.5).into();
            assert_eq!(Outcode::of_point(point, &unit_square()).to_string(), code);
        }
    }
    assert_eq!(Outcode::of_point([1.0, 0.0].into(), &unit_square()), Outcode::INSIDE);
}

#[test]
fn a_clipped_segment_is_the_range_of_its_parameter_in_the_window() {
    let random = &mut Random(3);
    for _ in 0..5000 {
        let [from, to] =
            [(); 2].map(|()| Point2::from([(); 2].map(|()| f64::from(random.real(-2.0..3.0)))));
        let (mut enter, mut leave) = (0f64, 1f64);
        for axis in 0..2 {
            let [a, b] = [0.0, 1.0].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        let found = clip_segment([from, to], &unit_square());
        assert_eq!(found.is_some(), enter <= leave, "{from:?} to {to:?}");
        for (end, t) in found.into_iter().flatten().zip([enter, leave]) {
            assert!(unit_square().contains(end) && end.distance(from.lerp(to, t)) < 1e-9);
        }
    }
    let across = |x: f64| clip_segment([[-x, 0.5].into(), [x, 0.5].into()], &unit_square());
    assert_eq!(across(f64::MAX), Some([[0.0, 0.5].into(), [1.0, 0.5].into()]));
    assert_eq!([f64::NAN, f64::INFINITY].map(across), [None, None]);
}
