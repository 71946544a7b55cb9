//! From the words of a command to its flags.

use std::ffi::OsString;

use clap::Parser;

/// As [`Parser::try_parse_from`], with two differences. A list of numbers that the shell split at
/// the spaces after its commas is one value, and an error holds no control character of the user's.
///
/// # Errors
/// If the usage is wrong, or help or the version was asked for. [`clap::Error::exit`] reports each.
pub fn parse_from<P: Parser>(
    words: impl IntoIterator<Item = impl Into<OsString>>,
) -> Result<P, clap::Error> {
    let words = join_lists(words.into_iter().map(Into::into));
    P::try_parse_from(&words).map_err(|error| {
        // clap quotes words as they are, so the message is made from escaped ones.
        let escaped = words.iter().map(|word| printable(&word.to_string_lossy()));
        P::try_parse_from(escaped).err().unwrap_or(error)
    })
}

fn join_lists(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_numbers =
        |text: &str| text.split_terminator(',').all(|part| part.trim().parse::<f64>().is_ok());
    let mut joined: Vec<OsString> = Vec::new();
    let mut is_open = false;
    for word in words {
        let text = word.to_string_lossy();
        let continues = is_open && is_numbers(&text);
        is_open = text.ends_with(',') && text.rsplit('=').next().is_some_and(is_numbers);
        match joined.last_mut() {
            Some(list) if continues => list.push(word),
            _ => joined.push(word),
        }
    }
    joined
}

fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if r#"\'""#.contains(c) { c.to_string() } else { c.escape_debug().to_string() })
        .collect()
}
