//! What a batch came to: its last line and its exit status.

use std::io::{IsTerminal, stderr};
use std::process::ExitCode;

use super::report::{Line, Status};
use crate::{console, usage};

#[derive(Default)]
pub(super) struct Tally {
    done: usize,
    skipped: usize,
    failed: usize,
    /// Those of the failed that the flags do not fit.
    misfits: usize,
}

impl Tally {
    pub(super) fn count(&mut self, line: &Line) {
        *match line.status {
            Status::Done => &mut self.done,
            Status::Skipped => &mut self.skipped,
            Status::Failed => &mut self.failed,
        } += 1;
        self.misfits += usize::from(line.is_wrong_usage);
    }

    /// Flags that fit none of the models are wrong usage, as they are for one model by itself.
    pub(super) fn conclude(self) -> ExitCode {
        let Self { done, skipped, failed, misfits } = self;
        if failed > 0 || stderr().is_terminal() {
            console::tell(
                "models",
                format_args!("{done} done, {skipped} skipped, {failed} failed"),
            );
        }
        match failed {
            0 => ExitCode::SUCCESS,
            _ if misfits == done + skipped + failed => usage::STATUS.into(),
            _ => ExitCode::FAILURE,
        }
    }
}
