//! The files of one snapshot, named as insta names them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use insta::Settings;
use percent_encoding::percent_encode_byte;

use super::CallSite;
use crate::escape::{printable, printable_path};

/// File systems allow 255 bytes, and the longest ending is `.snap.new.diff.png`.
const MAX_STEM_LEN: usize = 230;

pub(super) struct SnapshotFiles {
    stem: String,
    folder: PathBuf,
    pending_folder: PathBuf,
}

impl SnapshotFiles {
    pub(super) fn locate(name: &str, site: &CallSite<'_>) -> Result<Self, String> {
        if name.is_empty() {
            return Err("the name is empty".to_owned());
        }
        let settings = Settings::clone_current();
        let mut stem = encode_name(name);
        if settings.prepend_module_to_snapshot() {
            stem = format!("{}__{stem}", site.module.replace("::", "__"));
        }
        if let Some(suffix) = settings.snapshot_suffix() {
            stem = format!("{stem}@{}", encode_name(suffix));
        }
        if stem.len() > MAX_STEM_LEN {
            return Err(format!(
                "the file name would take {} bytes, and the limit is {MAX_STEM_LEN}; shorten the name",
                stem.len()
            ));
        }

        let source_folder = Path::new(site.file).parent().unwrap_or(Path::new(""));
        let folder = site.workspace.join(source_folder).join(settings.snapshot_path());
        let pending_root = env::var_os("INSTA_PENDING_DIR").filter(|root| !root.is_empty());
        let pending_folder = match (pending_root, folder.strip_prefix(site.workspace)) {
            (Some(root), Ok(relative)) => Path::new(&root).join(relative),
            _ => folder.clone(),
        };
        Ok(Self { stem, folder, pending_folder })
    }

    pub(super) fn stem(&self) -> &str {
        &self.stem
    }

    pub(super) fn stored_metadata(&self) -> PathBuf {
        self.folder.join(format!("{}.snap", self.stem))
    }

    pub(super) fn stored_png(&self) -> PathBuf {
        self.folder.join(format!("{}.snap.png", self.stem))
    }

    fn pending_metadata(&self) -> PathBuf {
        self.pending_folder.join(format!("{}.snap.new", self.stem))
    }

    pub(super) fn pending_png(&self) -> PathBuf {
        self.pending_folder.join(format!("{}.snap.new.png", self.stem))
    }

    /// insta deletes `STEM.snap.new.*` whenever the assertion runs, so this never outlives a pass.
    pub(super) fn difference_png(&self) -> PathBuf {
        self.pending_folder.join(format!("{}.snap.new.diff.png", self.stem))
    }

    /// Writes the pending snapshot where insta has not, as in CI, in a form that it can accept.
    pub(super) fn ensure_pending(&self, png: &[u8], site: &CallSite<'_>) -> io::Result<()> {
        if self.pending_png().exists() {
            return Ok(());
        }
        // A JSON string is also a YAML string.
        let source = serde_json::Value::from(printable_path(Path::new(site.file)));
        let metadata = format!(
            "---\nsource: {source}\nassertion_line: {}\nextension: png\nsnapshot_kind: binary\n---\n",
            site.line
        );
        fs::create_dir_all(&self.pending_folder)?;
        fs::write(self.pending_png(), png)?;
        fs::write(self.pending_metadata(), metadata)
    }

    /// An update in place leaves an earlier failure's metadata, on which `cargo insta accept` trips.
    pub(super) fn discard_pending(&self) {
        let _ = fs::remove_file(self.pending_metadata());
    }

    /// Fails if another snapshot would share this one's files on macOS or Windows.
    pub(super) fn refuse_case_twin(&self) -> Result<(), String> {
        let lowercase = self.stem.to_lowercase();
        let twin_stem = |file: OsString| {
            let (stem, _) = file.to_str()?.split_once(".snap")?;
            (stem != self.stem && stem.to_lowercase() == lowercase).then(|| printable(stem))
        };
        let mut entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        match entries.find_map(|entry| twin_stem(entry.file_name())) {
            Some(twin) => Err(format!(
                "its name differs only in case from {twin} in {}, and macOS and Windows cannot \
                 keep both; rename one, or delete the other's files",
                printable_path(&self.folder)
            )),
            None => Ok(()),
        }
    }
}

/// Percent-encodes all but letters, digits, hyphens and lone inner underscores.
///
/// Different names stay different, and none can hold a folder, an extension, the `@` before a
/// suffix or the `__` after a module.
fn encode_name(name: &str) -> String {
    let mut encoded = String::new();
    let mut previous = '_';
    for c in name.chars() {
        if c.is_alphanumeric() || c == '-' || (c == '_' && previous != '_') {
            encoded.push(c);
        } else {
            encoded.extend(c.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        }
        previous = c;
    }
    encoded
}
