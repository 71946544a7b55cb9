//! Buffers, accessors and meshes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Id, Material, PrimitiveExtensions, ViewExtensions, Whole};

#[derive(Deserialize)]
pub(crate) struct Buffer {
    pub(crate) uri: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View {
    pub(crate) buffer: Id<Buffer>,
    #[serde(default)]
    pub(crate) byte_offset: Whole,
    pub(crate) byte_length: Whole,
    #[serde(default)]
    pub(crate) byte_stride: Whole,
    #[serde(default)]
    pub(crate) extensions: ViewExtensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Accessor {
    pub(crate) buffer_view: Option<Id<View>>,
    #[serde(default)]
    pub(crate) byte_offset: Whole,
    pub(crate) component_type: Component,
    #[serde(default)]
    pub(crate) normalized: bool,
    pub(crate) count: Whole,
    #[serde(rename = "type")]
    pub(crate) shape: Shape,
    pub(crate) sparse: Option<Box<Sparse>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Whole")]
pub(crate) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl TryFrom<Whole> for Component {
    type Error = String;

    fn try_from(Whole(code): Whole) -> Result<Self, String> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(format!("{code} is not a component type")),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Shape {
    Scalar,
    Vec2,
    Vec3,
    Vec4,
    Mat2,
    Mat3,
    Mat4,
}

#[derive(Deserialize)]
pub(crate) struct Sparse {
    pub(crate) count: Whole,
    pub(crate) indices: SparseIndices,
    pub(crate) values: SparseValues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SparseIndices {
    pub(crate) buffer_view: Id<View>,
    #[serde(default)]
    pub(crate) byte_offset: Whole,
    pub(crate) component_type: Component,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SparseValues {
    pub(crate) buffer_view: Id<View>,
    #[serde(default)]
    pub(crate) byte_offset: Whole,
}

pub(crate) type Attributes = BTreeMap<String, Id<Accessor>>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Mesh {
    pub(crate) name: Option<String>,
    pub(crate) primitives: Vec<Primitive>,
    pub(crate) weights: Vec<f32>,
}

#[derive(Deserialize)]
pub(crate) struct Primitive {
    pub(crate) attributes: Attributes,
    pub(crate) indices: Option<Id<Accessor>>,
    pub(crate) material: Option<Id<Material>>,
    #[serde(default)]
    pub(crate) mode: Mode,
    #[serde(default)]
    pub(crate) targets: Vec<Attributes>,
    #[serde(default)]
    pub(crate) extensions: PrimitiveExtensions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "Whole")]
pub(crate) enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    #[default]
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl TryFrom<Whole> for Mode {
    type Error = String;

    fn try_from(Whole(code): Whole) -> Result<Self, String> {
        use Mode::*;
        let modes = [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan];
        modes.get(code).copied().ok_or_else(|| format!("{code} is not a primitive mode"))
    }
}
