//! Data URIs.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use crate::error::{Error, Result};

pub(super) fn is_embedded(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// The bytes of a `data:` URI, or `None` for any other.
pub(super) fn embedded(uri: &str) -> Option<Result<Vec<u8>>> {
    if !is_embedded(uri) {
        return None;
    }
    let Some((header, text)) = uri.split_once(',') else {
        return Some(Err(Error::invalid("the data URI has no comma")));
    };
    let bytes = Cow::from(percent_decode_str(text));
    if !header.to_ascii_lowercase().ends_with(";base64") {
        return Some(Ok(bytes.into_owned()));
    }
    let decoded = STANDARD_PAD_INDIFFERENT.decode(&bytes).or_else(|_| {
        // Many encoders break their lines.
        let mut bytes = bytes.into_owned();
        bytes.retain(|byte| !byte.is_ascii_whitespace());
        STANDARD_PAD_INDIFFERENT.decode(bytes)
    });
    Some(decoded.map_err(|error| Error::invalid(format!("the data URI is not base64: {error}"))))
}
