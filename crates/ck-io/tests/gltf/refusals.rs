//! Bad files get an error with the file, the place and the cause.

use ck_io::{ErrorKind, Limit};
use serde_json::{Value, json};

use crate::fixture::*;
use crate::{compression, motion, nodes};

#[test]
fn a_glb_cut_anywhere_is_refused_as_short() {
    let glb = Gltf::new(&TRIANGLE).glb();
    for length in 4..glb.len() {
        assert_says(load(&glb[..length]).unwrap_err(), &["model.glb", "cut short"]);
    }
}

#[test]
fn a_bad_field_is_named() {
    let cases: &[(&str, Value, &[&str])] = &[
        ("/asset/version", json!("1.0"), &["glTF 1.0"]),
        ("/accessors/0/count", json!("three"), &["accessors[0].count", "three"]),
        ("/accessors/0/count", json!(-1), &["accessors[0].count", "whole number"]),
        ("/accessors/0/count", json!(4), &["accessors[0]", "too short"]),
        ("/accessors/0/count", json!(2), &["primitives[0]", "vertex 2"]),
        ("/accessors/0/type", json!("VEC2"), &["accessors[0]", "2 components"]),
        ("/accessors/0/componentType", json!(7), &["accessors[0].componentType"]),
        ("/bufferViews/0/byteLength", json!(999), &["bufferViews[0]", "buffers[0] is too short"]),
        ("/meshes/0/primitives/0/indices", json!(8), &["primitives[0]", "no accessors[8]"]),
        ("/meshes/0/primitives/0/attributes", json!({}), &["no geometry", "no POSITION"]),
        ("/nodes/0", json!({"mesh": 5}), &["nodes[0]", "no meshes[5]"]),
        ("/nodes/0", json!({}), &["no geometry", "no node"]),
        ("/nodes/0", json!({"children": [0]}), &["nodes[0]", "cycle"]),
        ("/nodes", json!([{"children": [1]}, {"children": [0]}]), &["cycle"]),
        ("/nodes", json!([{"children": [2]}, {"children": [2]}, {}]), &["nodes[2]", "two parents"]),
        ("/scenes/0/nodes", json!([3]), &["scenes[0]", "no nodes[3]"]),
    ];
    for (pointer, value, says) in cases {
        let mut gltf = Gltf::new(&TRIANGLE);
        gltf.indices(&[0, 1, 2]);
        *gltf.json.pointer_mut(pointer).unwrap() = value.clone();
        assert_says(gltf.error(), says);
        assert_eq!(gltf.error().file().to_str(), Some("model.glb"));
    }
}

#[test]
fn what_is_no_model_is_called_by_its_name() {
    let files = [
        ("", "empty"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("\n<!DOCTYPE html><html>", "web page"),
        ("{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [", "cut short"),
        ("{\"asset\": {\"version\": \"1.0\"}, \"nodes\": {}}", "glTF 1.0"),
    ];
    for (text, says) in files {
        assert_says(load(text).unwrap_err(), &["model.glb", says]);
    }
}

#[test]
fn an_unknown_required_extension_is_named_in_text_that_is_safe_to_print() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.json["extensionsRequired"] =
        json!([format!("ACME_\u{1b}[2J\n\u{202e}{}", "x".repeat(9999))]);
    let (error, message) = (gltf.error(), gltf.error().to_string());
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_says(&message, &["extensionsRequired", r"ACME_\u{1b}[2J\n\u{202e}", "not supported"]);
    assert!(message.len() < 1000);
}

#[test]
fn counts_are_held_to_limits_before_anything_is_allocated() {
    let packed = "/bufferViews/1/extensions/EXT_meshopt_compression/count";
    let cases = [
        (Gltf::new(&TRIANGLE), "/accessors/0/count", Limit::Primitives),
        (compression::draco(7), "/accessors/1/count", Limit::Primitives),
        (compression::meshopt("EXT_meshopt_compression", "TRIANGLES"), packed, Limit::Bytes),
    ];
    for (mut gltf, pointer, limit) in cases {
        *gltf.json.pointer_mut(pointer).unwrap() = json!(u32::MAX);
        assert_eq!(gltf.error().kind(), ErrorKind::TooLarge(limit));
    }
}

#[test]
fn instances_and_targets_count_against_limits() {
    let mut crowd = nodes::instanced();
    for accessor in &mut crowd.json["accessors"].as_array_mut().unwrap()[1..] {
        (accessor["bufferView"], accessor["count"]) = (Value::Null, json!(10_000));
    }
    crowd.json["meshes"][0]["primitives"] = json!(vec![crowd.primitive().clone(); 1000]);
    assert_eq!(crowd.error().kind(), ErrorKind::TooLarge(Limit::Nodes));

    let mut face = motion::morphed("LINEAR");
    face.json["accessors"][0]["count"] = json!(1_000_000);
    face.primitive()["targets"] = json!(vec![json!({"POSITION": 0}); 1000]);
    assert_eq!(face.error().kind(), ErrorKind::TooLarge(Limit::Vertices));
}
