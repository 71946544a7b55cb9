//! Primitives that Draco has compressed.

use std::collections::BTreeMap;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, MeshDecoder, PointAttribute, PointIndex};

use super::buffers::Buffers;
use super::document::{Component, Draco};
use crate::error::{At, Error, Result};

/// The most bytes of attributes at a vertex: four floats in each of sixteen.
const VERTEX_BYTES: u64 = 256;

/// A decoded stream.
pub(super) struct Unpacked<'a> {
    pub(super) vertices: usize,
    /// The corners of its triangles. A point cloud has none.
    pub(super) indices: Vec<u32>,
    pub(super) attributes: BTreeMap<&'a str, Values>,
}

/// An attribute's value at each vertex, tightly packed.
pub(super) struct Values {
    pub(super) component: Component,
    pub(super) width: usize,
    pub(super) bytes: Vec<u8>,
}

/// `declared` is the greater of the vertex and triangle counts that the accessors give. Exporters
/// often write those from before compression, which splits and merges vertices, so the stream may
/// differ from it by a factor, but no more.
pub(super) fn unpack<'a>(
    buffers: &Buffers,
    draco: &'a Draco,
    declared: usize,
) -> Result<Unpacked<'a>> {
    let most = 3 * declared as u64 + 1024;
    let limits = DecodeLimits::default()
        .with_max_points(most)
        .with_max_faces(most)
        .with_max_decoded_bytes(most * VERTEX_BYTES);
    let mut stream = DecoderBuffer::new(buffers.view(draco.buffer_view)?).with_limits(limits);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new().decode(&mut stream, &mut mesh).map_err(damaged).at(|| draco.buffer_view)?;
    let vertices = mesh.num_points();
    if vertices as u64 > 3 * most {
        return Err(damaged(format!(
            "it has {vertices} vertices, far more than its accessors say"
        )));
    }
    let mut attributes = BTreeMap::new();
    for (name, id) in draco.attributes.iter().filter(|(name, _)| !name.starts_with('_')) {
        let attribute = mesh.attribute_by_unique_id(id.0 as u32);
        let attribute =
            attribute.ok_or_else(|| damaged(format!("it has no attribute {} for {name}", id.0)))?;
        attributes.insert(name.as_str(), values(attribute, vertices)?);
    }
    let indices = mesh.faces().as_flattened().iter().map(|corner| corner.0).collect();
    Ok(Unpacked { vertices, indices, attributes })
}

fn values(attribute: &PointAttribute, vertices: usize) -> Result<Values> {
    let component = match attribute.data_type() {
        DataType::Int8 => Component::I8,
        DataType::Uint8 => Component::U8,
        DataType::Int16 => Component::I16,
        DataType::Uint16 => Component::U16,
        DataType::Uint32 | DataType::Int32 => Component::U32,
        DataType::Float32 => Component::F32,
        other => return Err(damaged(format!("glTF has no attributes of type {other:?}"))),
    };
    let width = usize::from(attribute.num_components());
    if !(1..=4).contains(&width) {
        return Err(damaged(format!("an attribute has {width} components")));
    }
    let (size, stride) = (width * component.size(), attribute.byte_stride() as usize);
    let mut bytes = Vec::with_capacity(vertices * size);
    for vertex in 0..vertices as u32 {
        let start = (attribute.mapped_index(PointIndex(vertex)).0 as usize).saturating_mul(stride);
        let value = attribute.buffer().data().get(start..start.saturating_add(size));
        bytes.extend_from_slice(value.ok_or_else(|| damaged("a vertex has no value"))?);
    }
    Ok(Values { component, width, bytes })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the Draco data cannot be decoded: {cause}"))
}
