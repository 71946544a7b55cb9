//! Lines and points.

use ck_raster::math::Angle;
use ck_raster::{Draw, Renderer, Rgba, Samples, Topology};

use super::paint::{BLUE, GREEN, Paint, RED, colored, frame, in_perspective, in_pixels};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("line-octants", |renderer| star(renderer, Samples::One, 1.0, 45.0)),
    picture("line-clipping", |renderer| star(renderer, Samples::One, 1.0, 1e6)),
    picture("line-smoothing", |renderer| star(renderer, Samples::Four, 1.0, 45.0)),
    picture("line-width", |renderer| star(renderer, Samples::Four, 3.5, 45.0)),
    picture("line-depth-test", |renderer| through_a_floor(renderer, Topology::Lines, 1.0)),
    picture("point-depth-test", |renderer| through_a_floor(renderer, Topology::Points, 5.0)),
    picture("point-sizes", |renderer| points(renderer, Samples::One)),
    picture("point-smoothing", |renderer| points(renderer, Samples::Four)),
];

fn star(renderer: &mut Renderer, samples: Samples, width: f32, length: f64) -> Drawn {
    let rays = (0..24).flat_map(|ray| {
        let (sin, cos) = Angle::degrees(f64::from(ray) * 15.0).sin_cos();
        let along = |far: f64| [(64.5 + cos * far) as f32, (48.5 + sin * far) as f32, 0.5];
        [(along(14.0), Rgba::WHITE), (along(length), GREEN)]
    });
    let (mesh, paint) = (colored(Topology::Lines, rays), Paint::default());
    let draw = Draw::new(&mesh, &paint).with_transform(in_pixels()).with_width(width);
    Ok(renderer.render(&frame(samples), &[draw])?)
}

/// Red tops above a blue floor, and green feet below it that show only past its edges.
fn through_a_floor(renderer: &mut Renderer, topology: Topology, width: f32) -> Drawn {
    let floor = [[-1.1, 0.0, 0.7], [1.1, 0.0, 0.7], [0.0, 0.0, -2.0]].map(|at| (at, BLUE));
    let posts = (-7..=7_i8).map(|post| f32::from(post) * 0.2);
    let posts = posts.flat_map(|x| [([x, 0.35, 0.0], RED), ([x + 0.1, -0.35, 0.0], GREEN)]);
    let (meshes, paint) =
        ([colored(Topology::Triangles, floor), colored(topology, posts)], Paint::default());
    let draws = meshes.each_ref().map(|mesh| {
        Draw::new(mesh, &paint).with_transform(in_perspective(0.1, 10.0)).with_width(width)
    });
    Ok(renderer.render(&frame(Samples::One), &draws)?)
}

/// Each row is larger, and each column lies a further eighth of a pixel off the grid.
fn points(renderer: &mut Renderer, samples: Samples) -> Drawn {
    let rows =
        [(8.0, 1.0), (20.0, 2.0), (36.0, 3.5), (56.0, 6.0), (80.0, 11.0)].map(|(y, size)| {
            let row = (0..8_u8)
                .map(f32::from)
                .map(|at| ([12.0 + at * 15.125, y + at / 8.0, 0.5], Rgba::WHITE));
            (colored(Topology::Points, row), size)
        });
    let paint = Paint::default();
    let draws = rows
        .each_ref()
        .map(|(mesh, size)| Draw::new(mesh, &paint).with_transform(in_pixels()).with_width(*size));
    Ok(renderer.render(&frame(samples), &draws)?)
}
