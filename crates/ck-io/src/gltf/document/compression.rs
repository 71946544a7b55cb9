//! The Draco and meshopt extensions.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Buffer, Id, Mappings, View, Whole};

#[derive(Default, Deserialize)]
pub(crate) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub(crate) draco: Option<Draco>,
    #[serde(default, rename = "KHR_materials_variants")]
    pub(crate) variants: Mappings,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draco {
    pub(crate) buffer_view: Id<View>,
    /// Each attribute's unique id in the stream.
    pub(crate) attributes: BTreeMap<String, Whole>,
}

#[derive(Default, Deserialize)]
pub(crate) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub(crate) meshopt: Option<Box<Meshopt>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Meshopt {
    pub(crate) buffer: Id<Buffer>,
    #[serde(default)]
    pub(crate) byte_offset: Whole,
    pub(crate) byte_length: Whole,
    pub(crate) byte_stride: Whole,
    pub(crate) count: Whole,
    pub(crate) mode: MeshoptMode,
    #[serde(default)]
    pub(crate) filter: MeshoptFilter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum MeshoptMode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum MeshoptFilter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}
