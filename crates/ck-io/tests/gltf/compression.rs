//! Draco, meshopt, WebP and KTX2, each against its plain twin.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute,
};
use meshoptimizer_rs::{Workspace, codec};
use serde_json::json;

use crate::fixture::*;
use crate::materials::TEAL;

/// A bumpy sheet of 5×5 vertices.
fn sheet() -> (Vec<[f32; 3]>, Vec<u32>) {
    let positions = (0..25_u8).map(|i| [i % 5, i / 5, i * 7 % 3].map(f32::from));
    let squares = (0..20).filter(|i| i % 5 != 4);
    (positions.collect(), squares.flat_map(|i| [i, i + 1, i + 5, i + 1, i + 6, i + 5]).collect())
}

/// A codec may reorder triangles, and start each at any corner.
fn assert_is_sheet(gltf: &Gltf) {
    fn canonical(corners: impl Iterator<Item = [f32; 3]>) -> Vec<[[i32; 3]; 3]> {
        let corners: Vec<_> =
            corners.map(|corner| corner.map(|part| (part * 100.0).round() as i32)).collect();
        let turned =
            corners.as_chunks().0.iter().map(|&[a, b, c]| [a, b, c].min([b, c, a]).min([c, a, b]));
        let mut triangles: Vec<_> = turned.collect();
        triangles.sort_unstable();
        triangles
    }
    let (positions, indices) = sheet();
    let found = canonical(corners(&gltf.scene()).into_iter().map(|corner| corner.to_f32()));
    assert_eq!(found, canonical(indices.into_iter().map(|index| positions[index as usize])));
}

pub(crate) fn draco(level: i32) -> Gltf {
    let (positions, indices) = sheet();
    let mut attribute = PointAttribute::new();
    attribute.init(GeometryAttributeType::Position, 3, DataType::Float32, false, positions.len());
    attribute.buffer_mut().write(0, &float_bytes(&positions));
    let mut mesh = draco_core::Mesh::new();
    mesh.set_num_points(positions.len());
    mesh.add_attribute(attribute);
    indices.as_chunks().0.iter().for_each(|face| mesh.add_face(face.map(draco_core::PointIndex)));
    let (mut encoder, mut options, mut stream) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_compression_level(level);
    options.set_attribute_int(0, "quantization_bits", 14);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut stream).unwrap();

    let mut gltf = Gltf::new(&[]);
    gltf.json["accessors"] = json!([
        {"componentType": 5126, "type": "VEC3", "count": positions.len()},
        {"componentType": 5123, "type": "SCALAR", "count": indices.len()},
    ]);
    let extension = json!({"bufferView": gltf.view(stream.data()), "attributes": {"POSITION": 0}});
    gltf.primitive()["indices"] = json!(1);
    gltf.primitive()["extensions"] = json!({"KHR_draco_mesh_compression": extension});
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    gltf
}

#[test]
fn draco_gives_the_plain_mesh() {
    for level in [0, 7, 10] {
        assert_is_sheet(&draco(level));
    }
}

#[test]
fn draco_is_believed_over_counts_that_are_a_little_off() {
    let mut gltf = draco(7);
    gltf.json["accessors"][0]["count"] = json!(23);
    assert_is_sheet(&gltf);
}

pub(crate) fn meshopt(extension: &str, index_mode: &str) -> Gltf {
    let ((positions, indices), workspace) = (sheet(), &mut Workspace::default());
    let mode = codec::ExpMode::Separate;
    let filtered =
        codec::encode_filter_exp(25, 12, 15, positions.as_flattened(), mode, workspace).unwrap();
    let version = codec::VertexEncoding::new(extension.starts_with("KHR").into(), 2).unwrap();
    let vertices = codec::encode_vertex_buffer(&filtered, 25, 12, version, workspace).unwrap();
    let encode = if index_mode == "TRIANGLES" {
        codec::encode_index_buffer
    } else {
        codec::encode_index_sequence
    };
    let packed = encode(&indices, Default::default(), workspace).unwrap();

    let mut gltf = Gltf::new(&[]);
    gltf.push(
        "buffers",
        json!({"byteLength": 1000, "extensions": {extension: {"fallback": true}}}),
    );
    let mut add = |bytes: &[u8], component, width, count: usize, stride: usize, mode, filter| {
        let accessor = gltf.accessor(bytes, component, width, count);
        let view = &mut gltf.json["bufferViews"][accessor];
        let packed = json!({
            "buffer": 0, "byteOffset": view["byteOffset"], "byteLength": bytes.len(),
            "count": count, "byteStride": stride, "mode": mode, "filter": filter,
        });
        *view =
            json!({"buffer": 1, "byteLength": count * stride, "extensions": {extension: packed}});
        accessor
    };
    let positions = add(&vertices, 5126, 3, 25, 12, "ATTRIBUTES", "EXPONENTIAL");
    let indices = add(&packed, 5123, 1, indices.len(), 2, index_mode, "NONE");
    *gltf.primitive() = json!({"attributes": {"POSITION": positions}, "indices": indices});
    gltf.json["extensionsRequired"] = json!([extension]);
    gltf
}

#[test]
fn meshopt_gives_the_plain_mesh() {
    assert_is_sheet(&meshopt("EXT_meshopt_compression", "TRIANGLES"));
    assert_is_sheet(&meshopt("KHR_meshopt_compression", "INDICES"));
}

/// One UASTC block of one colour, plain or in a Zstandard frame.
pub(crate) fn ktx2(zstandard: bool) -> Vec<u8> {
    let color = u32::from_le_bytes([TEAL.r, TEAL.g, TEAL.b, TEAL.a]);
    let block = (0x17 | u128::from(color) << 5).to_le_bytes();
    let frame: &[u8] =
        if zstandard { &[0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 16 << 3 | 1, 0, 0] } else { &[] };
    let header = [0, 1, 4, 4, 0, 0, 1, 1, 2 * u32::from(zstandard), 104, 44, 0, 0, 0, 0, 0, 0];
    let level = [148, 0, frame.len() as u32 + 16, 0, 16, 0];
    let format =
        [44, 0, 40 << 16 | 2, 2 << 16 | 1 << 8 | 166, 0x0303, 16, 0, 127 << 16, 0, 0, u32::MAX];
    let words: Vec<_> =
        header.into_iter().chain(level).chain(format).flat_map(u32::to_le_bytes).collect();
    [&b"\xabKTX 20\xbb\r\n\x1a\n"[..], &words, frame, &block].concat()
}

fn with_source(extension: &str, image: &[u8]) -> Gltf {
    let mut gltf = Gltf::with_image(image);
    gltf.json["textures"][0] = json!({"extensions": {extension: {"source": 0}}});
    gltf.json["extensionsRequired"] = json!([extension]);
    gltf
}

#[test]
fn ktx2_gives_its_colour() {
    for zstandard in [false, true] {
        assert!(shows(&with_source("KHR_texture_basisu", &ktx2(zstandard)).scene(), TEAL));
    }
}

#[test]
fn webp_draws_as_its_png() {
    let webp = with_source("EXT_texture_webp", include_bytes!("../images/lossless.webp"));
    let png = Gltf::with_image(include_bytes!("../images/plain.png"));
    assert_eq!(picture(&webp.scene()), picture(&png.scene()));
}
