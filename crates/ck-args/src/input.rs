//! Where the scene comes from.

use std::path::{Path, PathBuf};

use ck_demos::Demo;
use ck_io::Options;

use crate::Stage;
use crate::values::one_of;

/// The flags that choose a demo, or say how a model is read.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, next_help_heading = "Input")]
#[non_exhaustive]
pub struct InputFlags {
    /// A built-in scene, in place of a model
    #[arg(long, value_name = "NAME", ignore_case = true, conflicts_with = "root")]
    #[arg(value_parser = one_of(ck_demos::ALL.iter().map(|demo| (demo.name, demo))))]
    pub demo: Option<&'static Demo>,

    /// Fail on anything in the model that would be a warning
    #[arg(long)]
    pub strict: bool,

    /// A folder that the model's references may lead into, besides its own
    #[arg(long, value_name = "FOLDER")]
    pub root: Option<PathBuf>,
}

impl InputFlags {
    /// Reads a model, and gives it the default view.
    ///
    /// # Errors
    /// If the model cannot be read, or has a warning under `--strict`.
    pub fn load(&self, model: &Path) -> Result<Stage, ck_io::Error> {
        let options = Options { root: self.root.clone(), strict: self.strict };
        ck_io::load_with(model, &options).map(Stage::from)
    }
}
