//! The meshes that nodes use, decoded in parallel and paired with their materials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ck_scene::{Map, Material, Rig, Shape};
use rayon::prelude::*;

use super::buffers::Buffers;
use super::document::{Document, Id, Mesh, Primitive, Variant};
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
    pub(super) variants: Vec<(Id<Variant>, Arc<Material>)>,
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

    /// Its own material, and then those of its variants.
    fn materials(&self) -> impl Iterator<Item = materials::Key> {
        let others = self.primitive.extensions.variants.mappings.iter();
        [self.primitive.material].into_iter().chain(others.map(|it| Some(it.material)))
    }

    fn check(&self, document: &Document) -> Result<()> {
        self.materials().flatten().try_for_each(|id| document.get(id).map(drop))?;
        let mappings = self.primitive.extensions.variants.mappings.iter();
        mappings.flat_map(|it| &it.variants).try_for_each(|&id| document.get(id).map(drop))
    }

    fn tangent_set(&self, document: &Document) -> Option<usize> {
        self.materials().find_map(|key| materials::tangent_set(document.get(key?).ok()?))
    }
}

pub(super) fn load(import: &mut Import, buffers: &Buffers, trees: &[Tree]) -> Result<Meshes> {
    let used = used(import, buffers, trees)?;

    // Primitives that differ only in their material share a mesh.
    let (mut distinct, mut seen, mut shared) = (Vec::new(), BTreeMap::new(), Vec::new());
    for used in &used {
        let Primitive { attributes, indices, mode, targets, extensions, material: _ } =
            used.primitive;
        let tangent_set = used.tangent_set(buffers.document);
        let key = (attributes, indices, mode, targets, &extensions.draco, tangent_set);
        let index = *seen.entry(key).or_insert(distinct.len());
        if index == distinct.len() {
            pay(import, buffers.document, used.primitive).at(|| used.place())?;
            distinct.push((used, tangent_set));
        }
        shared.push(index);
    }
    let decode = |&(used, tangent_set): &(&Used, _)| {
        geometry::decode(buffers, used.primitive, tangent_set).at(|| used.place())
    };
    // Collected before any is looked at, so that the error is always that of the first.
    let (decoded, materials) = rayon::join(
        || distinct.par_iter().with_max_len(1).map(decode).collect::<Vec<_>>(),
        || materials::load(import, buffers, used.iter().flat_map(Used::materials)),
    );
    let (geometries, materials) =
        (decoded.into_iter().collect::<Result<Vec<Geometry>>>()?, materials?);

    let mut meshes = Meshes::new();
    for (used, index) in used.iter().zip(shared) {
        let Geometry { rig, flaws } = &geometries[index];
        let sets = rig.mesh().uvs().len();
        let unmapped = used.materials().flat_map(|key| unmapped(&materials[&key], sets));
        for flaw in flaws.iter().cloned().chain(unmapped) {
            import.warn(buffers.file, Error::invalid(flaw).at(used.place()));
        }
        let shape = Shape::new(rig.mesh().clone(), materials[&used.primitive.material].clone());
        let variants = used.primitive.extensions.variants.mappings.iter().flat_map(|mapping| {
            mapping.variants.iter().map(|&id| (id, materials[&Some(mapping.material)].clone()))
        });
        let part = Part { shape, rig: rig.clone(), variants: variants.collect() };
        meshes.entry(used.mesh).or_default().push(part);
    }
    Ok(meshes)
}

/// What keeps maps from being drawn on a mesh with so many sets of texture coordinates.
fn unmapped(material: &Material, sets: usize) -> Vec<String> {
    let (mut drawn, mut flaws) = (BTreeSet::new(), Vec::new());
    for set in material.maps().map(|map| map.uv_set) {
        let why = if set >= sets {
            format!("the sets that were read stop before TEXCOORD_{sets}")
        } else if drawn.len() == Map::MAX_UV_SETS && !drawn.contains(&set) {
            format!("a material can use only {} sets", Map::MAX_UV_SETS)
        } else {
            drawn.insert(set);
            continue;
        };
        flaws.push(format!("a texture on TEXCOORD_{set} is left out: {why}"));
    }
    flaws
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
            used.check(document).at(|| used.place())?;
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
