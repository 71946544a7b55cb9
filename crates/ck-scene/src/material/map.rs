//! Textures on materials.

use std::sync::Arc;

use ck_math::Affine2;
use ck_raster::{Sampler, Texture};

/// A texture, and how it lies on a mesh.
#[derive(Clone, Debug)]
pub struct Map {
    /// The texture.
    pub texture: Arc<Texture>,
    /// Its filters and wrapping.
    pub sampler: Sampler,
    /// Which of the mesh's sets of texture coordinates it uses. The map is left out if the mesh lacks
    /// the set, or if it is beyond the [`MAX_UV_SETS`](Self::MAX_UV_SETS) that one material can use.
    pub uv_set: usize,
    /// From those coordinates to the texture's.
    pub transform: Affine2,
}

impl Map {
    /// How many different sets of texture coordinates the maps of one material can use.
    pub const MAX_UV_SETS: usize = 4;

    /// A trilinear, repeating map on the first set of coordinates.
    pub fn new(texture: impl Into<Arc<Texture>>) -> Self {
        Self {
            texture: texture.into(),
            sampler: Sampler::TRILINEAR,
            uv_set: 0,
            transform: Affine2::IDENTITY,
        }
    }
}
