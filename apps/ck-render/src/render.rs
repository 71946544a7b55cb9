//! The main command: from its flags to a job, for one model or for a batch.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ck_args::SceneFlags;

use crate::batch::{self, BatchFlags};
use crate::console;
use crate::engine::EngineFlags;
use crate::input::{self, Input};
use crate::job::{Job, Outcome};
use crate::output::{self, Content, Endings, Format, Guard, OutputFlags, Outputs, Target};
use crate::sequence::{Sequence, SequenceFlags};
use crate::usage::{WrongUsage, require};

#[derive(Debug, clap::Args)]
pub(crate) struct Render {
    /// glTF, OBJ, STL, PLY, COLLADA or URDF files, or folders to search for them
    #[arg(value_name = "MODEL", conflicts_with = "demo")]
    #[arg(required_unless_present_any = ["demo", "view", "views", "files_from"])]
    models: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    flags: SceneFlags,
    #[command(flatten)]
    sequence: SequenceFlags,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Render {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let is_stdin = |path: &Option<PathBuf>| path.as_deref() == Some(Path::new("-"));
        require!(
            !(is_stdin(&self.batch.files_from) && is_stdin(&self.sequence.views)),
            "--files-from and --views cannot both read standard input"
        );
        if let [_, last] = &self.models[..] {
            require!(
                last.exists() || Endings::PICTURE_OR_MOVIE.format(last).is_err(),
                "{last:?} is no model; to write that picture, put -o before it"
            );
        }
        let is_searched =
            self.batch.files_from.is_some() || self.models.iter().any(|it| it.is_dir());
        let is_many = is_searched || self.models.len() > 1;
        let mut job = self.job(is_searched, is_many)?;
        let inputs = self.inputs(&mut job.flags, &job.sequence)?;
        let mut inputs = batch::distinct(inputs, &job, &self.batch.files())?;

        let mut guard = Guard::default();
        guard.protect(inputs.iter().filter_map(|input| input.file.as_ref()));
        let lists = [&self.batch.files_from, &self.sequence.views, &self.flags.pose.view];
        guard.protect(lists.into_iter().flatten());

        let is_batch = is_many
            || self.batch.report.is_some()
            || self.batch.contact_sheet.is_some()
            || self.batch.shard.is_some() && job.shard.is_none();
        output::tidy_up_on_interrupt()?;
        if is_batch {
            self.engine.start()?;
            let workers = rayon::current_num_threads().min(inputs.len());
            let renderers: Result<Vec<_>, _> =
                (0..workers).map(|_| self.engine.renderer()).collect();
            return self.batch.run(&job, &inputs, guard, &mut renderers?);
        }
        let (input, outcome) = (&mut inputs[0], &mut Outcome::default());
        if !job.is_done(input) {
            self.engine.run(|mut renderer| {
                let loaded = job.load(input, outcome)?;
                job.draw(input, loaded, &guard, &mut renderer, outcome)
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn job(&self, is_searched: bool, is_many: bool) -> anyhow::Result<Job> {
        let sequence = self.sequence.open()?;
        let stem = if is_searched { "{path}" } else { "{name}" };
        let outputs = self.output.outputs(&sequence, stem, self.batch.contact_sheet.is_some())?;
        let names = || outputs.all.iter().map(|output| &output.name);
        let piped = names().filter(|name| name.is_standard()).count();
        self.check_standard_output(piped, is_many)?;
        self.check_for_idle_flags(&outputs)?;
        require!(
            self.flags.image.background.is_none_or(|background| background.a == u8::MAX)
                || names().all(|name| name.format != Format::Jpeg),
            "a JPEG cannot be transparent; write a .png, or give an opaque --background"
        );
        require!(
            sequence.is_still() || !outputs.all.is_empty(),
            "a contact sheet has one picture of each model; give -o for the frames"
        );
        let has_frames = !is_many && !sequence.is_still() && names().all(|name| name.is_numbered());
        let (skips_existing, shard) =
            (self.batch.skip_existing, self.batch.shard.filter(|_| has_frames));
        Ok(Job { flags: self.flags.clone(), sequence, outputs, skips_existing, shard })
    }

    /// A flag that would change nothing shows that the user expects some other output.
    fn check_for_idle_flags(&self, outputs: &Outputs) -> Result<(), WrongUsage> {
        let sheet = self.batch.contact_sheet.iter().map(|&(_, format)| format);
        let mut formats = outputs.all.iter().map(|output| output.name.format).chain(sheet);
        require!(
            self.output.quality.is_none() || formats.any(|format| format == Format::Jpeg),
            "--quality is for a JPEG; end the picture's name in .jpg, or leave it out"
        );
        let has_movie = outputs.all.iter().any(|output| output.content == Content::Movie);
        require!(
            self.sequence.fps.is_none() || self.sequence.play || has_movie,
            "--fps is for --play or an animated file; numbered frames have no rate"
        );
        Ok(())
    }

    /// `piped` of a model's outputs go there.
    fn check_standard_output(&self, piped: usize, is_many: bool) -> Result<(), WrongUsage> {
        let reports = usize::from(matches!(self.batch.report, Some(Target::Standard)));
        require!(piped + reports <= 1, "only one output can go to standard output");
        require!(
            piped == 0 || !is_many,
            "standard output takes one model; for more, name files as in -o 'thumbs/{{path}}.png'"
        );
        Ok(())
    }

    /// The models that are named. If none is, there is one input, for `flags` to tell what it is.
    fn inputs(&self, flags: &mut SceneFlags, sequence: &Sequence) -> anyhow::Result<Vec<Input>> {
        let list = self.batch.files_from.as_deref().map(input::listed).transpose()?;
        if list.is_some() || !self.models.is_empty() {
            let places = self.models.iter().chain(list.iter().flatten());
            let inputs: Vec<Input> = places.flat_map(|place| input::find(place)).collect();
            if inputs.is_empty() {
                console::tell("warning", "the list of files is empty");
            }
            return Ok(inputs);
        }
        let Some(views) = sequence.views().filter(|_| flags.input.demo.is_none()) else {
            return Ok(vec![Input::default()]);
        };
        let (model, demo) = views.subject()?;
        flags.input.demo = demo;
        Ok(vec![model.as_deref().map(Input::named).unwrap_or_default()])
    }
}
