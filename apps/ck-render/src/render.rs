//! One picture.

use ck_args::Stage;
use ck_scene::Image;

use crate::console;
use crate::engine::{EngineFlags, draw};
use crate::output::Output;
use crate::subject::Subject;

#[derive(Debug, clap::Args)]
pub(crate) struct Render {
    /// The PNG to write, or - for standard output (default: the model's name, in this folder)
    #[arg(short, long, value_name = "FILE.png", value_parser = Output::parser())]
    output: Option<Output>,

    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Render {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        self.engine.run(|mut renderer| {
            let stage = self.subject.stage()?;
            let output = self.output.clone().unwrap_or_else(|| default_output(&stage));
            output.prepare(&stage.files)?;
            let mut image = Image::new(stage.view.size)?;
            let in_view = draw(&mut renderer, &stage.scene, &stage.view, &mut image)?;
            if in_view == 0 && !stage.scene.bounds().is_empty() {
                let advice = "leave out the camera's flags to see all of the scene";
                console::tell("warning", format_args!("nothing is in view; {advice}"));
            }
            output.write(&image)
        })
    }
}

/// The demo's name, or the model's without its folder and extension.
fn default_output(stage: &Stage) -> Output {
    let stem = stage.view_file.model.as_ref().and_then(|model| model.file_stem());
    let demo = stage.demo.as_ref().map(|(demo, _)| demo.name.as_ref());
    let mut name = stem.or(demo).unwrap_or_default().to_owned();
    name.push(".png");
    Output::File(name.into())
}
