//! Triangles that share edges leave no gap and cover no sample twice.

use ck_raster::math::{Affine3, Angle, Projection, Projective, Vector3};
use ck_raster::{Blend, Cull, Depth, Draw, Frame, Image, Mesh, Rgba, Srgba8, Topology, Vec3};

use crate::levels::{frames, picture};
use crate::random::Random;
use crate::shaders::Paint;
use crate::sketch::from_pixels;

const SIZE: [u32; 2] = [100, 70];

/// The light that one layer adds to a sample.
const LAYER: f32 = 1.0 / 16.0;

/// Quadrilaterals between `cells + 1` rows and columns of vertices, each cut along either diagonal.
fn grid(
    random: &mut Random,
    cells: u32,
    vertex: impl Fn(&mut Random, f32, f32) -> Vec3,
) -> Mesh<Rgba> {
    let side = cells + 1;
    let positions: Vec<_> =
        (0..side * side).map(|at| vertex(random, (at % side) as f32, (at / side) as f32)).collect();
    let mut indices = Vec::new();
    for first in (0..cells * cells).map(|cell| cell / cells * side + cell % cells) {
        let [a, b, c, d] = [first, first + 1, first + side + 1, first + side];
        indices.extend(random.pick(&[[a, b, c, a, c, d], [a, b, d, b, c, d]]));
    }
    let light = vec![Rgba::new(LAYER, 0.0, 0.0, 0.0); positions.len()];
    Mesh::indexed(Topology::Triangles, positions, indices).unwrap().with_attributes(light).unwrap()
}

fn add_up(frame: Frame, draw: Draw) -> Image {
    picture(
        &frame.with_background(Srgba8::BLACK),
        &[draw.with_blend(Blend::InOrder).with_depth(Depth::Off)],
    )
}

/// Each pixel's layers as a digit, rounded away from one: a gap is 0 and overdraw is 2 or more.
fn digits(image: &Image) -> String {
    let digit = |pixel: &Srgba8| match (pixel.to_linear().rgb.x / LAYER * 4.0).round() as u8 {
        ..4 => '0',
        quarters => char::from(b'0' + quarters.div_ceil(4).min(9)),
    };
    let rows = image.pixels().chunks(image.width() as usize);
    rows.flat_map(|row| row.iter().map(digit).chain(['\n'])).collect()
}

#[track_caller]
fn assert_covers_once(mesh: &Mesh<Rgba>, transform: Projective, case: &str) {
    let draw = Draw::new(mesh, &Paint::PLAIN).with_transform(transform);
    for frame in frames(SIZE) {
        let grid = digits(&add_up(frame, draw));
        assert!(grid.chars().all(|digit| "1\n".contains(digit)), "{case}, {frame:?}:\n{grid}");
        let solid = picture(&frame, &[draw]);
        assert!(solid.pixels().iter().all(|pixel| pixel.a == 255), "{case}: a gap when solid");
    }
}

#[test]
fn a_plane_of_any_fineness_covers_each_sample_once() {
    let planes =
        [(220, 0.5), (60, 2.0), (16, 8.0), (4, 64.0), (4, 5e3), (4, 3e4), (3, 1e7), (2, 1e9)];
    for (seed, (cells, step)) in (0..).zip(planes) {
        for jitter in [0.0, 0.2] {
            let mesh = grid(&mut Random(seed), cells, |random, column, row| {
                let [x, y] = [column, row].map(|at| at - cells as f32 / 2.0);
                let [x, y] = [x, y].map(|at| (at + jitter * random.real(-1.0..1.0)) * step);
                Vec3::new(x + 50.5, y + 35.5, 0.5)
            });
            assert_covers_once(&mesh, from_pixels(SIZE), &format!("cells of {step} ± {jitter}"));
        }
    }
}

fn perspective() -> Projection {
    Projection::perspective(Angle::degrees(60.0), 10.0 / 7.0, 0.1, f64::INFINITY).unwrap()
}

#[test]
fn a_plane_that_passes_behind_the_eye_covers_each_sample_once() {
    for seed in 0..24 {
        let random = &mut Random(seed);
        let (cells, reach) = (random.pick(&[1, 2, 5, 30]), random.pick(&[10.0, 300.0, 1e4]));
        let [across, up] = [(); 2].map(|()| random.real(-0.5..0.5));
        let mesh = grid(random, cells, |random, column, row| {
            let [x, y] = [column, row]
                .map(|at| ((at + random.real(-0.2..0.2)) / cells as f32 * 2.0 - 1.0) * reach);
            Vec3::new(x, y, across * x + up * y - 0.3)
        });
        assert_covers_once(&mesh, perspective().into(), &format!("seed {seed}"));
    }
}

#[test]
fn a_closed_mesh_has_as_many_fronts_as_backs_on_each_sample() {
    for cells in [3, 8, 40, 150] {
        let torus = grid(&mut Random(1), cells, |_, column, row| {
            let turn =
                |at: f32| libm::sincosf(at % cells as f32 / cells as f32 * std::f32::consts::TAU);
            let ((sin, cos), (height, out)) = (turn(column), turn(row));
            let radius = 1.0 + 0.4 * out;
            Vec3::new(
                radius * cos,
                radius * sin * 0.6 + 0.32 * height,
                radius * sin * 0.8 - 0.24 * height,
            )
        });
        let place = Affine3::translation(Vector3::from([0.1, 0.0, -2.6]));
        let draw = Draw::new(&torus, &Paint::PLAIN).with_transform(perspective() * place);
        for frame in frames(SIZE) {
            let [fronts, backs] =
                [Cull::Back, Cull::Front].map(|cull| add_up(frame, draw.with_cull(cull)));
            assert!(digits(&fronts).contains('1'));
            assert!(fronts == backs, "{cells} cells:\n{}\n{}", digits(&fronts), digits(&backs));
        }
    }
}
