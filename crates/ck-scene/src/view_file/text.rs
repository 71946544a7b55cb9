//! Reading and writing view files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::str::FromStr;

use atomic_write_file::AtomicWriteFile;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::ser::{Formatter, PrettyFormatter};

use super::{Version, ViewFile};
use crate::Error;

impl ViewFile {
    /// Reads a file. A relative path to a model or an environment is taken from the file's folder.
    ///
    /// # Errors
    /// [`Error::File`], with a cause as for [`from_bytes`](Self::from_bytes) or [`Error::Io`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        naming(path.as_ref(), |path| {
            let mut bytes = Vec::new();
            File::open(path)?.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes)?;
            let mut file = Self::from_bytes(&bytes)?;
            file.start_paths_at(path.parent().unwrap_or(path));
            Ok(file)
        })
    }

    /// Makes the relative paths of the model and the environment start at a folder.
    pub fn start_paths_at(&mut self, folder: &Path) {
        for path in [&mut self.model, &mut self.environment].into_iter().flatten() {
            *path = folder.join(&path);
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. For text, there is [`str::parse`].
    ///
    /// # Errors
    /// [`Error::ViewSyntax`] or [`Error::ViewTooLong`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(Error::ViewTooLong);
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            return Err(Error::ViewSyntax {
                line: before.split('\n').count(),
                field: String::new(),
                cause: "the text is not UTF-8; save it in that encoding".into(),
            });
        }
        /// Read first, since a newer file's other fields would only mislead.
        #[derive(Default, Deserialize)]
        #[serde(default, expecting = "a view, as an object in braces")]
        struct Header {
            #[serde(rename = "version")]
            _version: Version,
        }
        parse::<Header>(&text)?;
        let file: Self = parse(&text)?;
        if file.model.is_some() && file.demo.is_some() {
            let cause = "it cannot be given with a `model`".into();
            return Err(Error::ViewField { field: "demo", cause });
        }
        Ok(file)
    }

    /// The JSON, in which every number reads back exactly.
    ///
    /// # Errors
    /// If it would not read back as it is: a number is not finite, or settings contradict each other.
    pub fn to_json(&self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        let mut json = serde_json::Serializer::with_formatter(&mut bytes, Layout::default());
        serde::Serialize::serialize(self, &mut json).map_err(io::Error::from)?;
        bytes.push(b'\n');
        if Self::from_bytes(&bytes)? != *self {
            return Err(Error::ViewNotFinite);
        }
        Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
    }

    /// Writes a file, whole or not at all. The paths in it are written from its folder where that
    /// can be done, so the files can move together.
    ///
    /// # Errors
    /// [`Error::File`], with a cause as for [`to_json`](Self::to_json) or [`Error::Io`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        naming(path.as_ref(), |path| {
            let mut moved = self.clone();
            for named in [&mut moved.model, &mut moved.environment].into_iter().flatten() {
                *named = from_beside(path, named)?;
            }
            let json = moved.to_json()?;
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(json.as_bytes())?;
            Ok(file.commit()?)
        })
    }
}

impl FromStr for ViewFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes())
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let (mut json, mut track) =
        (serde_json::Deserializer::from_str(text), serde_path_to_error::Track::new());
    let value = T::deserialize(serde_path_to_error::Deserializer::new(&mut json, &mut track));
    value.and_then(|value| json.end().map(|()| value)).map_err(|error| {
        let (path, message) = (track.path(), error.to_string());
        let place = format!(" at line {} column {}", error.line(), error.column());
        let field = path.to_string();
        Error::ViewSyntax {
            line: line_of(&error, text),
            field: printable(field.trim_end_matches(['.', '?'])),
            cause: printable(message.strip_suffix(&place).unwrap_or(&message)),
        }
    })
}

/// The parser places the fault of an object's last value at the brace after it, perhaps lines on.
fn line_of(error: &serde_json::Error, text: &str) -> usize {
    let start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let before = text.get(..start + error.column()).and_then(|read| read.strip_suffix('}'));
    before.filter(|_| error.is_data()).map_or(error.line(), |it| it.trim_end().lines().count())
}

/// A file's own words must not steer a terminal.
fn printable(text: &str) -> String {
    let escaped =
        |it: char| if it.is_control() { it.escape_debug().to_string() } else { it.into() };
    text.chars().map(escaped).collect()
}

/// The path to `model` from the folder of `file`, with slashes that every system reads.
fn from_beside(file: &Path, model: &Path) -> io::Result<PathBuf> {
    // The system follows links before `..`, so the folders must be the real ones.
    let split = |path: &Path| -> io::Result<_> {
        let mut folder = std::path::absolute(path)?;
        folder.pop();
        Ok((
            folder.canonicalize().unwrap_or(folder),
            path.file_name().unwrap_or_default().to_owned(),
        ))
    };
    let ((from, _), (folder, name)) = (split(file)?, split(model)?);
    let is_same_drive = from.components().next() == folder.components().next();
    Ok(match pathdiff::diff_paths(&folder, from).filter(|_| is_same_drive) {
        Some(steps) => {
            let path = steps.join(name);
            path.to_str().map_or(path.clone(), |text| text.replace(MAIN_SEPARATOR, "/").into())
        }
        None => folder.join(name),
    })
}

fn naming<T>(path: &Path, work: impl FnOnce(&Path) -> Result<T, Error>) -> Result<T, Error> {
    work(path).map_err(|cause| Error::File { path: path.into(), cause: Box::new(cause) })
}

/// A line for each field, and each list on one line.
#[derive(Default)]
struct Layout(PrettyFormatter<'static>);

impl Formatter for Layout {
    fn begin_array_value<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        to.write_all(if first { b"" } else { b", " })
    }

    fn begin_object<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.begin_object(to)
    }

    fn end_object<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.end_object(to)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.0.begin_object_key(to, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.begin_object_value(to)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.0.end_object_value(to)
    }
}
