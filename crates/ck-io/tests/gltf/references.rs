//! Finding a model's other files, and no file beyond its root.

use std::fs;
use std::path::{Path, PathBuf};

use ck_io::{ErrorKind, MemoryFiles, Options};
use ck_scene::Srgba8;
use serde_json::json;
use tempfile::TempDir;

use crate::fixture::*;
use crate::materials::TEAL;

fn put(folder: &TempDir, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().canonicalize().unwrap().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn naming(texture: &str) -> Vec<u8> {
    Gltf::textured(|_| json!({"uri": texture})).glb()
}

fn rooted(root: &Path) -> Options {
    Options { root: Some(root.into()), ..Options::default() }
}

#[test]
fn a_buffer_is_found_with_or_without_escapes() {
    let (folder, gltf) = (TempDir::new().unwrap(), Gltf::new(&TRIANGLE));
    for (file, uri) in [
        ("my cube.bin", "my%20cube.bin"),
        ("my cube.bin", "my cube.bin"),
        ("100%41.bin", "100%41.bin"),
        ("❤.bin", "%E2%9D%A4.bin"),
    ] {
        let files = [put(&folder, "model.gltf", gltf.text(uri)), put(&folder, file, &gltf.binary)];
        let model = ck_io::load(&files[0]).unwrap();
        assert_corners(&model.scene, &TRIANGLE);
        assert_eq!(model.files, files);
    }
}

#[test]
fn a_texture_is_found_however_another_machine_spelled_it() {
    let (folder, mut memory) = (TempDir::new().unwrap(), MemoryFiles::new());
    for (path, color) in
        [("maps/Wood.png", TEAL), ("old/Wood.png", Srgba8::BLACK), ("deep/er/bark.png", TEAL)]
    {
        put(&folder, path, png(color));
        memory = memory.with(path, png(color));
    }
    for reference in [
        "./maps/Wood.png",
        r"maps\Wood.png",
        "MAPS/wood.PNG",
        r"C:\Users\me\maps\wood.png",
        "file:///home/me/maps/Wood.png",
        "package://robot/maps/Wood.png",
        "../elsewhere/bark.png",
        "bark.png",
    ] {
        let on_disk = ck_io::load(put(&folder, "model.glb", naming(reference)));
        let in_memory =
            ck_io::load_bytes("model.glb", &naming(reference), &memory, &Options::default());
        for model in [on_disk.unwrap(), in_memory.unwrap()] {
            assert!(shows(&model.scene, TEAL), "{reference}: {:?}", model.warnings);
        }
    }
    let unclear = ck_io::load(put(&folder, "model.glb", naming("Wood.png"))).unwrap();
    assert_says(&unclear.warnings[0], &["could mean", "maps", "old"]);
}

#[test]
fn a_missing_texture_is_a_warning_unless_strict() {
    let folder = TempDir::new().unwrap();
    let path = put(&folder, "model.glb", naming("gone.png"));
    let model = ck_io::load(&path).unwrap();
    assert_says(&model.warnings[0], &["model.glb", "images[0]", "gone.png", "not found"]);
    assert!(shows(&model.scene, Srgba8::WHITE));
    let error =
        ck_io::load_with(&path, &Options { strict: true, ..Options::default() }).unwrap_err();
    assert_eq!(error, *model.warnings[0]);
}

#[test]
fn a_web_address_is_named_and_left_alone() {
    // Files in memory have no way to a network, so this checks only the message.
    let model = load(naming("https://textures.invalid/wood.png")).unwrap();
    assert_says(&model.warnings[0], &["wood.png", "never fetched"]);
}

#[test]
fn a_file_outside_needs_a_wider_root() {
    let (folder, gltf) = (TempDir::new().unwrap(), Gltf::new(&TRIANGLE));
    let outside = put(&folder, "inner-twin/outside.bin", &gltf.binary);
    for uri in [
        "../inner-twin/outside.bin",
        r"a\..\..\inner-twin\outside.bin",
        "%2e%2e/inner-twin/outside.bin",
        outside.to_str().unwrap(),
    ] {
        let path = put(&folder, "inner/model.gltf", gltf.text(uri));
        let error = ck_io::load(&path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutsideRoot);
        assert_eq!(error.needed_root(), outside.parent());
        assert_says(error, &["model.gltf", "buffers[0]", "--root"]);
        assert_corners(&ck_io::load_with(&path, &rooted(folder.path())).unwrap().scene, &TRIANGLE);
    }
    // The answer does not tell whether the file exists.
    let absent = put(&folder, "inner/model.gltf", gltf.text("../absent.bin"));
    assert_eq!(ck_io::load(absent).unwrap_err().kind(), ErrorKind::OutsideRoot);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_does_not_lead_outside() {
    let folder = TempDir::new().unwrap();
    let private = put(&folder, "private/photo.png", png(TEAL));
    let inner = put(&folder, "inner/model.glb", "").with_file_name("");
    std::os::unix::fs::symlink(&private, inner.join("link.png")).unwrap();
    std::os::unix::fs::symlink(private.parent().unwrap(), inner.join("door")).unwrap();
    for reference in ["link.png", "LINK.PNG", "door/photo.png"] {
        let path = put(&folder, "inner/model.glb", naming(reference));
        let model = ck_io::load(&path).unwrap();
        assert_eq!((model.warnings[0].kind(), model.files.len()), (ErrorKind::OutsideRoot, 1));
        assert_eq!(model.warnings[0].needed_root(), private.parent());
        assert!(!model.warnings[0].to_string().contains("private"));
        assert!(shows(&ck_io::load_with(&path, &rooted(folder.path())).unwrap().scene, TEAL));
    }
}

#[test]
fn a_root_that_is_no_folder_is_named() {
    let folder = TempDir::new().unwrap();
    let path = put(&folder, "model.glb", Gltf::new(&TRIANGLE).glb());
    assert_says(
        ck_io::load_with(path, &rooted(&folder.path().join("typo"))).unwrap_err(),
        &["typo", "root"],
    );
}
