//! Names of outputs, with places for the input and the frame.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::input::Input;

/// The least number of digits in a frame's number. It does not follow the number of frames, so that
/// names stay as they are when a sequence is made longer.
const DIGITS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Pattern(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Text(OsString),
    Name,
    Path,
    Frame { digits: usize },
}

impl Pattern {
    pub(crate) fn parse(path: &Path) -> Result<Self, String> {
        let Some(mut rest) = path.to_str() else {
            if path.to_string_lossy().contains(['{', '}']) {
                return Err("a name with braces must be valid UTF-8".into());
            }
            return Ok(Self(vec![Piece::Text(path.into())]));
        };
        let mut pieces = Vec::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (before, from) = rest.split_at(at);
            let (piece, after) = match from.split_at_checked(2) {
                Some(("{{" | "}}", after)) => (Piece::Text(from[..1].into()), after),
                _ => placeholder(from).ok_or(
                    "between braces goes name, path, frame or frame:DIGITS; \
                     double a brace that is part of the name",
                )?,
            };
            pieces.extend([Piece::Text(before.into()), piece]);
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        Ok(Self(pieces))
    }

    /// Whether each frame has its own file.
    pub(crate) fn is_numbered(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Frame { .. }))
    }

    /// Whether frames have fewer digits than by default, so that their numbers soon grow longer.
    pub(crate) fn has_short_numbers(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Frame { digits: ..DIGITS }))
    }

    /// Without a frame, `{frame}` stays in the name.
    pub(crate) fn expand(&self, input: &Input, frame: Option<usize>) -> PathBuf {
        let mut path = OsString::new();
        for piece in &self.0 {
            match (piece, frame) {
                (Piece::Text(text), _) => path.push(text),
                (Piece::Name, _) => path.push(input.name()),
                (Piece::Path, _) => path.push(&input.path),
                (&Piece::Frame { digits }, Some(frame)) => path.push(format!("{frame:0digits$}")),
                (Piece::Frame { digits: DIGITS }, None) => path.push("{frame}"),
                (Piece::Frame { digits }, None) => path.push(format!("{{frame:{digits}}}")),
            }
        }
        path.into()
    }
}

/// The placeholder that `text` starts with, and what follows it.
fn placeholder(text: &str) -> Option<(Piece, &str)> {
    let (inside, after) = text.strip_prefix('{')?.split_once('}')?;
    let piece = match inside {
        "name" => Piece::Name,
        "path" => Piece::Path,
        "frame" => Piece::Frame { digits: DIGITS },
        _ => {
            // `06d` is how Python and printf spell it.
            let digits = inside.strip_prefix("frame:")?.trim_end_matches('d').parse().ok();
            Piece::Frame { digits: digits.filter(|&digits| digits <= 20)? }
        }
    };
    Some((piece, after))
}
