//! The models to draw: files, the files in folders, and those in lists.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::anyhow;
use ck_args::Stage;
use walkdir::WalkDir;

/// Room for ten million paths or views.
const LONGEST: u64 = 1 << 30;

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    /// `None` for a demo, and for the model that a view file names.
    pub(crate) file: Option<PathBuf>,
    /// What `{path}` stands for. It is relative, and has no `..`.
    pub(crate) path: PathBuf,
    /// The same, but not shortened by the current folder, and with the same slashes on every system.
    pub(crate) given: String,
    /// Why it cannot be drawn, if searching a folder has shown that.
    pub(crate) fault: Option<String>,
}

impl Input {
    /// A file that is named by itself.
    pub(crate) fn named(file: &Path) -> Self {
        let here = file.is_absolute().then(std::env::current_dir).and_then(Result::ok);
        let below = here.and_then(|here| file.strip_prefix(here).ok()).unwrap_or(file);
        Self {
            file: Some(file.into()),
            path: names(below),
            given: label(&names(file)),
            fault: None,
        }
    }

    /// The model or the demo that was loaded.
    pub(crate) fn of(stage: &Stage) -> Self {
        match (&stage.view_file.model, &stage.demo) {
            (Some(model), _) => Self::named(model),
            (None, demo) => {
                Self { path: demo.iter().map(|it| it.0.name).collect(), ..Self::default() }
            }
        }
    }

    /// What `{name}` stands for. It cannot lead to another folder.
    pub(crate) fn name(&self) -> &OsStr {
        let stem = self.path.file_stem().filter(|&stem| stem != "." && stem != "..");
        stem.or(self.path.file_name()).unwrap_or_default()
    }

    /// `{path}`, with the same slashes on every system.
    pub(crate) fn label(&self) -> String {
        label(&self.path)
    }
}

fn names(path: &Path) -> PathBuf {
    path.components().filter(|it| matches!(it, Component::Normal(_))).collect()
}

fn label(path: &Path) -> String {
    path.iter().map(OsStr::to_string_lossy).collect::<Vec<_>>().join("/")
}

pub(crate) fn is_model(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ck_io::extensions().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A file, or the models in and below a folder, in the order of their names.
pub(crate) fn find(place: &Path) -> Vec<Input> {
    if !place.is_dir() {
        return vec![Input::named(place)];
    }
    let below = |file: &Path, fault| {
        let path = file.strip_prefix(place).unwrap_or(file);
        Input { file: Some(file.into()), path: path.into(), given: label(path), fault }
    };
    // Hidden files include the `._model.obj` that macOS puts into archives.
    let entries = WalkDir::new(place).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_model(entry.path()))
            .then(|| below(entry.path(), None)),
        // A link back to a folder above leads to nothing new, and a broken one matters only as a model.
        Err(error) => {
            let (file, cause) = (error.path().unwrap_or(place), error.io_error()?);
            let matters = file == place || !is_hidden(file) && (file.is_dir() || is_model(file));
            matters.then(|| below(file, Some(format!("{file:?}: cannot be read: {cause}"))))
        }
    });
    let found: Vec<Input> = found.collect();
    if !found.is_empty() {
        return found;
    }
    let known = ck_io::extensions().collect::<Vec<_>>().join(", .");
    let fault = format!("{place:?}: the folder has no models; their names end in .{known}");
    vec![Input { fault: Some(fault), ..Input::named(place) }]
}

fn is_hidden(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The paths in a file, or on standard input for `-`: one a line, or parted by zero bytes.
pub(crate) fn listed(list: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let bytes = read_whole(list);
    let mut bytes = bytes.map_err(|cause| anyhow!("cannot read the list {list:?}: {cause}"))?;
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&bytes) {
        bytes = encoding.decode(&bytes).0.into_owned().into_bytes();
    }
    let ends: &[u8] = if bytes.contains(&0) { b"\0" } else { b"\r\n" };
    let lines = bytes.split(|byte| ends.contains(byte)).filter(|it| !it.trim_ascii().is_empty());
    Ok(lines.map(entry).collect())
}

/// All of a file or a pipe, or of standard input for `-`.
pub(crate) fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(path)?)
    };
    let mut bytes = Vec::new();
    match source.take(LONGEST + 1).read_to_end(&mut bytes)? as u64 {
        ..=LONGEST => Ok(bytes),
        _ => Err(io::Error::other("it is longer than 1 GiB")),
    }
}

/// Spaces and quotes around a path count only if a file really has them.
fn entry(line: &[u8]) -> PathBuf {
    let trimmed = line.trim_ascii();
    let bare = trimmed.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(trimmed);
    path_of(if bare == line || path_of(line).exists() { line } else { bare })
}

fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
