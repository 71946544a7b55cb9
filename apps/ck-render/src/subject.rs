//! What is drawn, and from where.

use std::path::PathBuf;

use ck_args::{SceneFlags, Stage};

use crate::console;

#[derive(Debug, clap::Args)]
pub(crate) struct Subject {
    /// A glTF, OBJ, STL, PLY, COLLADA or URDF file
    #[arg(required_unless_present_any = ["demo", "view"], conflicts_with = "demo")]
    model: Option<PathBuf>,

    #[command(flatten)]
    flags: SceneFlags,
}

impl Subject {
    /// Loads the scene, shows its warnings, and applies the view file and the flags.
    pub(crate) fn stage(&self) -> anyhow::Result<Stage> {
        let mut stage = self.flags.load(self.model.as_deref(), None)?;
        stage.warnings.iter().for_each(|warning| console::tell("warning", warning));
        self.flags.apply(&mut stage)?;
        Ok(stage)
    }
}
