//! Many models in one command. One that fails is reported, and stops no other.

mod budget;
mod clashes;
mod report;
mod schedule;
mod shard;
mod sheet;
mod tally;
mod worker;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use budget::Estimator;
use ck_scene::{Renderer, View};
use clap::ValueHint::FilePath;
pub(crate) use clashes::distinct;
use report::Report;
pub(crate) use shard::Shard;
use sheet::Sheet;
use tally::Tally;
use worker::Worker;

use crate::console::{self, Progress};
use crate::input::Input;
use crate::job::Job;
use crate::output::{self, Endings, Format, Guard, Target};

/// The size of a contact sheet's pictures, without `--size`.
const CELL: [u32; 2] = [256, 256];

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Batches")]
pub(crate) struct BatchFlags {
    /// A list of more files and folders, one on each line; - is standard input
    #[arg(long, value_name = "LIST", conflicts_with = "demo")]
    pub(crate) files_from: Option<PathBuf>,

    /// Write only the outputs that are not there yet, to resume a run
    #[arg(long)]
    pub(crate) skip_existing: bool,

    /// Do the Ith of N shares of the models, or of one model's frames, counted from 0
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    pub(crate) shard: Option<Shard>,

    /// Write a line of JSON for each model; - is standard output
    #[arg(long, value_name = "FILE.jsonl", value_hint = FilePath)]
    #[arg(value_parser = Endings::JSON_LINES.target())]
    pub(crate) report: Option<Target>,

    /// Draw all the models on one .png or .jpg, each at --size or else 256x256
    #[arg(long, value_name = "FILE", value_hint = FilePath, value_parser = Endings::PICTURE.file())]
    pub(crate) contact_sheet: Option<(PathBuf, Format)>,

    /// How many pictures the contact sheet has in a row (default: as many as make it square)
    #[arg(long, value_name = "N", requires = "contact_sheet", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,

    /// Work on several models at a time only while they are expected to fit in this (default: 2G)
    #[arg(long, value_name = "SIZE", default_value = "2G", hide_default_value = true)]
    #[arg(allow_hyphen_values = true, value_parser = budget::size)]
    memory: u64,
}

impl BatchFlags {
    /// The files that are written for the batch as a whole, with their flags.
    pub(crate) fn files(&self) -> Vec<(&'static str, &Path)> {
        let report = self.report.iter().filter_map(|target| Some(("--report", target.path()?)));
        report
            .chain(self.contact_sheet.iter().map(|(path, _)| ("--contact-sheet", &**path)))
            .collect()
    }

    /// Draws this shard's share of `all`, with one model at a time on each renderer.
    pub(crate) fn run(
        &self,
        job: &Job,
        all: &[Input],
        mut guard: Guard,
        renderers: &mut [Renderer],
    ) -> anyhow::Result<ExitCode> {
        let shard = self.shard.filter(|_| job.shard.is_none());
        let inputs: Vec<&Input> =
            all.iter().filter(|input| shard.is_none_or(|shard| shard.has_input(input))).collect();
        let cell = job.flags.image.size.unwrap_or(CELL);
        let is_wanted = |(path, _): &&(PathBuf, Format)| {
            !(inputs.is_empty() || self.skip_existing && Target::File(path.clone()).exists())
        };
        let sheet = self
            .contact_sheet
            .as_ref()
            .filter(is_wanted)
            .map(|_| Sheet::new(inputs.len(), cell, self.columns));
        let mut sheet = sheet.transpose()?;
        self.protect(job, &clashes::at_risk(all, &inputs, job, &self.files()), &mut guard)?;
        self.files().iter().try_for_each(|(_, path)| guard.check(path))?;
        let mut report = self.report.as_ref().map(Report::create).transpose()?;

        let worker = Worker { job, guard: &guard, cell: sheet.as_ref().map(|sheet| sheet.cell) };
        let mut estimator = Estimator::new(pixels_in_flight(job));
        let tasks = inputs.iter().enumerate().map(|(index, input)| (index, estimator.bytes(input)));
        let (progress, mut tally) = (Progress::new(inputs.len(), "models"), Tally::default());
        let work = |renderer: &mut _, index: usize| (index, worker.run(inputs[index], renderer));
        schedule::run(tasks, self.memory, renderers, work, |(index, (line, picture))| {
            line.error.iter().for_each(|error| console::tell("error", error));
            tally.count(&line);
            progress.advance(1);
            if let Some(sheet) = &mut sheet {
                let label = Some(inputs[index].label()).filter(|label| !label.is_empty());
                sheet.place(index, label.as_ref().unwrap_or(&line.input), picture.as_ref());
            }
            report.as_mut().map_or(Ok(()), |report| report.add(index, line))
        })?;
        drop(progress);

        if let Some((sheet, (path, format))) = sheet.zip(self.contact_sheet.clone()) {
            Target::File(path)
                .write(|to| output::encode(&sheet.image, format, job.outputs.quality, to))?;
        }
        Ok(tally.conclude())
    }

    /// Loads models, only to learn which files they use.
    fn protect(&self, job: &Job, models: &[&Input], guard: &mut Guard) -> anyhow::Result<()> {
        let (mut flags, mut estimator) = (job.flags.clone(), Estimator::new(0));
        flags.input.strict = false;
        let tasks = models.iter().map(|input| (input.file.as_deref(), estimator.bytes(input)));
        let threads = &mut vec![(); rayon::current_num_threads().min(models.len())];
        let files = |(): &mut (), file| worker::unless_panic(|| Ok(flags.load(file, None)?.files));
        // A model that cannot be loaded is reported when its turn comes.
        schedule::run(tasks, self.memory, threads, files, |files| {
            guard.protect(files.unwrap_or_default());
            Ok(())
        })
    }
}

/// About how many pixels the frames of one model take at a time.
fn pixels_in_flight(job: &Job) -> u64 {
    let [width, height] = job.flags.image.size.unwrap_or(View::default().size).map(u64::from);
    let frames = if job.sequence.is_still() { 1 } else { 2 * rayon::current_num_threads() as u64 };
    width * height * frames
}
