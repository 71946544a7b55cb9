//! Outputs that would destroy something.

use ck_scene::Image;

use crate::fixture::Folder;
use crate::models::{ring, textured};

#[test]
fn two_models_with_one_output_are_refused_before_either_is_drawn() {
    let folder = Folder::new();
    for name in ["one/ring.obj", "two/ring.obj", "two/ring.stl"] {
        folder.write(name, ring(&name[9..], 0.2));
    }
    let before = folder.tree("");
    for line in [
        "axes.gltf one/ring.obj two/ring.obj",
        "two -o out/{name}.png",
        "two -o out/{path}.png --depth out/../depth.npy",
        "two -o out/{name}.png --shard 0/2 --skip-existing",
        "two --turntable 2 -o out/{frame}.png",
        "one two -o out/{path}.png --report r.jsonl",
    ] {
        folder.says(line, 2, "would both be written to");
    }
    folder.says(
        "one -o all.png --contact-sheet all.png",
        2,
        "--contact-sheet and -o would both write",
    );
    assert!(folder.tree("") == before);
}

#[test]
fn no_output_replaces_another_models_texture() {
    let folder = Folder::new();
    Image::new([2, 2]).unwrap().save_png(folder.path("axes.png")).unwrap();
    let texture = folder.read("axes.png");
    folder.write("user.gltf", textured("axes.png"));
    folder.says("axes.gltf user.gltf --size 8x8", 1, "\"axes.png\" is one of the inputs");
    assert_eq!(folder.open("user.png").size(), [8, 8]);
    let statuses = ["0/2", "1/2"].map(|shard| {
        folder
            .command(&format!(". --size 8x8 -o {{name}}.png --shard {shard}"))
            .output()
            .unwrap()
            .status
    });
    assert!(statuses.iter().any(|status| !status.success()));
    folder.says(". --contact-sheet axes.png", 1, "is one of the inputs");
    assert_eq!(folder.read("axes.png"), texture);
}

#[test]
fn no_frame_is_written_if_a_later_one_would_replace_a_texture() {
    let folder = Folder::new();
    Image::new([2, 2]).unwrap().save_png(folder.path("2.png")).unwrap();
    folder.write("user.gltf", textured("2.png"));
    let before = folder.tree("");
    for flag in ["-o", "--mask"] {
        folder.says(
            &format!("user.gltf --turntable 4 {flag} {{frame:1}}.png"),
            1,
            "the model's own files",
        );
    }
    assert!(folder.tree("") == before);
}

#[test]
fn no_output_replaces_a_file_of_views_or_a_list() {
    let folder = Folder::new();
    folder.write("view.json", "{}");
    folder.write("list.jsonl", "axes.gltf");
    let before = folder.tree("");
    folder.says("axes.gltf --view view.json --meta view.json", 1, "is one of");
    folder.says("axes.gltf --views view.json --report view.json", 1, "is one of the inputs");
    folder.says("--files-from list.jsonl --report list.jsonl", 1, "is one of the inputs");
    assert!(folder.tree("") == before);
}
