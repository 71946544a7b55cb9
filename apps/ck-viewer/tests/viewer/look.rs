//! The panel for light, background, tones and variants.

use std::path::Path;

use ck_viewer::egui::{Key, Modifiers, vec2};
use ck_viewer::scene::{Lighting, Shadows, Srgba8, ToneMap};
use tempfile::TempDir;

use crate::desk::Desk;
use crate::files::{drop_file, write_model};

/// A viewer of a triangle whose variant is red, with the panel open.
fn start(folder: &Path) -> Desk {
    let model = write_model(folder, "m.gltf", &["a"]);
    let json = (std::fs::read_to_string(&model).unwrap())
        .replace(r#""material": 0"#, r#""material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}"#)
        .replace(r#"{"index": 0}}}]"#, r#"{"index": 0}}}, {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}]"#)
        .replace(r#""scenes""#, r#""extensions": {"KHR_materials_variants": {"variants": [{"name": "Ruby"}]}}, "scenes""#);
    std::fs::write(&model, json).unwrap();
    with_panel(&model)
}

/// In a window that is tall enough for all of it.
fn with_panel(file: &str) -> Desk {
    let mut desk = Desk::start(&[file]);
    desk.size = [1000, 760];
    desk.key(Key::Escape);
    desk.key(Key::L);
    desk
}

/// A panorama of plain green.
fn write_panorama(folder: &Path) -> std::path::PathBuf {
    let (path, header) =
        (folder.join("green.HDR"), b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n");
    std::fs::write(&path, [&header[..], &[0, 128, 0, 128].repeat(2)].concat()).unwrap();
    path
}

#[test]
fn what_the_panel_sets_is_saved_and_gives_the_same_picture_again() {
    let folder = TempDir::new().unwrap();
    let mut desk = start(folder.path());
    drop_file(&mut desk, write_panorama(folder.path()));
    let presses =
        ["As loaded", "Ruby", "Sun", "White", "On", "Catch them on a ground", "None", "8×"];
    presses.into_iter().for_each(|label| desk.press(label));
    desk.click(desk.widget("Stops") + vec2(30.0, 0.0));
    let view = desk.viewer.view().clone();
    assert!(matches!(view.lighting, Lighting::Sun { .. }) && view.environment.is_some());
    assert_eq!((view.background, view.shadows, view.ground), (Srgba8::WHITE, Shadows::On, true));
    assert_eq!((view.tone_map, view.anisotropy), (ToneMap::None, 8));
    assert!(view.exposure > 0.5);
    assert_eq!(desk.viewer.scene().variant(), Some(0));

    desk.key_with(Modifiers::COMMAND, Key::S);
    let again = with_panel(desk.saved("m-1.view.json").to_str().unwrap());
    assert!(again.says("green.HDR") && again.says("Ruby"));
    let picture = |desk: &Desk| desk.viewer.scene().render(desk.viewer.view()).unwrap();
    assert!(picture(&again) == picture(&desk));
}

#[test]
fn a_dropped_panorama_can_be_shown_and_removed_and_a_bad_one_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let mut desk = start(folder.path());
    drop_file(&mut desk, write_panorama(folder.path()));
    desk.press("Show it behind the scene");
    let [_, red, green, _] = desk.picture()[0].to_be_bytes();
    assert!(red < 30 && green > 150, "{red} {green}");

    std::fs::write(folder.path().join("bad.hdr"), "no picture").unwrap();
    drop_file(&mut desk, folder.path().join("bad.hdr"));
    assert!(desk.says("Cannot open bad.hdr") && desk.says("green.HDR") && desk.says("Select a"));
    desk.press("Remove the environment");
    assert_eq!(desk.viewer.view().environment, None);
}

#[test]
fn the_look_outlasts_a_reload_and_goes_on_to_the_next_model() {
    let folder = TempDir::new().unwrap();
    let mut desk = start(folder.path());
    drop_file(&mut desk, write_panorama(folder.path()));
    ["As loaded", "Ruby", "Black"].into_iter().for_each(|label| desk.press(label));
    desk.key(Key::ArrowUp);
    assert!(desk.says("Reloaded"));
    assert_eq!(desk.viewer.scene().variant(), Some(0));
    drop_file(&mut desk, write_model(folder.path(), "n.gltf", &["b"]));
    assert!(desk.says("Select b") && desk.says("green.HDR") && !desk.says("Ruby"));
    assert_eq!(desk.viewer.view().background, Srgba8::BLACK);
}
