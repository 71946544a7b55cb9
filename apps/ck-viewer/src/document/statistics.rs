//! How much a scene holds.

use ck_scene::{Scene, Topology};

/// A mesh counts once for each shape that has it, hidden or not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) nodes: usize,
    pub(crate) shapes: usize,
    pub(crate) vertices: usize,
    pub(crate) triangles: usize,
    pub(crate) lines: usize,
    pub(crate) points: usize,
    /// Of the box around what was shown when it was counted.
    pub(crate) size: Option<[f64; 3]>,
}

impl Statistics {
    pub(crate) fn of(scene: &Scene) -> Self {
        let bounds = scene.bounds();
        let size = (!bounds.is_empty()).then(|| bounds.size().to_array());
        // The root is not the user's.
        let mut counts = Self { nodes: scene.node_count() - 1, size, ..Self::default() };
        for shape in scene.iter().filter_map(|(_, node)| node.shape()) {
            let mesh = shape.mesh.primitives();
            counts.shapes += 1;
            counts.vertices += mesh.positions().len();
            *match mesh.topology() {
                Topology::Triangles => &mut counts.triangles,
                Topology::Lines => &mut counts.lines,
                Topology::Points => &mut counts.points,
            } += mesh.primitive_count();
        }
        counts
    }
}
