//! Colours and textures, given in a visual or by name.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use ck_scene::{AlphaMode, Map, Material, Rgba};

use super::tree::name;
use crate::error::Result;
use crate::import::Import;
use crate::paint::{PLAIN, satin, vertex_colors};
use crate::textures::{ImageSource, Purpose, TextureRequest};
use crate::xml::Element;

pub(super) struct Materials<'a> {
    by_visual: HashMap<Element<'a>, Arc<Material>>,
    /// For a solid whose visual has none.
    pub(super) plain: Arc<Material>,
}

impl<'a> Materials<'a> {
    pub(super) fn load(
        import: &mut Import,
        file: &Path,
        robot: Element<'a>,
        visuals: impl Iterator<Item = Element<'a>>,
    ) -> Result<Self> {
        let uses: Vec<_> = visuals.filter_map(|it| Some((it, it.child("material")?))).collect();
        // A visual may name a material that another visual defines.
        let mut named = HashMap::new();
        for material in robot.all("material").chain(uses.iter().map(|&(_, material)| material)) {
            if is_definition(material) && !name(material).is_empty() {
                named.entry(name(material)).or_insert(material);
            }
        }

        let (mut definitions, mut indices, mut chosen) = (Vec::new(), HashMap::new(), Vec::new());
        for (visual, material) in uses {
            let own = is_definition(material).then_some(material);
            match own.or_else(|| named.get(name(material)).copied()) {
                Some(definition) => {
                    let index = indices.entry(definition).or_insert_with(|| {
                        definitions.push(definition);
                        definitions.len() - 1
                    });
                    chosen.push((visual, *index));
                }
                None if name(material).is_empty() => {}
                None => {
                    let what = format!("\"{}\" is left out: it is not defined", name(material));
                    import.warn(file, material.invalid(what));
                }
            }
        }
        let materials = convert(import, file, &definitions)?;
        let by_visual = chosen.into_iter().map(|(visual, i)| (visual, materials[i].clone()));
        Ok(Self { by_visual: by_visual.collect(), plain: satin(PLAIN).into() })
    }

    pub(super) fn of(&self, visual: Element<'a>) -> Option<&Arc<Material>> {
        self.by_visual.get(&visual)
    }
}

fn convert(import: &mut Import, file: &Path, from: &[Element]) -> Result<Vec<Arc<Material>>> {
    let requests = from.iter().filter_map(|&material| {
        let image = Ok(ImageSource::Reference(texture_file(material)?.into()));
        Some(TextureRequest {
            from: file,
            place: material.place(),
            image,
            purposes: vec![Purpose::Color],
        })
    });
    let mut textures = import.textures(requests.collect())?.into_iter();
    let material = |&element: &Element| {
        let mut material = satin(PLAIN);
        material.name = name(element).into();
        material.color_map = texture_file(element).and_then(|_| textures.next()?).map(Map::new);
        if let Some(color) = element.child("color") {
            let rgba = color.color(color.required_attribute("rgba")?)?.map(|part| part as f32);
            material.color = vertex_colors(&[rgba], 1.0)[0].into();
            // An alpha of zero is how a visual is hidden.
            material.color.alpha *= f32::from(rgba[3] > 0.0);
            if material.color.alpha < 1.0 {
                material.alpha = AlphaMode::Blend;
            }
        } else if material.color_map.is_some() {
            material.color = Rgba::WHITE;
        }
        Ok(material.into())
    };
    from.iter().map(material).collect()
}

fn is_definition(material: Element) -> bool {
    material.child("color").is_some() || texture_file(material).is_some()
}

fn texture_file(material: Element<'_>) -> Option<&str> {
    material.child("texture")?.attribute("filename").filter(|name| !name.trim().is_empty())
}
