//! A user's project outside the workspace, taken through the life of a snapshot with cargo-insta.

use std::fs;
use std::path::Path;

use ck_snapshot::Review;

use crate::fixtures::{assert_contains, command, file_names, read_png, reencoded, run, write};

const TEST: &str = r#"
use ck_snapshot::assert_image_snapshot;

fn picture() -> Vec<u8> {
    let mut rgba = [10, 20, 30, 255].repeat(16 * 8);
    rgba[(5 * 16 + 3) * 4] += std::env::var("STEP").map_or(0, |step| step.parse().unwrap());
    rgba
}

#[test]
fn plain() {
    assert_image_snapshot!("plain", (16, 8, picture()));
}

#[test]
fn odd() {
    if std::env::var("ODD").is_ok() {
        assert_image_snapshot!("it's <v1.2>/größe", (16, 8, picture()));
    }
}
"#;

struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let (root, this) = (project.0.path(), Path::new(env!("CARGO_MANIFEST_DIR")));
        let manifest = format!(
            "[package]\nname = 'newcomer'\nedition = '2024'\n\n\
             [dev-dependencies]\nck-snapshot = {{ path = {this:?} }}\n"
        );
        write(root.join("Cargo.toml"), manifest);
        write(root.join("tests/render.rs"), TEST);
        fs::copy(this.join("../../Cargo.lock"), root.join("Cargo.lock")).unwrap();
        project
    }

    #[track_caller]
    fn shell(&self, succeeds: bool, line: &str) -> String {
        let (success, output) = run(command("sh")
            .args(["-c", line])
            .current_dir(self.0.path())
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("newcomer")));
        assert_eq!(success, succeeds, "{line}\n{output}");
        output
    }
}

#[test]
#[ignore = "needs cargo-insta and sh, and builds a project of its own"]
fn a_snapshot_lives_through_cargo_insta() {
    let project = Project::new();
    let folder = project.0.path().join("tests/snapshots");
    let stored = folder.join("render__plain.snap.png");
    let accepted = ["render__plain.snap", "render__plain.snap.png"];

    // New: it fails, in CI too, and what CI leaves can be accepted.
    assert_contains(&project.shell(false, "cargo test"), "there is no stored snapshot yet");
    fs::remove_dir_all(&folder).unwrap();
    assert_contains(&project.shell(false, "CI=true cargo test"), "there is no stored snapshot yet");
    project.shell(true, "cargo insta accept");
    assert_eq!(file_names(&folder), accepted);
    project.shell(true, "CI=true cargo test");
    let metadata = fs::read_to_string(folder.join(accepted[0])).unwrap();

    // Re-encoded: it passes.
    let original = fs::read(&stored).unwrap();
    assert_ne!(reencoded(&original), original);
    write(&stored, reencoded(&original));
    project.shell(true, "cargo insta test --unreferenced=reject");

    // One pixel changed by one step: it fails with the report, however it is run.
    for runner in ["cargo test", "CI=true cargo insta test", "cargo insta test"] {
        let report = project.shell(false, &format!("STEP=1 {runner}"));
        assert_contains(&report, "1 of 128 pixels (0.78%) differs by up to 1/255, at (3, 5)");
        assert_contains(&report, "render__plain.snap.new.diff.png");
        assert_eq!(file_names(&folder).len(), 5, "{runner}");
    }
    let shown = project.shell(true, "cargo insta review --snapshot render__plain.snap");
    assert_contains(&shown, "render__plain.snap.new.png");

    // Accepted again, by the command that the review gives, which leaves the other one pending.
    project.shell(false, "STEP=1 ODD=1 cargo insta test");
    let review = Review::pending(project.0.path()).unwrap();
    assert_eq!(review.headline(), "2 images to review: 1 changed, 1 added");
    project.shell(true, review.entries()[0].accept_command().unwrap());
    assert_eq!(read_png(&stored).pixel(3, 5), Some([11, 20, 30, 255]));
    assert_eq!(fs::read_to_string(folder.join(accepted[0])).unwrap(), metadata);
    let review = Review::pending(project.0.path()).unwrap();
    assert_eq!(review.entries()[0].name(), "render__it's <v1.2>/größe");
    project.shell(true, review.entries()[0].accept_command().unwrap());
    project.shell(true, "STEP=1 ODD=1 cargo insta test --unreferenced=reject");
    assert_eq!(file_names(&folder).len(), 4);

    // No longer asserted: it is reported, then deleted with its image.
    let output = project.shell(false, "STEP=1 cargo insta test --unreferenced=reject");
    assert_contains(&output, "encountered unreferenced snapshots");
    project.shell(true, "STEP=1 cargo insta test --unreferenced=delete");
    assert_eq!(file_names(&folder), accepted);
}
