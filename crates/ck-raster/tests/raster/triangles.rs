//! Coverage, depth and ids of triangles.

use std::f32::consts::PI;

use ck_raster::math::{Affine3, Angle, Point3, Projection, Rigid3, Vector3};
use ck_raster::{
    Blend, Cull, Depth, Draw, Frame, Image, Motion, Rect, Renderer, Rgba, Samples, Srgba8, Vec3,
    Winding,
};

use crate::levels::{assert_close, data, frames, picture};
use crate::random::Random;
use crate::reference;
use crate::shaders::Paint;
use crate::sketch::{Sketch, assert_like_reference, draws, soup};

const SIZE: [u32; 2] = [141, 75];

#[test]
fn every_kernel_matches_the_reference() {
    let mixes: [(usize, &[f32]); 5] = [
        (6000, &[0.7]),
        (1500, &[1.5, 4.0]),
        (200, &[12.0]),
        (12, &[100.0, 1500.0]),
        (400, &[0.5, 2.0, 2.0, 5.0, 5.0, 40.0]),
    ];
    for (seed, (count, reaches)) in (0..).zip(mixes) {
        let solid = Sketch::new(&soup::<3>(&mut Random(seed), SIZE, count, reaches));
        let holed = Sketch { paint: Paint { holes: true, ..Paint::PLAIN }, ..solid.clone() };
        let blended = Sketch { blend: Blend::InOrder, ..solid.clone() };
        for (kind, sketch) in [("solid", solid), ("holed", holed), ("blended", blended)] {
            for frame in frames(SIZE) {
                assert_like_reference(
                    &frame,
                    std::slice::from_ref(&sketch),
                    &format!("{kind} {seed}"),
                );
            }
        }
    }
}

#[test]
fn slivers_in_any_direction_match_the_reference() {
    for (seed, reach) in (0..).zip([15.0, 80.0, 3000.0]) {
        let random = &mut Random(seed);
        let mut slivers = soup::<3>(random, SIZE, 300, &[reach]);
        for ([a, b, c], _) in &mut slivers {
            let near = *a + (*b - *a) * random.pick(&[0.0, 0.5, 1.0]);
            [c.x, c.y] =
                [near.x, near.y].map(|at| ((at + random.real(-1.5..1.5)) * 8.0).round() / 8.0);
        }
        let whole = Sketch::new(&slivers);
        for sketch in [whole.clone(), Sketch { scissor: random.rect(SIZE), ..whole }] {
            for frame in frames(SIZE) {
                assert_like_reference(
                    &frame,
                    std::slice::from_ref(&sketch),
                    &format!("reach {reach}"),
                );
            }
        }
    }
}

#[test]
fn sloping_depths_match_the_reference_and_end_at_the_far_plane() {
    for (seed, (count, reach)) in (0..).zip([(3000, 2.0), (300, 15.0), (6, 300.0)]) {
        let random = &mut Random(seed);
        let mut triangles = soup::<3>(random, SIZE, count, &[reach]);
        for corner in triangles.iter_mut().flat_map(|(corners, _)| corners) {
            corner.z = random.real(-0.6..1.0);
        }
        let sketches = [Sketch::new(&triangles)];
        let found = data(&Frame::new(SIZE), &draws(&sketches, SIZE));
        let mut near_ties = 0;
        for (found, expected) in found.iter().zip(reference::data(SIZE, &sketches)) {
            assert!((found.0 - expected.0).abs() < 1e-3, "{seed}: {found:?}, not {expected:?}");
            near_ties += usize::from(found.1 != expected.1);
        }
        assert!(near_ties <= 2, "{seed}: {near_ties} ids differ");

        // The kernels must agree to the last bit, or a surface would fight with itself.
        let black: Vec<_> = triangles.iter().map(|&(at, _)| (at, Rgba::default())).collect();
        let (black, solid) = (Sketch::new(&black), sketches[0].draw(SIZE));
        for frame in frames(SIZE) {
            let over = picture(&frame, &[black.draw(SIZE), solid.with_depth(Depth::Test)]);
            assert_close(&over, &picture(&frame, &[solid]), 0, "drawn twice");
        }
    }
}

#[test]
fn a_tie_goes_to_the_later_primitive() {
    let corners = [[-9.0, -9.0, 0.2], [30.0, -9.0, 0.9], [-9.0, 30.0, 0.4]].map(Vec3::from);
    let sketch = Sketch::new(&[(corners, Rgba::WHITE); 40]);
    let found = data(&Frame::new([8, 8]), &[sketch.draw([8, 8]); 3]);
    assert!(found.iter().all(|&(_, id)| id == Some((2, 39))), "{found:?}");
}

/// All sixteen share a packet, and the later ones have more samples than can wait in the queue.
#[test]
fn small_and_thin_triangles_win_a_tie_with_an_earlier_large_one() {
    let flat = |corners: [[f32; 2]; 3], color| (corners.map(|[x, y]| Vec3::new(x, y, 0.5)), color);
    let small = |n: f32| {
        let (x, y) = (n % 4.0 * 8.0, (n / 4.0).floor() * 8.0);
        [[x, y], [x + 7.75, y], [x, y + 7.75]]
    };
    let thin = |n: f32| [[2.0 * n, 0.0], [2.0 * n + 1.25, 0.0], [2.0 * n + 30.0, 60.0]];
    for (name, shape) in [("small", small as fn(f32) -> _), ("thin", thin)] {
        let mut triangles = vec![flat([[-9.0, -9.0], [200.0, -9.0], [-9.0, 200.0]], Rgba::WHITE)];
        triangles.extend((0..15u8).map(|n| flat(shape(n.into()), Rgba::opaque(1.0, 0.0, 0.0))));
        for frame in frames([64, 64]) {
            assert_like_reference(&frame, &[Sketch::new(&triangles)], name);
        }
    }
}

#[test]
fn the_front_runs_counter_clockwise_in_the_picture_unless_told_otherwise() {
    let corners = [[0.0, 8.0, 0.5], [8.0, 8.0, 0.5], [4.0, 0.0, 0.5]].map(Vec3::from);
    let sketch = Sketch::new(&[(corners, Rgba::WHITE)]);
    let shows = |cull, front| {
        let draw = sketch.draw([8, 8]).with_cull(cull).with_front(front);
        picture(&Frame::new([8, 8]), &[draw]).pixel(4, 5).unwrap().a == 255
    };
    let culls = [Cull::None, Cull::Back, Cull::Front];
    assert_eq!(culls.map(|cull| shows(cull, Winding::CounterClockwise)), [true, true, false]);
    assert_eq!(culls.map(|cull| shows(cull, Winding::Clockwise)), [true, false, true]);
}

#[test]
fn the_smallest_and_the_longest_frames_match_the_reference() {
    for size in [[1, 1], [3, 2], [64, 64], [65, 33], [16384, 1], [1, 16384]] {
        let random = &mut Random(7);
        let mut triangles = soup::<3>(random, size, 400, &[1.0, 6.0, 90.0]);
        // `f32` has no room for anything between subpixels this far out, nor should the guard band clip.
        for corner in triangles.iter_mut().flat_map(|(corners, _)| corners) {
            let [x, y] = [corner.x, corner.y].map(|part| (part * 256.0).round() / 256.0);
            let least = if size.contains(&16384) { 0.0 } else { -100.0 };
            (corner.x, corner.y) = (x.clamp(least, 16384.0), y.clamp(least, 16384.0));
        }
        for frame in frames(size) {
            assert_like_reference(&frame, &[Sketch::new(&triangles)], "odd frame");
        }
    }
}

fn crop(image: &Image, rect: Rect) -> Image {
    let pixel = |x, y| image.pixel(x + rect.left as u32, y + rect.top as u32).unwrap();
    Image::from_fn(rect.size(), pixel).unwrap()
}

#[test]
fn a_crop_has_the_pixels_of_the_whole_picture() {
    let random = &mut Random(11);
    let sketches: Vec<_> = (0..8)
        .map(|_| {
            Sketch::new(&soup::<3>(random, SIZE, 200, &[2.0, 20.0])).in_any_state(random, SIZE)
        })
        .collect();
    let draws = draws(&sketches, SIZE);
    for frame in frames(SIZE) {
        let (whole, whole_data) = (picture(&frame, &draws), data(&frame, &draws));
        for _ in 0..10 {
            let rect = random.rect(SIZE);
            let part = frame.with_crop(rect);
            assert_close(&picture(&part, &draws), &crop(&whole, rect), 0, &format!("{part:?}"));
            let pixels = (0..).map(|at| [at % SIZE[0] as i32, at / SIZE[0] as i32]);
            let inside = pixels.zip(&whole_data).filter(|&(pixel, _)| rect.contains(pixel));
            assert!(inside.map(|(_, found)| found).eq(&data(&part, &draws)), "{part:?}");
        }
    }
}

/// Each island is a draw, so with no budget some tiles are put aside and get nothing more.
#[test]
fn empty_tiles_between_islands_take_the_background() {
    let (size, random) = ([500, 150], &mut Random(13));
    let islands = [(); 5].map(|()| {
        let at = Vec3::new(random.int(0..490) as f32, random.int(0..140) as f32, 0.0);
        let mut triangles = soup::<3>(random, [10, 10], 1500, &[2.0]);
        triangles.iter_mut().for_each(|(corners, _)| *corners = corners.map(|corner| corner + at));
        Sketch::new(&triangles)
    });
    let (draws, mut renderer) = (draws(&islands, size), Renderer::new());
    renderer.set_bin_budget(0);
    for frame in frames(size).map(|frame| frame.with_background(Srgba8::opaque(9, 80, 250))) {
        assert_like_reference(&frame, &islands, "islands");
        let whole = picture(&frame, &draws);
        for rect in [(); 20].map(|()| random.rect(size)) {
            let part = renderer.render(&frame.with_crop(rect), &draws).unwrap();
            assert_close(&part, &crop(&whole, rect), 0, &format!("{rect:?}"));
        }
    }
}

#[test]
fn bands_join_without_a_seam() {
    // A band this wide is 256 pixels tall at four samples.
    let (size, random) = ([16384, 300], &mut Random(5));
    let sketch = Sketch::new(&soup::<3>(random, size, 3000, &[3.0, 70.0]));
    let frame = Frame::new(size).with_samples(Samples::Four);
    let whole = picture(&frame, &[sketch.draw(size)]);
    for left in [0, 9001, 15000] {
        let rect = Rect::new([left, 0], [1384, 300]);
        let part = picture(&frame.with_crop(rect), &[sketch.draw(size)]);
        assert!(part.pixels().iter().any(|pixel| pixel.a > 0));
        assert_close(&crop(&whole, rect), &part, 0, "bands");
    }
}

/// Small triangles in compact clusters, most of which lie outside the frame.
fn clustered(random: &mut Random, shift: Vec3) -> Vec<([Vec3; 3], Rgba)> {
    let mut triangles = Vec::new();
    for _ in 0..120 {
        let [x, y] = SIZE.map(|side| random.int(-60..side as i32 + 50) as f32);
        let offset = Vec3::new(x, y, random.pick(&[0.0, 0.0, 0.0, -1.0, 1.0])) + shift;
        let cluster = soup::<3>(random, [8, 8], 64, &[3.0]);
        triangles.extend(cluster.iter().map(|&(at, color)| (at.map(|at| at + offset), color)));
    }
    triangles
}

#[test]
fn culling_clusters_changes_nothing() {
    let random = &mut Random(3);
    let sketch = Sketch::new(&clustered(random, Vec3::default()));
    for frame in frames(SIZE) {
        for scissor in [sketch.scissor, random.rect(SIZE)] {
            assert_like_reference(&frame, &[Sketch { scissor, ..sketch.clone() }], "clusters");
        }
    }
}

#[test]
fn culling_clusters_that_face_away_changes_nothing_from_any_eye() {
    // A ball of 72 patches, each of which is one cluster.
    let corner = |x: i32, y: i32| {
        let ((sin, cos), (wide, high)) =
            (libm::sincosf(x as f32 * PI / 24.0), libm::sincosf(y as f32 * PI / 48.0));
        Vec3::new(sin * wide, high, cos * wide)
    };
    let triangle = |index: i32| {
        let (patch, quad) = (index / 64, index % 64 / 2);
        let (x, y) = (patch % 12 * 4 + quad % 4, patch / 12 * 8 + quad / 4);
        let last = if index % 2 == 0 {
            [(x, y + 1), (x + 1, y + 1)]
        } else {
            [(x + 1, y + 1), (x + 1, y)]
        };
        ([(x, y), last[0], last[1]].map(|(x, y)| corner(x, y)), Rgba::WHITE)
    };
    let ball = Sketch::new(&(0..72 * 64).map(triangle).collect::<Vec<_>>());
    // Moving vertices by nothing turns the cones off.
    let unculled = Paint { motion: Motion::Unbounded, ..Paint::PLAIN };
    let lenses = [
        Projection::perspective(Angle::degrees(70.0), 1.5, 0.01, 9.0).unwrap(),
        Projection::orthographic(3.0, 2.0, 0.0, 9.0).unwrap(),
    ];
    let (random, mut drawn) = (&mut Random(5), 0);
    for _ in 0..24 {
        let eye = Point3::from([(); 3].map(|()| f64::from(random.real(-1.3..1.3))));
        let view = Rigid3::look_at(eye, Point3::ORIGIN, Vector3::Y).unwrap().inverse().to_affine();
        let model = Affine3::scale([random.pick(&[1.0, -0.7]), 1.0, 1.2]);
        let (to_clip, cull) = (
            random.pick(&lenses).to_projective() * (view * model),
            random.pick(&[Cull::Back, Cull::Front]),
        );
        let [found, expected] = [&Paint::PLAIN, &unculled].map(|paint| {
            data(
                &Frame::new(SIZE),
                &[Draw::new(&ball.mesh, paint).with_transform(to_clip).with_cull(cull)],
            )
        });
        assert!(found == expected, "from {eye:?}, culling {cull:?}");
        drawn += found.iter().filter(|(_, id)| id.is_some()).count();
    }
    assert!(drawn > 50_000, "only {drawn} pixels were drawn");
}

#[test]
fn a_shader_moves_vertices_as_its_motion_says() {
    let shift = Vec3::new(48.0, -32.0, 0.25);
    let [before, after] =
        [-shift, Vec3::default()].map(|by| Sketch::new(&clustered(&mut Random(4), by)));
    for (motion, expected) in
        [(Motion::Still, &before), (Motion::Within(48.0), &after), (Motion::Unbounded, &after)]
    {
        let moved = Sketch { paint: Paint { motion, shift, holes: false }, ..before.clone() };
        for frame in frames(SIZE) {
            let [found, expected] = [&moved, expected].map(|it| picture(&frame, &[it.draw(SIZE)]));
            assert_close(&found, &expected, 0, &format!("{motion:?}"));
        }
    }
}
