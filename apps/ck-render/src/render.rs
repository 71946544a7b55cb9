//! One picture.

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
        let output = self.output.clone().unwrap_or_else(|| {
            let mut name = self.subject.name();
            name.push(".png");
            Output::File(name.into())
        });
        self.engine.run(|mut renderer| {
            let stage = self.subject.stage()?;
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
