//! From a file's bytes to its document and its binary chunk.

use serde::Deserialize;

use super::document::{Asset, Document};
use crate::error::{Error, Place, Result};
use crate::import::Source;

const MAGIC: &[u8] = b"glTF";

pub(super) fn recognizes(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let opens_object =
        text.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""));
    // A binary STL's header is free text, which may start with this word but not with its version.
    let is_glb = bytes.starts_with(MAGIC) && matches!(word(bytes, 4), Some(1 | 2));
    is_glb || opens_object && text.windows(7).any(|window| window == b"\"asset\"")
}

pub(super) fn open(source: Source<'_>) -> Result<(Document, Option<&[u8]>)> {
    let (json, binary) =
        if source.bytes.starts_with(MAGIC) { chunks(source.bytes)? } else { (source.bytes, None) };
    let text = Source { bytes: json, ..source }.text();
    Ok((parse(text.trim_end_matches('\0'))?, binary))
}

fn parse(json: &str) -> Result<Document> {
    #[derive(Deserialize)]
    struct Header {
        asset: Asset,
    }
    if let Ok(document) = serde_json::from_str::<Document>(json) {
        check_version(&document.asset.version)?;
        return Ok(document);
    }
    // Only a failure pays for finding its reason.
    if let Ok(Header { asset }) = serde_json::from_str(json) {
        check_version(&asset.version)?;
    }
    let mut reader = serde_json::Deserializer::from_str(json);
    let document = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let (path, cause) = (error.path(), error.inner());
        let place = path.iter().next().map_or(Place::Whole, |_| path.to_string().into());
        match cause.classify() {
            serde_json::error::Category::Data => Error::invalid(cause),
            serde_json::error::Category::Eof => {
                Error::invalid(format!("the JSON is cut short: {cause}"))
            }
            _ => Error::invalid(format!("the JSON is not valid: {cause}")),
        }
        .at(place)
    })?;
    reader.end().map_err(Error::invalid)?;
    Ok(document)
}

fn check_version(version: &str) -> Result<()> {
    if version.split('.').next() == Some("2") {
        return Ok(());
    }
    Err(Error::unsupported(format!("this is glTF {version}, and only glTF 2 is supported")))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// A GLB's JSON and binary chunks. Whatever follows them is for other programs.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_short = |needed: usize| {
        let cause = format!("the file is cut short: its length should be {needed} bytes or more");
        Error::invalid(cause).at(Place::Byte(bytes.len()))
    };
    let chunk = |at: usize| {
        let length = word(bytes, at).ok_or_else(|| cut_short(at + 8))?;
        let end = (at + 8).saturating_add(length);
        bytes.get(at + 8..end).ok_or_else(|| cut_short(end))
    };
    check_version(&word(bytes, 4).ok_or_else(|| cut_short(20))?.to_string())?;
    let json = chunk(12)?;
    if &bytes[16..20] != b"JSON" {
        return Err(Error::invalid("the first chunk is not JSON").at(Place::Byte(16)));
    }
    // Some writers leave a chunk's padding out of its length, and some leave it out altogether.
    let end = 20 + json.len();
    let is_binary = |&at: &usize| bytes.get(at + 4..at + 8) == Some(b"BIN\0");
    match ([end, end.next_multiple_of(4)].into_iter().find(is_binary), word(bytes, 8)) {
        (Some(at), _) => Ok((json, Some(chunk(at)?))),
        (None, Some(length)) if length > bytes.len() + 3 => Err(cut_short(length)),
        (None, _) => Ok((json, None)),
    }
}
