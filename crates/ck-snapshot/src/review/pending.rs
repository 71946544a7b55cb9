//! Finds insta's pending PNG snapshots, and the command that accepts each.

use std::env;
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::ReviewError;
use super::entry::Pair;
use super::walk::Search;
use crate::escape::shell_word;

/// Like cargo-insta, which could not accept a snapshot that lies behind a link.
const SEARCH: Search = Search { skipped_folders: &["target", ".git"], follow_links: false };

pub(super) fn pairs(folder: &Path) -> Result<Vec<Pair>, ReviewError> {
    let found = SEARCH.below(folder)?;
    let folder = folder.strip_prefix(".").unwrap_or(folder);
    Ok(found.iter().filter_map(|path| pair(&folder.join(path))).collect())
}

fn pair(new: &Path) -> Option<Pair> {
    let stem = new.file_name()?.to_str()?.strip_suffix(".snap.new.png")?;
    let [target, metadata, new_metadata] =
        [".snap.png", ".snap", ".snap.new"].map(|end| new.with_file_name(format!("{stem}{end}")));

    let rename = |from: &Path, to: &Path| format!("mv -- {} {}", shell_word(from), shell_word(to));
    let accept = if new_metadata.exists() {
        cargo_insta_accept(new, stem).unwrap_or_else(|| {
            format!("{} && {}", rename(new, &target), rename(&new_metadata, &metadata))
        })
    } else {
        rename(new, &target)
    };
    Some(Pair {
        name: percent_decode_str(stem).decode_utf8_lossy().into_owned(),
        has_old: target.exists(),
        target,
        new: Some(new.to_owned()),
        accept,
        always_shown: true,
    })
}

/// `None` if the snapshot is in no Cargo package, as in an unpacked CI artifact.
///
/// cargo-insta matches `--snapshot` against the end of each path, so the package is named too:
/// otherwise one command could accept the like-named snapshots of several.
fn cargo_insta_accept(new: &Path, stem: &str) -> Option<String> {
    let snapshot = new.canonicalize().ok()?.with_file_name(format!("{stem}.snap"));
    let package = snapshot.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    let snapshot = snapshot.strip_prefix(package).ok()?;
    // Relative where it can be, so that a command from CI works in another checkout.
    let here = env::current_dir().and_then(|here| here.canonicalize()).ok()?;
    let manifest = package.strip_prefix(here).unwrap_or(package).join("Cargo.toml");

    let mut command = "cargo insta accept".to_owned();
    if manifest != Path::new("Cargo.toml") {
        command += &format!(" --manifest-path={}", shell_word(&manifest));
    }
    if snapshot.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
        command += " --include-hidden";
    }
    Some(format!("{command} --snapshot={}", shell_word(snapshot)))
}
