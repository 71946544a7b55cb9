//! The materials that an OBJ uses, with their textures.

use std::path::Path;
use std::sync::Arc;

use ck_raster::{Sampler, Wrap};
use ck_scene::{AlphaMode, Map, Material, Rgba};

use super::cutout::Cutouts;
use super::layout::{Mention, label};
use super::libraries::{Libraries, without_comment};
use super::mtl::{Definition, MapUse};
use crate::error::{Error, Place, Result};
use crate::import::{Import, Source};
use crate::paint::PLAIN;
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
        // A cutout is made from the images' own bytes, which are left as they are in numbers.
        let mask = separate_mask(definition);
        let purpose = if mask.is_some() { Purpose::Numbers } else { Purpose::Color };
        let maps = definition.color_map.iter().chain(mask);
        requests.extend(maps.map(|map| request(import, file, map, purpose)));
    }
    let (mut textures, mut cutouts) = (import.textures(requests)?.into_iter(), Cutouts::default());
    let mut convert = |definition: &Definition| {
        let mut fetch = |map: Option<_>| map.and_then(|map| Some((map, textures.next()??)));
        let (color, mask) =
            (fetch(definition.color_map.as_ref()), fetch(separate_mask(definition)));
        let map = match (color, mask) {
            (color, None) if separate_mask(definition).is_none() => color,
            (color, mask) => cutouts.combine(&mut import.budget, color, mask)?,
        };
        let map = map.map(|(map, texture)| {
            let wrap = [if map.is_clamped { Wrap::Clamp } else { Wrap::Repeat }; 2];
            let sampler = Sampler { wrap, ..Sampler::TRILINEAR };
            Map { sampler, transform: map.transform, ..Map::new(texture) }
        });
        Ok(Arc::new(material(definition, map)))
    };
    definitions.iter().map(|found| found.map(|(_, it)| convert(it)).transpose()).collect()
}

/// The opacity map, unless it only says to use the colour map's alpha.
fn separate_mask(definition: &Definition) -> Option<&MapUse> {
    let color_file = definition.color_map.as_ref().map(|map| &map.file);
    definition.opacity_map.as_ref().filter(|mask| Some(&mask.file) != color_file)
}

fn request<'a>(
    import: &Import,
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

fn material(definition: &Definition, map: Option<Map>) -> Material {
    let has_color_map = definition.color_map.is_some();
    // Maya and others write black where a texture takes the colour's place.
    let color = match definition.color.filter(|&color| !has_color_map || color != [0.0; 3]) {
        Some([r, g, b]) => Rgba::opaque(r, g, b),
        None if has_color_map && map.is_some() => Rgba::WHITE,
        None => PLAIN.into(),
    };
    let alpha = definition.opacity();
    let mut material = Material::lambert(Rgba { alpha, ..color }).with_both_sides();
    if alpha < 1.0 || (definition.opacity_map.is_some() && map.is_some()) {
        material.alpha = AlphaMode::Blend;
    }
    (material.name, material.color_map) = (label(&definition.name), map);
    material
}
