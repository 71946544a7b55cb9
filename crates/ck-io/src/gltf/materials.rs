//! Materials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ck_scene::{AlphaMode, Clearcoat, Map, Material, Rgba, Shading, Specular, Transmission};

use super::buffers::Buffers;
use super::document::{self, Id, TextureUse};
use super::maps::Wanted;
use crate::error::{At, Result};
use crate::import::Import;
use crate::textures::Purpose;

/// `None` is the default material.
pub(super) type Key = Option<Id<document::Material>>;

pub(super) fn load(
    import: &mut Import,
    buffers: &Buffers,
    used: impl Iterator<Item = Key>,
) -> Result<BTreeMap<Key, Arc<Material>>> {
    let (document, used) = (buffers.document, used.collect::<BTreeSet<_>>());
    // A first conversion, without maps, tells which of them are drawn.
    let mut wanted = Wanted::default();
    for &id in used.iter().flatten() {
        let mut want =
            |map: &TextureUse, purpose| wanted.add(document, map, purpose).map(|()| None);
        Maps(&mut want).material(document.get(id)?).at(|| id)?;
    }
    let textures = wanted.load(import, buffers)?;
    let mut fetch = |map: &TextureUse, purpose| textures.map(document, map, purpose);
    let mut convert = |key: Key| match key {
        Some(id) => Maps(&mut fetch).material(document.get(id)?).at(|| id),
        None => Maps(&mut fetch).material(&document::Material::default()),
    };
    used.into_iter().map(|key| Ok((key, convert(key)?.into()))).collect()
}

/// The set of texture coordinates that a material's tangents follow, if it needs any.
pub(super) fn tangent_set(material: &document::Material) -> Option<usize> {
    let extensions = &material.extensions;
    let coat = extensions.clearcoat.clearcoat_normal_texture.as_ref();
    let map = material.normal_texture.as_ref().or(coat).filter(|_| extensions.unlit.is_none());
    map.map(TextureUse::uv_set)
}

type Fetch<'a> = &'a mut dyn FnMut(&TextureUse, Purpose) -> Result<Option<Map>>;

/// Where a conversion gets its maps.
struct Maps<'a>(Fetch<'a>);

impl Maps<'_> {
    fn get(&mut self, map: &Option<TextureUse>, purpose: Purpose) -> Result<Option<Map>> {
        map.as_ref().map_or(Ok(None), |map| (self.0)(map, purpose))
    }

    fn material(mut self, from: &document::Material) -> Result<Material> {
        let (pbr, extensions) = (&from.pbr_metallic_roughness, &from.extensions);
        let glossy = extensions.specular_glossiness.as_ref().filter(|_| extensions.unlit.is_none());
        let (factor, texture) = match glossy {
            Some(glossy) => (glossy.diffuse_factor, &glossy.diffuse_texture),
            None => (pbr.base_color_factor, &pbr.base_color_texture),
        };
        let [r, g, b, a] = factor.unwrap_or([1.0; 4]);
        let mut material = Material::default();
        material.name = from.name.clone().unwrap_or_default();
        material.color = Rgba::new(r, g, b, a);
        material.color_map = self.get(texture, Purpose::Color)?;
        material.double_sided = from.double_sided;
        // As the specification asks of points and lines.
        material.width = Some(1.0);
        material.alpha = match from.alpha_mode {
            document::AlphaMode::Opaque => AlphaMode::Opaque,
            document::AlphaMode::Mask => AlphaMode::Mask(from.alpha_cutoff.unwrap_or(0.5)),
            document::AlphaMode::Blend => AlphaMode::Blend,
        };
        if extensions.unlit.is_some() {
            material.shading = Shading::Unlit;
            return Ok(material);
        }
        match glossy {
            Some(glossy) => self.specular_glossiness(glossy, &mut material)?,
            None => self.metallic_roughness(from, &mut material)?,
        }
        material.normal_map = self.get(&from.normal_texture, Purpose::Numbers)?;
        material.normal_scale = normal_scale(&from.normal_texture);
        material.occlusion_map = self.get(&from.occlusion_texture, Purpose::Numbers)?;
        material.occlusion_strength =
            share(from.occlusion_texture.as_ref().and_then(|map| map.strength), 1.0);
        self.emission(from, &mut material)?;
        Ok(material)
    }

    fn metallic_roughness(&mut self, from: &document::Material, to: &mut Material) -> Result<()> {
        let (pbr, extensions) = (&from.pbr_metallic_roughness, &from.extensions);
        to.metallic = share(pbr.metallic_factor, 1.0);
        to.roughness = share(pbr.roughness_factor, 1.0);
        to.metallic_roughness_map = self.get(&pbr.metallic_roughness_texture, Purpose::Numbers)?;
        to.ior = extensions.ior.ior.unwrap_or(1.5).max(0.0);
        if let Some(from) = &extensions.specular {
            to.specular = Some(Specular {
                factor: share(from.specular_factor, 1.0),
                // Only its alpha counts, so it can be the colour's texture.
                factor_map: self.get(&from.specular_texture, Purpose::Color)?,
                color: from.specular_color_factor.unwrap_or([1.0; 3]).map(|part| part.max(0.0)),
                color_map: self.get(&from.specular_color_texture, Purpose::Color)?,
            });
        }
        let (coat, factor) = (&extensions.clearcoat, extensions.clearcoat.clearcoat_factor);
        if factor > Some(0.0) {
            to.clearcoat = Some(Clearcoat {
                factor: share(factor, 0.0),
                factor_map: self.get(&coat.clearcoat_texture, Purpose::Numbers)?,
                roughness: share(coat.clearcoat_roughness_factor, 0.0),
                roughness_map: self.get(&coat.clearcoat_roughness_texture, Purpose::Numbers)?,
                normal_map: self.get(&coat.clearcoat_normal_texture, Purpose::Numbers)?,
                normal_scale: normal_scale(&coat.clearcoat_normal_texture),
            });
        }
        let glass = &extensions.transmission;
        if glass.transmission_factor > Some(0.0) {
            to.transmission = Some(Transmission {
                factor: share(glass.transmission_factor, 0.0),
                factor_map: self.get(&glass.transmission_texture, Purpose::Numbers)?,
            });
        }
        Ok(())
    }

    /// With an index of refraction of 0, a dielectric reflects its specular colour head on and its
    /// diffuse light is what that leaves, which is the older model exactly.
    fn specular_glossiness(
        &mut self,
        from: &document::SpecularGlossiness,
        to: &mut Material,
    ) -> Result<()> {
        let (map, glossiness) =
            (&from.specular_glossiness_texture, share(from.glossiness_factor, 1.0));
        to.ior = 0.0;
        to.specular = Some(Specular {
            color: from.specular_factor.unwrap_or([1.0; 3]).map(|part| part.clamp(0.0, 1.0)),
            color_map: self.get(map, Purpose::Color)?,
            ..Specular::default()
        });
        to.metallic_roughness_map = self.get(map, Purpose::Glossiness(glossiness.to_bits()))?;
        to.roughness = if to.metallic_roughness_map.is_some() { 1.0 } else { 1.0 - glossiness };
        Ok(())
    }

    fn emission(&mut self, from: &document::Material, to: &mut Material) -> Result<()> {
        let strength = from.extensions.emissive_strength.emissive_strength.unwrap_or(1.0);
        let emission = from.emissive_factor.map(|part| (part * strength).max(0.0));
        if emission != [0.0; 3] {
            to.emission_map = self.get(&from.emissive_texture, Purpose::Color)?;
            // A map is mostly black, so without it the whole surface would glow where little should.
            if to.emission_map.is_some() || from.emissive_texture.is_none() {
                to.emission = emission;
            }
        }
        Ok(())
    }
}

fn share(factor: Option<f32>, default: f32) -> f32 {
    factor.unwrap_or(default).clamp(0.0, 1.0)
}

fn normal_scale(map: &Option<TextureUse>) -> f32 {
    map.as_ref().and_then(|map| map.scale).unwrap_or(1.0)
}
