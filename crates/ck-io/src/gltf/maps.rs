//! The textures that materials draw, and how they lie.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ck_math::{Affine2, Angle};
use ck_raster::{Filter, Sampler, Texture, Wrap};
use ck_scene::Map;

use super::buffers::Buffers;
use super::document::{self, Document, Id, Image, TextureUse};
use super::uri;
use crate::error::{At, Error, Result};
use crate::import::Import;
use crate::textures::{ImageSource, Purpose, TextureRequest};

/// Takes note of the maps that are wanted, so that all their images can be decoded at once.
#[derive(Default)]
pub(super) struct Wanted {
    images: BTreeMap<Id<Image>, BTreeSet<Purpose>>,
    sourceless: BTreeSet<Id<document::Texture>>,
}

/// The textures that were wanted.
pub(super) struct Textures(BTreeMap<(Id<Image>, Purpose), Option<Arc<Texture>>>);

impl Wanted {
    pub(super) fn add(
        &mut self,
        document: &Document,
        map: &TextureUse,
        purpose: Purpose,
    ) -> Result<()> {
        match image_of(document, map)? {
            Some(image) => self.images.entry(image).or_default().insert(purpose),
            None => self.sourceless.insert(map.index),
        };
        Ok(())
    }

    pub(super) fn load(self, import: &mut Import, buffers: &Buffers) -> Result<Textures> {
        for texture in self.sourceless {
            let cause = "it is left out, since it has no source that is supported";
            import.warn(buffers.file, Error::unsupported(cause).at(texture));
        }
        let request = |(&id, purposes): (&Id<Image>, &BTreeSet<Purpose>)| TextureRequest {
            from: buffers.file,
            place: id.into(),
            image: image_source(buffers, id),
            purposes: purposes.iter().copied().collect(),
        };
        let textures = import.textures(self.images.iter().map(request).collect())?;
        let uris = buffers.document.images.iter().filter_map(|image| image.uri.as_deref());
        uris.filter(|uri| !uri::is_embedded(uri)).for_each(|uri| import.list(buffers.file, uri));
        let keys = (self.images.into_iter()).flat_map(|(image, purposes)| {
            purposes.into_iter().map(move |purpose| (image, purpose))
        });
        Ok(Textures(keys.zip(textures).collect()))
    }
}

impl Textures {
    /// A map that was wanted, unless its image failed.
    pub(super) fn map(
        &self,
        document: &Document,
        from: &TextureUse,
        purpose: Purpose,
    ) -> Result<Option<Map>> {
        let image = image_of(document, from)?;
        let Some(texture) = image.and_then(|image| self.0.get(&(image, purpose))?.clone()) else {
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
            uv_set: from.uv_set(),
            transform: Affine2::from_rows([[cos * x, sin * y, u], [-sin * x, cos * y, v]]),
        }))
    }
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
