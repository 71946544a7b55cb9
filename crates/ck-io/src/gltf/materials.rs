//! Materials, with the textures that they draw.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ck_math::{Affine2, Angle};
use ck_raster::{Encoding, Filter, Sampler, Texture, Wrap};
use ck_scene::{AlphaMode, Map, Material, Rgba, Shading};

use super::buffers::Buffers;
use super::document::{self, BaseColor, Document, Id, Image, TextureUse};
use super::uri;
use crate::error::{At, Error, Result};
use crate::import::Import;
use crate::textures::{ImageSource, TextureRequest};

/// `None` is the default material.
type Key = Option<Id<document::Material>>;
type Textures = BTreeMap<Id<Image>, Option<Arc<Texture>>>;

pub(super) fn load(
    import: &mut Import,
    buffers: &Buffers,
    used: impl Iterator<Item = Key>,
) -> Result<BTreeMap<Key, Arc<Material>>> {
    let (document, used) = (buffers.document, used.collect::<BTreeSet<_>>());
    let mut images = BTreeSet::new();
    for &id in used.iter().flatten() {
        if let Some(texture) = &base_color(document.get(id)?).texture {
            match image_of(document, texture).at(|| id)? {
                Some(image) => drop(images.insert(image)),
                None => {
                    let flaw = Error::unsupported(
                        "it is left out, since it has no source that is supported",
                    );
                    import.warn(buffers.file, flaw.at(texture.index));
                }
            }
        }
    }
    let request = |&id: &Id<Image>| TextureRequest {
        from: buffers.file,
        place: id.into(),
        image: image_source(buffers, id),
        encoding: Encoding::Srgb,
    };
    let textures = import.textures(images.iter().map(request).collect())?;
    let uris = document.images.iter().filter_map(|image| image.uri.as_deref());
    uris.filter(|uri| !uri::is_embedded(uri)).for_each(|uri| import.list(buffers.file, uri));
    let textures: Textures = images.into_iter().zip(textures).collect();
    let convert = |key: Key| match key {
        Some(id) => material(document, document.get(id)?, &textures).at(|| id),
        None => Ok(Material::default()),
    };
    used.into_iter().map(|key| Ok((key, convert(key)?.into()))).collect()
}

fn base_color(material: &document::Material) -> &BaseColor {
    let extensions = &material.extensions;
    let diffuse = extensions.specular_glossiness.as_ref().filter(|_| extensions.unlit.is_none());
    diffuse.unwrap_or(&material.pbr_metallic_roughness)
}

fn image_of(document: &Document, texture: &TextureUse) -> Result<Option<Id<Image>>> {
    let document::Texture { source, extensions, .. } = document.get(texture.index)?;
    Ok(extensions.webp.source.or(*source).or(extensions.basisu.source))
}

fn image_source<'a>(buffers: &'a Buffers, id: Id<Image>) -> Result<ImageSource<'a>> {
    match buffers.document.get(id)? {
        Image { buffer_view: Some(view), .. } => {
            Ok(ImageSource::Embedded(buffers.view(*view)?.into()))
        }
        Image { uri: Some(uri), .. } => Ok(match uri::embedded(uri) {
            Some(bytes) => ImageSource::Embedded(bytes?.into()),
            None => ImageSource::Reference(uri.into()),
        }),
        _ => Err(Error::invalid("it has neither a uri nor a bufferView")),
    }
}

fn material(
    document: &Document,
    from: &document::Material,
    textures: &Textures,
) -> Result<Material> {
    let base = base_color(from);
    let [r, g, b, a] = base.factor.unwrap_or([1.0; 4]);
    let mut material = Material::lambert(Rgba::new(r, g, b, a));
    material.name = from.name.clone().unwrap_or_default();
    material.double_sided = from.double_sided;
    material.alpha = match from.alpha_mode {
        document::AlphaMode::Opaque => AlphaMode::Opaque,
        document::AlphaMode::Mask => AlphaMode::Mask(from.alpha_cutoff.unwrap_or(0.5)),
        document::AlphaMode::Blend => AlphaMode::Blend,
    };
    if from.extensions.unlit.is_some() {
        material.shading = Shading::Unlit;
    }
    if let Some(texture) = &base.texture {
        material.color_map = map(document, texture, textures)?;
    }
    Ok(material)
}

fn map(document: &Document, from: &TextureUse, textures: &Textures) -> Result<Option<Map>> {
    let Some(texture) = image_of(document, from)?.and_then(|image| textures[&image].clone()) else {
        return Ok(None);
    };
    let sampler = match document.get(from.index)?.sampler {
        Some(id) => sampler(document.get(id).at(|| from.index)?),
        None => Sampler::TRILINEAR,
    };
    let transform = &from.extensions.transform;
    let (sin, cos) = Angle::radians(transform.rotation).sin_cos();
    let ([u, v], [x, y]) = (transform.offset, transform.scale.unwrap_or([1.0; 2]));
    Ok(Some(Map {
        texture,
        sampler,
        uv_set: transform.tex_coord.unwrap_or(from.tex_coord).0,
        transform: Affine2::from_rows([[cos * x, sin * y, u], [-sin * x, cos * y, v]]),
    }))
}

fn sampler(from: &document::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let (minify, mipmap) = match from.min_filter.0 {
        9728 => (Nearest, None),
        9729 => (Linear, None),
        9984 => (Nearest, Some(Nearest)),
        9985 => (Linear, Some(Nearest)),
        9986 => (Nearest, Some(Linear)),
        _ => (Linear, Some(Linear)),
    };
    let wrap = [from.wrap_s, from.wrap_t].map(|wrap| match wrap.0 {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    Sampler {
        magnify: if from.mag_filter.0 == 9728 { Nearest } else { Linear },
        minify,
        mipmap,
        wrap,
        anisotropy: 1,
    }
}
