//! The files that only this benchmark writes.

use std::fmt::Display;
use std::io::Write;

use ck_math::{Point3, Vector3};

use crate::fixtures::Solid;

/// The triangles of a box, which is what each link of a robot shows.
pub(crate) const PER_LINK: usize = 12;

fn normals(solid: &Solid) -> Vec<[f32; 3]> {
    let mut normals = vec![Vector3::ZERO; solid.positions.len()];
    for (triangle, corners) in solid.triangles.iter().zip(solid.corners()) {
        let [a, b, c] = corners.map(Point3::from);
        triangle.iter().for_each(|&at| normals[at as usize] += (b - a).cross(c - a));
    }
    let unit = |normal: Vector3| normal.normalized().unwrap().to_array().map(|part| part as f32);
    normals.into_iter().map(unit).collect()
}

pub(crate) fn obj_with_normals(solid: &Solid) -> Vec<u8> {
    let mut file = Vec::new();
    for ([x, y, z], [i, j, k]) in solid.positions.iter().zip(normals(solid)) {
        writeln!(file, "v {x:.6} {y:.6} {z:.6}\nvn {i:.4} {j:.4} {k:.4}").unwrap();
    }
    for [a, b, c] in solid.triangles.iter().map(|triangle| triangle.map(|at| at + 1)) {
        writeln!(file, "f {a}//{a} {b}//{b} {c}//{c}").unwrap();
    }
    file
}

pub(crate) fn glb(solid: &Solid) -> Vec<u8> {
    let floats = [&solid.positions, &normals(solid)].map(|values| values.as_flattened().to_vec());
    let mut data: Vec<u8> = floats.iter().flatten().flat_map(|part| part.to_le_bytes()).collect();
    let (vertices, indices, each) =
        (solid.positions.len(), 3 * solid.triangles.len(), data.len() / 2);
    data.extend(solid.triangles.as_flattened().iter().flat_map(|at| at.to_le_bytes()));
    let [min, max] = [f32::min, f32::max].map(|pick| {
        [0, 1, 2].map(|axis| solid.positions.iter().map(|it| it[axis]).reduce(pick).unwrap())
    });
    let json = serde_json::json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices, "min": min, "max": max},
            {"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": vertices},
            {"bufferView": 2, "componentType": 5125, "type": "SCALAR", "count": indices},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": each},
            {"buffer": 0, "byteOffset": each, "byteLength": each},
            {"buffer": 0, "byteOffset": 2 * each, "byteLength": 4 * indices},
        ],
        "buffers": [{"byteLength": data.len()}],
    });
    let mut json = json.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let head = [*b"glTF", word(2), word(28 + json.len() + data.len()), word(json.len()), *b"JSON"];
    [head.as_flattened(), &json, &word(data.len()), b"BIN\0", &data].concat()
}

pub(crate) fn collada(solid: &Solid) -> Vec<u8> {
    let source = |id: &str, values: &[[f32; 3]]| {
        let (count, numbers) = (values.len(), spaced(values.as_flattened()));
        format!(
            r##"<source id="{id}"><float_array id="{id}-a" count="{}">{numbers}</float_array>
<technique_common><accessor source="#{id}-a" count="{count}" stride="3"/></technique_common></source>"##,
            3 * count
        )
    };
    let (positions, normals) = (source("p", &solid.positions), source("n", &normals(solid)));
    let (count, indices) = (solid.triangles.len(), spaced(solid.triangles.as_flattened()));
    format!(
        r##"<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh>{positions}{normals}
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="{count}"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="NORMAL" source="#n" offset="0"/><p>{indices}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"##
    )
    .into()
}

fn spaced(numbers: &[impl Display]) -> String {
    numbers.iter().map(|number| format!("{number} ")).collect()
}

/// A binary tree of jointed boxes, with as many triangles in all as the solid.
pub(crate) fn urdf(solid: &Solid) -> Vec<u8> {
    let (mut file, links) = (br#"<robot name="tree">"#.to_vec(), solid.triangles.len() / PER_LINK);
    for link in 1..=links {
        let visual = r#"<visual><geometry><box size="1 1 1"/></geometry></visual>"#;
        writeln!(file, r#"<link name="l{link}">{visual}</link>"#).unwrap();
    }
    for (parent, link) in (2..=links).map(|link| (link / 2, link)) {
        let ends = format!(r#"<parent link="l{parent}"/><child link="l{link}"/>"#);
        let place = r#"<origin xyz="0 0 1" rpy="0.1 0.2 0.3"/><axis xyz="0 1 0"/>"#;
        writeln!(file, r#"<joint name="j{link}" type="continuous">{ends}{place}</joint>"#).unwrap();
    }
    file.extend(b"</robot>");
    file
}
