//! Standard output, standard error and the progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};

static BAR: OnceLock<ProgressBar> = OnceLock::new();

static HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// Standard output. A reader that has seen enough and left, as `head` does, is no error.
pub(crate) struct Stdout;

impl Stdout {
    pub(crate) fn has_lost_its_reader() -> bool {
        HAS_LEFT.load(Relaxed)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

fn unless_closed<T>(outcome: io::Result<T>, done: T) -> io::Result<T> {
    if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        HAS_LEFT.store(true, Relaxed);
        return Ok(done);
    }
    outcome
}

pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(Stdout);
    above_bar(|| write(&mut out).and_then(|()| out.flush()))
        .map_err(|error| anyhow::anyhow!("cannot write to standard output: {error}"))
}

/// Writes a message to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn tell(kind: &str, message: impl Display) {
    // In one piece, so that the lines of processes that share a log do not mix.
    let _ = above_bar(|| io::stderr().write_all(format!("{kind}: {message}\n").as_bytes()));
}

fn above_bar<T>(write: impl FnOnce() -> T) -> T {
    match BAR.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// A bar on standard error, if that is a terminal, until this is dropped. A command has one bar:
/// the frames of a batch's models do not count on it.
pub(crate) struct Progress(Option<&'static ProgressBar>);

impl Progress {
    pub(crate) fn new(total: usize, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        let style = style.expect("the template is valid");
        let is_first = BAR.set(ProgressBar::new(total as u64).with_style(style)).is_ok();
        Self(BAR.get().filter(|_| is_first).inspect(|bar| bar.set_message(unit)))
    }

    pub(crate) fn advance(&self, steps: usize) {
        self.0.inspect(|bar| bar.inc(steps as u64));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.inspect(|bar| bar.finish_and_clear());
    }
}
