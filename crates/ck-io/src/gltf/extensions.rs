//! Which extensions are understood.

use std::path::Path;

use super::document::Document;
use crate::error::{Error, Result};
use crate::import::Import;

/// Those that are drawn, and those that say nothing about the picture.
const HANDLED: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// Those that only refine a material, so that a model is worth drawing even if it requires them.
const REFINEMENTS: &[&str] = &[
    "KHR_materials_anisotropy",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_volume",
];

pub(super) fn check(import: &mut Import, file: &Path, document: &Document) -> Result<()> {
    let is_unhandled = |name: &&String| !HANDLED.contains(&name.as_str());
    let mut required = document.extensions_required.iter().filter(is_unhandled);
    if let Some(name) = required.find(|name| !REFINEMENTS.contains(&name.as_str())) {
        let cause = format!("the model requires the extension {name}, which is not supported");
        return Err(Error::unsupported(cause).at("extensionsRequired".to_owned()));
    }
    let used = document.extensions_used.iter().chain(&document.extensions_required);
    for name in used.filter(is_unhandled) {
        let cause = format!("the extension {name} is not drawn");
        import.warn(file, Error::unsupported(cause).at("extensionsUsed".to_owned()));
    }
    Ok(())
}
