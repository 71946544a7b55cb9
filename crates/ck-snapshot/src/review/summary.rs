//! A review in words: Markdown for a CI job, and plain text for a terminal.

use std::fmt;

use super::{Change, Review};
use crate::escape::{markdown_code, printable};

/// Keeps the summary readable, and well inside the 1 MiB that GitHub allows.
const MAX_ROWS: usize = 100;

impl Review {
    /// One line that counts the entries by kind, such as "3 images to review: 2 changed, 1 added".
    pub fn headline(&self) -> String {
        let images = |count| format!("{count} image{}", if count == 1 { "" } else { "s" });
        let kinds = self.entries.chunk_by(|a, b| a.change().label() == b.change().label());
        let counts: Vec<_> =
            kinds.map(|kind| format!("{} {}", kind.len(), kind[0].change().label())).collect();
        let mut line = match self.entries.len() {
            0 => "Nothing to review".to_owned(),
            count => format!("{} to review: {}", images(count), counts.join(", ")),
        };
        if self.matching > 0 {
            line += &format!(" ({} matched)", images(self.matching));
        }
        line
    }

    /// A table of the 100 largest changes and the commands that accept them, in GitHub's Markdown.
    pub fn markdown(&self) -> String {
        let mut text = format!("### {}\n", self.headline());
        if self.is_clean() {
            return text;
        }
        let (listed, rest) = self.entries.split_at(self.entries.len().min(MAX_ROWS));
        text += "\n| Image | Change | Details |\n|---|---|---|\n";
        for entry in listed {
            let details = match entry.change() {
                Change::Unreadable(cause) => markdown_code(cause),
                change => change.to_string(),
            };
            let (name, label) = (markdown_code(entry.name()), entry.change().label());
            text += &format!("| {name} | {label} | {details} |\n");
        }
        if !rest.is_empty() {
            text += &format!("\nThe review page has {} more.\n", rest.len());
        }
        // Each command is one line that starts with a word, so none can close the fence.
        let commands: Vec<_> = listed.iter().filter_map(|entry| entry.accept_command()).collect();
        if !commands.is_empty() {
            text += &format!("\nTo accept:\n\n```sh\n{}\n```\n", commands.join("\n"));
        }
        text
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for entry in &self.entries {
            let change = entry.change();
            writeln!(f, "{:<10} {}: {change}", change.label(), printable(entry.name()))?;
        }
        f.write_str(&self.headline())
    }
}
