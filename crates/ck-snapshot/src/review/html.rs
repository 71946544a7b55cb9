//! The review page: one file that holds its styles, its script and every image.
//!
//! Each image sits in an inert element of its own, so that the browser decodes only those on show.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::walk::has_png_extension;
use super::{Change, Entry, Review, ReviewError};
use crate::escape::{printable, printable_path};

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Modules in the order of their imports. Without the `import` lines, they make one module.
const SCRIPT: &str = concat!(
    include_str!("page/png.js"),
    include_str!("page/data.js"),
    include_str!("page/paint.js"),
    include_str!("page/stage.js"),
    include_str!("page/inspector.js"),
    include_str!("page/list.js"),
    include_str!("page/main.js"),
);

impl Review {
    /// Writes the review page, which needs no other file and no network.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_html(&self, mut out: impl Write) -> io::Result<()> {
        let entries: Vec<_> = self.entries.iter().map(describe).collect();
        let index = json!({ "headline": self.headline(), "entries": entries });
        // With no `<` in it, nothing in the data can end the element or open a comment.
        let index = index.to_string().replace('<', "\\u003c");

        out.write_all(TEMPLATE.replace("/* page.css */", STYLE).as_bytes())?;
        writeln!(out, r#"<script type="application/json" id="index">{index}</script>"#)?;
        for (number, entry) in self.entries.iter().enumerate() {
            for (side, png) in ["old", "new", "marks"].iter().zip(&entry.pictures) {
                if let Some(png) = png {
                    let text = BASE64_STANDARD.encode(png);
                    writeln!(
                        out,
                        r#"<script type="text/plain" id="{side}-{number}">{text}</script>"#
                    )?;
                }
            }
        }
        let script: Vec<_> = SCRIPT.lines().filter(|line| !line.starts_with("import ")).collect();
        writeln!(out, "<script type=\"module\">\n{}\n</script>", script.join("\n"))?;
        out.flush()
    }

    /// Saves the review page, making its folder if need be. The file is replaced whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or if its name ends in `.png`, which could destroy an image.
    pub fn save_html(&self, path: impl AsRef<Path>) -> Result<(), ReviewError> {
        let path = path.as_ref();
        if has_png_extension(path) {
            return Err(ReviewError::PageNamedPng(path.to_owned()));
        }
        let save = || {
            // Renaming over a device or a pipe, such as /dev/null, would replace it.
            if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                return self.write_html(BufWriter::new(std::fs::File::create(path)?));
            }
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let mut file = AtomicWriteFile::open(path)?;
            self.write_html(BufWriter::new(&mut file))?;
            file.commit()
        };
        save().map_err(|cause| ReviewError::Write { path: path.to_owned(), cause })
    }
}

/// An `Entry` as page/data.js declares it.
fn describe(entry: &Entry) -> Value {
    let change = entry.change();
    let (brief, difference) = match change {
        Change::Changed(difference) => (
            format!("{} · up to {}", difference.percentage(), difference.largest),
            json!({
                "x": difference.region.x,
                "y": difference.region.y,
                "largestAt": difference.largest_at,
            }),
        ),
        Change::Resized(sizes) => {
            let (old, new) = (sizes.old, sizes.new);
            (format!("{}×{} → {}×{}", old[0], old[1], new[0], new[1]), Value::Null)
        }
        _ => (String::new(), Value::Null),
    };
    json!({
        "name": printable(entry.name()),
        "path": printable_path(entry.path()),
        "kind": change.label(),
        "brief": brief,
        "details": change.to_string(),
        "difference": difference,
        "accept": entry.accept_command(),
    })
}
