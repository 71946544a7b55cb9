//! Nodes.

use std::sync::Arc;

use ck_math::{Affine3, Rigid3, Trs3};

use super::links::Links;
use crate::{Camera, Light, Material, Mesh};

slotmap::new_key_type! {
    /// Names a node of one scene, and of that scene's clones. After the node is removed it names
    /// nothing, whatever is added later.
    pub struct NodeId;
}

/// A mesh with a material.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The mesh, which other shapes may share.
    pub mesh: Arc<Mesh>,
    /// The material, which other shapes may share.
    pub material: Arc<Material>,
    /// From the mesh to the parent's space. It moves nothing else, so it can give a limb its size
    /// without stretching the joints below.
    pub matrix: Affine3,
}

impl Shape {
    /// A shape in its parent's space.
    pub fn new(mesh: impl Into<Arc<Mesh>>, material: impl Into<Arc<Material>>) -> Self {
        Self { mesh: mesh.into(), material: material.into(), matrix: Affine3::IDENTITY }
    }

    /// Sets [`matrix`](Self::matrix).
    pub fn with_matrix(self, matrix: impl Into<Affine3>) -> Self {
        Self { matrix: matrix.into(), ..self }
    }
}

/// What a node is. Only a transform has children.
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// A translation, rotation and scale, which its children inherit.
    Transform(Trs3),
    /// Something to draw.
    Shape(Shape),
    /// Something to look through.
    Camera(Camera),
    /// Something that lights the shapes.
    Light(Light),
}

impl From<Rigid3> for NodeKind {
    fn from(pose: Rigid3) -> Self {
        Self::Transform(pose.into())
    }
}

/// A node of a [`Scene`](super::Scene).
#[derive(Clone, Debug)]
pub struct Node {
    /// Any text. It need not be unique, and may be empty.
    pub name: String,
    /// Whether it and all below it are left out of pictures and bounds.
    pub hidden: bool,
    pub(super) kind: NodeKind,
    pub(super) parent: Option<NodeId>,
    pub(super) links: Links,
}

impl Node {
    /// What it is.
    pub fn kind(&self) -> &NodeKind {
        &self.kind
    }

    /// Its parent, which only the root lacks.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// From its own space to its parent's, unless the two are the same.
    #[inline]
    pub fn local(&self) -> Option<Affine3> {
        match &self.kind {
            NodeKind::Transform(transform) => Some(transform.to_affine()),
            NodeKind::Shape(shape) => Some(shape.matrix),
            NodeKind::Camera(_) | NodeKind::Light(_) => None,
        }
    }
}

macro_rules! kinds {
    ($($variant:ident($type:ty) $get:ident $get_mut:ident),+) => {$(
        impl From<$type> for NodeKind {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl Node {
            #[doc = concat!("Its ", stringify!($get), ", if it is one.")]
            #[inline]
            pub fn $get(&self) -> Option<&$type> {
                if let NodeKind::$variant(value) = &self.kind { Some(value) } else { None }
            }

            #[doc = concat!("Its ", stringify!($get), " to change, if it is one.")]
            #[inline]
            pub fn $get_mut(&mut self) -> Option<&mut $type> {
                if let NodeKind::$variant(value) = &mut self.kind { Some(value) } else { None }
            }
        }
    )+};
}

kinds! {
    Transform(Trs3) transform transform_mut,
    Shape(Shape) shape shape_mut,
    Camera(Camera) camera camera_mut,
    Light(Light) light light_mut
}
