//! Turning a model's images into textures, all at once and in parallel.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ck_raster::{Encoding, Texture};
use rayon::prelude::*;

use crate::error::{Error, Place, Result};
use crate::image::Encoded;
use crate::import::Import;
use crate::limit::Limit;

/// The outcome for each image file so far, so that none is decoded or reported twice.
pub(crate) type TextureCache = HashMap<(PathBuf, Encoding), Option<Arc<Texture>>>;

/// A texture that a material needs.
pub(crate) struct TextureRequest<'a> {
    /// The file that asks for it, and where.
    pub(crate) from: &'a Path,
    pub(crate) place: Place,
    /// An error here becomes a warning, like any other failure to get the image.
    pub(crate) image: Result<ImageSource<'a>>,
    pub(crate) encoding: Encoding,
}

pub(crate) enum ImageSource<'a> {
    /// The name of a file, as the model spells it.
    Reference(Cow<'a, str>),
    /// An image file's bytes.
    Embedded(Cow<'a, [u8]>),
}

/// Where a request's texture will be.
enum Slot {
    File((PathBuf, Encoding)),
    Job(usize),
    Failed,
}

struct Job<'a> {
    from: &'a Path,
    place: Place,
    file: Option<PathBuf>,
    image: Encoded<'a>,
    encoding: Encoding,
}

impl Import<'_> {
    /// A texture for each request. One that is missing or damaged is `None`, with a warning.
    ///
    /// It fails only on a limit.
    pub(crate) fn textures(
        &mut self,
        requests: Vec<TextureRequest>,
    ) -> Result<Vec<Option<Arc<Texture>>>> {
        let (mut slots, mut jobs) = (Vec::new(), Vec::new());
        for request in requests {
            let (from, place) = (request.from, request.place.clone());
            slots.push(match self.enqueue(request, &mut jobs).map_err(|error| error.at(place)) {
                Ok(slot) => slot,
                Err(error) => {
                    self.leave_out(from, "a texture", error)?;
                    Slot::Failed
                }
            });
        }
        let decode = |job: &Job| {
            let (image, damage) = job.image.decode()?;
            Ok((Arc::new(Texture::new(image, job.encoding)), damage))
        };
        let decoded: Vec<Result<_>> = jobs.par_iter().with_max_len(1).map(decode).collect();
        let mut textures = Vec::new();
        for (job, outcome) in jobs.into_iter().zip(decoded) {
            let placed = |error| naming(job.file.as_deref(), error).at(job.place);
            let texture = outcome.as_ref().ok().map(|(texture, _)| texture.clone());
            match outcome {
                Ok((_, None)) => {}
                Ok((_, Some(damage))) => self.warn(job.from, placed(damage)),
                Err(error) => self.leave_out(job.from, "a texture", placed(error))?,
            }
            if let Some(file) = job.file {
                self.texture_cache.insert((file, job.encoding), texture.clone());
            }
            textures.push(texture);
        }
        let fetch = |slot| match slot {
            Slot::File(key) => self.texture_cache[&key].clone(),
            Slot::Job(index) => textures[index].clone(),
            Slot::Failed => None,
        };
        Ok(slots.into_iter().map(fetch).collect())
    }

    /// Reads an image's header and pays for its texels, in order, so that limits do not race.
    fn enqueue<'a>(
        &mut self,
        request: TextureRequest<'a>,
        jobs: &mut Vec<Job<'a>>,
    ) -> Result<Slot> {
        let TextureRequest { from, place, image, encoding } = request;
        let (slot, file, bytes) = match image? {
            ImageSource::Embedded(bytes) => (Slot::Job(jobs.len()), None, bytes),
            ImageSource::Reference(reference) => {
                let key = (self.locate(from, &reference)?, encoding);
                if self.texture_cache.contains_key(&key) {
                    return Ok(Slot::File(key));
                }
                self.texture_cache.insert(key.clone(), None);
                let bytes = self.read(&key.0)?;
                (Slot::File(key.clone()), Some(key.0), bytes.into())
            }
        };
        let image = Encoded::new(bytes).map_err(|error| naming(file.as_deref(), error))?;
        self.budget.spend(Limit::Texels, image.texels())?;
        jobs.push(Job { from, place, file, image, encoding });
        Ok(slot)
    }
}

fn naming(file: Option<&Path>, error: Error) -> Error {
    match file {
        Some(file) => error.map_cause(|cause| format!("\"{}\": {cause}", file.display())),
        None => error,
    }
}
