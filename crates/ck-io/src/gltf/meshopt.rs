//! Buffer views that meshopt has compressed.

use meshoptimizer_rs::{Limits, Workspace, codec};

use super::document::{Meshopt, MeshoptFilter, MeshoptMode};
use crate::error::{Error, Result};

pub(super) fn unpack(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    decode(view, packed)
        .map_err(|cause| Error::invalid(format!("the meshopt data cannot be decoded: {cause}")))
}

/// The decoders refuse a stream that is too short for its count before they allocate.
fn decode(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, meshoptimizer_rs::Error> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    // The size has been held to this crate's own limit.
    let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
    let decode = match view.mode {
        MeshoptMode::Attributes => codec::decode_vertex_buffer,
        MeshoptMode::Triangles => codec::decode_index_buffer,
        MeshoptMode::Indices => codec::decode_index_sequence,
    };
    let mut bytes = decode(count, stride, packed, workspace)?;
    let filter = match view.filter {
        MeshoptFilter::None => return Ok(bytes),
        MeshoptFilter::Octahedral => codec::decode_filter_oct,
        MeshoptFilter::Quaternion => codec::decode_filter_quat,
        MeshoptFilter::Exponential => codec::decode_filter_exp,
        MeshoptFilter::Color => codec::decode_filter_color,
    };
    filter(&mut bytes, count, stride, workspace)?;
    Ok(bytes)
}
