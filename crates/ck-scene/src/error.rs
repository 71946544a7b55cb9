//! What can go wrong.

use ck_math::{LookAtError, ProjectionError};

/// Why a change to a scene, a mesh or a picture was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An id's node has been removed.
    #[error("the scene has no such node")]
    NoSuchNode,
    /// A shape, camera or light was to get a child. This holds its path.
    #[error("{0:?} cannot have children: only transform nodes can")]
    NotATransform(String),
    /// A node was to become a child of itself or of one of its descendants.
    #[error("{node:?} cannot move below {parent:?}, which would make it its own ancestor")]
    Cycle {
        /// The path of the node.
        node: String,
        /// The path of the parent that it was to get.
        parent: String,
    },
    /// The root was to be removed or given a parent.
    #[error("the root can be neither removed nor moved")]
    Root,
    /// A view looks through a node that is no camera. This holds its path.
    #[error("{0:?} is not a camera")]
    NotACamera(String),
    /// A camera's place or direction is not defined.
    #[error("the camera cannot be placed: {0}")]
    Placement(#[from] LookAtError),
    /// A camera's lens or depth range is not valid.
    #[error("the camera cannot project: {0}")]
    Projection(#[from] ProjectionError),
    /// A number of a view, whose name this holds, is not finite or is out of its range.
    #[error("the view's {0} is not valid")]
    View(&'static str),
    /// The rasterizer refused a mesh, a size or a buffer.
    #[error(transparent)]
    Raster(#[from] ck_raster::Error),
}
