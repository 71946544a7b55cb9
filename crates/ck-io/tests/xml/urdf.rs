//! URDF's links, visuals and joints.

use std::fs;
use std::sync::Arc;

use ck_io::{ErrorKind, MemoryFiles, Options};
use ck_math::Vector3;
use ck_scene::{AlphaMode, Rgba, Srgba8};

use crate::files::*;

const ORANGE: &str = r#"<material name="orange"><color rgba="1 0.4 0 1"/></material>"#;

fn mesh(file: &str) -> String {
    format!(r#"<mesh filename="{file}"/>"#)
}

#[test]
fn solids_have_their_sizes_about_their_origins() {
    for (form, [x, y, z]) in [
        (r#"<box size="1 2 3"/>"#, [0.5, 1.0, 1.5]),
        (r#"<sphere radius="2"/>"#, [2.0; 3]),
        (r#"<cylinder radius="1" length="6"/>"#, [1.0, 1.0, 3.0]),
        (r#"<capsule radius="1" length="6"/>"#, [1.0, 1.0, 4.0]),
    ] {
        let model = clean("r.urdf", robot(&link("a", form, r#"<origin xyz="10 0 0"/>"#)));
        assert_bounds(&model.scene, [10.0 - x, -y, -z], [10.0 + x, y, z]);
        assert_eq!(model.up, Vector3::Z);
    }
}

#[test]
fn a_collada_mesh_is_put_in_metres_and_is_not_turned_upright() {
    let asset = r#"<asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>"#;
    let files = MemoryFiles::new().with("m.dae", dae(asset, TRIANGLE, INSTANCE));
    let text = robot(&link("a", r#"<mesh filename="m.dae" scale="1 -2 1"/>"#, ""));
    let scene = load_among("r.urdf", text, &files).unwrap().scene;
    assert_bounds(&scene, [0.0, -0.08, 0.0], [0.04, 0.0, 0.0]);
}

#[test]
fn a_mesh_is_read_once_and_keeps_its_own_colour_if_it_has_one() {
    let obj = |name| format!("mtllib m.mtl\nusemtl {name}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let files = MemoryFiles::new()
        .with("bare.stl", STL)
        .with("own.obj", obj("blue"))
        .with("stand-in.obj", obj("None"))
        .with("m.mtl", "newmtl blue\nKd 0 0 1\nnewmtl None\nKd 0.8 0.8 0.8\n");
    let mut body = format!(r#"{ORANGE}<link name="base"/>"#);
    for name in ["bare.stl", "own.obj", "stand-in.obj", "package://p/BARE.stl"] {
        body += &link(name, &mesh(name), r#"<material name="orange"/>"#);
        body += &joint(&format!("to {name}"), "fixed", ["base", name], "");
    }
    let model = load_among("r.urdf", robot(&body), &files).unwrap();
    assert_eq!(model.warnings, []);
    let colors = ["bare.stl", "own.obj", "stand-in.obj"].map(|it| material(&model.scene, it).color);
    let orange = Srgba8::opaque(255, 102, 0).into();
    assert_eq!(colors, [orange, Rgba::opaque(0.0, 0.0, 1.0), orange]);
    let shapes = shapes(&model.scene);
    assert!(Arc::ptr_eq(&shapes[0].mesh, &shapes[3].mesh));
    assert_eq!(model.files.len(), 5);
}

#[test]
fn materials_are_named_anywhere_and_may_have_textures() {
    let cube = r#"<box size="1 1 1"/>"#;
    let glass =
        r#"<material name="glass"><color rgba="1 1 1 0.2"/><texture filename="t.png"/></material>"#;
    let body = link("a", cube, r#"<material name="glass"/>"#)
        + &link("b", cube, glass)
        + &link("c", cube, r#"<material name="gold"/>"#)
        + &joint("ab", "fixed", ["a", "b"], "")
        + &joint("ac", "fixed", ["a", "c"], "");
    let model =
        load_among("r.urdf", robot(&body), &MemoryFiles::new().with("t.png", png())).unwrap();
    let glass = material(&model.scene, "a");
    assert_eq!((glass.alpha, glass.color.alpha), (AlphaMode::Blend, 0.2));
    assert_eq!(glass.color_map.as_ref().unwrap().texture.size(), [3, 2]);
    assert_warns(&model, "\"gold\" is left out");
}

#[test]
fn paths_go_by_their_longest_suffix_and_stay_in_the_package() {
    let top = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = top.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    };
    write("arm/meshes/collision/a.stl", STL);
    write("arm/meshes/visual/a.stl", &STL.replace("vertex 1", "vertex 7"));
    write("other/b.stl", STL);
    for reference in [
        "package://renamed/meshes/visual/a.stl",
        "file:///home/someone/ws/arm/meshes/visual/a.stl",
        "../meshes/visual/a.stl",
        r"meshes\Visual\A.STL",
        "$(find arm)/meshes/visual/a.stl",
    ] {
        let model = ck_io::load(write("arm/urdf/r.urdf", &robot(&link("a", &mesh(reference), ""))));
        assert_bounds(&model.unwrap().scene, [0.0; 3], [7.0, 1.0, 0.0]);
    }

    let body = ball("a")
        + &link("b", &mesh("../../other/b.stl"), "")
        + &joint("j", "fixed", ["a", "b"], "");
    let path = write("arm/urdf/r.urdf", &robot(&body));
    let model = ck_io::load(&path).unwrap();
    assert_warns(&model, "--root");
    assert_eq!(shapes(&model.scene).len(), 1);
    let options = Options { root: Some(top.path().into()), strict: true };
    assert_eq!(shapes(&ck_io::load_with(&path, &options).unwrap().scene).len(), 2);
}

#[test]
fn a_damaged_mesh_or_a_robot_in_a_robot_is_an_error() {
    let text = robot(&link("a", &mesh("m.dae"), ""));
    for (content, words) in [
        (dae("", &TRIANGLE.replace("0 1 2", "0 1 x"), INSTANCE), "m.dae: line 4: <p> has"),
        (text.clone(), "a robot cannot be the mesh of a link"),
    ] {
        let error = load_among("r.urdf", &text, &MemoryFiles::new().with("m.dae", content));
        let error = error.unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn limits_are_read_as_exporters_mean_them() {
    for (kind, limit, limits, value) in [
        ("revolute", r#"lower="-3" upper="-0.5""#, Some([-3.0, -0.5]), -0.5),
        ("prismatic", r#"upper="2""#, Some([0.0, 2.0]), 0.0),
        ("revolute", r#"lower="0" upper="0""#, None, 0.0),
        ("revolute", r#"lower="1" upper="-1""#, None, 0.0),
        ("revolute", r#"lower="-inf" upper="inf""#, None, 0.0),
        ("continuous", r#"lower="1" upper="2""#, None, 0.0),
    ] {
        let body =
            ball("a") + &ball("b") + &joint("j", kind, ["a", "b"], &format!("<limit {limit}/>"));
        let scene = clean("r.urdf", robot(&body)).scene;
        let (_, joint) = scene.joints().next().unwrap();
        assert_eq!(
            (joint.limits, joint.value(), joint.axis),
            (limits, value, Vector3::X),
            "{limit}"
        );
        assert_eq!(scene.find_path("a/j"), Some(joint.node));
    }
}

#[test]
fn what_is_no_tree_is_refused_with_its_line() {
    let links = ball("a") + &ball("b") + &ball("c") + "\n";
    let fixed = |name, ends| joint(name, "fixed", ends, "");
    let mimic = |name, ends, leader| {
        joint(name, "continuous", ends, &format!("<mimic joint=\"{leader}\"/>"))
    };
    for (rest, words) in [
        (fixed("j", ["a", "d"]), "line 3: <child> names the link \"d\""),
        (fixed("j", ["a", "c"]) + &fixed("k", ["b", "c"]), "only one parent"),
        (fixed("j", ["b", "c"]) + &fixed("k", ["c", "b"]), "\"b\" hangs from a loop"),
        (ball("a"), "line 3: <link> \"a\" is the second"),
        (mimic("j", ["a", "b"], "k") + &mimic("k", ["a", "c"], "j"), "mimics a loop"),
        (joint("j", "hinge", ["a", "b"], ""), "unknown type \"hinge\""),
        (joint("j", "fixed", ["a", "b"], r#"<origin xyz="1 2"/>"#), "2 numbers in xyz"),
        (
            joint("j", "revolute", ["a", "b"], r#"<axis xyz="0 0 0"/>"#),
            "line 3: joint \"j\": its axis",
        ),
    ] {
        assert_refused("r.urdf", &robot(&(links.clone() + &rest)), words);
    }
}

#[test]
fn xacro_is_told_from_what_it_leaves_behind() {
    for body in
        [r#"<xacro:include filename="a"/>"#.into(), link("a", r#"<sphere radius="${r}"/>"#, "")]
    {
        assert_refused("r.urdf.xacro", &robot(&body), "run `xacro FILE > robot.urdf` first");
    }
    let simulated = r#"<gazebo><sensor:camera file="$(find p)/c"/></gazebo><transmission><joint name="j"/></transmission>"#;
    assert_eq!(clean("r.urdf", robot(&(ball("a") + simulated))).scene.node_count(), 3);
}

#[test]
fn collision_shapes_are_drawn_only_if_there_is_nothing_else() {
    let collision = r#"<collision><geometry><box size="2 2 2"/></geometry></collision>"#;
    let text = robot(&format!(r#"<link name="a">{collision}</link>"#));
    let model = load_among("r.urdf", text, &MemoryFiles::new()).unwrap();
    assert_bounds(&model.scene, [-1.0; 3], [1.0; 3]);
    assert_warns(&model, "has no visuals");
    let both = ball("a").replace("</link>", &format!("{collision}</link>"));
    assert_bounds(&clean("r.urdf", robot(&both)).scene, [-0.1; 3], [0.1; 3]);
}
