//! What is read and written.

use std::fs;
use std::process::Stdio;

use ck_scene::Image;
use serde_json::json;

use crate::fixture::{FLAT, Folder, axes, text};

/// `axes` with a texture on its first material. The positions serve as texture coordinates.
fn textured(uri: &str) -> String {
    let mut model = axes();
    let coordinates = json!({"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC2"});
    model["accessors"].as_array_mut().unwrap().push(coordinates);
    model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = json!(2);
    model["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    model["textures"] = json!([{"source": 0}]);
    model["images"] = json!([{"uri": uri}]);
    model.to_string()
}

#[test]
fn the_picture_is_named_after_the_model_in_the_current_folder() {
    let folder = Folder::new();
    folder.write("models/v1.2.gltf", axes().to_string());
    fs::rename(folder.path("cube.bin"), folder.path("models/cube.bin")).unwrap();
    let output = folder.run("models/v1.2.gltf", 0);
    assert_eq!(text(&output.stdout) + &text(&output.stderr), "");
    assert_eq!(folder.names(), ["axes.gltf", "models", "v1.2.png"]);
    assert_eq!(folder.open("v1.2.png").size(), [1024, 768]);
}

#[test]
fn an_output_is_replaced_and_its_folder_is_made() {
    let folder = Folder::new();
    folder.run("axes.gltf --size 8x8 -o new/deep/OUT.PNG", 0);
    folder.run(&format!("axes.gltf {FLAT} -o new/deep/OUT.PNG"), 0);
    assert_eq!(folder.open("new/deep/OUT.PNG"), folder.picture(""));
}

#[test]
fn a_file_of_the_model_is_never_replaced() {
    let folder = Folder::new();
    let texture = Image::new([2, 2]).unwrap();
    texture.save_png(folder.path("crate.png")).unwrap();
    folder.write("crate.gltf", textured("crate.png"));
    for line in ["crate.gltf", "crate.gltf -o new/../crate.png", "bench crate.gltf -o ./crate.png"]
    {
        folder.says(line, 1, "one of the model's own files");
    }
    let mut undrawn = axes();
    undrawn["images"] = json!([{"uri": "crate.png"}]);
    folder.write("crate.gltf", undrawn.to_string());
    folder.says("crate.gltf", 1, "one of the model's own files");
    assert_eq!(folder.open("crate.png"), texture);
}

#[test]
fn a_bad_input_is_named_and_leaves_the_output_alone() {
    let folder = Folder::new();
    folder.write("cut.gltf", &axes().to_string()[..200]);
    folder.write("out.png", "before");
    folder.says("cut.gltf -o out.png", 1, "cut.gltf");
    folder.says("missing.glb -o out.png", 1, "missing.glb");
    assert_eq!(fs::read(folder.path("out.png")).unwrap(), b"before");
}

#[test]
fn a_bad_output_is_named() {
    let folder = Folder::new();
    folder.says("axes.gltf -o cube.bin/out.png", 1, "cube.bin/out.png");
    fs::create_dir(folder.path("taken.png")).unwrap();
    folder.says("axes.gltf -o taken.png", 1, "not a file");
}

#[test]
fn a_warning_fails_only_under_strict() {
    let folder = Folder::new();
    folder.write("bare.gltf", textured("lost.png"));
    folder.says("bare.gltf --strict", 1, "lost.png");
    assert!(!folder.path("bare.png").exists());
    folder.says("bare.gltf --size 8x8", 0, "warning: ");
    assert_eq!(folder.open("bare.png").size(), [8, 8]);
}

#[test]
fn root_lets_references_leave_the_models_folder() {
    let folder = Folder::new();
    folder.write("inner/up.gltf", axes().to_string().replace("cube.bin", "../cube.bin"));
    folder.says("inner/up.gltf", 1, "cube.bin");
    folder.run(&format!("inner/up.gltf --root . {FLAT}"), 0);
    assert_eq!(folder.open("up.png"), folder.picture(""));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    for line in ["axes.gltf -o -", "bench axes.gltf --frames 1", "review"] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = folder.command(line).stdout(Stdio::from(writer)).output().unwrap();
        assert_eq!(
            (output.status.code(), text(&output.stderr)),
            (Some(0), String::new()),
            "{line}"
        );
    }
}
