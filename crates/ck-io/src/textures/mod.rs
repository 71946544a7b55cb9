//! Turning a model's images into textures, all at once and in parallel.

mod codec;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ck_raster::{Encoding, Image, Srgba8, Texture};
use rayon::prelude::*;

use crate::error::{Error, Place, Result};
use crate::import::Import;
use crate::limit::Limit;
use codec::Encoded;

/// The outcome for each image file so far, so that none is decoded or reported twice.
pub(crate) type TextureCache = HashMap<(PathBuf, Purpose), Option<Arc<Texture>>>;

/// What a texture is made of an image for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Purpose {
    /// Its bytes are sRGB.
    Color,
    /// Its bytes are plain numbers, such as normals.
    Numbers,
    /// Its alpha is glossiness, times a factor with these bits. The texture's green is roughness.
    Glossiness(u32),
}

impl Purpose {
    fn texture(self, mut image: Image) -> Arc<Texture> {
        if let Self::Glossiness(factor) = self {
            for pixel in image.pixels_mut() {
                let roughness = 255.5 - f32::from(pixel.a) * f32::from_bits(factor);
                *pixel = Srgba8::opaque(255, roughness as u8, 255);
            }
        }
        let encoding = if self == Self::Color { Encoding::Srgb } else { Encoding::Linear };
        Texture::new(image, encoding).into()
    }
}

/// An image that materials need.
pub(crate) struct TextureRequest<'a> {
    /// The file that asks for it, and where.
    pub(crate) from: &'a Path,
    pub(crate) place: Place,
    /// An error here becomes a warning, like any other failure to get the image.
    pub(crate) image: Result<ImageSource<'a>>,
    /// The image is decoded once, and gives a texture for each.
    pub(crate) purposes: Vec<Purpose>,
}

pub(crate) enum ImageSource<'a> {
    /// The name of a file, as the model spells it.
    Reference(Cow<'a, str>),
    /// An image file's bytes.
    Embedded(Cow<'a, [u8]>),
}

/// Where a request's texture will be.
enum Slot {
    File((PathBuf, Purpose)),
    Job(usize, usize),
    Failed,
}

struct Job<'a> {
    from: &'a Path,
    place: Place,
    file: Option<PathBuf>,
    image: Encoded<'a>,
    purposes: Vec<Purpose>,
}

impl Import<'_> {
    /// A texture for each purpose of each request. One that is missing or damaged is `None`, with a
    /// warning.
    ///
    /// It fails only on a limit.
    pub(crate) fn textures(
        &mut self,
        requests: Vec<TextureRequest>,
    ) -> Result<Vec<Option<Arc<Texture>>>> {
        let (mut slots, mut jobs) = (Vec::new(), Vec::new());
        for request in requests {
            let (from, place) = (request.from, request.place.clone());
            let failed = request.purposes.iter().map(|_| Slot::Failed).collect();
            slots.extend(match self.enqueue(request, &mut jobs).map_err(|error| error.at(place)) {
                Ok(slots) => slots,
                Err(error) => {
                    self.leave_out(from, "a texture", error)?;
                    failed
                }
            });
        }
        let decode = |job: &Job| {
            let (image, damage) = job.image.decode()?;
            let images = std::iter::repeat_n(image, job.purposes.len());
            let textures =
                job.purposes.iter().zip(images).map(|(purpose, image)| purpose.texture(image));
            Ok((textures.collect::<Vec<_>>(), damage))
        };
        let decoded: Vec<Result<_>> = jobs.par_iter().with_max_len(1).map(decode).collect();
        let mut textures = Vec::new();
        for (job, outcome) in jobs.into_iter().zip(decoded) {
            let placed = |error| naming(job.file.as_deref(), error).at(job.place);
            let made = outcome.as_ref().map(|(made, _)| made.clone()).unwrap_or_default();
            match outcome {
                Ok((_, None)) => {}
                Ok((_, Some(damage))) => self.warn(job.from, placed(damage)),
                Err(error) => self.leave_out(job.from, "a texture", placed(error))?,
            }
            if let Some(file) = job.file {
                for (purpose, texture) in job.purposes.into_iter().zip(&made) {
                    self.texture_cache.insert((file.clone(), purpose), Some(texture.clone()));
                }
            }
            textures.push(made);
        }
        let fetch = |slot| match slot {
            Slot::File(key) => self.texture_cache[&key].clone(),
            Slot::Job(job, purpose) => textures[job].get(purpose).cloned(),
            Slot::Failed => None,
        };
        Ok(slots.into_iter().map(fetch).collect())
    }

    /// Reads an image's header and pays for its texels, in order, so that limits do not race.
    fn enqueue<'a>(
        &mut self,
        request: TextureRequest<'a>,
        jobs: &mut Vec<Job<'a>>,
    ) -> Result<Vec<Slot>> {
        let TextureRequest { from, place, image, mut purposes } = request;
        let (slots, file, bytes) = match image? {
            ImageSource::Embedded(bytes) => (
                (0..purposes.len()).map(|purpose| Slot::Job(jobs.len(), purpose)).collect(),
                None,
                bytes,
            ),
            ImageSource::Reference(reference) => {
                let file = self.locate(from, &reference)?;
                let slots =
                    purposes.iter().map(|&purpose| Slot::File((file.clone(), purpose))).collect();
                purposes
                    .retain(|&purpose| !self.texture_cache.contains_key(&(file.clone(), purpose)));
                if purposes.is_empty() {
                    return Ok(slots);
                }
                self.texture_cache
                    .extend(purposes.iter().map(|&purpose| ((file.clone(), purpose), None)));
                let bytes = self.read(&file)?;
                (slots, Some(file), bytes.into())
            }
        };
        let image = Encoded::new(bytes).map_err(|error| naming(file.as_deref(), error))?;
        self.budget.spend_each(Limit::Texels, purposes.len(), image.texels())?;
        jobs.push(Job { from, place, file, image, purposes });
        Ok(slots)
    }
}

fn naming(file: Option<&Path>, error: Error) -> Error {
    match file {
        Some(file) => error.map_cause(|cause| format!("\"{}\": {cause}", file.display())),
        None => error,
    }
}
