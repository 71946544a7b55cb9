//! The `ck-viewer` command.

use std::io::Write;
use std::process::ExitCode;

use ck_viewer::Viewer;

fn main() -> ExitCode {
    let viewer = Viewer::from_command_line(std::env::args_os()).unwrap_or_else(|e| e.exit());
    let Err(error) = viewer.show() else { return ExitCode::SUCCESS };
    // If this fails too, there is nowhere left to say so.
    _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::FAILURE
}
