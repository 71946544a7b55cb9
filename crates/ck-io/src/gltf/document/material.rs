//! Materials and textures.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Id, View, Whole};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Material {
    pub(crate) name: Option<String>,
    pub(crate) pbr_metallic_roughness: MetallicRoughness,
    pub(crate) normal_texture: Option<TextureUse>,
    pub(crate) occlusion_texture: Option<TextureUse>,
    pub(crate) emissive_factor: [f32; 3],
    pub(crate) emissive_texture: Option<TextureUse>,
    pub(crate) alpha_mode: AlphaMode,
    pub(crate) alpha_cutoff: Option<f32>,
    pub(crate) double_sided: bool,
    pub(crate) extensions: MaterialExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct MaterialExtensions {
    #[serde(rename = "KHR_materials_unlit")]
    pub(crate) unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    pub(crate) specular_glossiness: Option<SpecularGlossiness>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    pub(crate) emissive_strength: EmissiveStrength,
    #[serde(rename = "KHR_materials_ior")]
    pub(crate) ior: Ior,
    #[serde(rename = "KHR_materials_specular")]
    pub(crate) specular: Option<Specular>,
    #[serde(rename = "KHR_materials_clearcoat")]
    pub(crate) clearcoat: Clearcoat,
    #[serde(rename = "KHR_materials_transmission")]
    pub(crate) transmission: Transmission,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct MetallicRoughness {
    pub(crate) base_color_factor: Option<[f32; 4]>,
    pub(crate) base_color_texture: Option<TextureUse>,
    pub(crate) metallic_factor: Option<f32>,
    pub(crate) roughness_factor: Option<f32>,
    pub(crate) metallic_roughness_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct SpecularGlossiness {
    pub(crate) diffuse_factor: Option<[f32; 4]>,
    pub(crate) diffuse_texture: Option<TextureUse>,
    pub(crate) specular_factor: Option<[f32; 3]>,
    pub(crate) glossiness_factor: Option<f32>,
    pub(crate) specular_glossiness_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct EmissiveStrength {
    pub(crate) emissive_strength: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ior {
    pub(crate) ior: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Specular {
    pub(crate) specular_factor: Option<f32>,
    pub(crate) specular_texture: Option<TextureUse>,
    pub(crate) specular_color_factor: Option<[f32; 3]>,
    pub(crate) specular_color_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Clearcoat {
    pub(crate) clearcoat_factor: Option<f32>,
    pub(crate) clearcoat_texture: Option<TextureUse>,
    pub(crate) clearcoat_roughness_factor: Option<f32>,
    pub(crate) clearcoat_roughness_texture: Option<TextureUse>,
    pub(crate) clearcoat_normal_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Transmission {
    pub(crate) transmission_factor: Option<f32>,
    pub(crate) transmission_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Variants {
    pub(crate) variants: Vec<Variant>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Variant {
    pub(crate) name: String,
}

/// The other materials of a primitive.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Mappings {
    pub(crate) mappings: Vec<Mapping>,
}

#[derive(Deserialize)]
pub(crate) struct Mapping {
    pub(crate) material: Id<Material>,
    pub(crate) variants: Vec<Id<Variant>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum AlphaMode {
    #[default]
    Opaque,
    Mask,
    Blend,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TextureUse {
    pub(crate) index: Id<Texture>,
    #[serde(default)]
    pub(crate) tex_coord: Whole,
    /// Of a normal map.
    pub(crate) scale: Option<f32>,
    /// Of an occlusion map.
    pub(crate) strength: Option<f32>,
    #[serde(default)]
    pub(crate) extensions: TextureUseExtensions,
}

impl TextureUse {
    pub(crate) fn uv_set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).0
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct TextureUseExtensions {
    #[serde(rename = "KHR_texture_transform")]
    pub(crate) transform: TextureTransform,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct TextureTransform {
    pub(crate) offset: [f64; 2],
    pub(crate) rotation: f64,
    pub(crate) scale: Option<[f64; 2]>,
    pub(crate) tex_coord: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Texture {
    pub(crate) sampler: Option<Id<Sampler>>,
    pub(crate) source: Option<Id<Image>>,
    pub(crate) extensions: TextureExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    pub(crate) webp: OtherSource,
    #[serde(rename = "KHR_texture_basisu")]
    pub(crate) basisu: OtherSource,
}

#[derive(Default, Deserialize)]
pub(crate) struct OtherSource {
    pub(crate) source: Option<Id<Image>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Image {
    pub(crate) uri: Option<String>,
    pub(crate) buffer_view: Option<Id<View>>,
}

/// Its numbers are OpenGL's.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Sampler {
    pub(crate) mag_filter: Whole,
    pub(crate) min_filter: Whole,
    pub(crate) wrap_s: Whole,
    pub(crate) wrap_t: Whole,
}
