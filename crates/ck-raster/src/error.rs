//! What can go wrong.

use std::path::PathBuf;

use crate::{MAX_SIDE, Rect, SimdLevel, Topology};

/// Why an image, a mesh or a frame was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A width or height is zero or above [`MAX_SIDE`].
    #[error("an image cannot be {}×{} pixels: each side must be from 1 to {MAX_SIDE}", .0[0], .0[1])]
    Size([u32; 2]),
    /// A buffer does not hold exactly one element for each pixel, or four bytes.
    #[error("{}×{} pixels need a buffer of {expected} elements, but this one has {found}", .size[0], .size[1])]
    BufferLength {
        /// The width and height in pixels.
        size: [u32; 2],
        /// The length that they need.
        expected: usize,
        /// The buffer's length.
        found: usize,
    },
    /// An image to draw into has another size than the frame, or than its crop.
    #[error("the target is {}×{} pixels, but {}×{} are drawn", .found[0], .found[1], .expected[0], .expected[1])]
    TargetSize {
        /// The width and height that are drawn.
        expected: [u32; 2],
        /// Those of the image.
        found: [u32; 2],
    },
    /// A frame's crop is empty or reaches outside the frame.
    #[error("the crop {crop:?} must be a part of the frame's {}×{} pixels", .size[0], .size[1])]
    Crop {
        /// The crop.
        crop: Rect,
        /// The frame's width and height.
        size: [u32; 2],
    },
    /// An index names a vertex that the mesh lacks.
    #[error("index {at} names vertex {index}, but there are only {vertices} vertices")]
    IndexOutOfRange {
        /// The index's place in the list.
        at: usize,
        /// Its value.
        index: u32,
        /// The number of vertices.
        vertices: usize,
    },
    /// The indices end in the middle of a primitive.
    #[error("{indices} indices do not make a whole number of {topology}")]
    IndexCount {
        /// The number of indices.
        indices: usize,
        /// What they were to make.
        topology: Topology,
    },
    /// A mesh was given more or fewer attributes than it has vertices.
    #[error("there are {attributes} attribute values for {vertices} vertices")]
    AttributeCount {
        /// The number of attributes.
        attributes: usize,
        /// The number of vertices.
        vertices: usize,
    },
    /// A mesh has more than 2³¹ − 1 vertices or indices.
    #[error("a mesh can have at most {most} vertices and as many indices, not {0}", most = i32::MAX)]
    MeshTooLarge(usize),
    /// The processor lacks an instruction set that was asked for.
    #[error("this processor cannot run {0}; the fastest level that it has is {best}", best = SimdLevel::best())]
    Unsupported(SimdLevel),
    /// Bytes are not a whole, valid PNG.
    #[error("not a valid PNG: {0}")]
    Png(String),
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
}
