//! The manual's recipes, run as they are printed.

use crate::data::npy;
use crate::fixture::Folder;
use crate::models::{ROBOT, animated, ring};

const PAGE: &str = include_str!("../../../../docs/recipes.md");

/// Runs the shell and Python blocks of a section in turn, and returns what they print.
fn follow(folder: &Folder, heading: &str) -> String {
    let section = PAGE.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let blocks =
        section.split("```").skip(1).step_by(2).map(|block| match block.split_once('\n') {
            Some(("sh", script)) => folder.shell(script),
            Some(("python", program)) => folder.shell(&format!("python3 - <<'END'\n{program}END")),
            _ => panic!("the test cannot run this block: {block}"),
        });
    blocks.collect()
}

#[test]
fn every_recipe_has_a_test() {
    let headings: Vec<_> = PAGE.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert_eq!(headings, ["A thumbnail service", "A turntable", "A training set"]);
}

#[test]
#[ignore = "needs GNU parallel and Python"]
fn a_thumbnail_service() {
    let folder = Folder::new();
    folder.write("upload.glb", ring("glb", 0.2));
    for (name, ending) in [("a/ring", "obj"), ("b/ring", "stl"), ("ring", "ply")] {
        folder.write(&format!("models/{name}.{ending}"), ring(ending, 0.3));
    }
    folder.write("models/broken.glb", "glTF");
    let printed = follow(&folder, "A thumbnail service");
    assert!(printed.contains("models/broken.glb"), "{printed}");
    assert_eq!(folder.open("upload.png").size(), [256, 256]);
    assert_eq!(folder.files("thumbs"), ["a/ring.obj.png", "b/ring.stl.png", "ring.ply.png"]);
    assert_eq!(folder.files("large"), ["a/ring.obj.jpg", "b/ring.stl.jpg", "ring.ply.jpg"]);
    assert!(folder.open("sheet.png").width() > 256);
}

#[test]
#[ignore = "needs bash"]
fn a_turntable() {
    let (folder, (model, keys)) = (Folder::new(), animated(0));
    folder.write("model.glb", ring("glb", 0.2));
    folder.write("walker.gltf", model);
    folder.write("keys.bin", keys);
    follow(&folder, "A turntable");
    assert!(["spin.gif", "walk.gif"].iter().all(|name| folder.read(name).starts_with(b"GIF89a")));
    assert_eq!(folder.open("spin.png").pixel(0, 0).unwrap().a, 0);
    assert_eq!(folder.files("frames").len(), 60);
}

#[test]
#[ignore = "needs Python with NumPy"]
fn a_training_set() {
    let folder = Folder::new();
    folder.write("robot.urdf", ROBOT);
    let printed = follow(&folder, "A training set");
    assert!(printed.contains("base") && printed.contains("boom"), "{printed}");
    assert_eq!(folder.files("set").len(), 4 * 100);
    assert!(npy(&folder.read("set/depth/0000.npy")) != npy(&folder.read("set/depth/0099.npy")));
}
