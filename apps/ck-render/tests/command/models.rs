//! Small models in each format.

mod ring;

pub(crate) use ring::ring;
use serde_json::json;

use crate::fixture::axes;

/// Two boxes with a joint between them.
pub(crate) const ROBOT: &str = r#"<robot name="arm">
  <link name="base"><visual><geometry><box size="0.4 0.4 0.4"/></geometry></visual></link>
  <link name="boom"><visual><origin xyz="0 0 0.5"/><geometry><box size="0.1 0.1 1"/></geometry></visual></link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="boom"/><origin xyz="0 0 0.2"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1" velocity="1"/>
  </joint>
</robot>"#;

/// `axes` with a texture on its first material. The positions serve as texture coordinates.
pub(crate) fn textured(uri: &str) -> String {
    let mut model = axes();
    let coordinates = json!({"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC2"});
    model["accessors"].as_array_mut().unwrap().push(coordinates);
    model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = json!(2);
    model["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    model["textures"] = json!([{"source": 0}]);
    model["images"] = json!([{"uri": uri}]);
    model.to_string()
}

/// `axes`, in which one node moves 6 along x in a second, and the `keys.bin` that it needs.
pub(crate) fn animated(node: usize) -> (String, Vec<u8>) {
    let mut model = axes();
    let start = [0, 1, 2].map(|i| model["nodes"][node]["translation"][i].as_f64().unwrap() as f32);
    let keys = [&[0.0, 1.0][..], &start, &[start[0] + 6.0, start[1], start[2]]].concat();
    let mut push = |list: &str, value| model[list].as_array_mut().unwrap().push(value);
    push("buffers", json!({"uri": "keys.bin", "byteLength": 32}));
    push("bufferViews", json!({"buffer": 1, "byteLength": 32}));
    push(
        "accessors",
        json!({"bufferView": 2, "componentType": 5126, "count": 2, "type": "SCALAR"}),
    );
    let places = json!({"bufferView": 2, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"});
    push("accessors", places);
    model["animations"] = json!([{
        "name": "slide",
        "samplers": [{"input": 2, "output": 3}],
        "channels": [{"sampler": 0, "target": {"node": node, "path": "translation"}}],
    }]);
    (model.to_string(), keys.into_iter().flat_map(f32::to_le_bytes).collect())
}
