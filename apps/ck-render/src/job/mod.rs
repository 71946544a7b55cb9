//! The work on one model: loading it, drawing its frames and writing them.

mod frame;
mod pipeline;

use ck_args::{SceneFlags, Stage};
use ck_scene::Renderer;
use pipeline::Pipeline;

use crate::batch::Shard;
use crate::console;
use crate::input::Input;
use crate::output::{Content, Guard, Output, Outputs, Target};
use crate::sequence::{Frames, Sequence};

/// What is to be done with each model.
#[derive(Debug)]
pub(crate) struct Job {
    pub(crate) flags: SceneFlags,
    pub(crate) sequence: Sequence,
    pub(crate) outputs: Outputs,
    pub(crate) skips_existing: bool,
    /// The share of a model's frames to draw, if not all.
    pub(crate) shard: Option<Shard>,
}

/// What the work on a model came to, so far as it got.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    /// How many frames were drawn and written.
    pub(crate) frames: usize,
    /// They have been shown already.
    pub(crate) warnings: Vec<String>,
}

impl Outcome {
    fn warn(&mut self, warning: String) {
        console::tell("warning", &warning);
        self.warnings.push(warning);
    }
}

impl Job {
    /// Whether it is known, without loading the model, that there is nothing to write.
    pub(crate) fn is_done(&self, input: &Input) -> bool {
        let count = match self.outputs.all.iter().any(|output| output.name.is_numbered()) {
            true => self.sequence.count(),
            false => Some(1),
        };
        input.file.is_some()
            && self.skips_existing
            && count.is_some_and(|count| self.targets(input, count).next().is_none())
    }

    /// Loads a model, and shows its warnings. An input without a file learns its names.
    pub(crate) fn load(&self, input: &mut Input, outcome: &mut Outcome) -> anyhow::Result<Stage> {
        if let Some(fault) = &input.fault {
            anyhow::bail!("{fault}");
        }
        let loaded = self.flags.load(input.file.as_deref(), None)?;
        loaded.warnings.iter().for_each(|warning| outcome.warn(warning.to_string()));
        if input.file.is_none() {
            *input = Input::of(&loaded);
        }
        Ok(loaded)
    }

    /// Draws and writes what was loaded. Nothing is written unless `guard` allows all of it.
    pub(crate) fn draw(
        &self,
        input: &Input,
        loaded: Stage,
        guard: &Guard,
        renderer: &mut Renderer,
        outcome: &mut Outcome,
    ) -> anyhow::Result<()> {
        let frames = Frames::new(&self.sequence, &self.flags, loaded)?;
        let guard = guard.with_model(&frames.stage);
        for target in self.targets(input, frames.count) {
            target.path().map_or(Ok(()), |path| guard.check(path))?;
        }
        Pipeline::new(self, input, frames, renderer).run(outcome)
    }

    /// All that is to be written for a model with so many frames.
    fn targets(&self, input: &Input, count: usize) -> impl Iterator<Item = Target> {
        let files = (0..count).flat_map(move |frame| self.files(input, frame));
        self.movie(input).into_iter().chain(files).map(|(_, target)| target)
    }

    /// The movie, if one is to be written.
    fn movie(&self, input: &Input) -> Option<(&Output, Target)> {
        let movie = self.outputs.all.iter().find(|output| output.content == Content::Movie)?;
        self.wanted(movie, input, 0)
    }

    /// The files of its own that are to be written for a frame.
    fn files(&self, input: &Input, frame: usize) -> impl Iterator<Item = (&Output, Target)> {
        let is_ours = self.shard.is_none_or(|shard| shard.has_frame(frame));
        let outputs =
            self.outputs.all.iter().filter(move |it| is_ours && it.content != Content::Movie);
        outputs.filter_map(move |output| self.wanted(output, input, frame))
    }

    fn wanted<'a>(
        &self,
        output: &'a Output,
        input: &Input,
        frame: usize,
    ) -> Option<(&'a Output, Target)> {
        let target = output.name.target(input, Some(frame));
        (!(self.skips_existing && target.exists())).then_some((output, target))
    }
}
