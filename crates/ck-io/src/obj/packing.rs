//! Putting two maps into one texture, where MTL has two statements and a material has one map.

use std::collections::HashMap;
use std::sync::Arc;

use ck_raster::{Encoding, Footprint, Image, Rgba, Sampler, Srgba8, Texture, Vec2, Wrap};
use rayon::prelude::*;

use super::mtl::MapUse;
use crate::error::{Error, Result};
use crate::limit::{Budget, Limit};

/// A statement, and its texture.
pub(super) type Loaded<'a> = Option<(&'a MapUse, Arc<Texture>)>;

/// What a pair of maps is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pair {
    ColorAndOpacity,
    RoughnessAndMetallic,
}

/// The kind, and each texture with its channel.
type Key = (Pair, [Option<(*const Texture, Option<u8>)>; 2]);

/// The textures that have been made.
#[derive(Default)]
pub(super) struct Packs(HashMap<Key, Arc<Texture>>);

impl Packs {
    /// One texture from two whose encoding is linear. One that is missing counts as white.
    pub(super) fn combine<'a>(
        &mut self,
        budget: &mut Budget,
        pair: Pair,
        maps: [Loaded<'a>; 2],
    ) -> Result<Loaded<'a>> {
        let Some(&(statement, _)) = maps.iter().flatten().next() else { return Ok(None) };
        let sources =
            maps.each_ref().map(|map| map.as_ref().map(|(it, texture)| (&**texture, it.channel)));
        let key =
            (pair, sources.map(|it| it.map(|(texture, channel)| (&raw const *texture, channel))));
        if let Some(texture) = self.0.get(&key) {
            return Ok(Some((statement, texture.clone())));
        }
        let sizes = sources.iter().flatten().map(|(texture, _)| texture.size());
        let size = sizes.max_by_key(|&[width, height]| u64::from(width) * u64::from(height));
        let size @ [width, height] = size.unwrap_or([1; 2]);
        budget.spend_each(Limit::Texels, width as usize, height as usize)?;
        let [first, second] =
            sources.map(|it| it.map(|(texture, channel)| (resample(texture, size), channel)));
        let mut image = Image::from_fn(size, |_, _| Srgba8::WHITE).map_err(Error::invalid)?;
        let pixels = image.pixels_mut();
        let encoding = match pair {
            Pair::ColorAndOpacity => {
                if let Some((colors, _)) = first {
                    pixels.copy_from_slice(&colors);
                }
                pixels.iter_mut().zip(values(second, true)).for_each(|(to, value)| to.a = value);
                Encoding::Srgb
            }
            Pair::RoughnessAndMetallic => {
                pixels.iter_mut().zip(values(first, false)).for_each(|(to, value)| to.g = value);
                pixels.iter_mut().zip(values(second, false)).for_each(|(to, value)| to.b = value);
                Encoding::Linear
            }
        };
        let texture = Arc::new(Texture::new(image, encoding));
        self.0.insert(key, texture.clone());
        Ok(Some((statement, texture)))
    }
}

/// The channel that a statement names. If it names none, that is green, or a mask's alpha.
fn values(map: Option<(Vec<Srgba8>, Option<u8>)>, is_mask: bool) -> impl Iterator<Item = u8> {
    let (texels, channel) = map.unwrap_or_default();
    let has_alpha = texels.iter().any(|texel| texel.a < 255);
    texels.into_iter().map(move |texel| match channel {
        Some(b'r') => texel.r,
        Some(b'b') => texel.b,
        Some(b'm') if has_alpha => texel.a,
        None if has_alpha && is_mask => texel.a,
        _ => texel.g,
    })
}

fn resample(texture: &Texture, [width, height]: [u32; 2]) -> Vec<Srgba8> {
    let sampler = Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::BILINEAR };
    let texel = |at: u32| {
        let (x, y) = ((at % width) as f32 + 0.5, (at / width) as f32 + 0.5);
        let uv = Vec2::new(x / width as f32, y / height as f32);
        let Rgba { rgb, alpha } =
            texture.sample_one(sampler, Footprint { uv, ..Footprint::default() });
        let [r, g, b, a] = [rgb.x, rgb.y, rgb.z, alpha].map(|part| (part * 255.0 + 0.5) as u8);
        Srgba8::new(r, g, b, a)
    };
    (0..width * height).into_par_iter().map(texel).collect()
}
