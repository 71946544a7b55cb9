//! Small models in each format.

use std::fmt::Write;

use ck_scene::Mesh;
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

/// A torus in the format that `ending` names: `obj`, `stl`, `ply` or `glb`.
pub(crate) fn ring(ending: &str, thickness: f64) -> Vec<u8> {
    let mesh = Mesh::torus(thickness);
    let points: Vec<[f32; 3]> =
        mesh.primitives().positions().iter().map(|it| it.to_array()).collect();
    let faces = mesh.primitives().indices().as_chunks::<3>().0;
    let bytes = |points: &[[f32; 3]]| -> Vec<u8> {
        points.as_flattened().iter().flat_map(|part| part.to_le_bytes()).collect()
    };
    let corners = |face: &[u32; 3]| bytes(&face.map(|index| points[index as usize]));
    let (vertices, count) = (points.len(), faces.len());
    match ending {
        "obj" => {
            let mut text = String::new();
            points.iter().for_each(|[x, y, z]| writeln!(text, "v {x:.4} {y:.4} {z:.4}").unwrap());
            faces
                .iter()
                .for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap());
            text.into()
        }
        "stl" => {
            let facets =
                faces.iter().flat_map(|face| [vec![0; 12], corners(face), vec![0; 2]].concat());
            [0; 80].into_iter().chain((count as u32).to_le_bytes()).chain(facets).collect()
        }
        "ply" => {
            let header = format!(
                "ply\nformat binary_little_endian 1.0\nelement vertex {vertices}\nproperty float x\n\
                 property float y\nproperty float z\nelement face {count}\n\
                 property list uchar uint vertex_indices\nend_header\n"
            );
            let lists = faces
                .iter()
                .flat_map(|face| [&[3], face.map(u32::to_le_bytes).as_flattened()].concat());
            header.bytes().chain(bytes(&points)).chain(lists).collect()
        }
        _ => glb(faces.iter().flat_map(corners).collect()),
    }
}

fn glb(positions: Vec<u8>) -> Vec<u8> {
    let length = positions.len();
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": "ring"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": length / 12, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": length}],
        "buffers": [{"byteLength": length}],
    });
    let (text, word) =
        (format!("{:400}", document.to_string()), |it: usize| (it as u32).to_le_bytes());
    let (whole, json, binary) = (word(28 + text.len() + length), word(text.len()), word(length));
    [&b"glTF"[..], &word(2), &whole, &json, b"JSON", text.as_bytes(), &binary, b"BIN\0", &positions]
        .concat()
}
