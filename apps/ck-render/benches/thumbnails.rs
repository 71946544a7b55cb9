//! Thumbnails a second at 256×256 through the command, from its start to its exit, with default
//! settings.
//!
//! It draws generated models in four formats. Given a folder's absolute path, it draws the models
//! there that have at most 1 MB in all of their files.

#[path = "../tests/command/models/ring.rs"]
mod ring;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;
use walkdir::WalkDir;

const SMALL: u64 = 1_000_000;
const ROUNDS: usize = 7;

fn main() -> anyhow::Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = match std::env::args_os().skip(1).find(|word| word != "--bench") {
        Some(folder) => folder,
        None => write_rings(scratch.path()).map(|()| scratch.path().into())?,
    };
    let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
    let models: Vec<_> =
        entries.map(|entry| entry.into_path()).filter(|path| is_small(path)).collect();
    ensure!(!models.is_empty(), "{folder:?} has no small models");
    let mut rates = Vec::new();
    for _ in 0..ROUNDS {
        let (out, mut command) =
            (tempfile::tempdir()?, Command::new(env!("CARGO_BIN_EXE_ck-render")));
        command.args(&models).args(["--size", "256x256", "-o"]).arg(out.path().join("{path}.png"));
        let start = Instant::now();
        ensure!(command.stderr(Stdio::null()).status()?.success(), "{command:?} failed");
        rates.push(models.len() as f64 / start.elapsed().as_secs_f64());
    }
    rates.sort_by(f64::total_cmp);
    Ok(writeln!(
        std::io::stdout(),
        "thumbnails at 256×256: {:.0} a second (median of {ROUNDS} runs over {} models, from {:.0} to {:.0}; \
         {} threads)",
        rates[ROUNDS / 2],
        models.len(),
        rates[0],
        rates[ROUNDS - 1],
        rayon::current_num_threads(),
    )?)
}

fn write_rings(folder: &Path) -> std::io::Result<()> {
    (0..160).zip(["obj", "stl", "ply", "glb"].iter().cycle()).try_for_each(|(index, ending)| {
        let model = ring::ring(ending, 0.05 + f64::from(index) / 400.0);
        std::fs::write(folder.join(format!("{index}.{ending}")), model)
    })
}

fn is_small(path: &Path) -> bool {
    let length = |file: &Path| file.metadata().map_or(0, |found| found.len());
    let extension = path.extension().unwrap_or_default();
    ck_io::extensions().any(|known| extension.eq_ignore_ascii_case(known))
        && length(path) <= SMALL
        && ck_io::load(path)
            .is_ok_and(|model| model.files.iter().map(|it| length(it)).sum::<u64>() <= SMALL)
}
