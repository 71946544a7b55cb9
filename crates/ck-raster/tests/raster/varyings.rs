//! What a fragment is given, against `f64`.

use std::collections::BTreeMap;
use std::sync::Mutex;

use ck_raster::math::{Affine3, Angle, Point3, Projection, Projective};
use ck_raster::{Draw, Frame, Mesh, Pixel, PixelShader, Rgba, Topology, Vec3, Winding};

use crate::levels::{agreed, frames};
use crate::random::Random;

const SIZE: [u32; 2] = [120, 90];

/// What the closure of a [`PixelShader`] is given at each pixel that `mesh` covers.
fn probe(
    frame: &Frame,
    mesh: &Mesh<Vec3>,
    set_up: &dyn Fn(Draw) -> Draw,
) -> BTreeMap<[i32; 2], Probed> {
    agreed(|renderer| {
        let seen = Mutex::new(BTreeMap::new());
        let shader = PixelShader::new(|pixel: Pixel<Vec3>| {
            let Pixel { attributes, dx, dy, position, is_front, .. } = pixel;
            assert_eq!([position.x.fract(), position.y.fract()], [0.5; 2]);
            let at = [position.x as i32, position.y as i32];
            seen.lock().unwrap().insert(at, Probed { attributes, dx, dy, is_front });
            Rgba::WHITE
        });
        let image = renderer.render(frame, &[set_up(Draw::new(mesh, &shader))]).unwrap();
        let seen = seen.into_inner().unwrap();
        assert!(seen.keys().all(|&[x, y]| image.pixel(x as u32, y as u32).unwrap().a > 0));
        assert_eq!(seen.len(), image.pixels().iter().filter(|pixel| pixel.a > 0).count());
        seen
    })
}

#[derive(Debug, PartialEq)]
struct Probed {
    attributes: Vec3,
    dx: Vec3,
    dy: Vec3,
    is_front: bool,
}

fn perspective() -> Projective {
    Projection::perspective(Angle::degrees(70.0), 4.0 / 3.0, 0.5, 1e3).unwrap().into()
}

/// A mesh whose attributes are its corners' weights.
fn weighted(topology: Topology, corners: &[Vec3]) -> Mesh<Vec3> {
    let weights = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Vec3::from);
    let mesh = Mesh::new(topology, corners.iter().copied()).unwrap();
    mesh.with_attributes(weights[..corners.len()].iter().copied()).unwrap()
}

fn point(corner: Vec3) -> Point3 {
    corner.to_array().map(f64::from).into()
}

/// The weights of the corners where the ray through a place on the screen meets their plane.
fn weights(corners: [Vec3; 3], x: f64, y: f64) -> [f64; 3] {
    let slope = Angle::degrees(35.0).tan() / 45.0;
    let ray = Point3::from([(x - 60.0) * slope, (45.0 - y) * slope, -1.0]).to_vector();
    let [a, b, c] = corners.map(|corner| point(corner).to_vector());
    let volumes = [b.cross(c), c.cross(a), a.cross(b)].map(|normal| normal.dot(ray));
    volumes.map(|volume| volume / volumes.iter().sum::<f64>())
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f64; 3], tolerance: f64, case: &str) {
    let error = point(found).distance(expected.into());
    assert!(error < tolerance, "{case}: {found:?}, not {expected:?}");
}

#[test]
fn varyings_and_their_derivatives_are_perspective_correct() {
    let mut checked = 0;
    for seed in 0..40 {
        let random = &mut Random(seed);
        // The largest reach behind the eye.
        let (reach, scale) = (random.pick(&[0.2, 2.0, 9.0]), random.pick(&[1.0, 1e-12, 1e12]));
        let middle = Vec3::new(random.real(-2.0..2.0), random.real(-2.0..2.0), -4.0);
        let corners =
            [(); 3].map(|()| middle + Vec3::from([(); 3].map(|()| random.real(-reach..reach))));
        let mesh = weighted(Topology::Triangles, &corners.map(|corner| corner * scale));
        let transform = perspective() * Affine3::uniform_scale(1.0 / f64::from(scale));
        let [a, b, c] = corners;
        let faces_the_eye = (b - a).cross(c - a).dot(a) < 0.0;
        let front = random.pick(&[Winding::CounterClockwise, Winding::Clockwise]);
        for frame in frames(SIZE) {
            for (at, found) in
                probe(&frame, &mesh, &|draw| draw.with_transform(transform).with_front(front))
            {
                let case = format!("seed {seed} at {at:?}");
                assert_eq!(
                    found.is_front,
                    faces_the_eye == (front == Winding::CounterClockwise),
                    "{case}"
                );
                let [x, y] = at.map(|part| f64::from(part) + 0.5);
                let expected = weights(corners, x, y);
                if expected.iter().any(|&weight| weight < 0.0) {
                    assert!(
                        found.attributes.to_array().iter().all(|it| it.abs() <= 1.51),
                        "{case}"
                    );
                    continue;
                }
                assert_near(found.attributes, expected, 1e-3, &case);
                for (found, [right, down]) in [(found.dx, [1e-4, 0.0]), (found.dy, [0.0, 1e-4])] {
                    let next = weights(corners, x + right, y + down);
                    let slope = [0, 1, 2].map(|corner| (next[corner] - expected[corner]) / 1e-4);
                    assert_near(found, slope, 1e-6 + 2e-3 * f64::from(found.length()), &case);
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 10_000, "only {checked} pixels were covered");
}

#[test]
fn varyings_along_a_line_are_perspective_correct() {
    // The second runs past the eye.
    for ends in [[[-1.0, -0.5, -1.5], [4.0, 3.0, -9.0]], [[1.0, 2.0, -9.0], [-0.5, -0.3, 2.0]]] {
        let ends = ends.map(Vec3::from);
        for (frame, width) in
            frames(SIZE).into_iter().flat_map(|frame| [(frame, 1.0), (frame, 5.0)])
        {
            let mesh = weighted(Topology::Lines, &ends);
            let seen =
                probe(&frame, &mesh, &|draw| draw.with_transform(perspective()).with_width(width));
            assert!(seen.len() > 20);
            for ([x, y], found) in seen {
                let there = point(ends[0]).lerp(point(ends[1]), found.attributes.y.into());
                let there = (perspective() * there).to_screen(SIZE).unwrap();
                let distance =
                    libm::hypot(f64::from(x) + 0.5 - there.x, f64::from(y) + 0.5 - there.y);
                assert!(distance < f64::from(width) / 2.0 + 0.75, "({x}, {y}) has {there:?}");
                assert!(found.is_front);
            }
        }
    }
}

#[test]
fn a_point_has_its_vertex_all_over() {
    let mesh = weighted(Topology::Points, &[Vec3::new(0.0, 0.0, -3.0)]);
    let [dx, dy] = [Vec3::default(); 2];
    let expected = Probed { attributes: Vec3::new(1.0, 0.0, 0.0), dx, dy, is_front: true };
    for frame in frames(SIZE) {
        let seen =
            probe(&frame, &mesh, &|draw| draw.with_transform(perspective()).with_width(20.0));
        assert_eq!(seen.len(), 400);
        assert!(seen.values().all(|found| *found == expected));
    }
}
