//! Building the scene: a transform for each node, with its shapes, camera and light below it.

use std::f32::consts::PI;
use std::f64::consts::FRAC_PI_4;

use ck_math::{Affine3, Angle, Rotation3, Trs3};
use ck_scene::{Beam, Camera, Lens, Light, NodeId, Scene};

use super::buffers::Buffers;
use super::document::{self, Instancing, LightKind, Node};
use super::hierarchy::Tree;
use super::meshes::Meshes;
use crate::error::{At, Error, Result};
use crate::import::Import;
use crate::limit::Limit;
use crate::transform::add_matrix;

struct Builder<'a, 'i> {
    import: &'a mut Import<'i>,
    buffers: &'a Buffers<'a>,
    meshes: &'a Meshes,
    scene: Scene,
}

pub(super) fn build(
    import: &mut Import,
    buffers: &Buffers,
    trees: &[Tree],
    meshes: &Meshes,
) -> Result<Scene> {
    let mut builder = Builder { import, buffers, meshes, scene: Scene::new() };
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
        for (member, &id) in tree.members.iter().zip(&ids) {
            builder.add_shapes(id, member.node).at(|| member.id)?;
            builder.add_camera_and_light(id, member.node).at(|| member.id)?;
        }
    }
    Ok(builder.scene)
}

impl Builder<'_, '_> {
    fn add_transform(&mut self, parent: NodeId, node: &Node) -> Result<NodeId> {
        let name = node.name.as_deref().unwrap_or_default();
        // Some exporters write an identity matrix beside the parts that they mean.
        let id = match node
            .matrix
            .as_deref()
            .map(affine)
            .filter(|matrix| *matrix != Affine3::IDENTITY)
        {
            Some(matrix) => add_matrix(&mut self.scene, parent, name, &matrix)?,
            None => {
                self.scene.add(parent, name, trs(node.translation, node.rotation, node.scale))?
            }
        };
        let visibility = node.extensions.visibility.as_ref();
        self.scene[id].hidden = visibility.is_some_and(|flag| flag.visible == Some(false));
        Ok(id)
    }

    fn add_shapes(&mut self, id: NodeId, node: &Node) -> Result<()> {
        let Some((&mesh, parts)) = node.mesh.and_then(|mesh| self.meshes.get_key_value(&mesh))
        else {
            return Ok(());
        };
        let name = self.buffers.document.get(mesh)?.name.as_deref().unwrap_or_default();
        let instances = match &node.extensions.instancing {
            Some(instancing) => &self.instances(instancing)?[..],
            None => &[Affine3::IDENTITY],
        };
        let primitives = parts.iter().map(|part| part.shape.mesh.primitives().primitive_count());
        self.import.budget.spend_each(Limit::DrawnPrimitives, instances.len(), primitives.sum())?;
        self.import.budget.spend_each(Limit::Nodes, instances.len(), parts.len())?;
        for &instance in instances {
            for part in parts {
                self.scene.add(id, name, part.shape.clone().with_matrix(instance))?;
            }
        }
        Ok(())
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
            self.import.budget.spend(Limit::Nodes, 1)?;
            match camera(from) {
                Ok(camera) => {
                    self.scene.add(id, from.name.clone().unwrap_or_default(), camera)?;
                }
                Err(flaw) => {
                    let flaw = flaw.map_cause(|cause| format!("it is left out: {cause}"));
                    self.import.warn(self.buffers.file, flaw.at(index));
                }
            }
        }
        if let Some(punctual) = &node.extensions.punctual {
            let from = document.get(punctual.light)?;
            self.import.budget.spend(Limit::Nodes, 1)?;
            self.scene.add(id, from.name.clone().unwrap_or_default(), light(from))?;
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
        position: translation.unwrap_or_default().into(),
        // The matrix of a zero quaternion is the identity.
        rotation: rotation.and_then(Rotation3::from_xyzw).unwrap_or_default(),
        scale: scale.unwrap_or([1.0; 3]),
    }
}

fn camera(from: &document::Camera) -> Result<Camera> {
    let camera = match (&from.perspective, &from.orthographic) {
        (Some(lens), _) => Camera {
            lens: Lens::Perspective(Angle::radians(lens.yfov)),
            near: lens.znear.filter(|&near| near > 0.0),
            far: lens.zfar.filter(|&far| far > 0.0),
        },
        (None, Some(lens)) => Camera {
            lens: Lens::Orthographic(2.0 * lens.ymag.abs()),
            near: lens.znear,
            far: lens.zfar,
        },
        (None, None) => return Err(Error::invalid("it is neither perspective nor orthographic")),
    };
    camera.projection([1, 1], || 1.0..=1.0).map_err(Error::invalid)?;
    Ok(camera)
}

fn light(from: &document::Light) -> Light {
    let beam = match from.kind {
        LightKind::Directional => Beam::Directional,
        LightKind::Point => Beam::Point,
        LightKind::Spot => Beam::Spot {
            inner: Angle::radians(from.spot.inner_cone_angle),
            outer: Angle::radians(from.spot.outer_cone_angle.unwrap_or(FRAC_PI_4)),
        },
    };
    Light {
        color: from.color.unwrap_or([1.0; 3]),
        range: from.range.filter(|&range| range > 0.0),
        ..Light::new(beam, from.intensity.unwrap_or(1.0) / PI)
    }
}
