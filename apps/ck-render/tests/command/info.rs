//! `info`, and robots posed by `--joint`.

use serde_json::{Value, json};

use crate::fixture::{Folder, text};

const ROBOT: &str = r#"<robot name="r"><link name="base"/>
<link name="arm&#27;[31m"><visual><origin xyz="1 0 0"/><geometry><box size="2 2 2"/></geometry>
<material name="red"><color rgba="1 0 0 1"/></material></visual>
<visual><geometry><mesh filename="lost.stl"/></geometry></visual></link>
<joint name="a=b" type="revolute"><parent link="base"/><child link="arm&#27;[31m"/>
<axis xyz="0 0 1"/><limit lower="-2" upper="2"/></joint></robot>"#;

fn with(name: &str, content: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, content);
    folder
}

fn describe(folder: &Folder, words: &str) -> Value {
    serde_json::from_slice(&folder.run(&format!("info {words} --json"), 0).stdout).unwrap()
}

#[test]
fn json_has_the_counts_bounds_tree_and_joints() {
    let folder = with("r.urdf", ROBOT);
    let axes = describe(&folder, "axes.gltf");
    assert_eq!(["triangles", "materials", "cameras"].map(|it| &axes["counts"][it]), [36, 3, 2]);
    assert_eq!(axes["bounds"]["max"], json!([3.5, 3.5, 3.5]));

    let robot = describe(&folder, "r.urdf");
    assert_eq!((&robot["up"], &robot["nodes"][2]["kind"]), (&json!("z"), &json!("joint")));
    assert_eq!(
        (&robot["nodes"][3]["name"], &robot["nodes"][3]["parent"]),
        (&json!("arm\x1b[31m"), &json!(2))
    );
    assert_eq!(robot["joints"][0]["limits"], json!([-2.0, 2.0]));
    assert_eq!(robot["materials"][0]["color"], json!([1.0, 0.0, 0.0, 1.0]));
    assert!(robot["warnings"][0].as_str().unwrap().contains("lost.stl"));
}

#[test]
fn cameras_have_the_indices_that_choose_them() {
    let mut model = crate::fixture::axes();
    model["scenes"][0]["nodes"].as_array_mut().unwrap().reverse();
    let folder = with("m.gltf", &model.to_string());
    let (nodes, said) =
        (&describe(&folder, "m.gltf")["nodes"], folder.run("info m.gltf", 0).stdout);
    for (index, name) in ["aside", "front"].into_iter().enumerate() {
        let node = nodes.as_array().unwrap().iter().find(|node| node["name"] == name);
        assert_eq!(node.unwrap()["camera"], index);
        assert!(text(&said).contains(&format!("{name}: camera {index}")));
    }
    folder.says("m.gltf --camera 2", 2, r#"0 or "aside", 1 or "front""#);
}

#[test]
fn text_shows_names_as_text() {
    let said = text(&with("r.urdf", ROBOT).run("info r.urdf", 0).stdout);
    for line in [
        "  triangles   12",
        "  min         0, -1, -1",
        "      arm\\u{1b}[31m",
        "  red: linear 1 0 0 1, metallic 0, roughness 0.45, opaque, two-sided",
        "  a=b: revolute, axis 0 0 1, -2 to 2 radians, at 0",
    ] {
        assert!(said.lines().any(|it| it == line), "no {line:?} in {said}");
    }
    assert!(!said.contains('\x1b'));
}

#[test]
fn deep_and_wide_trees_are_cut_short_unless_all_is_asked_for() {
    for children in [|i: usize| vec![i + 1], |i| (1..=20_000).filter(|_| i == 0).collect()] {
        let mut model = crate::fixture::axes();
        let nodes = (0..20_000).map(|i| json!({"children": children(i)}));
        model["nodes"] = nodes.chain([json!({"mesh": 0})]).collect();
        model["scenes"] = json!([{"nodes": [0]}]);
        let folder = with("big.gltf", &model.to_string());
        let said = text(&folder.run("info big.gltf", 0).stdout);
        assert!(said.len() < 40_000 && said.contains("19702 more nodes"), "{said}");
        let count = |words| describe(&folder, words)["nodes"].as_array().unwrap().len();
        assert_eq!([count("big.gltf"), count("big.gltf --all")], [10_001, 20_003]);
    }
}

#[test]
fn joint_flags_override_the_view_file_and_are_never_bent() {
    let folder = with("r.urdf", ROBOT);
    folder.write("v.json", r#"{"joints": {"a=b": 1}}"#);
    assert_eq!(describe(&folder, "r.urdf --view v.json")["joints"][0]["value"], 1.0);
    let turned =
        describe(&folder, "r.urdf --view v.json --joint a=b=0.5 --joint a=b=-1.5707963268");
    assert!((turned["bounds"]["min"][1].as_f64().unwrap() + 2.0).abs() < 1e-9);

    folder.says("r.urdf --joint knee=1", 2, r#"no joint "knee"; the joints are "a=b""#);
    folder.says("r.urdf --joint a=b=90", 2, "90 is beyond its limits of -2 to 2 radians");
    folder.says("r.urdf --joint knee", 2, "NAME=VALUE");
}
