//! Opening, reloading and saving.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};

use ck_viewer::Viewer;
use ck_viewer::egui::PointerButton::{Primary, Secondary};
use ck_viewer::egui::{DroppedFile, Key, Modifiers, RawInput, pos2, vec2};
use ck_viewer::scene::math::{Point3, Trs3};
use ck_viewer::scene::{Image, Scene, View, Viewpoint};
use tempfile::TempDir;

use crate::desk::{Desk, packed};

/// Writes a model with a triangle in a node of each name, and returns its path. Its texture is missing.
pub(crate) fn write_model(folder: &Path, file: &str, names: &[&str]) -> String {
    let corners = [[-1.0_f32, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]];
    let bytes: Vec<u8> = corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    if !folder.join("corners.bin").exists() {
        std::fs::write(folder.join("corners.bin"), bytes).unwrap();
    }
    let node =
        |(x, name)| format!(r#"{{"name": "{name}", "mesh": 0, "translation": [{}, 0, 0]}}"#, 3 * x);
    let nodes = names.iter().enumerate().map(node).collect::<Vec<_>>().join(",");
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": {:?}}}], "nodes": [{nodes}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
        "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
        "textures": [{{"source": 0}}], "images": [{{"uri": "paint.png"}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
        "buffers": [{{"uri": "corners.bin", "byteLength": 36}}]}}"#,
        Vec::from_iter(0..names.len()),
    );
    std::fs::write(folder.join(file), json).unwrap();
    folder.join(file).to_str().unwrap().into()
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(crate) fn drop_file(desk: &mut Desk, path: impl Into<PathBuf>) {
    desk.frame(RawInput {
        dropped_files: vec![Arc::new(Dropped(path.into()))],
        ..RawInput::default()
    });
    desk.settle();
}

#[test]
fn a_changed_file_is_reloaded_with_the_camera_and_the_poses_kept() {
    let folder = TempDir::new().unwrap();
    let model = write_model(folder.path(), "m.gltf", &["a"]);
    let mut desk = Desk::start(&[&model]);
    desk.drag(Primary, Modifiers::NONE, pos2(900.0, 560.0), vec2(20.0, 0.0));
    let middle = desk.place_of(Point3::ORIGIN);
    desk.click(middle);
    desk.drag(Secondary, Modifiers::NONE, middle, vec2(30.0, 0.0));
    let (view, posed) = (desk.viewer.view().clone(), desk.world("a"));
    assert_ne!(posed.origin(), Point3::ORIGIN);

    std::fs::write(&model, "{ half").unwrap();
    desk.wait_for("the error", |desk| desk.says("Cannot reload m.gltf"));
    assert_eq!(desk.world("a"), posed);

    let replacement = write_model(folder.path(), "new.tmp", &["b", "a"]);
    std::fs::rename(replacement, &model).unwrap();
    desk.wait_for("the reload", |desk| desk.says("Select b"));
    assert!(!desk.says("Cannot reload"));
    assert_eq!((desk.viewer.view(), desk.world("a")), (&view, posed));
    assert_eq!(desk.viewer.selection(), Some(desk.node("a")));

    // A pose outlasts a version of the model that lacks its part.
    std::fs::rename(write_model(folder.path(), "new.tmp", &["b"]), &model).unwrap();
    desk.wait_for("the part to go", |desk| desk.viewer.scene().find("a").is_none());
    std::fs::rename(write_model(folder.path(), "new.tmp", &["a"]), &model).unwrap();
    desk.wait_for("the part to return", |desk| desk.viewer.scene().find("a").is_some());
    assert_eq!(desk.world("a"), posed);
}

#[test]
fn a_missing_file_is_named_and_opens_once_it_is_there() {
    let folder = TempDir::new().unwrap();
    let mut desk = Desk::start(&[folder.path().join("late.gltf").to_str().unwrap()]);
    assert!(desk.says("Cannot open late.gltf") && desk.says("cannot be read"));
    write_model(folder.path(), "late.gltf", &["a"]);
    desk.wait_for("the model", |desk| desk.says("Select a"));
}

#[test]
fn warnings_are_shown_and_can_be_called_up_again() {
    let folder = TempDir::new().unwrap();
    let model = write_model(folder.path(), "m.gltf", &["a"]);
    let mut desk = Desk::start(&[&model]);
    assert!(desk.says("paint.png"));
    desk.press("Dismiss");
    assert!(!desk.says("paint.png"));
    let button = desk.labels().find(|label| label.contains("warning")).unwrap().to_owned();
    desk.press(&button);
    assert!(desk.says("paint.png"));
    assert!(Desk::start(&[&model, "--strict"]).says("Cannot open m.gltf"));
}

#[test]
fn a_folder_outside_is_read_once_the_user_allows_it_and_for_that_model_alone() {
    let folder = TempDir::new().unwrap();
    let top = folder.path().canonicalize().unwrap();
    let [inner, data, maps] = ["inner", "common/data", "common/maps"].map(|name| top.join(name));
    [&inner, &data, &maps].iter().for_each(|it| std::fs::create_dir_all(it).unwrap());
    Image::new([1, 1]).unwrap().save_png(maps.join("paint.png")).unwrap();
    let text = std::fs::read_to_string(write_model(&data, "m.gltf", &["a"])).unwrap();
    let text = text.replace("corners", "../common/data/corners");
    let [model, other] = [("m.gltf", "../common/maps"), ("n.gltf", "../gone")].map(|(name, to)| {
        std::fs::write(inner.join(name), text.replace("paint", &format!("{to}/paint"))).unwrap();
        inner.join(name).to_str().unwrap().to_owned()
    });
    let allow = |folder: &Path| format!("Allow reading {}", folder.display());

    let mut desk = Desk::start(&[&model, &other]);
    assert!(desk.says("Cannot open m.gltf"));
    desk.press(&allow(&data));
    assert!(desk.says("Select a") && desk.says("paint.png"));
    desk.press(&allow(&top.join("common")));
    desk.key(Key::ArrowUp);
    assert!(desk.says("Select a") && !desk.says("paint.png") && !desk.says("Allow"));

    desk.key(Key::ArrowRight);
    assert!(desk.says("Cannot open n.gltf"));
    std::fs::remove_dir_all(&data).unwrap();
    desk.press(&allow(&data));
    assert!(desk.says("no such folder"));
}

#[test]
fn dropped_files_join_those_that_the_arrows_go_round_and_flags_hold_for_all() {
    let folder = TempDir::new().unwrap();
    let [a, b] =
        ["a", "b"].map(|name| write_model(folder.path(), &format!("{name}.gltf"), &[name]));
    let mut desk = Desk::start(&[&a, "--eye", "1,2,-9"]);
    drop_file(&mut desk, b);
    assert!(desk.says("Select b"));
    let Viewpoint::Eye(eye) = desk.viewer.view().viewpoint else { panic!("no eye") };
    assert_eq!(eye.pose.origin(), Point3::new(1.0, 2.0, -9.0));
    desk.key(Key::ArrowRight);
    assert!(desk.says("Select a") && desk.viewer.title().starts_with("a.gltf"));
}

/// A scene that has only a node of this name.
fn with_node(name: &str) -> (Scene, View) {
    let mut scene = Scene::new();
    scene.add(scene.root(), name, Trs3::IDENTITY).unwrap();
    (scene, View::default())
}

#[test]
fn a_reader_of_ones_own_serves_reloads_and_drops_and_the_demos_still_open() {
    let folder = TempDir::new().unwrap();
    let [first, second] = ["first.txt", "second.json"].map(|name| folder.path().join(name));
    std::fs::write(&first, "a").unwrap();
    let read = |path: &Path| std::fs::read_to_string(path).map(|name| with_node(&name));
    let mut desk = Desk::new(Viewer::browsing([&first], read));
    assert!(desk.says("Select a"));
    std::fs::write(&first, "b").unwrap();
    desk.wait_for("the reload", |desk| desk.says("Select b"));

    drop_file(&mut desk, &second);
    assert!(desk.says("Cannot open second.json"));
    std::fs::write(&second, "c").unwrap();
    desk.wait_for("the dropped file", |desk| desk.says("Select c"));

    desk.press("File");
    desk.press("lines demo");
    assert!(desk.says(ck_demos::find("lines").unwrap().caption));
}

#[test]
fn the_window_answers_while_a_file_loads_and_shows_the_last_one_asked_for() {
    let (finish, gate) = mpsc::channel();
    let gate = Mutex::new(gate);
    finish.send(()).unwrap();
    let mut desk = Desk::new(Viewer::browsing(["a", "b", "c"], move |path| {
        gate.lock().unwrap().recv().map(|()| with_node(path.to_str().unwrap()))
    }));
    let (key, modifiers) = (Key::ArrowRight, Modifiers::NONE);
    let next = ck_viewer::egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    for name in ["b", "c"] {
        desk.frame(RawInput { events: vec![next.clone()], ..RawInput::default() });
        desk.wait_for("progress", |desk| desk.says(&format!("Loading {name}")));
    }
    (0..2).for_each(|_| finish.send(()).unwrap());
    desk.settle();
    assert!(desk.says("Select c"));
}

#[test]
fn a_saved_view_opens_as_the_screenshot_and_nothing_is_overwritten() {
    let mut desk = Desk::start(&[]);
    for name in ["robots-1.png", "robots-1.view.json"] {
        std::fs::write(desk.saved(name), "mine").unwrap();
    }
    desk.press("Hide teal");
    desk.key_with(Modifiers::COMMAND, Key::S);
    desk.pose_arm();
    desk.key(Key::G);
    desk.key_with(Modifiers::COMMAND, Key::S);
    desk.key(Key::F12);
    assert_eq!(std::fs::read_dir(desk.saved("")).unwrap().count(), 4);
    assert_eq!(std::fs::read(desk.saved("robots-1.view.json")).unwrap(), b"mine");

    let mut other = Desk::start(&["--demo", "lines"]);
    drop_file(&mut other, desk.saved("robots-2.view.json"));
    assert!(other.picture() == packed(&Image::open_png(desk.saved("robots-2.png")).unwrap()));
}
