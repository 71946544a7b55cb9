//! One model of a batch, whose failure is a result like any other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use anyhow::anyhow;
use ck_scene::{Image, Renderer, Shot};

use super::report::{Line, Status};
use crate::input::Input;
use crate::job::{Job, Outcome};
use crate::output::Guard;
use crate::usage;

pub(super) struct Worker<'a> {
    pub(super) job: &'a Job,
    pub(super) guard: &'a Guard<'a>,
    /// The size of a picture on the contact sheet, if there is one.
    pub(super) cell: Option<[u32; 2]>,
}

impl Worker<'_> {
    /// Returns the model's line of the report, and its picture for the contact sheet.
    pub(super) fn run(&self, input: &Input, renderer: &mut Renderer) -> (Line, Option<Image>) {
        let (start, mut outcome, mut input) = (Instant::now(), Outcome::default(), input.clone());
        let result = unless_panic(|| self.draw(&mut input, renderer, &mut outcome));
        let (text, file) = (|path: &Path| path.to_string_lossy().into_owned(), input.file.as_ref());
        let file = file.unwrap_or(&input.path);
        let outputs = self.job.outputs.all.iter().filter(|_| result.is_ok()).map(|output| {
            let frame = self.job.sequence.is_still().then_some(0);
            output.name.target(&input, frame).path().map_or("-".into(), text)
        });
        let line = Line {
            version: 1,
            input: text(file),
            status: match &result {
                Err(_) => Status::Failed,
                Ok(_) if outcome.frames == 0 && !self.job.outputs.all.is_empty() => Status::Skipped,
                Ok(_) => Status::Done,
            },
            outputs: outputs.collect(),
            frames: outcome.frames,
            seconds: start.elapsed().as_micros() as f64 / 1e6,
            warnings: outcome.warnings,
            error: result.as_ref().err().map(|error| match error.downcast_ref() {
                Some(ck_args::Error::Model(cause) | ck_args::Error::ViewAsModel(cause))
                    if cause.file() == file =>
                {
                    error.to_string()
                }
                _ => input.fault.clone().unwrap_or_else(|| format!("{file:?}: {error}")),
            }),
            is_wrong_usage: result.as_ref().is_err_and(usage::is_wrong),
        };
        (line, result.ok().flatten())
    }

    fn draw(
        &self,
        input: &mut Input,
        renderer: &mut Renderer,
        outcome: &mut Outcome,
    ) -> anyhow::Result<Option<Image>> {
        if self.cell.is_none() && input.fault.is_none() && self.job.is_done(input) {
            return Ok(None);
        }
        let loaded = self.job.load(input, outcome)?;
        let picture = self.cell.map(|cell| -> anyhow::Result<_> {
            let mut flags = self.job.flags.clone();
            flags.image.size = Some(cell);
            let stage = flags.restage(&loaded, loaded.view_file.clone())?;
            Ok(Shot::new(&stage.scene, &stage.view)?.render(renderer)?)
        });
        let picture = picture.transpose()?;
        self.job.draw(input, loaded, self.guard, renderer, outcome).map(|()| picture)
    }
}

/// A fault in a decoder must not cost the other models their pictures.
pub(super) fn unless_panic<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("ck-render crashed on it")))
}
