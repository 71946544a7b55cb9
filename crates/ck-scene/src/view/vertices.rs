//! The vertices that a scene shows, in parts for threads to measure, and how far they reach.

use std::array::from_fn;
use std::ops::Range;

use ck_math::{Affine3, Point3, Vector3};
use ck_raster::Vec3;
use rayon::prelude::*;

use crate::graph::Pieces;
use crate::{Mesh, NodeId, Scene};

/// The vertices or triangles that one thread measures at a time.
pub(super) const STRETCH: usize = 1 << 16;

/// Some of those that one shape's indices name.
pub(super) struct Vertices<'a> {
    mesh: &'a Mesh,
    /// Among the mesh's vertices if it uses all, and otherwise among its indices, which are more.
    range: Range<usize>,
    /// From their stored positions to the space that `from_world` leads to.
    pub(super) matrix: Affine3,
}

impl<'a> Vertices<'a> {
    /// Those of the shapes below `top` that are not hidden.
    pub(super) fn below(scene: &'a Scene, top: NodeId, from_world: Affine3) -> Pieces<Self> {
        scene.gather_shapes(top, |parts, shape, world| {
            let (mesh, matrix) = (&*shape.mesh, from_world * shape.mesh.placed_by(world));
            let (positions, indices) = (mesh.primitives().positions(), mesh.primitives().indices());
            let count = if mesh.uses_all_vertices() { positions.len() } else { indices.len() };
            let ranges = (0..count).step_by(STRETCH).map(|start| start..count.min(start + STRETCH));
            parts.extend(ranges.map(|range| Self { mesh, range, matrix }));
        })
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Vec3> {
        let (primitives, are_all_used) = (self.mesh.primitives(), self.mesh.uses_all_vertices());
        let vertex =
            move |at: usize| if are_all_used { at } else { primitives.indices()[at] as usize };
        self.range.clone().filter_map(move |at| primitives.positions().get(vertex(at)))
    }

    /// Raises each of `reach` to the greatest dot product of its direction with a vertex.
    ///
    /// The mesh's box is measured by the same sum as a vertex, and rounding is monotonic, so no vertex
    /// passes it. Along an axis of the mesh, one attains it. Either fact may save reading them.
    fn extend<const N: usize>(&self, reach: [f64; N], directions: [Vector3; N]) -> [f64; N] {
        let [x, y, z] = self.matrix.axes().map(|axis| directions.map(|it| it.dot(axis)));
        let offsets = directions.map(|direction| direction.dot(self.matrix.origin().to_vector()));
        let measure = |side: usize, [a, b, c]: [f64; 3]| {
            x[side] * a + y[side] * b + z[side] * c + offsets[side]
        };
        let bounds = self.mesh.primitives().bounds();
        let factors = |side: usize| [x[side], y[side], z[side]];
        let limits: [f64; N] = from_fn(|side| {
            let end = |axis| if factors(side)[axis] < 0.0 { bounds.min() } else { bounds.max() };
            measure(side, from_fn(|axis| end(axis)[axis]))
        });
        let is_along_an_axis = |side| factors(side).iter().filter(|&&it| it != 0.0).count() <= 1;
        let is_settled = |side: usize| {
            limits[side] <= reach[side] || limits[side].is_finite() && is_along_an_axis(side)
        };
        if (0..N).all(is_settled) {
            return greater(reach, limits);
        }
        self.positions().fold(reach, |reach, position| {
            let position = position.to_array().map(f64::from);
            greater(reach, from_fn(|side| measure(side, position)))
        })
    }
}

/// How far above `from`, along the unit vector `up`, the lowest vertex of the shown shapes is.
pub(crate) fn lowest(scene: &Scene, from: Point3, up: Vector3) -> f64 {
    -reach(scene, scene.root(), Affine3::translation(-from.to_vector()), [-up])[0]
}

/// For each direction, its greatest dot product with a vertex, in the space that `from_world` leads to.
pub(super) fn reach<const N: usize>(
    scene: &Scene,
    top: NodeId,
    from_world: Affine3,
    directions: [Vector3; N],
) -> [f64; N] {
    let (parts, none) = (Vertices::below(scene, top, from_world), || [f64::NEG_INFINITY; N]);
    parts.par_each().fold(none, |reach, it| it.extend(reach, directions)).reduce(none, greater)
}

/// What is not finite in `b` does not count.
#[inline]
fn greater<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    from_fn(|side| if b[side] > a[side] && b[side] < f64::INFINITY { b[side] } else { a[side] })
}

#[cfg(test)]
mod tests {
    use ck_math::{Angle, Rotation3, Trs3};

    use super::*;
    use crate::{Material, Shape, Topology};

    /// Shapes on and off the axes, with vertices that are not used and some that are not finite.
    fn scatter(random: &mut fastrand::Rng) -> Scene {
        let mut scene = Scene::new();
        for _ in 0..random.usize(1..8) {
            let mut number = || match random.u8(..40) {
                0 => f32::NAN,
                1 => f32::NEG_INFINITY,
                _ => random.f32() * 4.0 - 2.0,
            };
            let positions: [[f32; 3]; 9] = from_fn(|_| from_fn(|_| number()));
            let indices: [u32; 6] = from_fn(|_| random.u32(..9));
            let topology = [Topology::Points, Topology::Triangles][random.usize(..2)];
            let mesh = Mesh::new(topology, positions, indices).unwrap();
            let angle = Angle::degrees(if random.bool() { 0.0 } else { random.f64() * 360.0 });
            let place = Trs3::from_translation(Vector3::Y * random.f64())
                .with_rotation(Rotation3::from_axis_angle(Vector3::new(1.0, 2.0, 3.0), angle))
                .with_scale(from_fn(|_| random.f64() * 2.0 - 1.0));
            let shape = Shape::new(mesh, Material::default()).with_matrix(place);
            scene.add(scene.root(), "", shape).unwrap();
        }
        scene
    }

    #[test]
    fn boxes_give_the_reach_that_reading_every_vertex_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let scene = scatter(&mut random);
            for direction in [-Vector3::Y, Vector3::X, Vector3::new(0.6, 0.0, -0.8)] {
                let parts = Vertices::below(&scene, scene.root(), Affine3::IDENTITY);
                let each = parts.iter().flat_map(|part| {
                    let points = part.positions().map(|it| Point3::from(it.to_array()));
                    points.map(|point| direction.dot((part.matrix * point).to_vector()))
                });
                let expected = each.filter(|it| it.is_finite()).fold(f64::NEG_INFINITY, f64::max);
                let [found] = reach(&scene, scene.root(), Affine3::IDENTITY, [direction]);
                assert!(
                    found == expected || (found - expected).abs() < 1e-12,
                    "{found} {expected}"
                );
            }
        }
    }
}
