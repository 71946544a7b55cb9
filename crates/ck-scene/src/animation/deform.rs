//! Keeping skinned and morphed shapes up to date.

use std::collections::HashMap;
use std::sync::Arc;

use ck_math::{Affine3, Point3};
use rayon::prelude::*;

use super::AnimationError;
use super::rig::{Rig, Rows};
use crate::{Error, NodeId, Scene};

/// A joint of a skin: a node that vertices follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkinJoint {
    /// The node. If it is removed, its share of the skin stays at rest in the shape's space.
    pub node: NodeId,
    /// From the mesh at rest to the node's own space.
    pub inverse_bind: Affine3,
}

/// What gives one shape its mesh: a rig, the weights of its morph targets, and the joints of its skin.
///
/// A skin goes where its joints are, whatever the shape's own transform, unless that flattens it.
#[derive(Clone, Debug)]
pub struct Deformer {
    rig: Arc<Rig>,
    weights: Vec<f32>,
    joints: Option<Arc<[SkinJoint]>>,
    /// What the shape's mesh was last made from.
    applied: Option<Inputs>,
}

/// All that a posed mesh depends on, besides its rig.
#[derive(Clone, Debug, PartialEq)]
struct Inputs {
    weights: Vec<f32>,
    matrices: Vec<Rows>,
    origin: Point3,
}

impl Deformer {
    /// One with no skin, and all weights zero.
    pub fn new(rig: impl Into<Arc<Rig>>) -> Self {
        let rig = rig.into();
        Self { weights: vec![0.0; rig.targets().len()], rig, joints: None, applied: None }
    }

    /// Sets the joints that the rig's influences name.
    ///
    /// # Errors
    /// [`AnimationError::NoSuchJoint`].
    pub fn with_skin(self, joints: impl Into<Arc<[SkinJoint]>>) -> Result<Self, AnimationError> {
        let joints = joints.into();
        match self.rig.joints.last() {
            Some(&joint) if joint as usize >= joints.len() => {
                Err(AnimationError::NoSuchJoint { joint, joints: joints.len() })
            }
            _ => Ok(Self { joints: Some(joints), ..self }),
        }
    }

    /// Its rig.
    pub fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    /// The joints of its skin, if it has one.
    pub fn joints(&self) -> &[SkinJoint] {
        self.joints.as_deref().unwrap_or_default()
    }

    /// The weight of each morph target.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The weights, to change before the next [`Scene::deform`].
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    /// The node that most moves a blend of vertices, each given with its share.
    pub(crate) fn strongest_joint(
        &self,
        blend: impl Iterator<Item = (u32, f32)>,
    ) -> Option<NodeId> {
        Some(self.joints().get(self.rig.strongest_joint(blend)? as usize)?.node)
    }

    fn inputs(&self, shape: NodeId, worlds: &mut Worlds) -> Inputs {
        let stored = self.rig.mesh().origin();
        let mut matrices = Vec::new();
        if let Some(joints) = &self.joints
            && let Some(to_shape) = worlds.get(shape).and_then(|world| world.inverse())
        {
            matrices.extend(self.rig.joints.iter().map(|&index| {
                let SkinJoint { node, inverse_bind } = joints[index as usize];
                let moved = worlds.get(node).map(|world| to_shape * world * inverse_bind);
                moved.unwrap_or_default() * Affine3::translation(stored.to_vector())
            }));
        }
        // The origin goes with a joint, so that a skin that has walked far keeps its detail.
        let origin =
            matrices.iter().find(|matrix| matrix.is_finite()).map_or(stored, Affine3::origin);
        let narrow = |matrix: Affine3| {
            let rows = (Affine3::translation(-origin.to_vector()) * matrix).to_rows();
            rows.map(|row| row.map(|entry| entry as f32))
        };
        Inputs {
            weights: self.weights.clone(),
            matrices: matrices.into_iter().map(narrow).collect(),
            origin,
        }
    }
}

impl Scene {
    /// Lets a deformer give a shape its mesh, from the next [`deform`](Self::deform) on.
    ///
    /// # Errors
    /// If the node is no shape.
    pub fn set_deformer(&mut self, shape: NodeId, deformer: Deformer) -> Result<(), Error> {
        if self.get(shape).ok_or(Error::NoSuchNode)?.shape().is_none() {
            return Err(AnimationError::NotAShape(self.label(shape)).into());
        }
        self.motion.deformers.insert(shape, Deformer { applied: None, ..deformer });
        Ok(())
    }

    /// A shape's deformer, if it has one.
    pub fn deformer(&self, shape: NodeId) -> Option<&Deformer> {
        self.motion.deformers.get(&shape)
    }

    /// A shape's deformer to change, if it has one.
    pub fn deformer_mut(&mut self, shape: NodeId) -> Option<&mut Deformer> {
        self.motion.deformers.get_mut(&shape)
    }

    /// Gives skinned and morphed shapes the meshes that their joints and weights call for, in
    /// parallel. Call it after moving a joint or changing a weight.
    ///
    /// A shape for which nothing has changed keeps its mesh, at the cost of a look at its joints.
    pub fn deform(&mut self) {
        let mut worlds = Worlds { scene: self, known: HashMap::new(), line: Vec::new() };
        let stale: Vec<_> = (self.motion.deformers.iter())
            .map(|(&id, deformer)| (id, deformer, deformer.inputs(id, &mut worlds)))
            .filter(|(_, deformer, inputs)| deformer.applied.as_ref() != Some(inputs))
            .collect();
        let posed: Vec<_> = (stale.into_par_iter())
            .map(|(id, deformer, inputs)| {
                let mesh = deformer.rig.pose(&inputs.weights, &inputs.matrices, inputs.origin);
                (
                    id,
                    mesh.expect("a posed mesh has the vertices and indices of a valid one"),
                    inputs,
                )
            })
            .collect();
        for (id, mesh, inputs) in posed {
            if let Some(shape) = self[id].shape_mut() {
                shape.mesh = mesh;
            }
            self.motion.deformers.entry(id).and_modify(|deformer| deformer.applied = Some(inputs));
        }
    }
}

/// World transforms, worked out once each and only for the nodes that are asked about.
struct Worlds<'a> {
    scene: &'a Scene,
    known: HashMap<NodeId, Affine3>,
    /// Scratch: the nodes from the one asked about up to one that is known.
    line: Vec<NodeId>,
}

impl Worlds<'_> {
    fn get(&mut self, id: NodeId) -> Option<Affine3> {
        self.scene.get(id)?;
        let mut world = Affine3::IDENTITY;
        for id in [id].into_iter().chain(self.scene.ancestors(id)) {
            if let Some(known) = self.known.get(&id) {
                world = *known;
                break;
            }
            self.line.push(id);
        }
        while let Some(id) = self.line.pop() {
            world *= self.scene[id].local().unwrap_or_default();
            self.known.insert(id, world);
        }
        Some(world)
    }
}
