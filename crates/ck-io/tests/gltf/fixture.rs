//! Writing glTF files, and reading back what was loaded.

use base64::Engine;
use ck_io::{Error, MemoryFiles, Model, Options};
use ck_math::Point3;
use ck_scene::{Image, Scene, Shape, Srgba8, View};
use serde_json::{Value, json};

pub(crate) const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
pub(crate) const QUAD: [[f32; 3]; 4] =
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) binary: Vec<u8>,
}

impl Gltf {
    /// One node with one primitive, whose positions are accessor 0.
    pub(crate) fn new(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "part", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}}]}],
            "buffers": [{}],
            "bufferViews": [],
            "accessors": [],
        });
        let mut gltf = Self { json, binary: Vec::new() };
        gltf.attribute("POSITION", positions);
        gltf
    }

    /// A triangle whose material has this image.
    pub(crate) fn textured(image: impl FnOnce(&mut Self) -> Value) -> Self {
        let mut gltf = Self::new(&TRIANGLE);
        gltf.attribute("TEXCOORD_0", &TRIANGLE.map(|[x, y, _]| [x, y]));
        gltf.primitive()["material"] = json!(0);
        gltf.json["images"] = json!([image(&mut gltf)]);
        gltf.json["textures"] = json!([{"source": 0}]);
        gltf.json["materials"] = json!([{
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
            "extensions": {"KHR_materials_unlit": {}},
        }]);
        gltf
    }

    pub(crate) fn with_image(bytes: &[u8]) -> Self {
        Self::textured(|gltf| json!({"bufferView": gltf.view(bytes)}))
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.binary.len());
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        width: usize,
        count: usize,
    ) -> usize {
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            width => format!("VEC{width}"),
        };
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    pub(crate) fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.accessor(&float_bytes(values), 5126, N, values.len())
    }

    pub(crate) fn attribute<const N: usize>(&mut self, name: &str, values: &[[f32; N]]) {
        self.primitive()["attributes"][name] = json!(self.floats(values));
    }

    pub(crate) fn indices(&mut self, indices: &[u8]) {
        self.primitive()["indices"] = json!(self.accessor(indices, 5121, 1, indices.len()));
    }

    /// The JSON, with its buffer at `uri`.
    pub(crate) fn text(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = json!(uri);
        json.to_string()
    }

    pub(crate) fn embedded(&self) -> String {
        self.text(&data_uri(&self.binary))
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + json.len() + self.binary.len()),
            word(json.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &json, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    /// Loads it, with no warning.
    pub(crate) fn scene(&self) -> Scene {
        let model = load(self.glb()).unwrap();
        assert_eq!(model.warnings, []);
        model.scene
    }

    /// Loads it, with one warning.
    pub(crate) fn warned(&self) -> (Scene, String) {
        let Model { scene, warnings, .. } = load(self.glb()).unwrap();
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        (scene, warnings[0].to_string())
    }

    pub(crate) fn error(&self) -> Error {
        load(self.glb()).unwrap_err()
    }
}

pub(crate) fn load(bytes: impl AsRef<[u8]>) -> Result<Model, Error> {
    ck_io::load_bytes("model.glb", bytes.as_ref(), &MemoryFiles::new(), &Options::default())
}

pub(crate) fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(bytes)
    )
}

pub(crate) fn float_bytes<const N: usize>(values: &[[f32; N]]) -> Vec<u8> {
    values.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(crate) fn png(color: Srgba8) -> Vec<u8> {
    let mut bytes = Vec::new();
    Image::from_fn([2, 2], |_, _| color).unwrap().write_png(&mut bytes).unwrap();
    bytes
}

pub(crate) fn shape(scene: &Scene) -> &Shape {
    scene.iter().find_map(|(_, node)| node.shape()).unwrap()
}

/// Where each corner of each primitive that shows is in the world.
pub(crate) fn corners(scene: &Scene) -> Vec<Point3> {
    let mut corners = Vec::new();
    scene.walk_shown(scene.root(), |visit| {
        if let Some(Shape { mesh, .. }) = visit.node.shape() {
            let indices = mesh.primitives().indices().iter();
            corners.extend(
                indices.map(|&index| *visit.world * mesh.position(index as usize).unwrap()),
            );
        }
    });
    corners
}

#[track_caller]
pub(crate) fn assert_corners(scene: &Scene, expected: &[[f32; 3]]) {
    let found = corners(scene);
    let near =
        found.iter().zip(expected).all(|(found, &expected)| found.distance(expected.into()) < 1e-5);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[track_caller]
pub(crate) fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

pub(crate) fn picture(scene: &Scene) -> Image {
    scene.render(&View::new([64, 64])).unwrap()
}

/// Whether a good part of the picture has exactly this colour.
pub(crate) fn shows(scene: &Scene, color: Srgba8) -> bool {
    picture(scene).pixels().iter().filter(|&&pixel| pixel == color).count() > 100
}
