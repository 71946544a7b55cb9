//! Describing a model without drawing it.

mod json;
mod material;
mod summary;
mod text;
mod tree;

use std::path::PathBuf;

use ck_args::{InputFlags, PoseFlags, SceneFlags};

use crate::console;
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  ck-render info model.glb
  ck-render info robot.urdf --joint elbow=1.2 --json";

/// How many entries of each list are shown without `--all`: to a person, and to a program.
const MOST_LINES: usize = 300;
const MOST_OBJECTS: usize = 10_000;

/// Describe a model: its tree, counts, bounds, materials, animations, joints and warnings
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Info {
    /// A glTF, OBJ, STL, PLY, COLLADA or URDF file
    #[arg(required_unless_present_any = ["demo", "view"], conflicts_with = "demo")]
    model: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    /// List everything, however much there is
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    pose: PoseFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Info {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        let mut flags = SceneFlags::default();
        (flags.pose, flags.input) = (self.pose.clone(), self.input.clone());
        let mut stage = flags.load(self.model.as_deref(), None)?;
        flags.apply(&mut stage)?;
        let usual = if self.json { MOST_OBJECTS } else { MOST_LINES };
        let summary = Summary::new(&stage, if self.all { usize::MAX } else { usual });
        console::print(|out| (if self.json { json::write } else { text::write })(out, &summary))
    }
}
