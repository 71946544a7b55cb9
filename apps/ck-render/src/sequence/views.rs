//! A file with a view on each line. It is read as it is needed, however long it is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use ck_demos::Demo;
use ck_scene::{Error, ViewFile};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use crate::input::read_whole;
use crate::output::resolve;

/// The fields of a camera that give its place, and those that give its lens.
const CAMERA_GROUPS: [&[&str]; 2] = [
    &[
        "node",
        "azimuth",
        "elevation",
        "zoom",
        "eye",
        "target",
        "up",
        "position",
        "rotation",
        "distance",
        "extrinsics",
    ],
    &["fov", "ortho", "height", "intrinsics"],
];

#[derive(Debug)]
pub(crate) struct Views {
    path: PathBuf,
    /// All of it, if it is a pipe, which can be read only once.
    piped: Option<Vec<u8>>,
    count: usize,
}

impl Views {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let is_pipe = path == Path::new("-") || !path.is_file();
        let piped = is_pipe
            .then(|| read_whole(path))
            .transpose()
            .map_err(|cause| unreadable(path, &cause))?;
        let views = Self { path: path.into(), piped, count: 0 };
        let mut lines = views.lines()?;
        while lines.advance()? {
            lines.view()?;
        }
        let count = lines.views;
        drop(lines);
        ensure!(count > 0, "{path:?}: there are no views; give one JSON object on each line");
        Ok(Self { count, ..views })
    }

    /// The one model or demo that the lines name, if any, for a command that names none.
    pub(crate) fn subject(&self) -> anyhow::Result<(Option<PathBuf>, Option<&'static Demo>)> {
        let mut lines = self.lines()?;
        let mut subject: (Option<PathBuf>, Option<&Demo>) = (None, None);
        while lines.advance()? {
            let ViewFile { model, demo, .. } = lines.view()?;
            let model = model.map(|model| self.path.with_file_name("").join(model));
            let find = |name: String| {
                let unknown =
                    || lines.fault(format!("there is no demo {name:?}; --help lists them"));
                ck_demos::find(&name.to_ascii_lowercase()).ok_or_else(unknown)
            };
            let demo = demo.map(find).transpose()?;
            if subject.0.is_none() && subject.1.is_none() {
                subject = (model, demo);
                continue;
            }
            let is_same = match (&subject, model, demo) {
                (_, None, None) => true,
                ((Some(first), _), Some(model), _) => {
                    *first == model || resolve(first) == resolve(&model)
                }
                ((_, Some(first)), _, Some(demo)) => first.name == demo.name,
                _ => false,
            };
            if !is_same {
                bail!(lines.fault(
                    "it names another model or demo than an earlier line; name one on the command line"
                ));
            }
        }
        Ok(subject)
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn lines(&self) -> anyhow::Result<Lines<'_>> {
        let bytes: Box<dyn Read + Send> = match &self.piped {
            Some(bytes) => Box::new(&bytes[..]),
            None => Box::new(File::open(&self.path).map_err(|it| unreadable(&self.path, &it))?),
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let reader = Box::new(BufReader::new(text));
        Ok(Lines { path: &self.path, reader, line: Vec::new(), number: 0, views: 0 })
    }
}

pub(super) struct Lines<'a> {
    path: &'a Path,
    reader: Box<dyn BufRead + Send + 'a>,
    /// The last that was read.
    line: Vec<u8>,
    /// Its number, from 1.
    number: usize,
    /// How many lines so far were not blank.
    views: usize,
}

impl Lines<'_> {
    /// The view of a frame, over the fields of `base`. Frames are asked for in order.
    pub(super) fn frame(&mut self, index: usize, base: &ViewFile) -> anyhow::Result<ViewFile> {
        while self.views <= index {
            ensure!(self.advance()?, "{:?} got shorter while it was being drawn", self.path);
        }
        let mut view = self.view()?;
        view.start_paths_at(&self.path.with_file_name(""));
        let (model, demo) = (base.model.clone(), base.demo.clone());
        if view
            .demo
            .as_ref()
            .is_some_and(|own| demo.as_ref().is_none_or(|it| !it.eq_ignore_ascii_case(own)))
        {
            // They belong to the demo that is replaced.
            view.parameters.clear();
        }
        let bare = |file: ViewFile| with_subject(file, None, None);
        let base = bare(base.clone());
        if base == ViewFile::default() {
            return Ok(with_subject(view, model, demo));
        }
        let mut fields = serde_json::to_value(base)?;
        overlay(&mut fields, serde_json::to_value(bare(view))?);
        Ok(with_subject(serde_json::from_value(fields).map_err(|it| self.fault(it))?, model, demo))
    }

    /// An error in the last line.
    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{:?}: line {}: {cause}", self.path, self.number)
    }

    /// Reads the next line that is not blank, if there is one.
    fn advance(&mut self) -> anyhow::Result<bool> {
        loop {
            self.line.clear();
            let mut limited = (&mut self.reader).take(ViewFile::MAX_BYTES + 1);
            let read = limited.read_until(b'\n', &mut self.line);
            if read.map_err(|cause| unreadable(self.path, &cause))? == 0 {
                return Ok(false);
            }
            self.number += 1;
            if !self.line.trim_ascii().is_empty() {
                self.views += 1;
                return Ok(true);
            }
        }
    }

    fn view(&self) -> anyhow::Result<ViewFile> {
        let text = self.line.trim_ascii();
        ViewFile::from_bytes(text).map_err(|error| match error {
            _ if text == b"{" || text.starts_with(b"[") => {
                self.fault("each view is one JSON object on one line, with no list around them")
            }
            Error::ViewSyntax { field, cause, .. } => {
                anyhow!(
                    "{:?}: {}",
                    self.path,
                    Error::ViewSyntax { line: self.number, field, cause }
                )
            }
            error => self.fault(error),
        })
    }
}

fn with_subject(mut file: ViewFile, model: Option<PathBuf>, demo: Option<String>) -> ViewFile {
    (file.model, file.demo) = (model, demo);
    file
}

/// Lays one view's fields over another's. Joints, poses, parameters and overlays go by their names,
/// and a camera's place and its lens are each replaced as a whole.
fn overlay(base: &mut Value, top: Value) {
    let Value::Object(top) = top else { return };
    for (field, value) in top {
        match (&*field, &mut base[&field], value) {
            (
                "camera" | "joints" | "poses" | "parameters" | "overlays",
                Value::Object(old),
                Value::Object(new),
            ) => {
                let groups = CAMERA_GROUPS.into_iter().filter(|_| field == "camera");
                for group in groups.filter(|group| group.iter().any(|&key| new.contains_key(key))) {
                    old.retain(|key, _| !group.contains(&&**key));
                }
                old.extend(new);
            }
            (_, old, new) => *old = new,
        }
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow!("cannot read the views {path:?}: {cause}")
}
