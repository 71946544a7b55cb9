//! An `<effect>`'s colours, textures, gloss and opacity, from its common profile.

use ck_math::Affine2;
use ck_raster::{Sampler, Wrap};
use ck_scene::{AlphaMode, Material, Rgba, Shading};

use super::library::Library;
use crate::error::Result;
use crate::import::Import;
use crate::paint::placed_from_bottom_left;
use crate::paint::{PLAIN, roughness_of, satin, specular_of, vertex_colors};
use crate::xml::Element;

/// A material that still lacks its name and its textures' pixels.
pub(super) struct Effect<'a> {
    pub(super) material: Material,
    pub(super) texture: Option<TextureUse<'a>>,
    pub(super) emission: Option<TextureUse<'a>>,
}

impl<'a> Effect<'a> {
    pub(super) fn textures(&self) -> impl Iterator<Item = &TextureUse<'a>> {
        self.texture.iter().chain(&self.emission)
    }
}

pub(super) struct TextureUse<'a> {
    pub(super) image: Element<'a>,
    /// The name that an instance binds to a set of coordinates.
    pub(super) coordinates: &'a str,
    pub(super) sampler: Sampler,
    pub(super) transform: Affine2,
}

struct Reader<'a, 'r> {
    library: &'r Library<'a>,
    effect: Element<'a>,
}

pub(super) fn read<'a>(
    import: &mut Import,
    library: &Library<'a>,
    effect: Element<'a>,
) -> Result<Effect<'a>> {
    let technique = effect.child("profile_COMMON").and_then(|profile| profile.child("technique"));
    let is_shader = |it: &Element| matches!(it.tag(), "constant" | "lambert" | "phong" | "blinn");
    let shader = technique.and_then(|technique| technique.children().find(is_shader));
    let shader = shader.ok_or_else(|| effect.unsupported("has no common profile"))?;
    let reader = Reader { library, effect };

    let mut material = satin(PLAIN);
    let is_black = |slot: &Element| {
        let is_lit = |color: [f64; 4]| color[..3].iter().any(|&channel| channel > 0.0);
        slot.child("texture").is_none()
            && !reader.color(*slot).is_ok_and(|it| it.is_some_and(is_lit))
    };
    let (diffuse, emission) = (shader.child("diffuse"), shader.child("emission"));
    // Scans carry their light in their textures, as emission.
    let glow = emission.filter(|it| !is_black(it) && diffuse.as_ref().is_none_or(is_black));
    if glow.is_some() || shader.tag() == "constant" {
        material.shading = Shading::Unlit;
    }
    let base = glow.or(diffuse).or(emission.filter(|_| shader.tag() == "constant"));
    let linear = |color: [f64; 4]| {
        let color = color.map(|channel| channel.clamp(0.0, 1.0) as f32);
        if library.is_sketchup { vertex_colors(&[color], 1.0)[0].into() } else { Rgba::from(color) }
    };
    let mut read_slot = |slot: Option<Element<'a>>| match slot.and_then(|it| it.child("texture")) {
        Some(element) => {
            let found = reader.texture(element).map_err(|error| import.warn(library.file, error));
            Ok((None, found.ok()))
        }
        None => slot.map_or(Ok(None), |it| reader.color(it)).map(|color| (color.map(linear), None)),
    };
    let (color, texture) = read_slot(base)?;
    let (light, emission) = read_slot(emission.filter(|_| material.shading == Shading::Pbr))?;
    material.color = color.unwrap_or(material.color);
    material.emission = light.map_or([0.0; 3], |light| light.rgb.to_array());
    reader.gloss(shader, &mut material);

    material.color.alpha = reader.opacity(shader)? as f32;
    let mut blends = material.color.alpha < 1.0;
    if let Some(mask) = shader.child("transparent").and_then(|slot| slot.child("texture")) {
        let image = reader.texture(mask).ok().map(|mask| mask.image);
        if texture.as_ref().is_some_and(|texture| Some(texture.image) == image) {
            blends = true;
        } else {
            let what = "is left out: transparency is read only from the colour's own image";
            import.warn(library.file, mask.unsupported(what));
        }
    }
    material.alpha = if blends { AlphaMode::Blend } else { AlphaMode::Opaque };
    material.double_sided = !library.is_sketchup
        || effect
            .descendant("double_sided")
            .is_some_and(|flag| matches!(flag.text(), "1" | "true"));
    Ok(Effect { material, texture, emission })
}

impl<'a> Reader<'a, '_> {
    fn parameter(&self, sid: &str) -> Option<Element<'a>> {
        let is_wanted = |it: &Element| it.tag() == "newparam" && it.attribute("sid") == Some(sid);
        self.effect.descendants().find(is_wanted)
    }

    /// The element that holds a slot's numbers: its child, or that of the parameter which it names.
    fn value(&self, slot: Element<'a>) -> Option<Element<'a>> {
        let named = slot.child("param").and_then(|param| self.parameter(param.attribute("ref")?));
        named
            .unwrap_or(slot)
            .children()
            .find(|it| it.tag() == "color" || it.tag().starts_with("float"))
    }

    fn color(&self, slot: Element<'a>) -> Result<Option<[f64; 4]>> {
        self.value(slot).map(|value| value.color(value.text())).transpose()
    }

    /// It only refines a material, so what cannot be read is passed over.
    fn gloss(&self, shader: Element<'a>, material: &mut Material) {
        if let Some(Ok(Some([r, g, b, _]))) = shader.child("specular").map(|it| self.color(it)) {
            material.specular = specular_of([r, g, b].map(|part| part.clamp(0.0, 1.0) as f32));
        }
        let shininess = shader.child("shininess").and_then(|slot| self.value(slot));
        if let Some(Ok([shininess])) = shininess.map(Element::numbers) {
            // Some exporters give a share of OpenGL's greatest exponent.
            let exponent = if shininess < 1.0 { shininess * 128.0 } else { shininess };
            material.roughness = roughness_of(exponent as f32);
        }
    }

    fn opacity(&self, shader: Element<'a>) -> Result<f64> {
        let (filter, amount) = (shader.child("transparent"), shader.child("transparency"));
        let [amount] =
            amount.and_then(|slot| self.value(slot)).map_or(Ok([1.0]), Element::numbers)?;
        let color = filter.map(|slot| self.color(slot)).transpose()?.flatten();
        let [r, g, b, alpha] = color.unwrap_or([1.0; 4]);
        let luminance = 0.212671 * r + 0.715160 * g + 0.072169 * b;
        let opacity = match filter.and_then(|slot| slot.attribute("opaque")) {
            Some("RGB_ZERO") => 1.0 - luminance * amount,
            Some("RGB_ONE") => luminance * amount,
            Some("A_ZERO") => 1.0 - alpha * amount,
            _ => alpha * amount,
        };
        // Many exporters have the sense reversed, and nobody models what cannot be seen.
        Ok(if (1e-4..1.0 - 1e-4).contains(&opacity) { opacity } else { 1.0 })
    }

    /// The way is from a sampler through a surface to an image, and exporters skip either step.
    fn texture(&self, element: Element<'a>) -> Result<TextureUse<'a>> {
        let mut id = element.attribute("texture").unwrap_or_default();
        let sampler = self.parameter(id).and_then(|parameter| parameter.child("sampler2D"));
        if let Some(sampler) = sampler {
            let direct = sampler.child("instance_image").and_then(|image| image.attribute("url"));
            id = direct.or(sampler.child("source").map(Element::text)).unwrap_or(id);
        }
        let surface = self.parameter(id).and_then(|parameter| parameter.child("surface"));
        id = surface.and_then(|surface| surface.child("init_from")).map_or(id, Element::text);
        let missing = || element.invalid(format!("is left out: no <image> has the id \"{id}\""));
        let image = self.library.find(element, "image", id).ok_or_else(missing)?;

        let wrap = ["wrap_s", "wrap_t"].map(|tag| match sampler?.child(tag)?.text() {
            "MIRROR" => Some(Wrap::Mirror),
            "CLAMP" | "BORDER" => Some(Wrap::Clamp),
            _ => None,
        });
        // Maya's placement, which other exporters copy. It is in axes that start at the bottom left.
        let extra = |tag| Some(element.descendant(tag)?.numbers::<1>().ok()?[0]);
        let scale = ["repeatU", "repeatV"].map(|tag| extra(tag).unwrap_or(1.0));
        let offset = ["offsetU", "offsetV"].map(|tag| extra(tag).unwrap_or(0.0));
        Ok(TextureUse {
            image,
            coordinates: element.attribute("texcoord").unwrap_or_default(),
            sampler: Sampler { wrap: wrap.map(Option::unwrap_or_default), ..Sampler::TRILINEAR },
            transform: placed_from_bottom_left(scale, offset),
        })
    }
}
