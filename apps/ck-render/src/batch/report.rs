//! A line of JSON for each input.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;

use serde::Serialize;

use crate::console;
use crate::output::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Done,
    Skipped,
    Failed,
}

#[derive(Debug, Serialize)]
pub(super) struct Line {
    pub(super) version: u32,
    pub(super) input: String,
    pub(super) status: Status,
    pub(super) outputs: Vec<String>,
    pub(super) frames: usize,
    pub(super) seconds: f64,
    pub(super) warnings: Vec<String>,
    pub(super) error: Option<String>,
    /// Whether the error is that the flags do not fit the model.
    #[serde(skip)]
    pub(super) is_wrong_usage: bool,
}

/// It grows a whole line at a time, so it can be watched, and outlives a kill.
pub(super) struct Report<'a> {
    target: &'a Target,
    /// `None` for standard output.
    file: Option<File>,
    written: usize,
    /// Lines that wait for earlier ones, by their inputs' places.
    waiting: BTreeMap<usize, Line>,
}

impl<'a> Report<'a> {
    pub(super) fn create(target: &'a Target) -> anyhow::Result<Self> {
        let file = target.path().map(|path| {
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path))
        });
        let file = file.transpose().map_err(|cause| target.failure(cause))?;
        Ok(Self { target, file, written: 0, waiting: BTreeMap::new() })
    }

    /// Lines come out in the order of the inputs.
    pub(super) fn add(&mut self, index: usize, line: Line) -> anyhow::Result<()> {
        self.waiting.insert(index, line);
        while let Some(line) = self.waiting.remove(&self.written) {
            let text = serde_json::to_string(&line)? + "\n";
            match &mut self.file {
                Some(file) => {
                    file.write_all(text.as_bytes()).map_err(|it| self.target.failure(it))?
                }
                None => console::print(|out| out.write_all(text.as_bytes()))?,
            }
            self.written += 1;
        }
        Ok(())
    }
}
