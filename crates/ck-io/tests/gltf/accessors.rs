//! Containers, accessors and primitive modes.

use ck_math::Point3;
use ck_scene::{Rgba, Topology};
use serde_json::json;

use crate::fixture::*;

#[test]
fn a_file_loads_however_it_was_saved() {
    let gltf = Gltf::new(&TRIANGLE);
    let text = gltf.embedded();
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let uri = data_uri(&gltf.binary);
    let files = [
        gltf.glb(),
        [gltf.glb(), b"trailing bytes".into()].concat(),
        utf16,
        format!("\u{feff}\r\n{text}\r\n\0\0").into(),
        text.replace("\"count\":3", "\"count\":3.0").into(),
        gltf.text(&format!("{}\r\n{}", &uri[..50], &uri[50..])).into(),
    ];
    for file in files {
        assert_corners(&load(file).unwrap().scene, &TRIANGLE);
    }
}

#[test]
fn content_decides_the_format_before_the_extension() {
    let gltf = Gltf::new(&TRIANGLE);
    for bytes in [gltf.glb(), gltf.embedded().into()] {
        let model =
            ck_io::load_bytes("a.stl", &bytes, &ck_io::MemoryFiles::new(), &Default::default());
        assert_corners(&model.unwrap().scene, &TRIANGLE);
    }
}

#[test]
fn every_mode_unrolls_as_specified() {
    let modes: [(_, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ];
    for (mode, expected) in modes.into_iter().enumerate() {
        let mut gltf = Gltf::new(&QUAD);
        gltf.primitive()["mode"] = json!(mode);
        let model = load(gltf.glb()).unwrap();
        let mesh = shape(&model.scene).mesh.primitives();
        assert_eq!((mesh.topology(), mesh.indices()), expected);
        // Four vertices are one too many for a triangle.
        assert_eq!(model.warnings.len(), usize::from(mode == 4));
    }
}

#[test]
fn interleaved_attributes_are_told_apart() {
    let mut gltf = Gltf::new(&TRIANGLE.map(|position| [[0.0, 0.0, 1.0], position]).concat());
    gltf.json["bufferViews"][0]["byteStride"] = json!(24);
    gltf.json["accessors"] = json!([12, 0].map(|offset| {
        json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3", "count": 3})
    }));
    gltf.primitive()["attributes"]["NORMAL"] = json!(1);
    let scene = gltf.scene();
    assert_corners(&scene, &TRIANGLE);
    assert!(shape(&scene).mesh.normals().unwrap().iter().all(|normal| normal.z == 1.0));
}

#[test]
fn integers_are_fractions_only_if_normalised() {
    let cases: [(_, [&[u8]; 3], _, _); 4] = [
        (5120, [&[0x80], &[0x81], &[127]], [-128.0, -127.0, 127.0], [-1.0, -1.0, 1.0]),
        (5121, [&[0], &[51], &[255]], [0.0, 51.0, 255.0], [0.0, 0.2, 1.0]),
        (5122, [&[0, 0x80], &[0, 0], &[255, 127]], [-32768.0, 0.0, 32767.0], [-1.0, 0.0, 1.0]),
        (5123, [&[0, 0], &[51, 51], &[255, 255]], [0.0, 13107.0, 65535.0], [0.0, 0.2, 1.0]),
    ];
    for (component, bytes, plain, fraction) in cases {
        let mut gltf = Gltf::new(&TRIANGLE);
        let accessor = gltf.accessor(&bytes.concat(), component, 3, 1);
        *gltf.primitive() = json!({"mode": 0, "attributes": {"POSITION": accessor}});
        assert_corners(&gltf.scene(), &[plain]);
        gltf.json["accessors"][accessor]["normalized"] = json!(true);
        assert_corners(&gltf.scene(), &[fraction]);
    }
}

pub(crate) fn sparse() -> Gltf {
    let mut gltf = Gltf::new(&QUAD);
    let (indices, values) = (gltf.view(&[0, 3]), gltf.view(&float_bytes(&[[7.0; 3], [9.0; 3]])));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": {"bufferView": indices, "componentType": 5121},
        "values": {"bufferView": values},
    });
    gltf.primitive()["mode"] = json!(0);
    gltf
}

#[test]
fn sparse_values_replace_data_or_zeros() {
    let mut gltf = sparse();
    assert_corners(&gltf.scene(), &[[7.0; 3], QUAD[1], QUAD[2], [9.0; 3]]);
    gltf.json["accessors"][0]["bufferView"].take();
    assert_corners(&gltf.scene(), &[[7.0; 3], [0.0; 3], [0.0; 3], [9.0; 3]]);
}

#[test]
fn a_primitive_stores_only_the_vertices_that_it_uses() {
    let mut gltf = sparse();
    gltf.attribute("COLOR_0", &QUAD);
    gltf.indices(&[3, 1]);
    let scene = gltf.scene();
    assert_corners(&scene, &[[9.0; 3], QUAD[1]]);
    let colors: Vec<_> = shape(&scene).mesh.colors().unwrap().iter().collect();
    assert_eq!(colors, [Rgba::opaque(1.0, 0.0, 0.0), Rgba::opaque(1.0, 1.0, 0.0)]);
}

#[test]
fn a_mesh_far_from_zero_draws_as_one_near_it() {
    let far = Gltf::new(&TRIANGLE.map(|position| position.map(|part| part + 5e6))).scene();
    assert_eq!(shape(&far).mesh.origin(), Point3::new(5e6, 5e6, 5e6));
    assert_eq!(picture(&far), picture(&Gltf::new(&TRIANGLE).scene()));
}

#[test]
fn zero_normals_count_as_none() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.attribute("NORMAL", &[[0.0; 3]; 3]);
    assert_eq!(picture(&gltf.scene()), picture(&Gltf::new(&TRIANGLE).scene()));
}

#[test]
fn positions_that_are_not_finite_are_reported() {
    let gltf = Gltf::new(&[TRIANGLE, [[f32::NAN; 3]; 3]].concat());
    assert_says(gltf.warned().1, &["meshes[0].primitives[0]", "not finite"]);
}
