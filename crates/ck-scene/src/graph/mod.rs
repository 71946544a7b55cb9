//! The tree of nodes.

mod gather;
mod links;
mod measure;
mod node;
mod path;
mod path_index;
mod pieces;
mod revision;
mod walk;

use std::ops::{Index, IndexMut};

use ck_math::Trs3;
use links::{Links, Nodes, Ring};
pub use node::{Node, NodeId, NodeKind, Shape};
pub(crate) use path_index::Paths;
pub(crate) use pieces::Pieces;
pub(crate) use revision::Revision;
pub use walk::{Step, Visit, Visitor};

use crate::Error;
use crate::animation::Motion;
use crate::joint::Joints;
use crate::render::{ShadowCache, Spare};
use crate::variant::Variants;

/// A tree of transforms, with shapes, cameras and lights as its leaves.
///
/// There is always a root, which is a transform. Every other node has one parent, and none is its
/// own ancestor. Nothing recurses, so the tree may be of any depth.
///
/// Once drawn, it keeps its shadow maps and the memory of its draws for the next picture. Its clones
/// share those.
#[derive(Clone, Debug)]
pub struct Scene {
    nodes: Nodes,
    root: NodeId,
    revision: revision::Current,
    pub(crate) joints: Joints,
    pub(crate) motion: Motion,
    pub(crate) shadows: ShadowCache,
    pub(crate) spare: Spare,
    pub(crate) variants: Variants,
}

impl Scene {
    /// A scene with nothing but its root.
    pub fn new() -> Self {
        let mut nodes = Nodes::default();
        let root = insert(&mut nodes, String::new(), Trs3::IDENTITY.into());
        let (revision, joints, motion, shadows, spare, variants) = Default::default();
        Self { nodes, root, revision, joints, motion, shadows, spare, variants }
    }

    /// The node that all others are below.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// A node, unless it has been removed. `scene[id]` is the form that panics.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id)
    }

    /// A node to change, unless it has been removed.
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.revision.end();
        self.nodes.get_mut(id)
    }

    /// Adds a transform, a shape, a camera or a light as the last child of `parent`.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`] or [`Error::NotATransform`].
    pub fn add(
        &mut self,
        parent: NodeId,
        name: impl Into<String>,
        kind: impl Into<NodeKind>,
    ) -> Result<NodeId, Error> {
        self.check_parent(parent)?;
        let id = insert(&mut self.nodes, name.into(), kind.into());
        Ring::Created.append(&mut self.nodes, self.root, id);
        self.attach(id, parent);
        Ok(id)
    }

    /// Removes a node and all below it.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`] or [`Error::Root`].
    pub fn remove(&mut self, id: NodeId) -> Result<(), Error> {
        self.check_movable(id)?;
        self.detach(id);
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed.extend(self.children(id));
            Ring::Created.take_out(&mut self.nodes, id);
            self.nodes.remove(id);
            self.motion.forget(id);
        }
        Ok(())
    }

    /// Makes a node the last child of `parent`. Its own transform stays as it is.
    ///
    /// # Errors
    /// [`Error::NoSuchNode`], [`Error::Root`], [`Error::NotATransform`] or [`Error::Cycle`].
    pub fn reparent(&mut self, id: NodeId, parent: NodeId) -> Result<(), Error> {
        self.check_movable(id)?;
        self.check_parent(parent)?;
        let has_children = self.nodes[id].links.first_child.is_some();
        if id == parent || has_children && self.ancestors(parent).any(|ancestor| ancestor == id) {
            return Err(Error::Cycle { node: self.label(id), parent: self.label(parent) });
        }
        self.detach(id);
        self.attach(id, parent);
        Ok(())
    }

    /// All nodes in the order that they were created, from the root on.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> + Clone {
        Ring::Created.iter(&self.nodes, Some(self.root)).map(|id| (id, &self.nodes[id]))
    }

    /// A node's children in order.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        Ring::Siblings.iter(&self.nodes, self.get(id).and_then(|node| node.links.first_child))
    }

    /// A node's parent, that one's parent, and so on up to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self.get(id).and_then(Node::parent), |&id| self.nodes[id].parent)
    }

    /// The first node to have been created of those with this name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.iter().find(|(_, node)| node.name == name).map(|(id, _)| id)
    }

    /// A node's path, for a message.
    pub(crate) fn label(&self, id: NodeId) -> String {
        self.path(id).unwrap_or_default()
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision.get()
    }

    fn check_parent(&self, id: NodeId) -> Result<(), Error> {
        match self.get(id).ok_or(Error::NoSuchNode)?.kind {
            NodeKind::Transform(_) => Ok(()),
            _ => Err(Error::NotATransform(self.label(id))),
        }
    }

    fn check_movable(&self, id: NodeId) -> Result<(), Error> {
        self.get(id).ok_or(Error::NoSuchNode)?.parent.map(drop).ok_or(Error::Root)
    }

    fn attach(&mut self, id: NodeId, parent: NodeId) {
        self.revision.end();
        self.nodes[id].parent = Some(parent);
        match self.nodes[parent].links.first_child {
            Some(first) => Ring::Siblings.append(&mut self.nodes, first, id),
            None => self.nodes[parent].links.first_child = Some(id),
        }
    }

    fn detach(&mut self, id: NodeId) {
        self.revision.end();
        let next = self.nodes[id].links.next(Ring::Siblings);
        if let Some(parent) = self.nodes[id].parent
            && self.nodes[parent].links.first_child == Some(id)
        {
            self.nodes[parent].links.first_child = (next != id).then_some(next);
        }
        Ring::Siblings.take_out(&mut self.nodes, id);
    }
}

fn insert(nodes: &mut Nodes, name: String, kind: NodeKind) -> NodeId {
    nodes.insert_with_key(|id| Node {
        name,
        hidden: false,
        kind,
        parent: None,
        links: Links::alone(id),
    })
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

/// Panics if the node has been removed.
impl Index<NodeId> for Scene {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Scene {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.revision.end();
        &mut self.nodes[id]
    }
}
