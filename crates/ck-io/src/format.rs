//! Choosing a file's reader: by content, then by extension.

use ck_math::Vector3;
use ck_scene::Scene;

use crate::error::{Error, ErrorKind, Result};
use crate::import::{Import, Source};

/// The formats in the order that they are asked, so those with the surest signs come first.
const FORMATS: &[Format] = &[
    #[cfg(feature = "gltf")]
    crate::gltf::FORMAT,
    #[cfg(feature = "collada")]
    crate::collada::FORMAT,
    #[cfg(feature = "urdf")]
    crate::urdf::FORMAT,
    #[cfg(feature = "ply")]
    crate::ply::FORMAT,
    #[cfg(feature = "stl")]
    crate::stl::FORMAT,
    #[cfg(feature = "obj")]
    crate::obj::FORMAT,
];

/// What a format's module gives to the core.
pub(crate) struct Format {
    pub(crate) name: &'static str,
    /// In lower case, without the dot.
    pub(crate) extensions: &'static [&'static str],
    /// Whether a file's bytes are surely of this format, whatever it is called.
    pub(crate) recognizes: fn(&[u8]) -> bool,
    pub(crate) read: fn(&mut Import, Source) -> Result<Contents>,
}

/// What a reader makes of a file.
pub(crate) struct Contents {
    pub(crate) scene: Scene,
    pub(crate) up: Vector3,
}

/// The file extensions of the formats that are compiled in, in lower case and without the dot.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().flat_map(|format| format.extensions).copied()
}

/// Reads a model of any format: the one that is being loaded, or one that it names.
pub(crate) fn read(import: &mut Import, source: Source) -> Result<Contents> {
    choose(source)
        .and_then(|format| (format.read)(import, source))
        .map_err(|error| error.in_file(source.path))
}

fn choose(source: Source) -> Result<&'static Format> {
    if source.bytes.is_empty() {
        return Err(Error::new(ErrorKind::Empty, "the file is empty"));
    }
    refuse_placeholder(source.bytes)?;
    let extension = source.path.extension().unwrap_or_default();
    let is_named = |format: &&Format| {
        format.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let by_content = FORMATS.iter().find(|format| (format.recognizes)(source.bytes));
    by_content.or_else(|| FORMATS.iter().find(is_named)).ok_or_else(|| {
        let names: Vec<_> = FORMATS.iter().map(|format| format.name).collect();
        Error::unsupported(format!("the format is none of those supported: {}", names.join(", ")))
    })
}

/// Names what people often have in place of the file that they meant to fetch.
pub(crate) fn refuse_placeholder(bytes: &[u8]) -> Result<()> {
    const SIGNS: [(&[u8], &str); 5] = [
        (b"version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the real file"),
        (b"<!doctype html", "a web page; download the raw file instead"),
        (b"<html", "a web page; download the raw file instead"),
        (b"PK\x03\x04", "a ZIP archive; unpack it first"),
        (b"\x1f\x8b\x08", "compressed with gzip; unpack it first"),
    ];
    let bytes = bytes.trim_ascii_start();
    let starts_with =
        |sign: &[u8]| bytes.get(..sign.len()).is_some_and(|start| start.eq_ignore_ascii_case(sign));
    match SIGNS.iter().find(|(sign, _)| starts_with(sign)) {
        Some((_, what)) => Err(Error::unsupported(format!("the file is {what}"))),
        None => Ok(()),
    }
}
