//! The macro, with its snapshots in a temporary folder.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs};

use ck_snapshot::{Tolerance, assert_image_snapshot};

use crate::fixtures::{
    assert_contains, command, file_names, gradient, painted, read_png, reencoded, run, write,
};

const STEM: &str = "snapshot__assertion__a";

/// Runs the test's body in a process of its own, since insta reads its settings once from the environment.
fn isolated(test: &str, variables: &[(&str, &str)], body: impl FnOnce(&Path)) {
    if env::var_os("CK_SNAPSHOT_ISOLATED").is_none() {
        let (_, output) = run(command(env::current_exe().unwrap())
            .args(["--exact", &format!("assertion::{test}")])
            .envs(variables.iter().copied())
            .env("INSTA_WORKSPACE_ROOT", env!("CARGO_MANIFEST_DIR"))
            .env("CK_SNAPSHOT_ISOLATED", "1"));
        return assert_contains(&output, "ok. 1 passed");
    }
    let folder = tempfile::tempdir().unwrap();
    insta::with_settings!({ snapshot_path => folder.path() }, { body(folder.path()) });
}

fn failure(assertion: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(assertion)).expect_err("the assertion passed");
    *panic.downcast::<String>().unwrap()
}

/// Stores the plain gradient as the snapshot "a".
fn store(folder: &Path) {
    let metadata = "---\nsource: a.rs\nextension: png\nsnapshot_kind: binary\n---\n";
    write(folder.join(format!("{STEM}.snap")), metadata);
    write(folder.join(format!("{STEM}.snap.png")), gradient(0, 0).to_png());
}

#[test]
fn a_change_in_ci_leaves_evidence_until_it_passes() {
    isolated("a_change_in_ci_leaves_evidence_until_it_passes", &[("CI", "true")], |folder| {
        store(folder);
        let report = failure(|| assert_image_snapshot!("a", gradient(1, 1)));
        assert_contains(&report, "1 of 48 pixels (2.08%) differs by up to 1/255, at (3, 2)");
        assert_contains(&report, "[90, 40, 7, 255] became [90, 41, 7, 255]");
        assert_eq!(read_png(folder.join(format!("{STEM}.snap.new.png"))), gradient(1, 1));
        let picture = read_png(folder.join(format!("{STEM}.snap.new.diff.png")));
        assert_eq!(picture.pixel(3, 2), Some([255, 197, 0, 255]));
        assert_eq!(picture.pixel(0, 0), Some([16, 16, 16, 255]));

        assert_image_snapshot!("a", gradient(0, 0));
        assert_eq!(file_names(folder), [format!("{STEM}.snap"), format!("{STEM}.snap.png")]);
    });
}

#[test]
fn each_failure_has_its_own_message() {
    isolated("each_failure_has_its_own_message", &[], |folder| {
        let report = || failure(|| assert_image_snapshot!("a", gradient(0, 0)));
        assert_contains(&report(), "there is no stored snapshot yet");
        store(folder);
        let png = folder.join(format!("{STEM}.snap.png"));
        write(&png, painted(2, 3, |_, _| [0; 4]).to_png());
        assert_contains(&report(), "the size changed from 2×3 to 8×6");
        write(&png, &gradient(0, 0).to_png()[..60]);
        assert_contains(
            &report(),
            "is corrupt or unusable: not a valid PNG: the file is cut short",
        );
        fs::remove_file(&png).unwrap();
        assert_contains(&report(), "the stored PNG is missing");
        write(folder.join(format!("{STEM}.snap")), "---\nsource: [\n---\n");
        assert_contains(&report(), "the stored snapshot cannot be read");

        let short = failure(|| assert_image_snapshot!("a", (2, 2, &[0; 12][..])));
        assert_contains(&short, "16 bytes of RGBA, but there are 12");
    });
}

#[test]
fn another_encoding_or_a_tolerated_change_passes() {
    isolated("another_encoding_or_a_tolerated_change_passes", &[], |folder| {
        store(folder);
        write(folder.join(format!("{STEM}.snap.png")), reencoded(&gradient(0, 0).to_png()));
        assert_image_snapshot!(String::from("a"), &gradient(0, 0));
        let tolerance = Tolerance { steps: 2, outliers: 1 };
        assert_image_snapshot!("a", gradient(9, 2), tolerance);
        assert_image_snapshot!("a", gradient(1, 50), tolerance);
        assert_contains(
            &failure(|| assert_image_snapshot!("a", gradient(2, 3), tolerance)),
            "2 of",
        );
    });
}

#[test]
fn an_update_in_place_leaves_nothing_pending() {
    isolated(
        "an_update_in_place_leaves_nothing_pending",
        &[("INSTA_UPDATE", "always")],
        |folder| {
            store(folder);
            write(folder.join(format!("{STEM}.snap.new")), "from an earlier failure");
            assert_image_snapshot!("a", gradient(1, 1));
            assert_eq!(file_names(folder), [format!("{STEM}.snap"), format!("{STEM}.snap.png")]);
            assert_eq!(read_png(folder.join(format!("{STEM}.snap.png"))), gradient(1, 1));
        },
    );
}

#[test]
fn odd_names_get_files_of_their_own() {
    isolated("odd_names_get_files_of_their_own", &[], |folder| {
        let names = [
            "a.snap.new.b",
            "a",
            "a.b",
            "a.c",
            "a/b",
            "a\\b",
            "a__b",
            "a%2Eb",
            "../../up",
            "/root",
            "a@b",
            "<script>",
            "a\n\u{1b}[2J",
            "c:?*",
            "größe",
        ];
        for name in names {
            assert!(!failure(|| assert_image_snapshot!(name, gradient(0, 0))).contains('\u{1b}'));
        }
        insta::with_settings!({ snapshot_suffix => "b" }, {
            failure(|| assert_image_snapshot!("a", gradient(0, 0)));
        });
        let files = file_names(folder);
        assert_eq!(files.len(), 2 * (names.len() + 1), "{files:#?}");

        let refusal = |name: &str| failure(|| assert_image_snapshot!(name, gradient(0, 0)));
        assert_contains(&refusal("A"), "differs only in case");
        assert_contains(&refusal(""), "the name is empty");
        assert_contains(&refusal(&"n".repeat(300)), "shorten the name");
        assert_eq!(file_names(folder), files);
    });
}

#[test]
fn a_later_match_cannot_hide_a_collected_change() {
    let collecting = [("INSTA_FORCE_PASS", "1")];
    isolated("a_later_match_cannot_hide_a_collected_change", &collecting, |folder| {
        store(folder);
        assert_image_snapshot!("a", gradient(1, 1));
        assert_image_snapshot!("a", gradient(1, 1));
        let report = failure(|| assert_image_snapshot!("a", gradient(0, 0)));
        assert_contains(&report, "already given that name to another image: 1 of 48 pixels");
        assert_eq!(read_png(folder.join(format!("{STEM}.snap.new.png"))), gradient(1, 1));
    });
}
