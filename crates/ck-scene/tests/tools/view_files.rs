use std::fs;
use std::path::Path;

use ck_scene::math::{Angle, Point3, Trs3, Vector3};
use ck_scene::view_file::{AnimationChoice, Parameter, Pose};
use ck_scene::{
    Camera, Error, Eye, Framing, Joint, JointKind, Lens, Lighting, Overlays, Samples, Scene,
    Srgba8, ToneMap, View, ViewFile, ViewShading, Viewpoint,
};

use crate::arm::{Arm, SIZE, arm, at, eyes, turn, view};

fn apply(json: &str, scene: &mut Scene) -> Result<View, Error> {
    json.parse::<ViewFile>()?.apply(scene, &View::new(SIZE))
}

#[test]
fn a_version_1_file_opens() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tools");
    let file = ViewFile::open(folder.join("version-1.json")).unwrap();
    assert_eq!(file.model, Some(folder.join("models/arm.glb")));
    assert_eq!(file.parameters["weights"], Parameter::List(vec![0.25, 0.75]));
    assert_eq!(file.animation, Some(AnimationChoice::Name("wave".into())));
    assert_eq!((file.time, file.joints["elbow"]), (Some(1.5), 0.75));

    let Arm { mut scene, upper, lower, .. } = arm([1.0; 3]);
    scene[upper].hidden = true;
    let elbow = scene.add_joint(Joint::new("elbow", JointKind::Revolute, lower, Vector3::Z));
    let eye = Eye::looking_at(Point3::new(2.0, -6.0, 3.0), Point3::new(0.0, 0.0, 0.5), Vector3::Z);
    let lens = Lens::Perspective(Angle::degrees(50.0));
    let camera = Camera { lens, near: Some(0.1), far: Some(100.0) };
    let mut expected = view(eye.unwrap().with_camera(camera))
        .with_up(Vector3::Z)
        .with_background(Srgba8::opaque(0x10, 0x20, 0x30))
        .with_lighting(Lighting::Sun { towards: Vector3::new(1.0, 2.0, 3.0), ambient: 0.25 })
        .with_shading(ViewShading::Lambert)
        .with_tone_map(ToneMap::None)
        .with_overlays(Overlays { edges: true, grid: true, axes: false });
    expected.exposure = 0.5;
    assert_eq!(file.apply(&mut scene, &View::default()).unwrap(), expected);
    assert!(scene[scene.find_path("body/shape").unwrap()].hidden && !scene[upper].hidden);
    assert_eq!(scene.joint(elbow.unwrap()).unwrap().value(), 0.75);
    let turned = at(1.1, 0.2, 0.0).with_rotation(turn([0.0, 0.0, 1.0], 90.0));
    assert_eq!(scene[upper].transform(), Some(&turned));
    assert_eq!(scene[lower].transform().unwrap().scale, [1.0, 2.0, 1.0]);
}

#[test]
fn extrinsics_place_the_camera_as_in_opencv() {
    let json = r#"{"camera": {"extrinsics": [[1, 0, 0, -1], [0, -1, 0, 2], [0, 0, -1, 3]]}}"#;
    let pose = apply(json, &mut Scene::new()).unwrap().eye(&Scene::new()).unwrap().pose;
    assert!(pose.origin().distance(Point3::new(1.0, 2.0, 3.0)) < 1e-12);
    assert!((pose.rotation * Vector3::Z - Vector3::Z).length() < 1e-12);
    let stretched = apply(&json.replace("[1, 0", "[2, 0"), &mut Scene::new());
    assert!(stretched.unwrap_err().to_string().contains("no rotation"));
}

#[test]
fn an_empty_file_changes_nothing() {
    for base in [View::default(), view(eyes()[1]).with_shading(ViewShading::Depth)] {
        let file: ViewFile = "{}".parse().unwrap();
        assert_eq!(file.apply(&mut Scene::new(), &base).unwrap(), base);
    }
}

#[test]
fn a_saved_view_comes_back_bit_for_bit_over_any_base() {
    let Arm { scene: loaded, upper, lower, camera, .. } = arm([1.0; 3]);
    let folder = tempfile::tempdir().unwrap();
    let mut base = view(eyes()[1]).with_up(-Vector3::X).with_shading(ViewShading::Wireframe);
    for (round, x) in (0..60).map(|round| (round, libm::sin(f64::from(round) + 0.3))) {
        let mut scene = loaded.clone();
        let pose = at(x, 1.0 / 3.0, x * 1e-9).with_rotation(turn([x, 1.0, 0.3], 70.0 * x));
        scene.set_transform(upper, pose.with_scale([1.0, 1.0 + x / 7.0, -1.0])).unwrap();
        scene[lower].hidden = round % 2 == 0;
        let angle = Angle::radians(1.0 + x / 2.0);
        let framing = Framing { azimuth: Some(angle), ..Framing::default() };
        let viewpoint: Viewpoint = match round % 6 {
            0 => framing.into(),
            1 => Framing { fov: None, zoom: 1.0 + x / 3.0, ..framing }.into(),
            2 => camera.into(),
            other => eyes()[other as usize - 3].orbited(Vector3::Y, angle).into(),
        };
        let mut view = View::new(SIZE).with_viewpoint(viewpoint).with_samples(Samples::Four);
        (view.exposure, view.up) = (x as f32, Vector3::new(x, 1.0, 0.0));
        view.overlays.grid = round % 4 == 0;
        view.lighting =
            [Lighting::Studio, Lighting::Scene { ambient: x.abs() as f32 }][round as usize / 30];

        let path = folder.path().join("view.json");
        ViewFile::capture(&scene, &loaded, &view).unwrap().save(&path).unwrap();
        let (file, mut again) = (ViewFile::open(&path).unwrap(), loaded.clone());
        assert_eq!(file.poses.keys().collect::<Vec<_>>(), ["body/upper"]);
        base = file.apply(&mut again, &base).unwrap();
        assert_eq!((base.viewpoint, base.exposure), (view.viewpoint, view.exposure));
        assert_eq!(again[upper].transform(), scene[upper].transform());
        assert!(again.render(&base).unwrap().pixels() == scene.render(&view).unwrap().pixels());
    }
}

#[test]
fn cameras_as_people_write_them() {
    let Arm { mut scene, camera, .. } = arm([1.0; 3]);
    let middle = scene.bounds().center();
    let mut viewpoint =
        |json: &str| apply(&format!(r#"{{"camera": {json}}}"#), &mut scene).unwrap().viewpoint;
    let framing = Framing { azimuth: Some(Angle::degrees(90.0)), fov: None, ..Framing::default() };
    assert_eq!(viewpoint(r#"{"azimuth": 90, "up": "Z", "ortho": true}"#), framing.into());
    assert_eq!(viewpoint(r#"{"node": "body/head"}"#), camera.into());
    let eye = Eye::looking_at(Point3::new(1.0, 2.0, 9.0), middle, Vector3::Y).unwrap();
    assert_eq!(viewpoint(r#"{"eye": [1, 2, 9]}"#), eye.into());
    assert_eq!(viewpoint(r#"{"eye": [1, 2, 9], "ortho": true}"#), eye.to_orthographic(SIZE).into());
    assert!(
        matches!(viewpoint(r#"{"near": 2}"#), Viewpoint::Eye(eye) if eye.camera.near == Some(2.0))
    );
    let mut up = |json: &str| apply(&format!(r#"{{"camera": {json}}}"#), &mut scene).unwrap().up;
    assert_eq!(up(r#"{"azimuth": 90, "up": "z"}"#), Vector3::Z);
    assert_eq!(up(r#"{"eye": [1, 2, 9], "up": "z"}"#), Vector3::Y);
}

#[test]
fn a_fault_names_its_line_and_field() {
    for (json, start) in [
        ("{\n\"camera\": {\n\"fvo\": 3}}", "line 3: camera.fvo: unknown field `fvo`"),
        ("{\"later\": 1,\n\"version\": 2\n}", "line 2: version: version 2 is newer"),
        ("{\n\"samples\": 3,\n\"time\": 1}", "line 2: samples: expected 1 or 4"),
        ("{\"size\": [0, 5]}", "line 1: size: an image cannot be 0×5"),
        ("{\"background\": \"red\"}", "line 1: background: expected a colour"),
        ("{\"poses\": {\"a\": {\"rotation\": [0,0,0,0]}}}", "line 1: poses.a.rotation: a quat"),
        ("{\"camera\": {\"eye\": [1,2,3], \"zoom\": 2}}", "line 1: camera: `azimuth`, `elevation`"),
        ("{\"camera\": {\"target\": [1,2,3]}}", "line 1: camera: `target` needs"),
        ("{\"camera\": [1, 2, 3]}", "line 1: camera[0]: invalid type"),
        (
            "{\"lights\": {\"source\": \"studio\", \"ambient\": 1}}",
            "line 1: lights: `ambient` needs",
        ),
        ("{\"\\u001b[2J\": 1}", r"line 1: \u{1b}[2J: unknown field `\u{1b}[2J`"),
        ("{\"time\": 1,\n}", "line 2: trailing comma"),
        ("{}\n{}", "line 2: trailing characters"),
        ("", "line 1: EOF"),
        ("{\"model\": \"a\", \"demo\": \"b\"}", "demo: it cannot be given with"),
    ] {
        let message = json.parse::<ViewFile>().unwrap_err().to_string();
        assert!(message.starts_with(start), "{json}: {message}");
    }
}

#[test]
fn a_file_that_cannot_be_applied_changes_nothing() {
    let mut scene = arm([1.0; 3]).scene;
    for (rest, message) in [
        (r#""shown": ["body/leg"]"#, r#"shown: the scene has no node at "body/leg""#),
        (r#""shown": ["/body"]"#, r#"shown: "/body" is hidden too"#),
        (r#""poses": {"body/shape": {}}"#, r#""body/shape" cannot be posed"#),
        (r#""poses": {"body": {"scale": [2,2,2]}}, "camera": {"node": "x"}"#, "camera.node: the"),
    ] {
        let error = apply(&format!(r#"{{"hidden": ["body", "body"], {rest}}}"#), &mut scene);
        assert!(error.unwrap_err().to_string().starts_with(message), "{rest}");
        let body = &scene[scene.find("body").unwrap()];
        assert!(!body.hidden && body.transform().unwrap().scale == [1.0; 3]);
    }
}

#[test]
fn encodings_that_editors_save_read_alike() {
    let text = "\u{feff}{\r\n\"demo\": \"größe\"\r\n}\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(ViewFile::from_bytes(&bytes).unwrap().demo.unwrap(), "größe");
    }
    let error = ViewFile::from_bytes(b"{\n\"demo\": \"gr\xf6\"}").unwrap_err();
    assert!(error.to_string().starts_with("line 2: the text is not UTF-8"));
}

#[test]
fn the_model_is_saved_from_the_files_folder_and_a_failed_save_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, model) = (folder.path().join("views/a.json"), folder.path().join("arm.glb"));
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&model, "the model").unwrap();
    let mut file = ViewFile::default();
    file.model = Some(model);
    file.save(&path).unwrap();
    file.time = Some(f64::NAN);
    assert!(file.save(&path).unwrap_err().to_string().contains("not finite"));
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text, "{\n  \"version\": 1,\n  \"model\": \"../arm.glb\"\n}\n");
    assert_eq!(fs::read(ViewFile::open(&path).unwrap().model.unwrap()).unwrap(), b"the model");
}

#[test]
fn awkward_names_get_the_scenes_own_paths() {
    let (mut loaded, names) = (Scene::new(), ["", "a", "a", "", "a/b", "a[1]", "b\\", "\\/", "]"]);
    for outer in names {
        let parent = loaded.add(loaded.root(), outer, Trs3::IDENTITY).unwrap();
        names.iter().for_each(|&name| _ = loaded.add(parent, name, Trs3::IDENTITY));
    }
    for (id, _) in loaded.iter() {
        let (mut scene, mut again) = (loaded.clone(), loaded.clone());
        scene[id].hidden = true;
        let file = ViewFile::capture(&scene, &loaded, &View::default()).unwrap();
        assert_eq!(file.hidden, [loaded.path(id).unwrap()]);
        file.apply(&mut again, &View::default()).unwrap();
        assert!(again[id].hidden);
    }
}

/// Quadratic work would take minutes.
#[test]
fn a_hundred_thousand_siblings_are_captured_and_applied() {
    let mut loaded = Scene::new();
    let ids: Vec<_> =
        (0..100_000).map(|_| loaded.add(loaded.root(), "a/b", Trs3::IDENTITY).unwrap()).collect();
    let mut scene = loaded.clone();
    (1u32..)
        .zip(&ids)
        .for_each(|(x, &id)| scene.set_transform(id, at(x.into(), 0.0, 0.0)).unwrap());
    let file = ViewFile::capture(&scene, &loaded, &View::default()).unwrap();
    let last = Pose { position: Some([1e5, 0.0, 0.0]), ..Pose::default() };
    assert_eq!(file.poses[r"a\/b[99999]"], last);
    file.apply(&mut loaded, &View::default()).unwrap();
    assert!(ids.iter().all(|&id| loaded[id].transform() == scene[id].transform()));
}
