//! The assertion. Pixels are judged here; insta keeps the books, so that its tools work.

mod files;
mod mismatch;
mod repeats;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use insta::_macro_support::{SnapshotValue, assert_snapshot};
use insta::{Comparator, Settings, Snapshot};

use self::files::SnapshotFiles;
use self::mismatch::{Mismatch, Stored};
use self::repeats::History;
use crate::escape::{printable, printable_path};
use crate::{Image, ToImage, Tolerance};

/// Asserts that an image has the same pixels as the stored snapshot of that name.
///
/// The name is any string, and the image is anything that implements [`ToImage`](crate::ToImage).
/// The comparison is exact, unless a [`Tolerance`](crate::Tolerance) follows.
///
/// ```no_run
/// use ck_snapshot::{Tolerance, assert_image_snapshot};
///
/// let rgba = vec![255; 64 * 48 * 4];
/// assert_image_snapshot!("white", (64, 48, &rgba));
/// assert_image_snapshot!("from a GPU", (64, 48, &rgba), Tolerance { steps: 2, outliers: 10 });
/// ```
///
/// The snapshot is `snapshots/MODULE__NAME.snap.png`, beside the test's source file.
///
/// # Panics
/// If the snapshot is missing, unreadable or different. The new image is then left in
/// `….snap.new.png`, and a picture of any changed pixels in `….snap.new.diff.png`.
#[macro_export]
macro_rules! assert_image_snapshot {
    ($name:expr, $image:expr $(,)?) => {
        $crate::assert_image_snapshot!($name, $image, $crate::Tolerance::EXACT)
    };
    ($name:expr, $image:expr, $tolerance:expr $(,)?) => {
        $crate::__private::assert_image(
            ::core::convert::AsRef::<str>::as_ref(&$name),
            &$image,
            $tolerance,
            &$crate::__private::CallSite {
                workspace: &$crate::__private::insta::_get_workspace_root!(),
                module: ::core::module_path!(),
                file: ::core::file!(),
                line: ::core::line!(),
            },
        )
    };
}

/// Where an assertion stands in the user's source.
#[derive(Debug)]
pub struct CallSite<'a> {
    /// The root of the user's workspace.
    pub workspace: &'a Path,
    /// The module's path.
    pub module: &'a str,
    /// The source file, from the workspace's root.
    pub file: &'a str,
    /// The line in that file.
    pub line: u32,
}

/// The body of [`assert_image_snapshot!`].
#[track_caller]
pub fn assert_image(name: &str, image: &dyn ToImage, tolerance: Tolerance, site: &CallSite<'_>) {
    if let Err(report) = check(name, image, tolerance, site) {
        panic!("{}", headed(name, &report));
    }
}

fn headed(name: &str, report: &str) -> String {
    format!("image snapshot \"{}\": {report}", printable(name))
}

fn check(
    name: &str,
    image: &dyn ToImage,
    tolerance: Tolerance,
    site: &CallSite<'_>,
) -> Result<(), String> {
    let image = image.to_image().map_err(|error| error.to_string())?;
    let files = SnapshotFiles::locate(name, site)?;
    History::with(files.stored_metadata(), |history| {
        if !history.covers(&image, tolerance)? {
            history.let_through = judge(name, &image, tolerance, &files, site)?;
        }
        Ok(())
    })
}

/// Gives the image's PNG if it does not match and insta lets the test go on regardless.
fn judge(
    name: &str,
    image: &Image,
    tolerance: Tolerance,
    files: &SnapshotFiles,
    site: &CallSite<'_>,
) -> Result<Option<Vec<u8>>, String> {
    let mismatch = match Stored::read(files).and_then(|old| old.matching(image, tolerance)) {
        Ok(stored) => {
            // Handing back the stored file saves encoding, and a forced update leaves it as it is.
            let png = if stored.image == *image { stored.png } else { image.to_png() };
            submit(files, png, Verdict { matches: true }, site)
                .unwrap_or_else(|panic| resume_unwind(panic))
                .map_err(|error| format!("insta could not record it: {error}"))?;
            return Ok(None);
        }
        Err(mismatch) => mismatch,
    };

    files.refuse_case_twin()?;
    let png = image.to_png();
    let outcome = submit(files, png.clone(), Verdict { matches: false }, site);
    let passed = matches!(outcome, Ok(Ok(())));
    if passed && Stored::read(files).is_ok_and(|stored| stored.png == png) {
        // insta was told to update in place.
        files.discard_pending();
        return Ok(Some(png));
    }

    let mut report = mismatch.describe(tolerance);
    report += &leave_evidence(files, &mismatch, image, &png, tolerance, site);
    if let Ok(Err(error)) = outcome {
        report += &format!("\n  insta could not record it: {error}");
    }
    if !passed {
        return Err(report);
    }
    // `cargo insta test` lets the test go on. The harness hides what a passing test prints,
    // but not what it writes to the stream itself.
    let _ = writeln!(std::io::stderr(), "{}", headed(name, &report));
    Ok(Some(png))
}

/// Writes the new image and the difference, and gives the lines of the report that point to them.
fn leave_evidence(
    files: &SnapshotFiles,
    mismatch: &Mismatch,
    image: &Image,
    png: &[u8],
    tolerance: Tolerance,
    site: &CallSite<'_>,
) -> String {
    let line = |label: &str, path: &Path, written: std::io::Result<()>| {
        let failure = written.err().map(|error| format!(" could not be written: {error}"));
        format!("\n  {label:<11} {}{}", printable_path(path), failure.unwrap_or_default())
    };
    let mut lines = String::new();
    if files.stored_png().exists() {
        lines += &line("stored:", &files.stored_png(), Ok(()));
    }
    lines += &line("new:", &files.pending_png(), files.ensure_pending(png, site));
    if let Some(picture) = mismatch.picture(image, tolerance) {
        let path = files.difference_png();
        lines += &line("difference:", &path, std::fs::write(&path, picture.to_png()));
    }
    lines + "\nLook at it with `ck-render review`; accept it with `cargo insta review`."
}

/// Runs insta's assertion, which panics on a mismatch unless its settings say otherwise.
fn submit(
    files: &SnapshotFiles,
    png: Vec<u8>,
    verdict: Verdict,
    site: &CallSite<'_>,
) -> std::thread::Result<Result<(), Box<dyn std::error::Error>>> {
    let mut settings = Settings::clone_current();
    // The stem already holds the module and the suffix.
    settings.set_prepend_module_to_snapshot(false);
    settings.remove_snapshot_suffix();
    settings.set_omit_expression(true);
    settings.set_comparator(Box::new(verdict));
    let _bound = settings.bind_to_scope();

    let name = Some(files.stem().into());
    let value = SnapshotValue::Binary { name, content: png, extension: "png" };
    catch_unwind(AssertUnwindSafe(|| {
        assert_snapshot(value, site.workspace, "", site.module, site.file, site.line, "")
    }))
}

/// Tells insta the outcome of a comparison already made.
#[derive(Clone, Copy)]
struct Verdict {
    matches: bool,
}

impl Comparator for Verdict {
    fn matches(&self, _: &Snapshot, _: &Snapshot) -> bool {
        self.matches
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(*self)
    }
}
