//! `ck-render diff` and `ck-render review`.

use std::fs;

use ck_scene::{Image, Srgba8};

use crate::fixture::{Folder, text};

/// A black picture with this much red in its first pixel.
fn png(red: u8) -> Vec<u8> {
    let mut image = Image::new([4, 4]).unwrap();
    image.pixels_mut().fill(Srgba8::BLACK);
    image.pixels_mut()[0].r = red;
    let mut bytes = Vec::new();
    image.write_png(&mut bytes).unwrap();
    bytes
}

#[test]
fn diff_tells_files_apart_within_a_tolerance() {
    let folder = Folder::new();
    folder.write("a.png", png(0));
    folder.write("b.png", png(2));
    folder.run("diff a.png a.png", 0);
    assert!(text(&folder.run("diff a.png b.png", 1).stdout).contains("1 changed"));
    folder.run("diff a.png b.png --tolerance 1", 1);
    folder.run("diff a.png b.png --tolerance 2", 0);
    folder.run("diff a.png b.png --outliers 1", 0);
    assert!(
        text(&folder.run("diff a.png b.png -o -", 1).stdout)
            .to_lowercase()
            .starts_with("<!doctype html>")
    );
    folder.says("diff a.png c.png", 1, "c.png");
    folder.says("diff a.png b.png -o b.png", 2, ".html");
    assert_eq!(folder.names(), ["a.png", "axes.gltf", "b.png", "cube.bin"]);
    assert_eq!(fs::read(folder.path("b.png")).unwrap(), png(2));
}

#[test]
fn diff_pairs_the_files_of_two_folders() {
    let folder = Folder::new();
    for (name, red) in
        [("old/same", 0), ("new/same", 0), ("old/x/door", 0), ("new/x/door", 9), ("new/more", 0)]
    {
        folder.write(&format!("{name}.png"), png(red));
    }
    let summary = text(&folder.run("diff old new -o page.html", 1).stdout);
    assert!(summary.contains("1 changed, 1 added") && summary.contains("x/door.png"), "{summary}");
    assert!(fs::read_to_string(folder.path("page.html")).unwrap().contains("door.png"));
}

#[test]
fn review_gathers_pending_snapshots() {
    let folder = Folder::new();
    let record = "---\nsource: tests/render.rs\nextension: png\nsnapshot_kind: binary\n---\n";
    folder.write("tests/snapshots/render__door.snap", record);
    folder.write("tests/snapshots/render__door.snap.png", png(0));
    folder.run("review", 0);

    folder.write("tests/snapshots/render__door.snap.new", record);
    folder.write("tests/snapshots/render__door.snap.new.png", png(1));
    for (line, page) in
        [("review", "review.html"), ("review tests -o out/page.html", "out/page.html")]
    {
        let summary = text(&folder.run(line, 1).stdout);
        assert!(summary.contains("1 changed") && summary.contains("render__door"), "{summary}");
        assert!(fs::read_to_string(folder.path(page)).unwrap().contains("render__door"));
    }
    folder.says("review nowhere", 1, "nowhere");
}
