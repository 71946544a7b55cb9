//! What is drawn, and from where.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;
use ck_args::{CameraFlags, ImageFlags, InputFlags, LightFlags, Stage};

use crate::console;

#[derive(Debug, clap::Args)]
pub(crate) struct Subject {
    /// A glTF or GLB file
    #[arg(required_unless_present = "demo", conflicts_with = "demo")]
    model: Option<PathBuf>,

    #[command(flatten)]
    image: ImageFlags,
    #[command(flatten)]
    camera: CameraFlags,
    #[command(flatten)]
    light: LightFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Subject {
    /// Loads the scene, shows its warnings, and applies the flags.
    pub(crate) fn stage(&self) -> anyhow::Result<Stage> {
        let mut stage = match (&self.model, self.input.demo) {
            (Some(model), _) => self.input.load(model)?,
            (None, demo) => demo.context("give a model, or --demo")?.into(),
        };
        stage.warnings.iter().for_each(|warning| console::tell("warning", warning));
        self.image.apply(&mut stage);
        self.light.apply(&mut stage);
        self.camera.apply(&mut stage)?;
        Ok(stage)
    }

    /// The demo's name, or the model's without its folder and extension.
    pub(crate) fn name(&self) -> OsString {
        let stem = self.model.as_ref().and_then(|model| model.file_stem());
        stem.or(self.input.demo.map(|demo| demo.name.as_ref())).unwrap_or_default().into()
    }
}
