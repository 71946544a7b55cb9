//! Compares two PNG files or two folders: `cargo run --example diff -- OLD NEW PAGE.html`.

use std::io::{Write, stdout};
use std::process::ExitCode;

use ck_snapshot::{Review, Tolerance};

fn main() -> anyhow::Result<ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [old, new, page] = &arguments[..] else { anyhow::bail!("usage: diff OLD NEW PAGE.html") };
    let review = Review::diff(old, new, Tolerance::EXACT)?;
    review.save_html(page)?;
    writeln!(stdout(), "{review}")?;
    Ok(if review.is_clean() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
