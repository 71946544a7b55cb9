//! Keeps users' names and paths as plain text wherever they are written.

use std::fmt::Write;
use std::path::{MAIN_SEPARATOR, Path};

/// Whether a character could move the cursor, break the line or reorder the text around it.
fn is_disruptive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that stays on one line and cannot command a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_disruptive(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped
}

/// A [`printable`] path, with forward slashes on every platform.
pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}

/// A path as one [`printable`] word of a POSIX shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let raw = path.as_os_str();
    match raw.to_str().map(|text| text.replace(MAIN_SEPARATOR, "/")) {
        Some(text) if text.chars().all(|c| c.is_ascii_alphanumeric() || "%+-./_".contains(c)) => {
            text
        }
        Some(text) if !text.chars().any(is_disruptive) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => {
            let mut word = "$'".to_owned();
            for &byte in raw.as_encoded_bytes() {
                if byte.is_ascii_alphanumeric() || b"-./_".contains(&byte) {
                    word.push(byte.into());
                } else {
                    // Octal escapes end after three digits; shells disagree on where `\x` ends.
                    let _ = write!(word, "\\{byte:03o}");
                }
            }
            word + "'"
        }
    }
}

/// [`printable`] text as a code span in a Markdown table, where no markup, link or mention works.
pub(crate) fn markdown_code(text: &str) -> String {
    // Parsers disagree on whether a pipe after two backslashes ends the cell.
    let text = printable(text).replace(r"\|", r"\\u{7c}").replace('|', r"\|");
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}
