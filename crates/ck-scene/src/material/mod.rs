//! What surfaces look like.

mod layers;
mod map;

use ck_raster::Rgba;
pub use layers::{Clearcoat, Specular, Transmission};
pub use map::Map;

/// How a surface answers to light.
///
/// Triangles without normals are flat, and points and lines without them are unlit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shading {
    /// It shows its base colour, whatever the light.
    Unlit,
    /// It is matte: the base colour times the ambient light plus each light's `max(n·l, 0)`.
    Lambert,
    /// It follows glTF's metallic-roughness model, with all of the material's fields.
    #[default]
    Pbr,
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

/// The look of a shape. Its base colour is `color` times `color_map` times the mesh's vertex colours.
///
/// The fields from [`metallic`](Self::metallic) on count only under [`Shading::Pbr`], and mean what
/// they do in glTF. A map multiplies its factor. Maps of colours want
/// [`Encoding::Srgb`](ck_raster::Encoding), and the others `Encoding::Linear`.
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
    /// The width of lines and the size of points, in pixels. Without it, lines are one pixel wide,
    /// and points are as large as suits their number and the picture.
    pub width: Option<f32>,
    /// From 0 for a dielectric to 1 for a metal.
    pub metallic: f32,
    /// From 0 for a mirror to 1.
    pub roughness: f32,
    /// Its green multiplies `roughness`, and its blue `metallic`.
    pub metallic_roughness_map: Option<Map>,
    /// Normals along the mesh's tangent, bitangent and normal. Without tangents, red runs along the
    /// map's u and green against its v.
    pub normal_map: Option<Map>,
    /// Multiplies the tilt of the normal map.
    pub normal_scale: f32,
    /// Its red is the share of ambient and environment light that arrives.
    pub occlusion_map: Option<Map>,
    /// How far the occlusion map counts, from 0 to 1.
    pub occlusion_strength: f32,
    /// The linear light that it sends by itself, which may be above 1. It lights nothing else.
    pub emission: [f32; 3],
    /// Multiplies `emission`.
    pub emission_map: Option<Map>,
    /// The index of refraction, which sets how much a dielectric reflects. With 0 it reflects all, so
    /// that [`Specular::color`] alone decides.
    pub ior: f32,
    /// Changes to a dielectric's reflection.
    pub specular: Option<Specular>,
    /// A varnish over all the rest.
    pub clearcoat: Option<Clearcoat>,
    /// Light that passes through, as through thin glass.
    pub transmission: Option<Transmission>,
}

impl Material {
    /// An opaque dielectric, such as plastic or paint. The colour is linear [`Rgba`], or
    /// [`Srgba8`](crate::Srgba8).
    pub fn dielectric(color: impl Into<Rgba>, roughness: f32) -> Self {
        Self { color: color.into(), roughness, ..Self::default() }
    }

    /// A metal that reflects this colour.
    pub fn metal(color: impl Into<Rgba>, roughness: f32) -> Self {
        Self { metallic: 1.0, ..Self::dielectric(color, roughness) }
    }

    /// An opaque, matte material, which is the quickest to light.
    pub fn lambert(color: impl Into<Rgba>) -> Self {
        Self { shading: Shading::Lambert, color: color.into(), ..Self::default() }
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
    pub fn with_double_sided(self) -> Self {
        Self { double_sided: true, ..self }
    }

    /// Sets [`width`](Self::width).
    pub fn with_width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Sets [`emission`](Self::emission).
    pub fn with_emission(self, emission: [f32; 3]) -> Self {
        Self { emission, ..self }
    }

    /// Sets [`normal_map`](Self::normal_map).
    pub fn with_normal_map(self, map: Map) -> Self {
        Self { normal_map: Some(map), ..self }
    }

    /// Sets [`clearcoat`](Self::clearcoat).
    pub fn with_clearcoat(self, clearcoat: Clearcoat) -> Self {
        Self { clearcoat: Some(clearcoat), ..self }
    }

    /// Sets [`transmission`](Self::transmission).
    pub fn with_transmission(self, transmission: Transmission) -> Self {
        Self { transmission: Some(transmission), ..self }
    }

    /// All the maps that it has, the colour map first.
    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        let (specular, coat) = (self.specular.as_ref(), self.clearcoat.as_ref());
        [
            self.color_map.as_ref(),
            self.metallic_roughness_map.as_ref(),
            self.normal_map.as_ref(),
            self.occlusion_map.as_ref(),
            self.emission_map.as_ref(),
            specular.and_then(|it| it.factor_map.as_ref()),
            specular.and_then(|it| it.color_map.as_ref()),
            coat.and_then(|it| it.factor_map.as_ref()),
            coat.and_then(|it| it.roughness_map.as_ref()),
            coat.and_then(|it| it.normal_map.as_ref()),
            self.transmission.as_ref().and_then(|it| it.factor_map.as_ref()),
        ]
        .into_iter()
        .flatten()
    }
}

/// A white, half-rough dielectric that is opaque and one-sided.
impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            shading: Shading::Pbr,
            color: Rgba::WHITE,
            color_map: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            width: None,
            metallic: 0.0,
            roughness: 0.5,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            emission: [0.0; 3],
            emission_map: None,
            ior: 1.5,
            specular: None,
            clearcoat: None,
            transmission: None,
        }
    }
}
