//! Drawing some frames while the ones before them are encoded.
//!
//! Frames go in groups, one for each thread, because encoders work on one thread each. Two groups
//! exist at a time, so memory does not depend on the number of frames.

use std::io::Write;
use std::ops::Range;

use ck_raster::Movie;
use ck_scene::{Parts, Renderer};
use rayon::prelude::*;

use super::frame::{Doubt, Frame};
use super::{Job, Outcome};
use crate::console::{Progress, Stdout};
use crate::input::Input;
use crate::output::{Format, Target};
use crate::sequence::Frames;

/// A group has no more pixels than this, unless it is one frame: four frames of 4K.
const GROUP_PIXELS: usize = 1 << 25;

pub(super) struct Pipeline<'a> {
    job: &'a Job,
    input: &'a Input,
    frames: Frames<'a>,
    /// Those that have not been drawn or passed over.
    left: Range<usize>,
    parts: Parts,
    renderer: &'a mut Renderer,
    /// Each kind once, with the first frame that raised it.
    doubts: Vec<(Doubt, usize)>,
}

impl<'a> Pipeline<'a> {
    pub(super) fn new(
        job: &'a Job,
        input: &'a Input,
        frames: Frames<'a>,
        renderer: &'a mut Renderer,
    ) -> Self {
        let (left, parts) = (0..frames.count, Parts::new(&frames.stage.scene));
        Self { job, input, frames, left, parts, renderer, doubts: Vec::new() }
    }

    pub(super) fn run(mut self, outcome: &mut Outcome) -> anyhow::Result<()> {
        let result = match self.job.movie(self.input) {
            Some((output, target)) => self.film(output.name.format, &target, outcome),
            None => self.flow(None::<(&mut Movie<Vec<u8>>, _)>, outcome),
        };
        for &(doubt, frame) in &self.doubts {
            outcome.warn(self.describe(doubt, frame));
        }
        result
    }

    fn describe(&self, doubt: Doubt, frame: usize) -> String {
        let subject = self.input.file.as_ref().unwrap_or(&self.input.path);
        let frame = if self.frames.count > 1 { format!(" frame {frame}:") } else { String::new() };
        let advice = match doubt {
            Doubt::NothingInView => {
                "nothing is in view; leave out the camera's flags to see all of the scene"
            }
            Doubt::TooDeep => "depths beyond 65535 steps are cut off; raise --depth-scale",
        };
        format!("{subject:?}:{frame} {advice}")
    }

    /// Whether all that is written goes to a reader who has left.
    fn is_in_vain(&self) -> bool {
        Stdout::has_lost_its_reader() && self.job.outputs.all.iter().all(|it| it.name.is_standard())
    }

    fn film(
        &mut self,
        format: Format,
        target: &Target,
        outcome: &mut Outcome,
    ) -> anyhow::Result<()> {
        let failure = |cause| target.failure(cause);
        let (size, fps) = (self.frames.stage.view.size, self.job.sequence.fps);
        let mut sink = target.open().map_err(failure)?;
        let movie = match format {
            Format::Gif => Movie::gif(&mut sink, size, fps),
            _ => Movie::png(&mut sink, size, fps, self.frames.count.try_into()?),
        };
        let mut movie = movie.map_err(failure)?;
        self.flow(Some((&mut movie, target)), outcome)?;
        if self.is_in_vain() {
            return Ok(());
        }
        movie.finish().map_err(failure)?;
        sink.commit().map_err(failure)
    }

    fn flow(
        &mut self,
        mut movie: Option<(&mut Movie<impl Write + Send>, &Target)>,
        outcome: &mut Outcome,
    ) -> anyhow::Result<()> {
        let progress = (self.frames.count > 1).then(|| Progress::new(self.frames.count, "frames"));
        let is_filmed = movie.is_some();
        let mut write = |group: &[Frame]| -> anyhow::Result<()> {
            group.par_iter().try_for_each(Frame::write)?;
            if let Some((movie, target)) = &mut movie {
                let images = group.iter().filter_map(|frame| frame.image.as_ref());
                movie.push(images).map_err(|cause| target.failure(cause))?;
            }
            outcome.frames += group.len();
            Ok(())
        };
        let (mut ready, mut next) = (Vec::new(), Vec::new());
        let (mut drawn, mut shown) = (self.draw_group(&mut ready, is_filmed), 0);
        while drawn.is_ok() && !self.left.is_empty() && !self.is_in_vain() {
            progress.iter().for_each(|bar| bar.advance(self.left.start - shown));
            shown = self.left.start;
            let written;
            (drawn, written) =
                rayon::join(|| self.draw_group(&mut next, is_filmed), || write(&ready));
            written?;
            std::mem::swap(&mut ready, &mut next);
        }
        // The frames before one that failed are kept.
        write(&ready).and(drawn)
    }

    /// Leaves in `group` the frames that were drawn, whether or not another then failed.
    fn draw_group(&mut self, group: &mut Vec<Frame<'a>>, is_filmed: bool) -> anyhow::Result<()> {
        let (mut spare, mut pixels) = (std::mem::take(group), 0);
        while group.len() < rayon::current_num_threads() && pixels < GROUP_PIXELS {
            let Some(index) = self.left.next() else { break };
            let files: Vec<_> = self.job.files(self.input, index).collect();
            if files.is_empty() && !is_filmed {
                continue;
            }
            self.frames.go_to(index)?;
            let mut frame = spare.pop().unwrap_or_else(|| Frame::new(&self.job.outputs));
            frame.files = files;
            let stage = &self.frames.stage;
            let doubt = frame.draw((index, stage), &self.parts, is_filmed, self.renderer);
            let doubt = doubt.map_err(|cause| self.frames.blame(cause))?;
            if let Some(doubt) = doubt.filter(|_| self.job.flags.input.strict) {
                anyhow::bail!(self.describe(doubt, index));
            }
            let is_new = |doubt: &Doubt| self.doubts.iter().all(|(known, _)| known != doubt);
            let doubt = doubt.filter(is_new);
            self.doubts.extend(doubt.map(|doubt| (doubt, index)));
            pixels += stage.view.size[0] as usize * stage.view.size[1] as usize;
            group.push(frame);
        }
        Ok(())
    }
}
