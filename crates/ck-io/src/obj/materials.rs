//! The materials that an OBJ uses, with their textures.

use std::path::Path;
use std::sync::Arc;

use ck_raster::{Sampler, Wrap};
use ck_scene::{AlphaMode, Clearcoat, Map, Material, Rgba};

use super::layout::{Mention, label};
use super::libraries::{Libraries, without_comment};
use super::mtl::{Definition, MapUse};
use super::packing::{Loaded, Packs, Pair};
use crate::error::{Error, Place, Result};
use crate::import::{Import, Source};
use crate::paint::{PLAIN, roughness_of, satin, specular_of};
use crate::textures::{ImageSource, Purpose, TextureRequest};

/// What exporters write after `usemtl` for a face that has no material.
const NO_MATERIAL: [&str; 5] = ["", "(null)", "none", "default", "_default_"];

/// The material for each of `used`, if it is defined.
pub(super) fn load(
    import: &mut Import,
    source: Source,
    libraries: &[Mention],
    used: &[Mention],
) -> Result<Vec<Option<Arc<Material>>>> {
    let mut libraries = Libraries::load(import, source, libraries)?;
    if !used.is_empty() {
        libraries = libraries.or_namesake(import, source)?;
    }
    let definitions: Vec<_> = used.iter().map(|(name, _)| libraries.find(name)).collect();
    for ((name, line), _) in used.iter().zip(&definitions).filter(|(_, found)| found.is_none()) {
        if !libraries.is_incomplete && !NO_MATERIAL.contains(&name.to_lowercase().as_str()) {
            let cause = format!("no library defines the material \"{name}\", so it is drawn plain");
            import.warn(source.path, Error::invalid(cause).at(Place::Line(*line)));
        }
    }

    let mut requests = Vec::new();
    for &(file, definition) in definitions.iter().flatten() {
        let maps =
            wanted(definition).into_iter().filter_map(|(map, purpose)| Some((map?, purpose)));
        requests.extend(maps.map(|(map, purpose)| request(import, file, map, purpose)));
    }
    let (mut textures, mut packs) = (import.textures(requests)?.into_iter(), Packs::default());
    let mut convert = |definition: &Definition| {
        let [color, mask, roughness, metallic, normals, emission] =
            wanted(definition).map(|(map, _)| Some((map?, textures.next()??)));
        let color = match separate_mask(definition) {
            Some(_) => packs.combine(&mut import.budget, Pair::ColorAndOpacity, [color, mask])?,
            None => color,
        };
        let mut material = colored(definition, to_map(color));
        finish(definition, &mut material);
        // These maps stand in the place of their numbers.
        material.roughness = roughness.as_ref().map_or(material.roughness, |_| 1.0);
        material.metallic = metallic.as_ref().map_or(material.metallic, |_| 1.0);
        let both =
            packs.combine(&mut import.budget, Pair::RoughnessAndMetallic, [roughness, metallic]);
        material.metallic_roughness_map = to_map(both?);
        material.normal_scale = normals.as_ref().map_or(1.0, |(map, _)| map.strength);
        (material.normal_map, material.emission_map) = (to_map(normals), to_map(emission));
        material.emission = match (&definition.emission_map, &material.emission_map) {
            (Some(_), None) => [0.0; 3],
            (Some(_), Some(_)) if definition.emission == [0.0; 3] => [1.0; 3],
            _ => definition.emission,
        };
        Ok(Arc::new(material))
    };
    definitions.iter().map(|found| found.map(|(_, it)| convert(it)).transpose()).collect()
}

fn wanted(definition: &Definition) -> [(Option<&MapUse>, Purpose); 6] {
    // Maps are packed from the images' own bytes, which stay as they are in a texture of numbers.
    let mask = separate_mask(definition);
    [
        (definition.color_map.as_ref(), mask.map_or(Purpose::Color, |_| Purpose::Numbers)),
        (mask, Purpose::Numbers),
        (definition.roughness_map.as_ref(), Purpose::Numbers),
        (definition.metallic_map.as_ref(), Purpose::Numbers),
        (definition.normal_map.as_ref(), Purpose::Numbers),
        (definition.emission_map.as_ref(), Purpose::Color),
    ]
}

fn to_map(loaded: Loaded) -> Option<Map> {
    let (map, texture) = loaded?;
    let wrap = [if map.is_clamped { Wrap::Clamp } else { Wrap::Repeat }; 2];
    let sampler = Sampler { wrap, ..Sampler::TRILINEAR };
    Some(Map { sampler, transform: map.transform, ..Map::new(texture) })
}

/// The opacity map, unless it only says to use the colour map's alpha.
fn separate_mask(definition: &Definition) -> Option<&MapUse> {
    let color_file = definition.color_map.as_ref().map(|map| &map.file);
    definition.opacity_map.as_ref().filter(|mask| Some(&mask.file) != color_file)
}

fn request<'a>(
    import: &mut Import,
    from: &'a Path,
    map: &'a MapUse,
    purpose: Purpose,
) -> TextureRequest<'a> {
    let shorter = without_comment(&map.file);
    let is_shorter = shorter != map.file && import.locate(from, shorter).is_ok();
    let file = if is_shorter { shorter } else { &map.file };
    let image = Ok(ImageSource::Reference(file.into()));
    TextureRequest { from, place: Place::Line(map.line), image, purposes: vec![purpose] }
}

fn colored(definition: &Definition, map: Option<Map>) -> Material {
    let has_color_map = definition.color_map.is_some();
    // Maya and others write black where a texture takes the colour's place.
    let color = match definition.color.filter(|&color| !has_color_map || color != [0.0; 3]) {
        Some([r, g, b]) => Rgba::opaque(r, g, b),
        None if has_color_map && map.is_some() => Rgba::WHITE,
        None => PLAIN.into(),
    };
    let alpha = definition.opacity();
    let mut material = satin(Rgba { alpha, ..color });
    if alpha < 1.0 || (definition.opacity_map.is_some() && map.is_some()) {
        material.alpha = AlphaMode::Blend;
    }
    (material.name, material.color_map) = (label(&definition.name), map);
    material
}

/// How the surface reflects. `Pr` wins over `Ns`.
fn finish(definition: &Definition, material: &mut Material) {
    let roughness = definition.roughness.or(definition.exponent.map(roughness_of));
    material.roughness = roughness.unwrap_or(material.roughness);
    material.metallic = definition.metallic.unwrap_or(0.0);
    material.specular = definition.specular.and_then(specular_of);
    let (factor, roughness) = (definition.coat, definition.coat_roughness);
    material.clearcoat =
        (factor > 0.0).then(|| Clearcoat { factor, roughness, ..Clearcoat::default() });
}
