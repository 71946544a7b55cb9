//! Skins, morph targets and animations.

use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::json;

use crate::fixture::*;

/// The first vertex follows `hip`, the second `knee` at (1, 0, 0), and the third both, through two sets.
pub(crate) fn skinned() -> Gltf {
    let mut gltf = Gltf::new(&[[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 0.0, 1.0]]);
    for (set, joint, weights) in [(0, 0, [255, 0, 100]), (1, 1, [0, 255, 100])] {
        let joints = gltf.accessor(&[joint; 12], 5121, 4, 3);
        let weights =
            gltf.accessor(weights.map(|weight| [weight, 0, 0, 0]).as_flattened(), 5121, 4, 3);
        gltf.primitive()["attributes"][format!("JOINTS_{set}")] = json!(joints);
        gltf.primitive()["attributes"][format!("WEIGHTS_{set}")] = json!(weights);
    }
    let shift = |x| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0];
    gltf.json["skins"] =
        json!([{"joints": [1, 2], "inverseBindMatrices": gltf.floats(&[shift(0.0), shift(-1.0)])}]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [2, 2, 2]},
        {"name": "hip", "children": [2], "translation": [0, 0, 5]},
        {"name": "knee", "translation": [1, 0, 0]},
    ]);
    let turn = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]];
    gltf.json["animations"] = json!([{
        "name": "kick",
        "samplers": [{"input": gltf.floats(&[[0.0], [2.0]]), "output": gltf.floats(&turn)}],
        "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}],
    }]);
    gltf
}

#[test]
fn a_loaded_skin_is_at_its_joints_and_ignores_its_own_node() {
    assert_corners(&skinned().scene(), &[[0.0, 0.0, 5.0], [2.0, 0.0, 5.0], [2.0, 0.0, 6.0]]);
}

#[test]
fn an_animation_bends_a_skin() {
    let mut scene = skinned().scene();
    let animation = &scene.animations()[0];
    assert_eq!((animation.name(), animation.duration()), ("kick", 2.0));
    scene.animate(0, 2.0).unwrap();
    assert_corners(&scene, &[[0.0, 0.0, 5.0], [1.0, 1.0, 5.0], [1.5, 0.5, 6.0]]);
}

#[test]
fn a_skin_with_too_few_joints_is_refused() {
    let mut gltf = skinned();
    gltf.json["skins"][0]["joints"] = json!([1]);
    assert_says(gltf.error(), &["nodes[0]", "joint 1", "only 1"]);
}

#[test]
fn a_skin_whose_joints_are_outside_the_scene_is_left_out() {
    let mut gltf = skinned();
    gltf.json["scenes"][0]["nodes"] = json!([0]);
    assert_says(gltf.warned().1, &["skins[0]", "nodes[1]"]);
}

pub(crate) fn morphed(interpolation: &str) -> Gltf {
    let mut gltf = Gltf::new(&[[0.0; 3]]);
    gltf.primitive()["mode"] = json!(0);
    gltf.primitive()["targets"] = json!(
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
            .map(|offset| json!({"POSITION": gltf.floats(&[offset])}))
    );
    gltf.json["meshes"][0]["weights"] = json!([0.5, 0.25]);
    let output: &[f32] = match interpolation {
        "CUBICSPLINE" => &[9.0, 9.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 9.0, 9.0],
        _ => &[0.0, 1.0, 1.0, 0.0],
    };
    let (input, output) = (gltf.floats(&[[1.0], [3.0]]), gltf.floats::<1>(output.as_chunks().0));
    gltf.json["animations"] = json!([{
        "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}],
    }]);
    gltf
}

#[test]
fn a_nodes_weights_replace_its_meshs() {
    let mut gltf = morphed("LINEAR");
    assert_corners(&gltf.scene(), &[[0.5, 0.25, 0.0]]);
    gltf.json["nodes"][0]["weights"] = json!([-1, 2]);
    assert_corners(&gltf.scene(), &[[-1.0, 2.0, 0.0]]);
}

#[test]
fn weights_follow_each_interpolation() {
    // At a quarter, the Hermite basis weighs the end by 5/32 and the first tangent by 9/64 of the 2 seconds.
    let cubic = [5.0 / 32.0 + 9.0 / 32.0, 27.0 / 32.0, 0.0];
    for (interpolation, expected) in
        [("STEP", [0.0, 1.0, 0.0]), ("LINEAR", [0.25, 0.75, 0.0]), ("CUBICSPLINE", cubic)]
    {
        let mut scene = morphed(interpolation).scene();
        for (seconds, expected) in
            [(1.5, expected), (0.0, [0.0, 1.0, 0.0]), (99.0, [1.0, 0.0, 0.0])]
        {
            scene.animate(0, seconds).unwrap();
            assert_corners(&scene, &[expected]);
        }
    }
}

#[test]
fn a_damaged_channel_is_left_out() {
    let mut gltf = skinned();
    gltf.json["animations"][0]["channels"][0]["target"]["path"] = json!("scale");
    let (scene, warning) = gltf.warned();
    assert_says(warning, &["animations[0].channels[0]", "left out"]);
    assert!(scene.animations()[0].channels().is_empty());
}
