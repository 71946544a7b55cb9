//! Hierarchies, transforms, scenes, instances, cameras and lights.

use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::sync::Arc;

use ck_math::{Angle, Point3};
use ck_scene::{Beam, Camera, Lens, Light};
use serde_json::json;

use crate::fixture::*;

#[test]
fn names_and_transforms_survive_in_double_precision() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.json["meshes"][0]["name"] = json!("hand");
    gltf.json["nodes"] = json!([
        {"name": "arm", "mesh": 0, "children": [1], "translation": [5_000_000.125, 0, 0]},
        {"name": "hand", "rotation": [0, 0, 1, 0], "scale": [2, 2, 2], "translation": [0, 1, 0]},
    ]);
    let scene = gltf.scene();
    let hand = scene.find("hand").unwrap();
    assert_eq!(scene.path(hand).unwrap(), "arm/hand");
    let tip = scene.world_transform(hand).unwrap() * Point3::new(1.0, 0.0, 0.0);
    assert_eq!(tip, Point3::new(4_999_998.125, 1.0, 0.0));
}

#[test]
fn any_matrix_moves_vertices_as_it_says() {
    let mut random = fastrand::Rng::with_seed(1);
    let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    for case in 0..600 {
        // Small whole numbers make many matrices that mirror, flatten or repeat a singular value.
        let scale = [1.0, 1e-9, 1e9][case % 3];
        let mut entry =
            || if case % 2 == 0 { f64::from(random.i8(-1..=1)) } else { random.f64() - 0.5 };
        let columns = [[(); 3]; 4].map(|column| column.map(|()| entry() * scale));
        let mut gltf = Gltf::new(&axes);
        gltf.json["nodes"][0]["matrix"] =
            json!([0, 1, 2, 3].map(|i| [&columns[i][..], &[f64::from(i == 3)]].concat()).concat());
        for (found, column) in corners(&gltf.scene()).into_iter().zip(columns) {
            let expected = Point3::from(columns[3]) + column.into();
            assert!(found.distance(expected) < 1e-12 * scale, "{columns:?}: {found:?}");
        }
    }
}

#[test]
fn a_mirrored_node_keeps_its_front() {
    let mut mirrored = Gltf::new(&TRIANGLE.map(|[x, y, z]| [-x, y, z]));
    mirrored.indices(&[0, 2, 1]);
    mirrored.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let plain = picture(&Gltf::new(&TRIANGLE).scene());
    assert_ne!(plain.pixel(0, 0), plain.pixel(24, 40));
    assert_eq!(picture(&mirrored.scene()), plain);
}

#[test]
fn other_scenes_are_hidden_groups() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.push("nodes", json!({"mesh": 0, "translation": [0, 0, 1]}));
    gltf.push("scenes", json!({"name": "night", "nodes": [1]}));
    gltf.json["scene"] = json!(1);
    let scene = gltf.scene();
    assert_corners(&scene, &TRIANGLE.map(|[x, y, _]| [x, y, 1.0]));
    let groups = scene.children(scene.root()).map(|id| (scene[id].name.as_str(), scene[id].hidden));
    assert_eq!(groups.collect::<Vec<_>>(), [("night", false), ("scene 0", true)]);
}

#[test]
fn each_node_shows_once_whatever_the_scene_lists() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.push("nodes", json!({"children": [0], "translation": [0, 0, 1]}));
    for scenes in [json!([]), json!([{}]), json!([{"nodes": [0, 1, 1]}])] {
        gltf.json["scenes"] = scenes;
        assert_corners(&gltf.scene(), &TRIANGLE.map(|[x, y, _]| [x, y, 1.0]));
    }
}

#[test]
fn a_deep_hierarchy_needs_no_stack() {
    let mut gltf = Gltf::new(&TRIANGLE);
    let links = (1..100_000).map(|child| json!({"children": [child]}));
    gltf.json["nodes"] = links.chain([json!({"mesh": 0})]).collect();
    assert_corners(&gltf.scene(), &TRIANGLE);
}

#[test]
fn an_invisible_node_is_hidden() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.json["nodes"][0]["extensions"] = json!({"KHR_node_visibility": {"visible": false}});
    assert_corners(&gltf.scene(), &[]);
}

pub(crate) fn instanced() -> Gltf {
    let mut gltf = Gltf::new(&[[1.0, 0.0, 0.0]]);
    gltf.primitive()["mode"] = json!(0);
    let attributes = json!({
        "TRANSLATION": gltf.floats(&[[0.0, 0.0, 1.0], [0.0, 0.0, 2.0]]),
        "ROTATION": gltf.floats(&[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]]),
        "SCALE": gltf.floats(&[[1.0; 3], [3.0, 1.0, 1.0]]),
    });
    gltf.json["nodes"][0]["scale"] = json!([10, 10, 10]);
    gltf.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    gltf
}

#[test]
fn instances_share_a_mesh_below_their_node() {
    let scene = instanced().scene();
    assert_corners(&scene, &[[10.0, 0.0, 10.0], [0.0, 30.0, 20.0]]);
    let mut shapes = scene.iter().filter_map(|(_, node)| node.shape());
    assert!(shapes.all(|other| Arc::ptr_eq(&other.mesh, &shape(&scene).mesh)));
}

pub(crate) fn studio() -> Gltf {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.json["cameras"] = json!([
        {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}},
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 0, "zfar": 9}},
    ]);
    gltf.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [
        {"type": "spot", "intensity": 2, "color": [1, 0, 0], "range": 5, "spot": {"innerConeAngle": 0.25}},
    ]}});
    gltf.json["nodes"][0]["children"] = json!([1, 2]);
    gltf.push("nodes", json!({"camera": 0}));
    gltf.push("nodes", json!({"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 0}}}));
    gltf
}

#[test]
fn cameras_and_lights_become_leaves() {
    let scene = studio().scene();
    let cameras: Vec<_> = scene.iter().filter_map(|(_, node)| node.camera().copied()).collect();
    let perspective =
        Camera { lens: Lens::Perspective(Angle::radians(0.5)), near: Some(0.1), far: None };
    let orthographic = Camera { lens: Lens::Orthographic(4.0), near: Some(0.0), far: Some(9.0) };
    assert_eq!(cameras, [perspective, orthographic]);
    let beam = Beam::Spot {
        inner: Angle::radians(0.25),
        outer: Angle::radians(std::f64::consts::FRAC_PI_4),
    };
    let light = Light { beam, color: [1.0, 0.0, 0.0], intensity: 2.0 / PI, range: Some(5.0) };
    assert_eq!(scene.iter().find_map(|(_, node)| node.light()), Some(&light));
}

#[test]
fn a_camera_that_cannot_project_is_left_out() {
    let mut gltf = studio();
    gltf.json["cameras"][0]["perspective"]["yfov"] = json!(0);
    assert_says(gltf.warned().1, &["cameras[0]", "left out"]);
}
