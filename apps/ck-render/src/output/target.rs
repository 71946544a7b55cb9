//! Where bytes go: to a file or to standard output.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::draft::Draft;
use crate::console::Stdout;

#[derive(Clone, Debug)]
pub(crate) enum Target {
    File(PathBuf),
    Standard,
}

/// A target that is being written.
pub(crate) enum Sink {
    File(Draft),
    Standard(BufWriter<Stdout>),
}

impl Target {
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Whether it is a file with something in it. An empty one is what a power cut leaves.
    pub(crate) fn exists(&self) -> bool {
        let found = self.path().and_then(|path| path.metadata().ok());
        found.is_some_and(|found| found.is_file() && found.len() > 0)
    }

    /// Writes a file whole or not at all.
    pub(crate) fn write(
        &self,
        write: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let written =
            self.open().and_then(|mut sink| write(&mut sink).and_then(|()| sink.commit()));
        written.map_err(|cause| self.failure(cause))
    }

    pub(crate) fn open(&self) -> io::Result<Sink> {
        Ok(match self {
            Self::File(path) => Sink::File(Draft::new(path)?),
            Self::Standard => Sink::Standard(BufWriter::new(Stdout)),
        })
    }

    pub(crate) fn failure(&self, cause: io::Error) -> anyhow::Error {
        match self {
            Self::File(path) => anyhow!("cannot write {path:?}: {cause}"),
            Self::Standard => anyhow!("cannot write to standard output: {cause}"),
        }
    }
}

impl Sink {
    pub(crate) fn commit(self) -> io::Result<()> {
        match self {
            Self::File(draft) => draft.commit(),
            Self::Standard(mut out) => out.flush(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::File(draft) => draft,
            Self::Standard(out) => out,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
