//! Tangents, read or generated, at rest and deformed.

use ck_scene::math::Angle;
use ck_scene::{Scene, Srgba8};
use serde_json::json;

use crate::fixture::*;

/// Triangles that face +Z, with a normal map on a second set of coordinates.
fn bumpy(positions: &[[f32; 3]], uvs: &[[f32; 2]]) -> Gltf {
    let mut gltf = Gltf::with_image(&png(Srgba8::opaque(128, 128, 255)));
    gltf.json["materials"] = json!([{"normalTexture": {"index": 0, "texCoord": 1}}]);
    gltf.attribute("POSITION", positions);
    gltf.attribute("NORMAL", &vec![[0.0, 0.0, 1.0]; uvs.len()]);
    gltf.attribute("TEXCOORD_0", &vec![[0.0; 2]; uvs.len()]);
    gltf.attribute("TEXCOORD_1", uvs);
    gltf
}

/// With the image upright.
fn upright() -> Gltf {
    bumpy(&TRIANGLE, &TRIANGLE.map(|[x, y, _]| [x, 1.0 - y]))
}

/// At each corner, rounded.
fn tangents(scene: &Scene) -> Vec<[i8; 4]> {
    let mesh = &shape(scene).mesh;
    let at = |&index: &u32| mesh.tangents().unwrap().get(index as usize).unwrap().to_array();
    mesh.primitives().indices().iter().map(|it| at(it).map(|part| part.round() as i8)).collect()
}

#[test]
fn an_upright_image_has_its_tangent_to_the_right_and_its_bitangent_upwards() {
    assert_eq!(tangents(&upright().scene()), [[1, 0, 0, 1]; 3]);
}

#[test]
fn a_files_own_tangents_are_kept_unless_they_are_zero() {
    for (own, expected) in [([0.0, 2.0, 0.0, -1.0], [0, 1, 0, -1]), ([0.0; 4], [1, 0, 0, 1])] {
        let mut gltf = upright();
        gltf.attribute("TANGENT", &[own; 3]);
        assert_eq!(tangents(&gltf.scene()), [expected; 3]);
    }
}

#[test]
fn vertices_on_a_mirrors_seam_are_split_with_their_morphs_and_skins() {
    let positions = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]];
    let mut gltf = bumpy(&positions, &positions.map(|[x, y, _]| [x.abs(), 1.0 - y]));
    gltf.indices(&[0, 1, 2, 0, 2, 3]);
    let scene = gltf.scene();
    assert_eq!(shape(&scene).mesh.primitives().positions().len(), 6);
    assert_eq!(tangents(&scene), [[[1, 0, 0, 1]; 3], [[-1, 0, 0, -1]; 3]].concat());

    // The target lifts the top vertex, and the joint mirrors x into y.
    let lift = gltf.floats(&positions.map(|[_, y, _]| [0.0, 0.0, y]));
    gltf.primitive()["targets"] = json!([{"POSITION": lift}]);
    gltf.attribute("JOINTS_0", &[[0.0; 4]; 4]);
    gltf.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 4]);
    gltf.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "weights": [1]},
        {"rotation": [0, 0, 1, 1], "scale": [1, -1, 1]},
    ]);
    (gltf.json["skins"], gltf.json["scenes"]) =
        (json!([{"joints": [1]}]), json!([{"nodes": [0, 1]}]));
    let (scene, top) = (gltf.scene(), [1.0, 0.0, 1.0]);
    assert_corners(&scene, &[[0.0; 3], [0.0, 1.0, 0.0], top, [0.0; 3], top, [0.0, -1.0, 0.0]]);
    assert_eq!(tangents(&scene), [[[0, 1, 0, -1]; 3], [[0, -1, 0, 1]; 3]].concat());
}

#[test]
fn a_morph_target_turns_tangents() {
    let mut gltf = upright();
    gltf.primitive()["targets"] = json!([{"TANGENT": gltf.floats(&[[-1.0, 1.0, 0.0]; 3])}]);
    gltf.json["nodes"][0]["weights"] = json!([1]);
    assert_eq!(tangents(&gltf.scene()), [[0, 1, 0, 1]; 3]);
}

#[test]
fn triangles_without_area_or_with_wild_coordinates_get_unit_tangents() {
    let positions = [TRIANGLE, TRIANGLE, TRIANGLE, [[0.0; 3]; 3]].concat();
    let wild = [[0.0, 0.0], [3e38, -3e38], [-3e38, 1.0]];
    let scene =
        bumpy(&positions, &[[[f32::NAN; 2]; 3], wild, [[0.5; 2]; 3], wild].concat()).scene();
    for tangent in shape(&scene).mesh.tangents().unwrap().iter() {
        let [x, y, z, _] = tangent.to_array();
        assert!((x * x + y * y + z * z - 1.0).abs() < 1e-4, "{tangent:?}");
    }
}

#[test]
fn a_huge_fan_is_left_to_the_shader() {
    let rim = |step: u32| {
        let (sin, cos) = Angle::degrees(f64::from(step) / 200.0).sin_cos();
        [cos as f32, sin as f32, 0.0]
    };
    let positions: Vec<_> = [[0.0; 3]].into_iter().chain((0..60_000).map(rim)).collect();
    let uvs: Vec<_> = positions.iter().map(|&[x, y, _]| [x, y]).collect();
    let mut gltf = bumpy(&positions, &uvs);
    gltf.primitive()["mode"] = json!(6);
    assert!(shape(&gltf.scene()).mesh.tangents().is_none());
}
