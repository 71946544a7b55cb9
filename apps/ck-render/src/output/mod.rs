//! What is written for each model, and where.

mod draft;
mod guard;
mod interrupt;
mod name;
mod pattern;
mod target;

use std::io::{self, IsTerminal, Write, stdout};
use std::path::Path;

use ck_scene::{DataLayer, Image};
use clap::ValueHint::FilePath;
pub(crate) use guard::{Guard, resolve};
pub(crate) use interrupt::tidy_up_on_interrupt;
use name::Picture;
pub(crate) use name::{Endings, Format, Name};
use pattern::Pattern;
pub(crate) use target::Target;

use crate::sequence::Sequence;
use crate::usage::{WrongUsage, require};

const DATA: &str = "Data (with any of these, a picture is drawn only for -o)";

/// High enough that edges do not ring, and that colours keep their full resolution.
pub(crate) const QUALITY: u8 = 90;

#[derive(Debug, clap::Args)]
pub(crate) struct OutputFlags {
    /// The picture: a .png, .jpg or .gif, a folder/, or - for standard output. It and the names of
    /// data may hold {name}, {path} and {frame} (default: the model's name, in this folder)
    #[arg(short, long, value_name = "FILE", value_hint = FilePath, value_parser = Picture::parser())]
    output: Option<Picture>,

    /// The quality of a JPEG, from 1 to 100 (default: 90)
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    pub(crate) quality: Option<u8>,

    /// The distance along the camera's z, as float32 .npy or 16-bit .png
    #[arg(long, value_name = "FILE", value_hint = FilePath, help_heading = DATA)]
    #[arg(value_parser = Endings::LAYER.pattern())]
    depth: Option<Name>,

    /// Unit normals in OpenCV's camera axes as float32 .npy, or as colours in a .png
    #[arg(long, value_name = "FILE", value_hint = FilePath, help_heading = DATA)]
    #[arg(value_parser = Endings::LAYER.pattern())]
    normals: Option<Name>,

    /// The id of the part at each pixel, as uint32 .npy or as colours in a .png
    #[arg(long, value_name = "FILE", value_hint = FilePath, help_heading = DATA)]
    #[arg(value_parser = Endings::LAYER.pattern())]
    mask: Option<Name>,

    /// The camera in OpenCV's conventions, and the parts in sight
    #[arg(long, value_name = "FILE.json", value_hint = FilePath, help_heading = DATA)]
    #[arg(value_parser = Endings::JSON.pattern())]
    meta: Option<Name>,

    /// The depth of one step in a .png, such as 0.001 (default: the finest power of ten that fits)
    #[arg(long, value_name = "STEP", allow_hyphen_values = true, help_heading = DATA)]
    #[arg(requires = "depth", value_parser = ck_args::values::positive)]
    depth_scale: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// A frame's colours.
    Picture,
    /// Those of all the frames.
    Movie,
    Layer(DataLayer),
    Metadata,
}

#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) flag: &'static str,
    pub(crate) content: Content,
    pub(crate) name: Name,
}

#[derive(Debug)]
pub(crate) struct Outputs {
    pub(crate) all: Vec<Output>,
    pub(crate) quality: u8,
    pub(crate) depth_scale: Option<f64>,
}

impl OutputFlags {
    /// `stem` is the start of the picture's default name. There is no such picture if `is_optional`.
    pub(crate) fn outputs(
        &self,
        sequence: &Sequence,
        stem: &str,
        is_optional: bool,
    ) -> Result<Outputs, WrongUsage> {
        let data = [
            ("--depth", Content::Layer(DataLayer::Depth), &self.depth),
            ("--normals", Content::Layer(DataLayer::Normals), &self.normals),
            ("--mask", Content::Layer(DataLayer::Mask), &self.mask),
            ("--meta", Content::Metadata, &self.meta),
        ];
        let data = data.into_iter();
        let mut all: Vec<Output> = data
            .filter_map(|(flag, content, name)| Some(Output { flag, content, name: name.clone()? }))
            .collect();
        let default_in = |folder: &Path| {
            let number = if sequence.views().is_some() { "-{frame}" } else { "" };
            Endings::PICTURE.name(&folder.join(format!("{stem}{number}.png"))).map_err(WrongUsage)
        };
        let picture = match &self.output {
            Some(Picture::Named(name)) => Some(name.clone()),
            Some(Picture::InFolder(folder)) => Some(default_in(folder)?),
            None if is_optional || !all.is_empty() => None,
            None => Some(default_in(Path::new(""))?),
        };
        if let Some(name) = picture {
            let is_movie =
                !sequence.is_still() && !name.is_numbered() && name.format != Format::Jpeg;
            let content = if is_movie { Content::Movie } else { Content::Picture };
            all.insert(0, Output { flag: "-o", content, name });
        }
        all.iter().try_for_each(|output| output.check(sequence))?;
        require!(
            self.depth_scale.is_none()
                || self.depth.as_ref().is_some_and(|it| it.format == Format::Png),
            "--depth-scale is for a .png; a .npy holds the exact depths"
        );
        Ok(Outputs { all, quality: self.quality.unwrap_or(QUALITY), depth_scale: self.depth_scale })
    }
}

impl Output {
    fn check(&self, sequence: &Sequence) -> Result<(), WrongUsage> {
        let (Self { flag, content, name }, fps) = (self, sequence.fps);
        require!(
            name.format != Format::Gif || *content == Content::Movie,
            "a GIF holds all the frames of --turntable, --play or --views; \
             for one picture, end its name in .png or .jpg"
        );
        require!(
            name.format != Format::Gif || fps <= 50.0,
            "browsers slow down a GIF of more than 50 frames a second; lower --fps, or write a .png"
        );
        require!(
            sequence.is_still() || name.is_numbered() || *content == Content::Movie,
            "{flag} needs a file for each frame; put {{frame}} in its name"
        );
        require!(
            !name.is_standard() || name.format == Format::Json || !stdout().is_terminal(),
            "{flag} - would garble the terminal; send it to a file or a pipe"
        );
        Ok(())
    }
}

/// Encodes a picture as a JPEG, or else as a PNG.
pub(crate) fn encode(image: &Image, format: Format, quality: u8, to: impl Write) -> io::Result<()> {
    if format == Format::Jpeg { image.write_jpeg(to, quality) } else { image.write_png(to) }
}
