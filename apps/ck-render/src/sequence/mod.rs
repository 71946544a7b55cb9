//! Sequences: which frames there are, and the scene and the view of each.

mod frames;
mod views;

use std::path::PathBuf;

pub(crate) use frames::Frames;
pub(crate) use views::Views;

/// The most frames of a turntable or an animation: over nine hours at 30 a second.
const MOST_FRAMES: u32 = 1_000_000;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Sequences (to a name with {frame}, an animated .png or a .gif)")]
#[command(group = clap::ArgGroup::new("sequence").multiple(true))]
pub(crate) struct SequenceFlags {
    /// Go once round the upward axis, in this many frames
    #[arg(long, value_name = "FRAMES", group = "sequence", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_FRAMES)))]
    turntable: Option<u32>,

    /// Play the animation from --time to its end, or round and round during --turntable
    #[arg(long, group = "sequence")]
    pub(crate) play: bool,

    /// Frames in a second, of --play and of an animated file (default: 30)
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    #[arg(requires = "sequence", value_parser = |text: &str| ck_args::values::within(text, 0.01..=1000.0))]
    pub(crate) fps: Option<f64>,

    /// A frame for each line, which holds a view as --view's file does; - is standard input
    #[arg(long, value_name = "FILE.jsonl", group = "sequence")]
    #[arg(conflicts_with_all = ["turntable", "play"])]
    pub(crate) views: Option<PathBuf>,
}

/// The frames that each model gets.
#[derive(Debug)]
pub(crate) struct Sequence {
    turntable: Option<usize>,
    plays: bool,
    views: Option<Views>,
    pub(crate) fps: f64,
}

impl SequenceFlags {
    /// Checks every line of `--views`.
    pub(crate) fn open(&self) -> anyhow::Result<Sequence> {
        Ok(Sequence {
            turntable: self.turntable.map(|frames| frames as usize),
            plays: self.play,
            views: self.views.as_deref().map(Views::open).transpose()?,
            fps: self.fps.unwrap_or(30.0),
        })
    }
}

impl Sequence {
    pub(crate) fn is_still(&self) -> bool {
        self.turntable.is_none() && !self.plays && self.views.is_none()
    }

    pub(crate) fn views(&self) -> Option<&Views> {
        self.views.as_ref()
    }

    /// The number of frames, unless it depends on the model.
    pub(crate) fn count(&self) -> Option<usize> {
        self.turntable.or(self.views().map(Views::count)).or((!self.plays).then_some(1))
    }
}
