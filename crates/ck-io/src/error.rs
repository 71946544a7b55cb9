//! Errors and warnings: a file, a place in it, and a cause.

use std::fmt::{self, Display, Write};
use std::path::{Path, PathBuf};

use crate::Limit;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The sort of thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing, or cannot be read.
    Unreadable,
    /// A reference leads out of the folders that may be read. See [`Options::root`](crate::Options::root).
    OutsideRoot,
    /// A format, or a feature of one, is not supported.
    Unsupported,
    /// The data breaks its format's rules.
    Invalid,
    /// There is nothing to draw.
    Empty,
    /// The model is past a limit.
    TooLarge(Limit),
}

/// Where in a file something is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Nowhere in particular.
    #[default]
    Whole,
    /// On a line, counted from 1.
    Line(usize),
    /// At a byte, counted from 0.
    Byte(usize),
    /// In a field or an element, such as `meshes[0].primitives[2]`.
    Field(String),
}

impl From<String> for Place {
    fn from(field: String) -> Self {
        Self::Field(field)
    }
}

/// Why a model was refused. It displays as one line that is safe to print to a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: PathBuf,
    place: Place,
    cause: String,
    needed_root: Option<PathBuf>,
}

impl Error {
    /// The sort of thing that went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault. For a reference that leads nowhere, it is the file that holds it.
    pub fn file(&self) -> &Path {
        &self.0.file
    }

    /// Where in the file.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What is wrong there. It may quote the file, and unlike the whole message it is not escaped.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// If a reference that leads outside the root is to blame, the narrowest
    /// [`Options::root`](crate::Options::root) that allows it. The model chose this folder, and it
    /// need not exist, so let the user decide.
    pub fn needed_root(&self) -> Option<&Path> {
        self.0.needed_root.as_deref()
    }

    /// An error whose place and file are added as it is passed up.
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        let (cause, file, place) = (cause.to_string(), PathBuf::new(), Place::Whole);
        Self(Box::new(Details { kind, file, place, cause, needed_root: None }))
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn unsupported(cause: impl Display) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    /// A path that the caller gave cannot do `what`, such as "be read".
    pub(crate) fn unreadable(path: &Path, what: &str, why: std::io::Error) -> Self {
        Self::new(ErrorKind::Unreadable, format!("cannot {what}: {why}")).in_file(path)
    }

    /// Gives it a place, unless it has one or is already another file's.
    pub(crate) fn at(mut self, place: impl Into<Place>) -> Self {
        if self.0.place == Place::Whole && self.0.file.as_os_str().is_empty() {
            self.0.place = place.into();
        }
        self
    }

    /// Gives it a file, unless it has one.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if self.0.file.as_os_str().is_empty() {
            self.0.file = file.into();
        }
        self
    }

    /// Gives it the root that would help.
    pub(crate) fn needing(mut self, root: Option<&Path>) -> Self {
        self.0.needed_root = root.map(Into::into);
        self
    }

    /// Rewords the cause.
    pub(crate) fn map_cause(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.cause = reword(&self.0.cause);
        self
    }
}

/// [`Error::at`] for results, with the place worked out only on failure.
pub(crate) trait At<T> {
    fn at<P: Into<Place>>(self, place: impl FnOnce() -> P) -> Result<T>;
}

impl<T, E: Into<Error>> At<T> for Result<T, E> {
    #[inline]
    fn at<P: Into<Place>>(self, place: impl FnOnce() -> P) -> Result<T> {
        self.map_err(|error| error.into().at(place()))
    }
}

impl From<ck_scene::Error> for Error {
    fn from(error: ck_scene::Error) -> Self {
        Self::invalid(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_escaped(f, &self.0.file.to_string_lossy())?;
        match &self.0.place {
            Place::Whole => {}
            Place::Line(line) => write!(f, ": line {line}")?,
            Place::Byte(byte) => write!(f, ": byte {byte}")?,
            Place::Field(field) => {
                f.write_str(": ")?;
                write_escaped(f, field)?;
            }
        }
        f.write_str(": ")?;
        write_escaped(f, &self.0.cause)
    }
}

impl std::error::Error for Error {}

/// Something in a model that is left out or drawn otherwise than the file asks. It has the same
/// parts as the [`Error`] that it becomes under [`Options::strict`](crate::Options::strict).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) Error);

impl std::ops::Deref for Warning {
    type Target = Error;

    fn deref(&self) -> &Error {
        &self.0
    }
}

impl From<Warning> for Error {
    fn from(warning: Warning) -> Self {
        warning.0
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Escapes what would steer a terminal or reorder its text, and cuts the middle out of a flood.
fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    const KEPT_AT_EACH_END: usize = 400;
    let cut = KEPT_AT_EACH_END..text.len().saturating_sub(KEPT_AT_EACH_END);
    let mut elided = false;
    for (at, character) in text.char_indices() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if cut.contains(&at) {
            if !std::mem::replace(&mut elided, true) {
                f.write_char('…')?;
            }
        } else if character.is_control() || reorders {
            write!(f, "{}", character.escape_default())?;
        } else {
            f.write_char(character)?;
        }
    }
    Ok(())
}
