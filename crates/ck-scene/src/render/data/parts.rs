//! The numbers that a mask gives to a scene's parts.

use ck_raster::Srgba8;
use slotmap::SecondaryMap;

use crate::{NodeId, Scene};

/// Odd, so that multiplying by it permutes the 24-bit numbers. Its bytes are near the powers of
/// 1/1.2207, whose multiples spread most evenly over a cube.
const COLOR_STEP: u32 = 0xD1_AB_8D;

/// What moves as one: a transform with the shapes just below it, or a shape just below the root.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Its value in a mask, from 1.
    pub id: u32,
    /// Its node.
    pub node: NodeId,
    /// The node's name, or if that is empty, the name of its first shape.
    pub name: String,
}

impl Part {
    /// The colour of an id in a mask's PNG. Each id below 2²⁴ has its own, and that of 0 is black.
    pub const fn color_of(id: u32) -> Srgba8 {
        let [_, r, g, b] = id.wrapping_mul(COLOR_STEP).to_be_bytes();
        Srgba8::opaque(r, g, b)
    }
}

/// The parts of a scene, numbered from 1 in the order that their first shapes were created.
///
/// Hidden parts count too, so an id depends on neither the pose nor the view. It holds for the
/// scene's clones, and for every load of the same file.
#[derive(Clone, Debug)]
pub struct Parts {
    all: Vec<Part>,
    /// Of each part's node, and of its shapes.
    ids: SecondaryMap<NodeId, u32>,
}

impl Parts {
    /// Numbers the parts that the scene has now.
    pub fn new(scene: &Scene) -> Self {
        let (mut all, mut ids) = (Vec::new(), SecondaryMap::new());
        for (shape, leaf) in scene.iter().filter(|(_, node)| node.shape().is_some()) {
            let node = leaf.parent().filter(|&parent| parent != scene.root()).unwrap_or(shape);
            let id = ids.get(node).copied().unwrap_or_else(|| {
                let name =
                    Some(&scene[node].name).filter(|it| !it.is_empty()).unwrap_or(&leaf.name);
                all.push(Part { id: all.len() as u32 + 1, node, name: name.clone() });
                all.len() as u32
            });
            ids.extend([(node, id), (shape, id)]);
        }
        Self { all, ids }
    }

    /// In the order of their ids.
    pub fn all(&self) -> &[Part] {
        &self.all
    }

    /// The part with this id, which the background's 0 is not.
    pub fn get(&self, id: u32) -> Option<&Part> {
        self.all.get(id.checked_sub(1)? as usize)
    }

    /// The id of a part, from its node or from one of its shapes.
    pub fn id_of(&self, node: NodeId) -> Option<u32> {
        self.ids.get(node).copied()
    }
}
