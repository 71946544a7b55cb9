//! One frame, from its stage to its files.

use std::io::{self, Write};

use ck_args::Stage;
use ck_scene::{Data, DataLayer, Error, Image, Metadata, Parts, Renderer, Shot, ViewShading};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{self, Content, Format, Output, Outputs, Target};

/// A frame's pixels, and the files that they are for. Its memory serves one frame after another.
pub(super) struct Frame<'a> {
    outputs: &'a Outputs,
    pub(super) files: Vec<(&'a Output, Target)>,
    pub(super) image: Option<Image>,
    data: Data,
    record: Option<Record>,
}

/// The JSON of `--meta`.
#[derive(Serialize)]
struct Record {
    #[serde(flatten)]
    metadata: Metadata,
    frame: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
}

/// What a user should know about a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    NothingInView,
    TooDeep,
}

impl<'a> Frame<'a> {
    pub(super) fn new(outputs: &'a Outputs) -> Self {
        let layers = outputs.all.iter().filter_map(|output| match output.content {
            Content::Layer(layer) => Some(layer),
            Content::Metadata => Some(DataLayer::Mask),
            Content::Picture | Content::Movie => None,
        });
        Self { outputs, files: Vec::new(), image: None, data: Data::new(layers), record: None }
    }

    /// Draws what its [`files`](Self::files) need, and the picture also if it is for a movie.
    pub(super) fn draw(
        &mut self,
        (index, stage): (usize, &Stage),
        parts: &Parts,
        is_filmed: bool,
        renderer: &mut Renderer,
    ) -> Result<Option<Doubt>, Error> {
        let has = |content| self.files.iter().any(|(output, _)| output.content == content);
        let is_shaded = is_filmed || has(Content::Picture);
        let shot = match is_shaded {
            true => Shot::new(&stage.scene, &stage.view)?,
            // This spares the shot its lights.
            false => Shot::new(&stage.scene, &stage.view.clone().with_shading(ViewShading::Unlit))?,
        };
        if is_shaded {
            let kept = self.image.take().filter(|image| image.size() == stage.view.size);
            let image = kept.map_or_else(|| Image::new(stage.view.size), Ok)?;
            shot.render_into(renderer, self.image.insert(image))?;
        }
        if self.files.iter().any(|(output, _)| output.content != Content::Picture) {
            shot.render_data(renderer, parts, &mut self.data)?;
        }
        let scale = self.outputs.depth_scale;
        self.record = has(Content::Metadata).then(|| {
            let mut metadata = shot.metadata(parts, &self.data);
            metadata.depth_scale = scale.or(metadata.depth_scale).filter(|_| self.has_depth_png());
            Record { metadata, frame: index, time: stage.view_file.time }
        });
        let reach = scale.filter(|_| self.has_depth_png()).map(|scale| scale * 65535.5);
        if reach.is_some_and(|reach| f64::from(self.data.farthest()) >= reach) {
            return Ok(Some(Doubt::TooDeep));
        }
        Ok((shot.shapes().len() == 0 && !stage.scene.bounds().is_empty())
            .then_some(Doubt::NothingInView))
    }

    pub(super) fn write(&self) -> anyhow::Result<()> {
        let write =
            |(output, target): &(&Output, Target)| target.write(|to| self.encode(output, to));
        self.files.par_iter().try_for_each(write)
    }

    fn encode(&self, output: &Output, mut to: impl Write) -> io::Result<()> {
        let (Outputs { quality, depth_scale, .. }, format) = (self.outputs, output.name.format);
        match (output.content, *depth_scale) {
            (Content::Picture | Content::Movie, _) => self
                .image
                .iter()
                .try_for_each(|image| output::encode(image, format, *quality, &mut to)),
            (Content::Layer(layer), _) if format == Format::Npy => self.data.write_npy(layer, to),
            (Content::Layer(DataLayer::Depth), Some(scale)) => self.data.write_depth_png(scale, to),
            (Content::Layer(layer), _) => self.data.write_png(layer, to),
            (Content::Metadata, _) => {
                serde_json::to_writer(&mut to, &self.record)?;
                writeln!(to)
            }
        }
    }

    fn has_depth_png(&self) -> bool {
        let depth = (Content::Layer(DataLayer::Depth), Format::Png);
        self.outputs.all.iter().any(|output| (output.content, output.name.format) == depth)
    }
}
