//! What surfaces look like.

use std::sync::Arc;

use ck_math::Affine2;
use ck_raster::{Rgba, Sampler, Texture};

/// How a surface answers to light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shading {
    /// It shows its base colour, whatever the light.
    Unlit,
    /// It is matte: the base colour times the ambient light plus each light's `max(n·l, 0)`.
    /// Triangles without normals are flat, and points and lines without them are unlit.
    #[default]
    Lambert,
}

/// What the base colour's alpha means, as in glTF.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// There is a hole where it is below this cutoff.
    Mask(f32),
    /// It is the opacity. Layers blend from far to near in every sample.
    Blend,
}

/// A texture, and how it lies on a mesh.
#[derive(Clone, Debug)]
pub struct Map {
    /// The texture.
    pub texture: Arc<Texture>,
    /// Its filters and wrapping.
    pub sampler: Sampler,
    /// Which of the mesh's sets of texture coordinates it uses. A mesh that lacks the set is drawn
    /// without the map.
    pub uv_set: usize,
    /// From those coordinates to the texture's.
    pub transform: Affine2,
}

impl Map {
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

/// The look of a shape. Its base colour is `color` times `color_map` times the mesh's vertex colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// For people to tell materials apart.
    pub name: String,
    /// How it answers to light.
    pub shading: Shading,
    /// The linear base colour.
    pub color: Rgba,
    /// A texture that multiplies `color`.
    pub color_map: Option<Map>,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// Whether the backs of triangles show, lit as their fronts would be.
    pub double_sided: bool,
    /// The width of lines and the size of points, in pixels.
    pub width: f32,
}

impl Material {
    /// An opaque, matte material. The colour is linear [`Rgba`], or [`Srgba8`](crate::Srgba8).
    pub fn lambert(color: impl Into<Rgba>) -> Self {
        Self { color: color.into(), ..Self::default() }
    }

    /// An opaque material that ignores light.
    pub fn unlit(color: impl Into<Rgba>) -> Self {
        Self { shading: Shading::Unlit, ..Self::lambert(color) }
    }

    /// Sets [`color_map`](Self::color_map).
    pub fn with_color_map(self, map: Map) -> Self {
        Self { color_map: Some(map), ..self }
    }

    /// Sets [`alpha`](Self::alpha).
    pub fn with_alpha(self, alpha: AlphaMode) -> Self {
        Self { alpha, ..self }
    }

    /// Shows the backs of triangles too.
    pub fn with_both_sides(self) -> Self {
        Self { double_sided: true, ..self }
    }

    /// Sets [`width`](Self::width).
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }
}

/// White, matte, opaque and one-sided.
impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            shading: Shading::Lambert,
            color: Rgba::WHITE,
            color_map: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            width: 1.0,
        }
    }
}
