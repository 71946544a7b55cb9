//! Where a picture goes.

use std::fs;
use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use ck_scene::Image;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::console;

#[derive(Clone, Debug)]
pub(crate) enum Output {
    File(PathBuf),
    Standard,
}

impl Output {
    /// Takes the name of a PNG file, or `-`.
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match path.to_str() {
            Some("-") if stdout().is_terminal() => {
                Err("a PNG would garble the terminal; send it to a file or a pipe")
            }
            Some("-") => Ok(Self::Standard),
            _ => Self::png(path),
        })
    }

    /// Takes only the name of a PNG file.
    pub(crate) fn file_parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::png)
    }

    fn png(path: PathBuf) -> Result<Self, &'static str> {
        let is_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        is_png.then_some(Self::File(path)).ok_or("the picture is a PNG, so end its name in .png")
    }

    /// Makes the file's folder, and refuses to replace one of `inputs`, by whatever path it is reached.
    pub(crate) fn prepare(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let Self::File(path) = self else { return Ok(()) };
        // Only once its folder is there can a path such as `new/../texture.png` be resolved.
        make_folder(path)?;
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
            bail!("{path:?} is one of the model's own files; name another output with -o");
        }
        if !real.is_file() {
            bail!("{path:?} is there already and is not a file; name another output with -o");
        }
        Ok(())
    }

    /// Writes a file whole or not at all. Call [`prepare`](Self::prepare) first.
    pub(crate) fn write(&self, image: &Image) -> anyhow::Result<()> {
        match self {
            Self::File(path) => {
                image.save_png(path).map_err(|error| anyhow!("cannot write {error}"))
            }
            Self::Standard => console::print(|out| image.write_png(out)),
        }
    }
}

fn make_folder(file: &Path) -> anyhow::Result<()> {
    let made = file.parent().map_or(Ok(()), fs::create_dir_all);
    made.map_err(|cause| anyhow!("cannot make the folder of {file:?}: {cause}"))
}
