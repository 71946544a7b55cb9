//! Finding the side from which a flat scene is best seen.

use ck_math::{Affine3, Point3, Vector3};
use ck_raster::Topology;
use rayon::prelude::*;

use super::vertices::{STRETCH, reach};
use crate::graph::Pieces;
use crate::{NodeId, Scene, Shape};

/// A scene is flat if its thickness is at most this share of its lesser width.
const FLAT: f64 = 0.05;

/// A level scene that is thicker than this is a ground with things on it, best seen from the side.
const BARE_GROUND: f64 = 0.01;

/// About how many vertices are asked for a plane that is not square to the axes.
const SAMPLES: usize = 512;

/// The unit normal of the plane that a scene lies in, if it is to be seen face on. It points the way
/// that one-sided triangles face, or else towards `usual`. `up` is a unit vector.
pub(super) fn facing(scene: &Scene, top: NodeId, up: Vector3, usual: Vector3) -> Option<Vector3> {
    let bounds = scene.bounds_of(top);
    let from_world = Affine3::translation(-bounds.center().to_vector());
    let (normal, thickness) = thinnest(Vector3::AXES, bounds.size().to_array()).or_else(|| {
        let axes = likely_axes(&samples(&shapes(scene, top, from_world)))?;
        let [a, b, c] = axes;
        let ends = reach(scene, top, from_world, [a, -a, b, -b, c, -c]);
        thinnest(axes, [0, 2, 4].map(|side| ends[side] + ends[side + 1]))
    })?;
    if normal.dot(up).abs() > 0.99 && thickness > BARE_GROUND {
        return None;
    }
    let normal = if normal.dot(usual) < 0.0 { -normal } else { normal };
    Some(if shows_backs(scene, top, normal) { -normal } else { normal })
}

/// The axis along which a box is flat, and its thickness as a share of its lesser width.
fn thinnest(axes: [Vector3; 3], sides: [f64; 3]) -> Option<(Vector3, f64)> {
    let share = |at: usize| sides[at] / sides[(at + 1) % 3].min(sides[(at + 2) % 3]);
    (0..3).map(|at| (axes[at], share(at))).find(|(_, share)| (0.0..=FLAT).contains(share))
}

/// Each with the matrix for its stored positions.
fn shapes(scene: &Scene, top: NodeId, from_world: Affine3) -> Pieces<(&Shape, Affine3)> {
    scene.gather_shapes(top, |shapes, shape, world| {
        shapes.push((shape, from_world * shape.mesh.placed_by(world)));
    })
}

fn place(&(shape, matrix): &(&Shape, Affine3), index: u32) -> Option<Point3> {
    let position = shape.mesh.primitives().positions().get(index as usize)?;
    Some(matrix * Point3::from(position.to_array())).filter(|point| point.is_finite())
}

fn samples(shapes: &Pieces<(&Shape, Affine3)>) -> Vec<Point3> {
    let total: usize = shapes.iter().map(|(it, _)| it.mesh.primitives().indices().len()).sum();
    let (stride, mut next, mut samples) = (total / SAMPLES + 1, 0, Vec::new());
    for placed in shapes.iter() {
        let indices = placed.0.mesh.primitives().indices();
        while let Some(&index) = indices.get(next) {
            samples.extend(place(placed, index));
            next += stride;
        }
        next -= indices.len();
    }
    samples
}

/// Axes from the plane through three points that are far apart, if the others are near it.
fn likely_axes(points: &[Point3]) -> Option<[Vector3; 3]> {
    let farthest = |distance: &dyn Fn(Point3) -> f64| {
        points.iter().copied().max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    };
    let a = farthest(&|point| point.to_vector().length_squared())?;
    let along = (farthest(&|point| (point - a).length_squared())? - a).normalized()?;
    let spread = along.cross(farthest(&|point| along.cross(point - a).length_squared())? - a);
    let normal = spread.normalized()?;
    let is_near = |&point: &Point3| normal.dot(point - a).abs() <= 2.0 * FLAT * spread.length();
    points.iter().all(is_near).then_some([normal, along, normal.cross(along)])
}

/// Whether clearly more of the one-sided area faces away from `towards` than faces it.
fn shows_backs(scene: &Scene, top: NodeId, towards: Vector3) -> bool {
    let parts = scene.gather_shapes(top, |parts, shape, world| {
        let (primitives, matrix) = (shape.mesh.primitives(), shape.mesh.placed_by(world));
        if shape.material.double_sided || primitives.topology() != Topology::Triangles {
            return;
        }
        // Areas transform by the cofactors. Taking the direction back through them spares the vertices.
        let ([x, y, z], sign) = (matrix.axes(), if matrix.is_mirrored() { -1.0 } else { 1.0 });
        let own = [y.cross(z), z.cross(x), x.cross(y)].map(|it| it.dot(towards) * sign);
        let stretches = primitives.indices().as_chunks::<3>().0.chunks(STRETCH);
        parts.extend(stretches.map(|triangles| (primitives, triangles, Vector3::from(own))));
    });
    let add = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a + c, b + d];
    let measure = parts.par_each().map(|&(primitives, triangles, towards)| {
        let corner =
            |index: u32| primitives.positions().get(index as usize).map(|it| it.to_array());
        let areas = triangles.iter().filter_map(|&[a, b, c]| {
            let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?].map(Point3::from);
            Some((b - a).cross(c - a).dot(towards)).filter(|area| area.is_finite())
        });
        areas.map(|area| [area.max(0.0), (-area).max(0.0)]).fold([0.0; 2], add)
    });
    // In order, so that the number of threads does not show in the rounding.
    let [fronts, backs] = measure.collect::<Vec<_>>().into_iter().fold([0.0; 2], add);
    backs > 1.5 * fronts
}
