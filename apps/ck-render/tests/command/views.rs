//! View files, and the shading modes.

use ck_demos::Parameters;
use ck_scene::math::{Angle, Rotation3, Vector3};
use ck_scene::{Image, Overlays, ViewFile, ViewShading};

use crate::fixture::{BLUE, FLAT, Folder, GREEN, RED, extent};

#[track_caller]
fn drawn(folder: &Folder, flags: &str) -> Image {
    Image::from_png(&folder.run(&format!("-o - {flags}"), 0).stdout).unwrap()
}

#[test]
fn a_captured_view_gives_the_same_pixels() {
    let (folder, demo) = (Folder::new(), ck_demos::find("skin").unwrap());
    let parameters = Parameters::default().with("turn", [100.0 / 3.0]).with("to", [-4.0, 3.0]);
    let (loaded, mut view) = (demo.scene(&parameters), demo.view());
    let mut scene = loaded.clone();
    let [arm, leg] = ["left arm", "left leg"].map(|name| scene.find(name).unwrap());
    scene[arm].transform_mut().unwrap().rotation = Rotation3::about_z(Angle::degrees(70.0));
    scene[leg].hidden = true;
    view.size = [200, 150];
    view.viewpoint = view.eye(&scene).unwrap().orbited(Vector3::Y, Angle::degrees(-9.0)).into();

    let mut file = ViewFile::capture(&scene, &loaded, &view).unwrap();
    (file.demo, file.parameters) = (Some(demo.name.into()), parameters.to_stored());
    file.save(folder.path("posed.json")).unwrap();
    assert!(drawn(&folder, "--view posed.json").pixels() == scene.render(&view).unwrap().pixels());
}

#[test]
fn a_view_names_its_model_from_its_own_folder_and_the_picture_is_named_for_the_model() {
    let folder = Folder::new();
    folder.write("views/side.json", r#"{"model": "../axes.gltf", "camera": {"azimuth": 90}}"#);
    folder.run(&format!("--view views/side.json {FLAT}"), 0);
    assert!(folder.open("axes.png").pixels() == folder.picture("--azimuth 90").pixels());
}

#[test]
fn a_view_given_as_the_model_is_told_from_other_json() {
    let folder = Folder::new();
    folder.write("side.json", r#"{"model": "axes.gltf"}"#);
    folder.says("side.json", 2, "this is a view file, so put --view before it");
    for other in [r#"{"vertices": []}"#, "{}"] {
        folder.write("other.json", other);
        folder.says("other.json", 1, "the format is none of those supported");
    }
    folder.write("outer.json", r#"{"model": "side.json"}"#);
    folder.says("--view outer.json", 1, "the format is none of those supported");
}

#[test]
fn flags_override_the_file() {
    let folder = Folder::new();
    folder.write(
        "v.json",
        r##"{"demo": "trs", "parameters": {"rotation": 1}, "size": [10, 90], "background": "#ffffff",
            "shading": "depth", "camera": {"azimuth": 90, "elevation": 5, "far": 100}}"##,
    );
    let expected = folder.picture("--azimuth 90 --elevation 5 --far 100");
    assert!(folder.picture("--view v.json").pixels() == expected.pixels());
    folder.write("v.json", r#"{"model": "gone.glb", "camera": {"azimuth": 90, "elevation": 5}}"#);
    let expected = folder.picture("--azimuth 10 --elevation 5");
    assert!(folder.picture("--view v.json --azimuth 10").pixels() == expected.pixels());
}

#[test]
fn framing_sees_the_scene_as_the_file_leaves_it() {
    let folder = Folder::new();
    let mut model = crate::fixture::axes();
    for (index, name) in ["red", "green", "blue"].into_iter().enumerate() {
        model["nodes"][index]["name"] = name.into();
    }
    folder.write("axes.gltf", model.to_string());
    folder.write(
        "v.json",
        r#"{"hidden": ["green", "blue"], "poses": {"red": {"position": [90, 0, 0]}}}"#,
    );
    let image = folder.picture("--view v.json --azimuth 0 --elevation 0 --ortho");
    assert_eq!(extent(&image, RED), Some([55, 5, 145, 95]));
    assert_eq!([GREEN, BLUE].map(|color| extent(&image, color)), [None; 2]);
}

#[test]
fn a_wrong_view_file_is_named_with_its_fault() {
    let folder = Folder::new();
    folder.says("--view gone.json", 1, "gone.json");
    for (json, words) in [
        (r#"{"demo": "robots",}"#, "line 1"),
        (r#"{"demo": "teapot\u001b"}"#, "demo: there is no \"teapot"),
        (r#"{"demo": "trs", "parameters": {"spin": 1}}"#, "parameters: the demo has no parameter"),
        (r#"{"demo": "trs", "parameters": {"position": 1}}"#, "parameters: the parameter"),
        (r#"{"model": "axes.gltf", "parameters": {"spin": 1}}"#, "parameters: only a demo"),
        (r#"{"model": "axes.gltf", "hidden": ["lid"]}"#, "hidden: the scene has no node"),
        (r#"{"model": "axes.gltf", "animation": "walk"}"#, "animation: "),
    ] {
        folder.write("v.json", json);
        folder.says("--view v.json", 1, &format!("\"v.json\": {words}"));
    }
    folder.write("v.json", "{}");
    folder.says("--view v.json", 2, "give a model");
    assert_eq!(folder.names(), ["axes.gltf", "cube.bin", "v.json"]);
}

#[test]
fn shading_modes_and_edges_are_those_of_the_library() {
    let (folder, demo) = (Folder::new(), &ck_demos::ALL[0]);
    let (scene, mut view) = (demo.scene(&Parameters::default()), demo.view());
    view.size = [80, 60];
    for (flags, view) in [
        ("--shading normals", view.clone().with_shading(ViewShading::Normals)),
        ("--shading depth", view.clone().with_shading(ViewShading::Depth)),
        ("--shading wireframe", view.clone().with_shading(ViewShading::Wireframe)),
        ("--edges", view.clone().with_overlays(Overlays { edges: true, ..Overlays::default() })),
    ] {
        let image = drawn(&folder, &format!("--demo {} --size 80x60 {flags}", demo.name));
        assert!(image.pixels() == scene.render(&view).unwrap().pixels(), "{flags}");
    }
}

#[test]
fn time_plays_a_demo() {
    let folder = Folder::new();
    let picture = |json: &str, flags| {
        folder.write("v.json", json);
        drawn(&folder, &format!("--demo lambert --size 80x60 --view v.json {flags}"))
    };
    let expected = picture(r#"{"parameters": {"orbit": 180}}"#, "");
    let timed = r#"{"parameters": {"orbit": 90}, "time": 2}"#;
    assert!(picture(timed, "").pixels() == expected.pixels());
    assert!(picture(timed, "--time -6").pixels() == expected.pixels());
    assert!(picture(timed, "--time 0").pixels() != expected.pixels());
    folder.says("axes.gltf --time 1", 2, "--time: nothing in the scene moves");
    folder.says("axes.gltf --animation 0", 2, "--animation: the scene has no animations");
}
