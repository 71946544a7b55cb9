//! The vertices that a scene shows, in parts for threads to measure.

use std::ops::Range;

use ck_math::Affine3;
use ck_raster::Vec3;

use crate::{Mesh, NodeId, Scene};

/// The vertices that one thread measures at a time.
const STRETCH: usize = 1 << 16;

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
    pub(super) fn below(scene: &'a Scene, top: NodeId, from_world: Affine3) -> Vec<Self> {
        let mut parts = Vec::new();
        scene.walk_shown(top, |visit| {
            let Some(mesh) = visit.node.shape().map(|shape| &*shape.mesh) else { return };
            let matrix = from_world * mesh.placed_by(visit.world);
            let (positions, indices) = (mesh.primitives().positions(), mesh.primitives().indices());
            let count = if mesh.uses_all_vertices() { positions.len() } else { indices.len() };
            let ranges = (0..count).step_by(STRETCH).map(|start| start..count.min(start + STRETCH));
            parts.extend(ranges.map(|range| Self { mesh, range, matrix }));
        });
        parts
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Vec3> {
        let (primitives, are_all_used) = (self.mesh.primitives(), self.mesh.uses_all_vertices());
        let vertex =
            move |at: usize| if are_all_used { at } else { primitives.indices()[at] as usize };
        self.range.clone().filter_map(move |at| primitives.positions().get(vertex(at)))
    }
}
