//! Pairing files, and what is said about them.

use std::fs;
use std::path::Path;

use ck_snapshot::{Change, Review, ReviewError, Tolerance};

use crate::fixtures::{assert_contains, gradient, painted, png_file, reencoded, write};

fn diff(root: &Path) -> Review {
    Review::diff(root.join("old"), root.join("new"), Tolerance::EXACT).unwrap()
}

fn listing(review: &Review) -> Vec<String> {
    review.entries().iter().map(|e| format!("{} {}", e.change().label(), e.name())).collect()
}

#[test]
fn folders_are_paired_and_the_largest_change_comes_first() {
    let root = tempfile::tempdir().unwrap();
    let (old, new) = (root.path().join("old"), root.path().join("new"));
    let plain = gradient(0, 0).to_png();
    for (name, file) in [
        ("a-slight.png", gradient(1, 1).to_png()),
        ("b-strong.PNG", gradient(1, 90).to_png()),
        ("target/wide.png", gradient(20, 1).to_png()),
        ("encoded.png", reencoded(&plain)),
        ("resized.png", painted(1, 1, |_, _| [0; 4]).to_png()),
        ("corrupt.png", b"GIF89a, and so on".to_vec()),
        ("notes.txt", b"not an image".to_vec()),
    ] {
        write(old.join(name), &plain);
        write(new.join(name), file);
    }
    write(old.join("gone.png"), &plain);
    write(new.join("fresh.png"), &plain);

    let review = diff(root.path());
    let expected = [
        "unreadable corrupt.png",
        "resized resized.png",
        "changed target/wide.png",
        "changed b-strong.PNG",
        "changed a-slight.png",
        "added fresh.png",
        "removed gone.png",
    ];
    assert_eq!(listing(&review), expected);
    assert_eq!(review.matching(), 1);
    assert_contains(&review.to_string(), "new/corrupt.png: not a valid PNG");
    assert_eq!(review.entries()[0].accept_command(), None);
    assert_contains(
        &review.markdown(),
        "| `a-slight.png` | changed | 1 of 48 pixels (2.08%) differs by up to 1/255, at (3, 2) |",
    );

    let files = |tolerance| Review::diff(old.join("gone.png"), new.join("a-slight.png"), tolerance);
    assert_eq!(listing(&files(Tolerance::EXACT).unwrap()), ["changed a-slight.png"]);
    assert!(files(Tolerance { steps: 1, outliers: 0 }).unwrap().is_clean());
}

#[test]
fn animations_match_only_when_their_files_do() {
    let animation = |last: u8| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_animated(2, 0).unwrap();
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(&[0]).unwrap();
        writer.write_image_data(&[last]).unwrap();
        writer.finish().unwrap();
        file
    };
    let root = tempfile::tempdir().unwrap();
    write(root.path().join("old/a.png"), animation(1));
    write(root.path().join("new/a.png"), animation(1));
    assert!(diff(root.path()).is_clean());
    write(root.path().join("new/a.png"), animation(2));
    assert_contains(&diff(root.path()).to_string(), "an animated PNG");
}

#[test]
fn mistaken_paths_are_errors() {
    let root = tempfile::tempdir().unwrap();
    let (folder, file) = (root.path(), root.path().join("a.png"));
    let error = |old: &Path, new: &Path| Review::diff(old, new, Tolerance::EXACT).unwrap_err();
    assert!(matches!(error(folder, folder), ReviewError::NoImages(..)));
    assert!(matches!(error(folder, &file), ReviewError::Read { path, .. } if path == file));
    write(&file, png_file((1, 1), png::ColorType::Grayscale, 8, &[0], |_| ()));
    assert!(matches!(error(folder, &file), ReviewError::NotAFolder(path) if path == file));
    assert!(matches!(Review::pending(&file), Err(ReviewError::NotAFolder(_))));

    let review = Review::pending(folder).unwrap();
    assert!(matches!(review.save_html(&file), Err(ReviewError::PageNamedPng(_))));
    assert!(matches!(review.save_html(folder), Err(ReviewError::Write { .. })));
    review.save_html(folder.join("made/page.html")).unwrap();
    let page = fs::read_to_string(folder.join("made/page.html")).unwrap();
    assert_contains(&page, r#""headline":"Nothing to review""#);
}

#[test]
fn pending_snapshots_are_found_with_their_packages() {
    let root = tempfile::tempdir().unwrap();
    for folder in ["one/snapshots", "one/target", ".git"] {
        let file = |end| root.path().join(folder).join(format!("m__a%2Eb.{end}"));
        write(file("snap.png"), gradient(0, 0).to_png());
        write(file("snap.new.png"), gradient(1, 1).to_png());
        write(file("snap.new.diff.png"), gradient(9, 9).to_png());
        write(file("snap.new"), "");
    }
    write(root.path().join("one/snapshots/text.snap.new"), "");
    write(root.path().join("one/Cargo.toml"), "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("one/loop")).unwrap();

    let review = Review::pending(root.path()).unwrap();
    assert_eq!(listing(&review), ["changed m__a.b"]);
    assert!(matches!(review.entries()[0].change(), Change::Changed(found) if found.pixels == 1));
    let command = review.entries()[0].accept_command().unwrap();
    assert_contains(command, "one/Cargo.toml");
    assert_contains(command, "--snapshot=snapshots/m__a%2Eb.snap");
}

#[test]
fn names_stay_text() {
    let root = tempfile::tempdir().unwrap();
    // Percent-encoded, so that any file system can hold </script><!--|`ESC[2J and a line break.
    let file = "%3C%2Fscript%3E%3C!--%7C`%1B[2J%0A.snap.new.png";
    write(root.path().join(file), gradient(0, 0).to_png());
    let review = Review::pending(root.path()).unwrap();
    assert_contains(&review.to_string(), r"added      </script><!--|`\u{1b}[2J\n: ");
    assert_contains(&review.markdown(), r"| `` </script><!--\|`\u{1b}[2J\n `` | added |");
    let mut page = Vec::new();
    review.write_html(&mut page).unwrap();
    assert_contains(&String::from_utf8(page).unwrap(), r#""\u003c/script>\u003c!--|`"#);
}

#[test]
fn a_long_summary_is_cut_short() {
    let root = tempfile::tempdir().unwrap();
    for i in 0..103 {
        write(root.path().join(format!("{i}.snap.new.png")), gradient(0, 0).to_png());
    }
    let summary = Review::pending(root.path()).unwrap().markdown();
    assert_eq!(summary.matches("| added |").count(), 100);
    assert_contains(&summary, "The review page has 3 more.");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::fixtures::{command, file_names, run};

    fn accept_all(review: &Review, folder: &Path) {
        for entry in review.entries() {
            let line = entry.accept_command().unwrap();
            assert!(!line.contains(char::is_control), "{line:?}");
            let (success, output) = run(command("bash").args(["-c", line]).current_dir(folder));
            assert!(success, "{line}\n{output}");
        }
    }

    #[test]
    fn accept_commands_work_for_any_name() {
        let root = tempfile::tempdir().unwrap();
        for name in ["it's", "$(touch x) `touch y`", "-rf *", "a\nb\u{1b}7", "größe\\", "!; &"] {
            let put =
                |path: String, step| write(root.path().join(path), gradient(1, step).to_png());
            put(format!("old/{name}.png"), 0);
            put(format!("new/{name}.png"), 1);
            put(format!("old/gone {name}.png"), 0);
            put(format!("new/{name}/added.png"), 0);
            put(format!("artifact/{name}.snap.new.png"), 0);
            write(root.path().join(format!("artifact/{name}.snap.new")), "");
        }
        accept_all(&diff(root.path()), root.path());
        assert_eq!(diff(root.path()).headline(), "Nothing to review (12 images matched)");

        accept_all(&Review::pending(root.path()).unwrap(), root.path());
        let accepted = file_names(&root.path().join("artifact"));
        assert_eq!(accepted.iter().filter(|name| !name.contains(".new")).count(), 12);
        assert_eq!(file_names(root.path()), ["artifact", "new", "old"]);
    }

    #[test]
    fn links_are_followed_but_loops_are_not() {
        let root = tempfile::tempdir().unwrap();
        let at = |path| root.path().join(path);
        write(at("old/sub/a.png"), gradient(0, 0).to_png());
        write(at("elsewhere/a.png"), gradient(1, 1).to_png());
        fs::create_dir(at("new")).unwrap();
        for (to, link) in [("elsewhere", "new/sub"), ("new", "new/loop"), ("void", "new/b.png")] {
            symlink(at(to), at(link)).unwrap();
        }
        assert_eq!(listing(&diff(root.path())), ["unreadable b.png", "changed sub/a.png"]);
    }
}
