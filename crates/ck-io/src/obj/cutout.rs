//! Putting an opacity map into a colour map's alpha, since a material has one texture for both.

use std::collections::HashMap;
use std::sync::Arc;

use ck_raster::{Encoding, Footprint, Image, Rgba, Sampler, Srgba8, Texture, Vec2, Wrap};
use rayon::prelude::*;

use super::mtl::MapUse;
use crate::error::{Error, Result};
use crate::limit::{Budget, Limit};

/// A statement, and its texture.
type Loaded<'a> = Option<(&'a MapUse, Arc<Texture>)>;

/// The textures of the colours and of the mask, and the mask's channel.
type Key = ([Option<*const Texture>; 2], Option<u8>);

/// The textures that have been made.
#[derive(Default)]
pub(super) struct Cutouts(HashMap<Key, Arc<Texture>>);

impl Cutouts {
    /// One sRGB texture from two whose encoding is linear. Either may be missing.
    pub(super) fn combine<'a>(
        &mut self,
        budget: &mut Budget,
        color: Loaded<'a>,
        mask: Loaded<'a>,
    ) -> Result<Loaded<'a>> {
        let Some(&(statement, _)) = color.as_ref().or(mask.as_ref()) else { return Ok(None) };
        let channel = mask.as_ref().and_then(|(mask, _)| mask.channel);
        let textures = [&color, &mask].map(|loaded| loaded.as_ref().map(|(_, texture)| &**texture));
        let key = (textures.map(|texture| texture.map(std::ptr::from_ref)), channel);
        if let Some(texture) = self.0.get(&key) {
            return Ok(Some((statement, texture.clone())));
        }
        let sizes = textures.iter().flatten().map(|texture| texture.size());
        let size = sizes.max_by_key(|&[width, height]| u64::from(width) * u64::from(height));
        let size @ [width, height] = size.unwrap_or([1; 2]);
        budget.spend_each(Limit::Texels, width as usize, height as usize)?;
        let [color, mask] = textures.map(|texture| texture.map(|it| resample(it, size)));
        let mut image = Image::from_fn(size, |_, _| Srgba8::WHITE).map_err(Error::invalid)?;
        if let Some(color) = color {
            image.pixels_mut().copy_from_slice(&color);
        }
        if let Some(mask) = mask {
            let has_alpha = mask.iter().any(|texel| texel.a < 255);
            for (texel, mask) in image.pixels_mut().iter_mut().zip(mask) {
                texel.a = match channel {
                    Some(b'r') => mask.r,
                    Some(b'b') => mask.b,
                    None | Some(b'm') if has_alpha => mask.a,
                    _ => mask.g,
                };
            }
        }
        let texture = Arc::new(Texture::new(image, Encoding::Srgb));
        self.0.insert(key, texture.clone());
        Ok(Some((statement, texture)))
    }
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
