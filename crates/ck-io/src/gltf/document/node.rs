//! Scenes, nodes, cameras and lights.

use serde::Deserialize;

use super::{Attributes, Id, Mesh, Skin};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub(crate) name: Option<String>,
    pub(crate) nodes: Vec<Id<Node>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    pub(crate) name: Option<String>,
    pub(crate) children: Vec<Id<Node>>,
    pub(crate) matrix: Option<Box<[f64; 16]>>,
    pub(crate) translation: Option<[f64; 3]>,
    pub(crate) rotation: Option<[f64; 4]>,
    pub(crate) scale: Option<[f64; 3]>,
    pub(crate) mesh: Option<Id<Mesh>>,
    pub(crate) skin: Option<Id<Skin>>,
    pub(crate) weights: Option<Box<[f32]>>,
    pub(crate) camera: Option<Id<Camera>>,
    pub(crate) extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(crate) struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub(crate) punctual: Option<LightUse>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(crate) instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    pub(crate) visibility: Option<Visibility>,
}

#[derive(Deserialize)]
pub(crate) struct LightUse {
    pub(crate) light: Id<Light>,
}

#[derive(Deserialize)]
pub(crate) struct Instancing {
    pub(crate) attributes: Attributes,
}

#[derive(Deserialize)]
pub(crate) struct Visibility {
    pub(crate) visible: Option<bool>,
}

#[derive(Deserialize)]
pub(crate) struct Camera {
    pub(crate) name: Option<String>,
    pub(crate) perspective: Option<Perspective>,
    pub(crate) orthographic: Option<Orthographic>,
}

#[derive(Deserialize)]
pub(crate) struct Perspective {
    pub(crate) yfov: f64,
    pub(crate) znear: Option<f64>,
    pub(crate) zfar: Option<f64>,
}

#[derive(Deserialize)]
pub(crate) struct Orthographic {
    pub(crate) ymag: f64,
    pub(crate) znear: Option<f64>,
    pub(crate) zfar: Option<f64>,
}

#[derive(Deserialize)]
pub(crate) struct Light {
    pub(crate) name: Option<String>,
    #[serde(rename = "type")]
    pub(crate) kind: LightKind,
    pub(crate) color: Option<[f32; 3]>,
    pub(crate) intensity: Option<f32>,
    pub(crate) range: Option<f64>,
    #[serde(default)]
    pub(crate) spot: Spot,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Spot {
    pub(crate) inner_cone_angle: f64,
    pub(crate) outer_cone_angle: Option<f64>,
}
