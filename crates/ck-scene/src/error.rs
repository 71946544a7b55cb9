//! What can go wrong.

use std::path::PathBuf;

use ck_math::{LookAtError, ProjectionError};

use crate::ViewFile;

/// Why a change to a scene, a mesh or a picture was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An id's node has been removed.
    #[error("the scene has no such node")]
    NoSuchNode,
    /// A shape, camera or light was to get a child or a pose. This holds its path.
    #[error("{0:?} cannot be posed or have children: only transform nodes can")]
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
    /// An environment's size and its number of pixels do not agree, or it has none.
    #[error("an environment of {}×{} cannot be made from {pixels} pixels", size[0], size[1])]
    EnvironmentSize {
        /// The width and height.
        size: [u32; 2],
        /// The number of pixels.
        pixels: usize,
    },
    /// A motion cannot be expressed in a part's parent. This holds the part's path.
    #[error("{0:?} cannot be moved: a scale above it is zero, or a number is not finite")]
    Immovable(String),
    /// No joint has a name.
    #[error("there is no joint {name:?}; {known}")]
    NoSuchJoint {
        /// The name.
        name: String,
        /// A clause that lists the joints which there are.
        known: String,
    },
    /// No variant has a name or an index.
    #[error("there is no variant {name:?}; {known}")]
    NoSuchVariant {
        /// The name or the index.
        name: String,
        /// A clause that lists the variants which there are.
        known: String,
    },
    /// A joint cannot be added, or cannot take a value.
    #[error("joint {name:?}: {cause}")]
    Joint {
        /// The joint's name.
        name: String,
        /// What is wrong.
        cause: String,
    },
    /// A view file's text is not valid.
    #[error("line {line}: {field}{}{cause}", if field.is_empty() { "" } else { ": " })]
    ViewSyntax {
        /// The line, from 1.
        line: usize,
        /// The way to the field, such as `camera.fov`. It is empty outside all fields.
        field: String,
        /// What is wrong.
        cause: String,
    },
    /// A view file's settings contradict each other.
    #[error("{field}: {cause}")]
    ViewField {
        /// The field.
        field: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// A path in a view file names no node.
    #[error("{field}: the scene has no node at {path:?}")]
    NoSuchPath {
        /// The field that has the path.
        field: &'static str,
        /// The path.
        path: String,
    },
    /// A view file is longer than [`ViewFile::MAX_BYTES`].
    #[error("a view file can be at most {} MiB long", ViewFile::MAX_BYTES >> 20)]
    ViewTooLong,
    /// A view was to be written with a number that JSON cannot hold.
    #[error("the view cannot be written: one of its numbers is not finite")]
    ViewNotFinite,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Something went wrong with a file.
    #[error("{path:?}: {cause}")]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<Error>,
    },
    /// A curve, an animation, a rig or a time is not valid.
    #[error(transparent)]
    Animation(#[from] crate::AnimationError),
    /// The rasterizer refused a mesh, a size or a buffer.
    #[error(transparent)]
    Raster(#[from] ck_raster::Error),
}
