//! How much a scene holds.

use ck_scene::{Scene, Topology};

use super::Document;

/// A mesh counts once for each shape that has it, hidden or not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) nodes: usize,
    pub(crate) shapes: usize,
    pub(crate) vertices: usize,
    pub(crate) triangles: usize,
    pub(crate) lines: usize,
    pub(crate) points: usize,
    /// Of the box around what is shown.
    pub(crate) size: Option<[f64; 3]>,
    /// The document's structure when it was counted, and its revision when it was measured.
    counted: Option<u64>,
    measured: Option<u64>,
}

impl Statistics {
    /// Does again as much as the document's changes call for.
    pub(crate) fn update(&mut self, Document { scene, structure, revision, .. }: &Document) {
        if self.counted != Some(*structure) {
            *self = Self { counted: Some(*structure), ..Self::count(scene) };
        }
        if self.measured.replace(*revision) != Some(*revision) {
            let bounds = scene.bounds();
            self.size = (!bounds.is_empty()).then(|| bounds.size().to_array());
        }
    }

    fn count(scene: &Scene) -> Self {
        // The root is not the user's.
        let mut counts = Self { nodes: scene.node_count() - 1, ..Self::default() };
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
