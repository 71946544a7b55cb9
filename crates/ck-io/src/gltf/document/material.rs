//! Materials and textures.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Id, View, Whole};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Material {
    pub(crate) name: Option<String>,
    pub(crate) pbr_metallic_roughness: BaseColor,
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
    pub(crate) specular_glossiness: Option<BaseColor>,
}

#[derive(Default, Deserialize)]
pub(crate) struct BaseColor {
    #[serde(rename = "baseColorFactor", alias = "diffuseFactor")]
    pub(crate) factor: Option<[f32; 4]>,
    #[serde(rename = "baseColorTexture", alias = "diffuseTexture")]
    pub(crate) texture: Option<TextureUse>,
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
    #[serde(default)]
    pub(crate) extensions: TextureUseExtensions,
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
