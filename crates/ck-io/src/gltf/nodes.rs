//! Building the scene: a transform for each node, with its shapes, camera and light below it.

use std::sync::Arc;

use ck_math::{Affine3, Rotation3, Trs3};
use ck_scene::{Deformer, NodeId, NodeKind, Scene, SkinJoint, Variant};

use super::animations::Placements;
use super::buffers::Buffers;
use super::document::{self, Instancing, Node};
use super::hierarchy::Tree;
use super::meshes::{Meshes, Part};
use super::optics::{camera, light};
use super::skins::Skins;
use crate::error::{At, Error, Result};
use crate::import::Import;
use crate::limit::Limit;
use crate::transform::add_matrix;

struct Builder<'a, 'i> {
    import: &'a mut Import<'i>,
    buffers: &'a Buffers<'a>,
    meshes: &'a Meshes,
    scene: Scene,
    variants: Vec<Variant>,
}

pub(super) fn build(
    import: &mut Import,
    buffers: &Buffers,
    trees: &[Tree],
    meshes: &Meshes,
) -> Result<(Scene, Placements)> {
    let mut placements = Placements::new();
    let variants = buffers.document.all::<document::Variant>();
    let variants = variants.map(|(_, it)| Variant { name: it.name.clone(), materials: Vec::new() });
    let mut builder =
        Builder { import, buffers, meshes, scene: Scene::new(), variants: variants.collect() };
    for (index, tree) in trees.iter().enumerate() {
        let mut top = builder.scene.root();
        if trees.len() > 1 {
            top = builder.scene.add(top, &tree.name, Trs3::IDENTITY)?;
            builder.scene[top].hidden = index > 0;
        }
        // Transforms come first, so that a search by name finds a node before a mesh of that name.
        let mut ids: Vec<NodeId> = Vec::with_capacity(tree.members.len());
        for member in &tree.members {
            let parent = member.parent.map_or(top, |parent| ids[parent]);
            ids.push(builder.add_transform(parent, member.node).at(|| member.id)?);
        }
        let placed = || tree.members.iter().zip(ids.iter().copied());
        let mut skins = Skins::new(placed().map(|(member, id)| (member.id, id)));
        for (member, id) in placed() {
            builder.add_shapes(id, member.node, &mut skins).at(|| member.id)?;
            builder.add_camera_and_light(id, member.node).at(|| member.id)?;
            placements.entry(member.id).or_default().push(id);
        }
    }
    builder.variants.into_iter().for_each(|variant| _ = builder.scene.add_variant(variant));
    Ok((builder.scene, placements))
}

impl Builder<'_, '_> {
    fn add_transform(&mut self, parent: NodeId, node: &Node) -> Result<NodeId> {
        let name = node.name.as_deref().unwrap_or_default();
        self.import.budget.spend(Limit::Bytes, name.len())?;
        // Some exporters write an identity matrix beside the parts that they mean.
        let matrix = node.matrix.as_deref().map(affine);
        let id = match matrix.filter(|matrix| *matrix != Affine3::IDENTITY) {
            Some(matrix) => add_matrix(&mut self.scene, parent, name, &matrix)?,
            None => {
                self.scene.add(parent, name, trs(node.translation, node.rotation, node.scale))?
            }
        };
        let visibility = node.extensions.visibility.as_ref();
        self.scene[id].hidden = visibility.is_some_and(|flag| flag.visible == Some(false));
        Ok(id)
    }

    fn add_shapes(&mut self, id: NodeId, node: &Node, skins: &mut Skins) -> Result<()> {
        let Some((&mesh, parts)) = node.mesh.and_then(|mesh| self.meshes.get_key_value(&mesh))
        else {
            return Ok(());
        };
        let mesh = self.buffers.document.get(mesh)?;
        let weights = node.weights.as_deref().unwrap_or(&mesh.weights);
        let bones =
            node.skin.map(|skin| skins.get(self.import, self.buffers, skin)).transpose()?.flatten();
        let instances = match &node.extensions.instancing {
            Some(instancing) => &self.instances(instancing)?[..],
            None => &[Affine3::IDENTITY],
        };
        let primitives = parts.iter().map(|part| part.shape.mesh.primitives().primitive_count());
        self.import.budget.spend_each(Limit::DrawnPrimitives, instances.len(), primitives.sum())?;
        Limit::Nodes.check((instances.len() as u64).saturating_mul(parts.len() as u64))?;
        for &instance in instances {
            for part in parts {
                let shape =
                    self.add_leaf(id, &mesh.name, part.shape.clone().with_matrix(instance))?;
                self.add_deformer(shape, part, weights, bones.as_ref())?;
                self.import.budget.spend(Limit::Nodes, part.variants.len())?;
                for (variant, material) in &part.variants {
                    self.variants[variant.index].materials.push((shape, material.clone()));
                }
            }
        }
        Ok(())
    }

    fn add_leaf(
        &mut self,
        parent: NodeId,
        name: &Option<String>,
        kind: impl Into<NodeKind>,
    ) -> Result<NodeId> {
        let name = name.as_deref().unwrap_or_default();
        self.import.budget.spend(Limit::Nodes, 1)?;
        self.import.budget.spend(Limit::Bytes, name.len())?;
        Ok(self.scene.add(parent, name, kind)?)
    }

    fn add_deformer(
        &mut self,
        shape: NodeId,
        part: &Part,
        weights: &[f32],
        bones: Option<&Arc<[SkinJoint]>>,
    ) -> Result<()> {
        let targets = part.rig.targets().len();
        if bones.is_none() && targets == 0 {
            return Ok(());
        }
        let mut deformer = Deformer::new(part.rig.clone());
        deformer.weights_mut().iter_mut().zip(weights).for_each(|(own, weight)| *own = *weight);
        // Each deformed shape has a mesh of its own, and takes a pass for each target that is in use.
        let (mesh, budget) = (part.shape.mesh.primitives(), &mut self.import.budget);
        let passes = 1 + deformer.weights().iter().filter(|&&weight| weight != 0.0).count();
        budget.spend(Limit::Primitives, mesh.primitive_count())?;
        budget.spend_each(Limit::Vertices, passes, mesh.positions().len())?;
        budget.spend(Limit::KeyframeValues, targets)?;
        if let Some(bones) = bones {
            deformer = deformer.with_skin(bones.clone()).map_err(Error::invalid)?;
        }
        Ok(self.scene.set_deformer(shape, deformer)?)
    }

    fn instances(&self, instancing: &Instancing) -> Result<Vec<Affine3>> {
        let mut count = None;
        for &id in instancing.attributes.values() {
            let found = self.buffers.elements(id)?.count;
            if count.replace(found).is_some_and(|other| other != found) {
                return Err(Error::invalid("its instance attributes differ in length"));
            }
            Limit::Nodes.check(found as u64)?;
        }
        let translations = self.instance_attribute(instancing, "TRANSLATION")?;
        let rotations = self.instance_attribute(instancing, "ROTATION")?;
        let scales = self.instance_attribute(instancing, "SCALE")?;
        let instance = |i| trs(translations(i), rotations(i), scales(i)).to_affine();
        Ok((0..count.unwrap_or(1)).map(instance).collect())
    }

    fn instance_attribute<const N: usize>(
        &self,
        instancing: &Instancing,
        name: &str,
    ) -> Result<impl Fn(usize) -> Option<[f64; N]>> {
        let values = match instancing.attributes.get(name) {
            Some(&id) => self.buffers.elements(id)?.floats::<N>(None)?,
            None => Vec::new(),
        };
        Ok(move |index: usize| values.get(index).map(|value| value.map(f64::from)))
    }

    fn add_camera_and_light(&mut self, id: NodeId, node: &Node) -> Result<()> {
        let document = self.buffers.document;
        if let Some(index) = node.camera {
            let from = document.get(index)?;
            match camera(from).at(|| index) {
                Ok(camera) => _ = self.add_leaf(id, &from.name, camera)?,
                Err(flaw) => self.import.leave_out(self.buffers.file, "a camera", flaw)?,
            }
        }
        if let Some(punctual) = &node.extensions.punctual {
            let from = document.get(punctual.light)?;
            self.add_leaf(id, &from.name, light(from))?;
        }
        Ok(())
    }
}

/// From sixteen numbers, column by column.
pub(super) fn affine(matrix: &[f64; 16]) -> Affine3 {
    Affine3::from_rows([0, 1, 2].map(|row| [0, 4, 8, 12].map(|column| matrix[column + row])))
}

fn trs(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Trs3 {
    Trs3 {
        translation: translation.unwrap_or_default().into(),
        // The matrix of a zero quaternion is the identity.
        rotation: rotation.and_then(Rotation3::from_xyzw).unwrap_or_default(),
        scale: scale.unwrap_or([1.0; 3]),
    }
}
