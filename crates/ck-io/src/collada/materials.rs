//! Binding materials to the parts of a geometry's instances.

use std::collections::HashMap;
use std::sync::Arc;

use ck_raster::Texture;
use ck_scene::{Map, Material, Rgba};

use super::effect::{self, Effect, TextureUse};
use super::library::{Library, name};
use super::source::whole;
use crate::error::{Error, Result};
use crate::import::Import;
use crate::textures::{ImageSource, Purpose, TextureRequest};
use crate::xml::Element;

#[derive(Default)]
pub(super) struct Materials<'a> {
    /// By instance and symbol.
    bindings: HashMap<(Element<'a>, &'a str), Binding<'a>>,
    effects: HashMap<Element<'a>, Effect<'a>>,
    textures: HashMap<Element<'a>, Option<Arc<Texture>>>,
    /// By `<material>`.
    finished: HashMap<Element<'a>, Arc<Material>>,
}

struct Binding<'a> {
    material: Element<'a>,
    effect: Element<'a>,
    /// The `set` of the texture's coordinates.
    set: Option<usize>,
}

impl<'a> Materials<'a> {
    /// A material that cannot be read is a warning, and its parts are drawn plain.
    pub(super) fn load(
        import: &mut Import,
        library: &Library<'a>,
        instances: impl Iterator<Item = Element<'a>>,
    ) -> Result<Self> {
        let mut materials = Self::default();
        let (mut images, mut effect_of) = (Vec::new(), HashMap::new());
        let mut readable = HashMap::new();
        for instance in instances {
            let bound = instance.child("bind_material").into_iter().flat_map(Element::descendants);
            for element in bound.filter(|element| element.tag() == "instance_material") {
                let found = library.follow(element, "target", "material").and_then(|material| {
                    let effect = effect_of.entry(material).or_insert_with(|| {
                        library.follow(material.required_child("instance_effect")?, "url", "effect")
                    });
                    let effect = effect.clone()?;
                    let outcome = readable.entry(effect).or_insert_with(|| {
                        let read = effect::read(import, library, effect)?;
                        images.extend(read.textures().map(|texture| texture.image));
                        materials.effects.insert(effect, read);
                        Ok::<_, Error>(())
                    });
                    outcome.clone()?;
                    materials.bind(instance, element, material, effect)
                });
                if let Err(error) = found {
                    import.leave_out(library.file, "a material", error)?;
                }
            }
        }

        images.retain(|&image| materials.textures.insert(image, None).is_none());
        let request = |&image: &Element<'a>| TextureRequest {
            from: library.file,
            place: image.place(),
            image: image_source(image),
            purposes: vec![Purpose::Color],
        };
        let textures = import.textures(images.iter().map(request).collect())?;
        materials.textures.extend(images.into_iter().zip(textures));
        Ok(materials)
    }

    fn bind(
        &mut self,
        instance: Element<'a>,
        element: Element<'a>,
        material: Element<'a>,
        effect: Element<'a>,
    ) -> Result<()> {
        let coordinates = self.effects[&effect].textures().next().map(|it| it.coordinates);
        let input =
            element.all("bind_vertex_input").find(|it| it.attribute("semantic") == coordinates);
        let set = input.and_then(|input| whole(input, "input_set").ok()?);
        let symbol = element.required_attribute("symbol")?;
        self.bindings.insert((instance, symbol), Binding { material, effect, set });
        // A part that names no symbol takes the first material.
        self.bindings.entry((instance, "")).or_insert(Binding { material, effect, set });
        Ok(())
    }

    /// The `set` of the coordinates that a symbol's texture uses, if the instance says.
    pub(super) fn uv_set(&self, instance: Element<'a>, symbol: &'a str) -> Option<usize> {
        self.bindings.get(&(instance, symbol))?.set
    }

    pub(super) fn of(&mut self, instance: Element<'a>, symbol: &'a str) -> Option<Arc<Material>> {
        let binding = self.bindings.get(&(instance, symbol))?;
        let finish = || {
            let Effect { material, texture, emission } = &self.effects[&binding.effect];
            let mut material = material.clone();
            material.name = name(binding.material).into();
            let map = |used: &TextureUse<'a>| {
                let texture = self.textures[&used.image].clone()?;
                Some(Map { texture, sampler: used.sampler, uv_set: 0, transform: used.transform })
            };
            material.color_map = texture.as_ref().and_then(map);
            material.emission_map = emission.as_ref().and_then(map);
            if material.emission_map.is_some() {
                material.emission = [1.0; 3];
            }
            if material.color_map.is_some() {
                material.color = Rgba::new(1.0, 1.0, 1.0, material.color.alpha);
            }
            material.into()
        };
        Some(self.finished.entry(binding.material).or_insert_with(finish).clone())
    }
}

/// Counts every image file among the model's, drawn or not.
pub(super) fn list_images(import: &mut Import, library: &Library) {
    for image in library.root.descendants().filter(|element| element.tag() == "image") {
        if let Some(file) = image_file(image) {
            import.list(library.file, file);
        }
    }
}

fn image_file(image: Element<'_>) -> Option<&str> {
    let file = image.child("init_from").filter(|file| file.descendant("hex").is_none())?;
    Some(file.child("ref").unwrap_or(file).text())
}

fn image_source(image: Element<'_>) -> Result<ImageSource<'_>> {
    let Some(data) = image.child("data").or_else(|| image.descendant("hex")) else {
        image.required_child("init_from")?;
        return Ok(ImageSource::Reference(image_file(image).unwrap_or_default().into()));
    };
    let digits = data.text().chars().filter(|digit| !digit.is_whitespace());
    let digits: Option<Vec<u8>> = digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    let digits = digits.ok_or_else(|| data.invalid("is not hexadecimal"))?;
    Ok(ImageSource::Embedded(digits.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect()))
}
