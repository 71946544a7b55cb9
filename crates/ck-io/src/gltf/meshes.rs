//! The meshes that nodes use, decoded in parallel and paired with their materials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ck_scene::{Rig, Shape};
use rayon::prelude::*;

use super::buffers::Buffers;
use super::document::{Document, Id, Mesh, Primitive};
use super::geometry::{self, Geometry};
use super::hierarchy::Tree;
use super::materials;
use crate::error::{At, Error, ErrorKind, Place, Result};
use crate::import::Import;
use crate::limit::Limit;

/// The primitives of each mesh that is used.
pub(super) type Meshes = BTreeMap<Id<Mesh>, Vec<Part>>;

/// A primitive, ready for any node to show.
pub(super) struct Part {
    pub(super) shape: Shape,
    pub(super) rig: Arc<Rig>,
}

#[derive(Clone, Copy)]
struct Used<'a> {
    mesh: Id<Mesh>,
    index: usize,
    primitive: &'a Primitive,
}

impl Used<'_> {
    fn place(&self) -> Place {
        format!("{}.primitives[{}]", self.mesh, self.index).into()
    }
}

pub(super) fn load(import: &mut Import, buffers: &Buffers, trees: &[Tree]) -> Result<Meshes> {
    let used = used(import, buffers, trees)?;

    // Primitives that differ only in their material share a mesh.
    let (mut distinct, mut seen, mut shared) = (Vec::new(), BTreeMap::new(), Vec::new());
    for used in &used {
        let Primitive { attributes, indices, mode, targets, extensions, material: _ } =
            used.primitive;
        let key = (attributes, indices, mode, targets, extensions);
        let index = *seen.entry(key).or_insert(distinct.len());
        if index == distinct.len() {
            pay(import, buffers.document, used.primitive).at(|| used.place())?;
            distinct.push(used);
        }
        shared.push(index);
    }
    let decode = |used: &&Used| geometry::decode(buffers, used.primitive).at(|| used.place());
    // Collected before any is looked at, so that the error is always that of the first.
    let decoded: Vec<Result<Geometry>> = distinct.par_iter().map(decode).collect();
    let geometries = decoded.into_iter().collect::<Result<Vec<_>>>()?;

    let materials =
        materials::load(import, buffers, used.iter().map(|used| used.primitive.material))?;
    let mut meshes = Meshes::new();
    for (used, index) in used.iter().zip(shared) {
        let (Geometry { rig, flaws }, material) =
            (&geometries[index], &materials[&used.primitive.material]);
        let sets = rig.mesh().uvs().len();
        let unmapped = material.maps().find(|map| map.uv_set >= sets);
        let unmapped =
            unmapped.map(|map| format!("a texture is left out: it has no TEXCOORD_{}", map.uv_set));
        for flaw in flaws.iter().chain(&unmapped) {
            import.warn(buffers.file, Error::invalid(flaw).at(used.place()));
        }
        let shape = Shape::new(rig.mesh().clone(), material.clone());
        meshes.entry(used.mesh).or_default().push(Part { shape, rig: rig.clone() });
    }
    Ok(meshes)
}

/// The primitives to draw.
fn used<'a>(import: &mut Import, buffers: &Buffers<'a>, trees: &[Tree]) -> Result<Vec<Used<'a>>> {
    let (document, mut meshes, mut all) = (buffers.document, BTreeSet::new(), Vec::new());
    for member in trees.iter().flat_map(|tree| &tree.members) {
        if let Some(mesh) = member.node.mesh {
            document.get(mesh).at(|| member.id)?;
            meshes.insert(mesh);
        }
    }
    if meshes.is_empty() && !document.meshes.is_empty() {
        let cause = "the model has no geometry: no node of a scene uses any of its meshes";
        return Err(Error::new(ErrorKind::Empty, cause));
    }
    for mesh in meshes {
        for (index, primitive) in document.get(mesh)?.primitives.iter().enumerate() {
            let used = Used { mesh, index, primitive };
            primitive.material.map(|id| document.get(id)).transpose().at(|| used.place())?;
            if primitive.attributes.contains_key("POSITION") {
                all.push(used);
            } else {
                let flaw = Error::invalid("it is left out, since it has no POSITION");
                import.warn(buffers.file, flaw.at(used.place()));
            }
        }
    }
    Ok(all)
}

fn pay(import: &mut Import, document: &Document, primitive: &Primitive) -> Result<()> {
    let (vertices, primitives) = geometry::declared(document, primitive)?;
    import.budget.spend(Limit::Primitives, primitives)?;
    import.budget.spend_each(Limit::Vertices, 1 + primitive.targets.len(), vertices)
}
