//! One mesh in four formats. The benchmark of thumbnails draws it too.

use std::fmt::Write;

use ck_scene::Mesh;
use serde_json::json;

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
