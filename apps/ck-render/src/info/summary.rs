//! The facts that both forms of output give.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ck_args::Stage;
use ck_scene::math::{Affine3, Bounds3};
use ck_scene::{Joint, Material, Mesh, NodeKind, Scene, Topology};

use super::tree::{self, Row};

pub(super) struct Summary<'a> {
    pub(super) stage: &'a Stage,
    /// How many entries of each list to show.
    pub(super) most: usize,
    pub(super) counts: [(&'static str, u64); 14],
    pub(super) bounds: Bounds3,
    pub(super) rows: Vec<Row<'a>>,
    /// In the order of their first use.
    pub(super) materials: Vec<&'a Material>,
    material_indices: HashMap<*const Material, usize>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(stage: &'a Stage, most: usize) -> Self {
        let scene = &stage.scene;
        let (mut materials, mut material_indices) = (Vec::new(), HashMap::new());
        let (mut meshes, mut textures) = (HashSet::new(), HashSet::new());
        let [mut shapes, mut cameras, mut lights, mut vertices] = [0; 4];
        for (_, node) in scene.iter() {
            match node.kind() {
                NodeKind::Shape(shape) => {
                    shapes += 1;
                    if meshes.insert(Arc::as_ptr(&shape.mesh)) {
                        vertices += shape.mesh.primitives().positions().len() as u64;
                    }
                    material_indices.entry(Arc::as_ptr(&shape.material)).or_insert_with(|| {
                        textures.extend(shape.material.maps().map(|map| Arc::as_ptr(&map.texture)));
                        materials.push(&*shape.material);
                        materials.len() - 1
                    });
                }
                NodeKind::Camera(_) => cameras += 1,
                NodeKind::Light(_) => lights += 1,
                NodeKind::Transform(_) => {}
            }
        }

        let ([mut triangles, mut lines, mut points], mut bounds) = ([0; 3], Bounds3::EMPTY);
        scene.walk_shown(scene.root(), |visit| {
            let Some(shape) = visit.node.shape() else { return };
            let primitives = shape.mesh.primitives();
            *match primitives.topology() {
                Topology::Triangles => &mut triangles,
                Topology::Lines => &mut lines,
                Topology::Points => &mut points,
            } += primitives.primitive_count() as u64;
            bounds = including(bounds, &shape.mesh, visit.world);
        });

        let counts = [
            ("nodes", scene.node_count() as u64 - 1),
            ("shapes", shapes),
            ("meshes", meshes.len() as u64),
            ("vertices", vertices),
            ("triangles", triangles),
            ("lines", lines),
            ("points", points),
            ("materials", materials.len() as u64),
            ("variants", scene.variants().len() as u64),
            ("textures", textures.len() as u64),
            ("cameras", cameras),
            ("lights", lights),
            ("animations", scene.animations().len() as u64),
            ("joints", scene.joints().count() as u64),
        ];
        let rows = tree::rows(scene, most);
        Self { stage, most, counts, bounds, rows, materials, material_indices }
    }

    pub(super) fn scene(&self) -> &'a Scene {
        &self.stage.scene
    }

    pub(super) fn material_index(&self, material: &Arc<Material>) -> usize {
        self.material_indices[&Arc::as_ptr(material)]
    }

    /// The name of the joint that this one mimics.
    pub(super) fn leader(&self, joint: &Joint) -> Option<&'a str> {
        Some(&self.scene().joint(joint.mimic?.leader)?.name)
    }

    /// The axis nearest to the upward direction, as `--up` spells it.
    pub(super) fn up(&self) -> &'static str {
        let [x, y, z] = self.stage.view.up.to_array();
        let axes = [(x, "x"), (y, "y"), (z, "z"), (-x, "-x"), (-y, "-y"), (-z, "-z")];
        axes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or("y", |(_, name)| name)
    }
}

/// What a mesh's primitives are called.
pub(super) fn primitive_name(mesh: &Mesh) -> &'static str {
    match mesh.primitives().topology() {
        Topology::Triangles => "triangles",
        Topology::Lines => "lines",
        Topology::Points => "points",
    }
}

/// People read sizes from this box, so it is tight even around a turned mesh.
fn including(bounds: Bounds3, mesh: &Mesh, world: &Affine3) -> Bounds3 {
    let loose = bounds.union(mesh.bounds().transformed(world));
    let is_square = |row: &[f64; 4]| row[..3].iter().filter(|&&entry| entry != 0.0).count() <= 1;
    if loose == bounds || world.to_rows().iter().all(is_square) {
        return loose;
    }
    let used = mesh.primitives().indices().iter().map(|&index| index as usize);
    let points = used.filter_map(|index| mesh.position(index)).filter(|point| point.is_finite());
    bounds.union(Bounds3::from_points(points.map(|point| *world * point)))
}
