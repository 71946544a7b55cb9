//! Bad input gives an error or draws nothing, alike on every level, and never panics.

use ck_raster::math::Projective;
use ck_raster::{
    Blend, DataTarget, Draw, Error, Frame, Image, Mesh, Motion, PrimitiveId, Rect, Renderer, Rgba,
    Srgba8, Target, Topology, Vec3,
};

use crate::levels::{assert_close, data, frames, picture};
use crate::random::Random;
use crate::shaders::Paint;
use crate::sketch::{BLENDS, Sketch, from_pixels, soup};

const SIZE: [u32; 2] = [70, 40];
const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const EXTREME: [f32; 12] =
    [f32::MAX, f32::MIN, 1e30, -1e30, 1e19, -3e9, 8192.0, 1e-20, -1e-30, 1e-44, 0.0, -0.0];

#[track_caller]
fn assert_draws_nothing(draw: Draw, case: &str) {
    for (frame, blend) in
        frames(SIZE).into_iter().flat_map(|frame| BLENDS.map(|blend| (frame, blend)))
    {
        assert_close(
            &picture(&frame, &[draw.with_blend(blend)]),
            &Image::new(SIZE).unwrap(),
            0,
            case,
        );
    }
    assert!(data(&Frame::new(SIZE), &[draw]).iter().all(|&found| found == (0.0, None)), "{case}");
}

fn each_topology(random: &mut Random, count: usize) -> [Sketch; 3] {
    [
        Sketch::new(&soup::<1>(random, SIZE, count, &[1.0])),
        Sketch::new(&soup::<2>(random, SIZE, count, &[3.0, 30.0])),
        Sketch::new(&soup::<3>(random, SIZE, count, &[3.0, 30.0])),
    ]
}

#[test]
fn a_primitive_that_is_not_finite_is_left_out_and_no_other() {
    fn check<const K: usize>(width: f32) {
        let random = &mut Random(1);
        let mut all = soup::<K>(random, SIZE, 300, &[3.0, 20.0]);
        let good = Sketch::new(&all.iter().copied().step_by(2).collect::<Vec<_>>());
        for (corners, _) in all.iter_mut().skip(1).step_by(2) {
            let corner = &mut corners[random.int(0..K as i32) as usize];
            *[&mut corner.x, &mut corner.y, &mut corner.z][random.int(0..3) as usize] =
                random.pick(&NOT_FINITE);
        }
        let all = Sketch::new(&all);
        for (frame, blend) in
            frames(SIZE).into_iter().flat_map(|frame| BLENDS.map(|blend| (frame, blend)))
        {
            let [found, expected] = [&all, &good]
                .map(|it| picture(&frame, &[it.draw(SIZE).with_blend(blend).with_width(width)]));
            assert_close(&found, &expected, 0, &format!("{K} corners, {blend:?}"));
        }
    }
    for width in [1.0, 3.0] {
        check::<1>(width);
        check::<2>(width);
        check::<3>(width);
    }
}

#[test]
fn a_transform_that_is_not_finite_draws_nothing() {
    for sketch in each_topology(&mut Random(2), 20) {
        for (entry, bad) in (0..16).flat_map(|entry| NOT_FINITE.map(|bad| (entry, bad))) {
            let mut rows = from_pixels(SIZE).to_rows();
            rows[entry / 4][entry % 4] = bad.into();
            let draw = sketch.draw(SIZE).with_transform(Projective::from_rows(rows));
            assert_draws_nothing(draw, &format!("{draw:?} with {bad} at {entry}"));
        }
    }
}

#[test]
fn triangles_with_no_area_draw_nothing() {
    let on_a_line =
        |steps: [f32; 3]| (steps.map(|t| Vec3::new(0.5 + 2.0 * t, 0.5 + t, 0.5)), Rgba::WHITE);
    let flat = Sketch::new(&[[3.0; 3], [1.0, 9.0, 9.0], [0.0, 30.0, 11.0]].map(on_a_line));
    assert_draws_nothing(flat.draw(SIZE), "no area");
    let [_, _, triangles] = each_topology(&mut Random(3), 200);
    for zeroed in [&[0][..], &[1], &[3], &[0, 1, 2, 3]] {
        let mut rows = from_pixels(SIZE).to_rows();
        zeroed.iter().for_each(|&row| rows[row] = [0.0; 4]);
        assert_draws_nothing(
            triangles.draw(SIZE).with_transform(Projective::from_rows(rows)),
            "singular",
        );
    }
}

#[test]
fn extreme_vertices_and_transforms_give_one_picture_on_every_level() {
    for seed in 0..150 {
        let random = &mut Random(seed);
        let odd = |random: &mut Random, usual: f32, one_in: i32| {
            if random.int(0..one_in) == 0 { random.pick(&EXTREME) } else { usual }
        };
        for sketch in each_topology(random, if seed % 10 == 0 { 140 } else { 12 }) {
            let positions = sketch
                .mesh
                .positions()
                .iter()
                .map(|at| at.to_array().map(|part| odd(random, part, 6)));
            let mesh = Mesh::new(sketch.mesh.topology(), positions).unwrap();
            let mesh = mesh.with_attributes(sketch.mesh.attributes().iter()).unwrap();
            let sketch = Sketch { mesh, ..sketch.in_any_state(random, SIZE) };
            let rows = from_pixels(SIZE)
                .to_rows()
                .map(|row| row.map(|entry| odd(random, entry as f32, 10).into()));
            let draws = [sketch
                .draw(SIZE)
                .with_transform(Projective::from_rows(rows))
                .with_width(random.pick(&[1.0, 3.0, 1e9]))];
            let frame = random.pick(&frames(SIZE));
            picture(&frame, &draws);
            let outside =
                data(&frame, &draws).into_iter().find(|(depth, _)| !(0.0..=1.0).contains(depth));
            assert_eq!(outside, None, "seed {seed}: {draws:?}");
        }
    }
}

#[test]
fn a_shader_that_moves_vertices_to_nan_draws_nothing() {
    for sketch in each_topology(&mut Random(4), 200) {
        for motion in [Motion::Unbounded, Motion::Within(f32::NAN), Motion::Within(-1.0)] {
            let paint = Paint { motion, shift: Vec3::new(0.0, 0.0, f32::NAN), holes: false };
            assert_draws_nothing(Sketch { paint, ..sketch.clone() }.draw(SIZE), "moved to NaN");
        }
    }
}

#[test]
fn colours_from_a_shader_are_clamped_and_nan_is_zero() {
    let dot = |color| Sketch::new(&[([Vec3::new(0.5, 0.5, 0.5)], color)]);
    let blue = Srgba8::opaque(0, 0, 255);
    for frame in frames([1, 1]).map(|frame| frame.with_background(blue)) {
        let shown = |color, blend| {
            picture(&frame, &[dot(color).draw([1, 1]).with_blend(blend)]).pixels()[0]
        };
        assert_eq!(
            shown(Rgba::new(f32::NAN, 1e30, -5.0, f32::NAN), Blend::Opaque),
            Srgba8::opaque(0, 255, 0)
        );
        assert_eq!(shown(Rgba::from([f32::NAN; 4]), Blend::InOrder), blue);
        assert_eq!(shown(Rgba::new(7.0, 0.0, 0.0, 7.0), Blend::ByDepth), Srgba8::opaque(255, 0, 0));
    }
}

#[test]
fn empty_meshes_and_widths_that_are_not_positive_draw_nothing() {
    for sketch in each_topology(&mut Random(5), 0) {
        assert_draws_nothing(sketch.draw(SIZE), "empty");
        assert!(sketch.mesh.bounds().is_empty());
    }
    for sketch in &each_topology(&mut Random(5), 50)[..2] {
        for width in [0.0, -0.0, -1.0, f32::NAN, f32::NEG_INFINITY] {
            assert_draws_nothing(sketch.draw(SIZE).with_width(width), &format!("width {width}"));
        }
    }
}

#[test]
fn a_scissor_may_be_any_rectangle() {
    let (min, max) = (i32::MIN, i32::MAX);
    let rect = |[left, top, right, bottom]: [i32; 4]| Rect { left, top, right, bottom };
    for sketch in each_topology(&mut Random(6), 200) {
        let draw = sketch.draw(SIZE);
        for sides in [
            [max, max, min, min],
            [min; 4],
            [max; 4],
            [5, min, 5, max],
            [min, min, 0, max],
            [70, 0, max, max],
        ] {
            assert_draws_nothing(draw.with_scissor(rect(sides)), &format!("{sides:?}"));
        }
        for frame in frames(SIZE) {
            let found = picture(&frame, &[draw.with_scissor(rect([min, min, max, max]))]);
            assert_close(&found, &picture(&frame, &[draw]), 0, "no scissor");
        }
    }
}

#[test]
fn bad_sizes_and_crops_are_refused() {
    let mut renderer = Renderer::new();
    for size in [[0, 0], [0, 5], [5, 0], [16385, 1], [1, 16385], [u32::MAX; 2]] {
        let frame = Frame::new(size);
        assert!(matches!(Image::new(size), Err(Error::Size(_))));
        assert!(matches!(Image::from_bytes(size, Vec::new()), Err(Error::Size(_))));
        assert!(matches!(renderer.render(&frame, &[]), Err(Error::Size(_))));
        assert!(matches!(
            renderer.render_data(&frame, &[], DataTarget::default()),
            Err(Error::Size(_))
        ));
    }
    for (origin, size) in
        [([0, 0], [0, 1]), ([-1, 0], [5, 5]), ([1, 0], SIZE), ([i32::MIN; 2], [u32::MAX; 2])]
    {
        let frame = Frame::new(SIZE).with_crop(Rect::new(origin, size));
        assert!(matches!(renderer.render(&frame, &[]), Err(Error::Crop { .. })));
    }
}

#[test]
fn buffers_of_the_wrong_length_are_refused() {
    let (mut renderer, frame) = (Renderer::new(), Frame::new([3, 2]));
    for len in [0, 5, 7, 23, 25] {
        let (mut depths, mut ids) = (vec![0.0; len], vec![PrimitiveId::NONE; len]);
        let results = [
            renderer.render_into(&frame, &[], Target::rgba(&mut vec![0; len])),
            renderer.render_into(&frame, &[], Target::xrgb(&mut vec![0; len])),
            renderer.render_data(&frame, &[], DataTarget { depths: Some(&mut depths), ids: None }),
            renderer.render_data(&frame, &[], DataTarget { depths: None, ids: Some(&mut ids) }),
            Image::from_bytes([3, 2], vec![0; len]).map(drop),
        ];
        for result in results {
            assert!(matches!(result, Err(Error::BufferLength { found, .. }) if found == len));
        }
    }
    let turned = renderer.render_into(&frame, &[], &mut Image::new([2, 3]).unwrap());
    assert!(matches!(turned, Err(Error::TargetSize { .. })));
}

#[test]
fn bad_indices_and_attributes_are_refused() {
    let mesh = |indices: &[u32]| Mesh::indexed(Topology::Triangles, [[0.0; 3]; 3], indices);
    assert!(matches!(
        mesh(&[0, 1, 3]),
        Err(Error::IndexOutOfRange { at: 2, index: 3, vertices: 3 })
    ));
    assert!(matches!(mesh(&[u32::MAX, 1, 2]), Err(Error::IndexOutOfRange { at: 0, .. })));
    assert!(matches!(mesh(&[0, 1, 2, 0]), Err(Error::IndexCount { indices: 4, .. })));
    let too_few = mesh(&[0, 1, 2]).unwrap().with_attributes([0.0; 2]);
    assert!(matches!(too_few, Err(Error::AttributeCount { attributes: 2, vertices: 3 })));
}
