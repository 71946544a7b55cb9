//! Skins: from the file's nodes to the scene's.

use std::collections::BTreeMap;
use std::sync::Arc;

use ck_math::Affine3;
use ck_scene::{NodeId, SkinJoint};

use super::buffers::Buffers;
use super::document::{Id, Node, Skin};
use super::nodes::affine;
use crate::error::{At, Error, Result};
use crate::import::Import;
use crate::limit::Limit;

/// The skins of one of the file's scenes, each worked out on first use.
pub(super) struct Skins {
    nodes: BTreeMap<Id<Node>, NodeId>,
    known: BTreeMap<Id<Skin>, Option<Arc<[SkinJoint]>>>,
}

impl Skins {
    pub(super) fn new(nodes: impl Iterator<Item = (Id<Node>, NodeId)>) -> Self {
        Self { nodes: nodes.collect(), known: BTreeMap::new() }
    }

    /// A skin's joints, or `None` with a warning if the scene lacks one.
    pub(super) fn get(
        &mut self,
        import: &mut Import,
        buffers: &Buffers,
        id: Id<Skin>,
    ) -> Result<Option<Arc<[SkinJoint]>>> {
        if !self.known.contains_key(&id) {
            let bones = self.bones(import, buffers, id, buffers.document.get(id)?).at(|| id)?;
            self.known.insert(id, bones);
        }
        Ok(self.known[&id].clone())
    }

    fn bones(
        &self,
        import: &mut Import,
        buffers: &Buffers,
        id: Id<Skin>,
        skin: &Skin,
    ) -> Result<Option<Arc<[SkinJoint]>>> {
        import.budget.spend(Limit::Nodes, skin.joints.len())?;
        if let Some(&joint) = skin.joints.iter().find(|joint| !self.nodes.contains_key(joint)) {
            buffers.document.get(joint)?;
            let flaw = format!("it is left out, since its joint {joint} is not in the scene");
            import.warn(buffers.file, Error::invalid(flaw).at(id));
            return Ok(None);
        }
        let joints = skin.joints.len();
        let matrices =
            match skin.inverse_bind_matrices.map(|id| buffers.elements(id)).transpose()? {
                Some(matrices) if matrices.count < joints => {
                    let cause = format!(
                        "it has {joints} joints, but {} inverse bind matrices",
                        matrices.count
                    );
                    return Err(Error::invalid(cause));
                }
                Some(matrices) => {
                    matrices.floats::<16>(Some(&(0..joints as u32).collect::<Vec<_>>()))?
                }
                None => Vec::new(),
            };
        let bone = |(index, joint)| SkinJoint {
            node: self.nodes[joint],
            inverse_bind: matrices
                .get(index)
                .map_or(Affine3::IDENTITY, |matrix: &[f32; 16]| affine(&matrix.map(f64::from))),
        };
        Ok(Some(skin.joints.iter().enumerate().map(bone).collect()))
    }
}
