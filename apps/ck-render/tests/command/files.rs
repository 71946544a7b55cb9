//! What is read and written.

use std::fs;
use std::process::Stdio;

use ck_scene::Image;
use serde_json::json;

use crate::fixture::{FLAT, Folder, axes, text};
use crate::models::textured;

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
    for line in [
        "axes.gltf -o -",
        "axes.gltf --size 64x64 --turntable 3 -o -",
        "completions zsh",
        "bench axes.gltf --frames 1",
        "review",
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = folder.command(line).stdout(Stdio::from(writer)).output().unwrap();
        assert_eq!(
            (output.status.code(), text(&output.stderr)),
            (Some(0), String::new()),
            "{line}"
        );
    }
}

#[test]
fn the_extension_picks_jpeg_and_quality_sets_its_loss() {
    let folder = Folder::new();
    let exact = folder.picture("");
    let loss = |flags: &str| {
        folder.run(&format!("axes.gltf {FLAT} -o out.JPG {flags}"), 0);
        let file = std::io::Cursor::new(folder.read("out.JPG"));
        let found = zune_jpeg::JpegDecoder::new(file).decode().unwrap();
        let expected = exact.pixels().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]);
        assert_eq!(found.len(), 200 * 100 * 3);
        expected.zip(found).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
    };
    assert!(loss("") < 200 * 100 * 3 && loss("") * 2 < loss("--quality 20"));

    folder.write("clear.json", r#"{"background": "transparent"}"#);
    folder.run("axes.gltf --view clear.json --size 64x64 -o clear.jpeg", 0);
    let file = std::io::Cursor::new(folder.read("clear.jpeg"));
    assert_eq!(zune_jpeg::JpegDecoder::new(file).decode().unwrap()[..3], [255; 3]);
}

#[test]
fn commands_that_write_one_file_together_leave_one_of_theirs() {
    let folder = Folder::new();
    let start = |size| folder.command(&format!("axes.gltf --size {size}x300 -o same.png")).spawn();
    for mut child in [300, 301, 302, 303, 304, 305].map(|size| start(size).unwrap()) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(folder.open("same.png").height(), 300);
    assert_eq!(folder.names(), ["axes.gltf", "cube.bin", "same.png"]);
}

#[test]
fn nothing_is_written_where_a_model_names_an_image_whether_or_not_that_is_drawn() {
    let folder = Folder::new();
    let face = "mtllib crate.mtl\nusemtl used\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    ["crate.obj", "in/crate.obj"].iter().for_each(|name| folder.write(name, face));
    folder.write("in/crate.mtl", "newmtl used\nmap_Kd ../crate.png");
    folder.write("crate.png", "kept");
    for statement in ["bump -bm 2 crate.png", "map_Ks CRATE.PNG", "newmtl spare\nmap_Kd crate.png"]
    {
        folder.write("crate.mtl", format!("newmtl used\n{statement}"));
        folder.says("crate.obj", 1, "one of the model's own files");
    }
    folder.says("in/crate.obj", 1, "one of the model's own files");
    folder.write(
        "crate.dae",
        r##"<COLLADA><library_images><image><init_from>crate.png</init_from></image></library_images>
        <library_geometries><geometry id="g"><mesh>
        <source id="p"><float_array id="a">0 0 0 1 0 0 0 1 0</float_array>
        <technique_common><accessor source="#a" count="3" stride="3"/></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
        <node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>"##,
    );
    folder.says("crate.dae", 1, "one of the model's own files");
    assert_eq!(folder.read("crate.png"), b"kept");
    // The picture would become the texture.
    fs::remove_file(folder.path("crate.png")).unwrap();
    folder.says("crate.obj", 1, "one of the model's own files");
}

#[test]
fn a_doubtful_picture_fails_under_strict_and_is_not_written() {
    let folder = Folder::new();
    folder.says(
        "axes.gltf --size 8x8 --eye 0,0,50 --target 0,0,60 --strict",
        1,
        "nothing is in view",
    );
    assert!(!folder.path("axes.png").exists());
}

#[test]
fn a_film_ends_when_its_reader_leaves() {
    let film = "timeout 60 ck-render axes.gltf --size 256x256 --turntable 1000000 -o - | head -c 4 | wc -c";
    assert_eq!(Folder::new().shell(film).trim(), "4");
}
