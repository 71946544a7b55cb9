//! From a primitive's accessors to a mesh.

use std::sync::Arc;

use ck_math::Point3;
use ck_scene::{Mesh, Rig, Topology};

use super::buffers::Buffers;
use super::document::{Document, Mode, Primitive};
use super::draco;
use super::vertices::Vertices;
use crate::error::{Error, Result};

/// A mesh this many times its own size from zero gets an origin of its own. Nearer ones share zero,
/// so that the vertices that they have in common land on exactly the same spot.
const FAR: f64 = 256.0;

pub(super) struct Geometry {
    /// The mesh, with any morph targets and influences.
    pub(super) rig: Arc<Rig>,
    /// What is wrong with it, short of an error.
    pub(super) flaws: Vec<String>,
}

/// The numbers of vertices and of primitives that a primitive's accessors declare.
pub(super) fn declared(document: &Document, primitive: &Primitive) -> Result<(usize, usize)> {
    let positions = primitive.attributes["POSITION"];
    let corners = document.get(primitive.indices.unwrap_or(positions))?.count.0;
    Ok((document.get(positions)?.count.0.min(corners), primitive.mode.primitives(corners)))
}

/// `tangent_set` is that of a normal map, if it has one.
pub(super) fn decode(
    buffers: &Buffers,
    primitive: &Primitive,
    tangent_set: Option<usize>,
) -> Result<Geometry> {
    let (vertices, primitives) = declared(buffers.document, primitive)?;
    let unpack = |draco| draco::unpack(buffers, draco, vertices.max(primitives));
    let mut draco = primitive.extensions.draco.as_ref().map(unpack).transpose()?;
    let count = match &draco {
        Some(draco) => draco.vertices,
        None => buffers.elements(primitive.attributes["POSITION"])?.count,
    };
    let (mode, mut indices) = match (&mut draco, primitive.indices) {
        (Some(_), _) if primitive.mode == Mode::Points => {
            (Mode::Points, (0..count as u32).collect())
        }
        (Some(draco), _) => (Mode::Triangles, std::mem::take(&mut draco.indices)),
        (None, Some(id)) => (primitive.mode, buffers.elements(id)?.indices()?),
        (None, None) => (primitive.mode, (0..count as u32).collect()),
    };
    if let Some(at) = indices.iter().position(|&index| index as usize >= count) {
        let error = ck_raster::Error::IndexOutOfRange { at, index: indices[at], vertices: count };
        return Err(Error::invalid(error));
    }
    // Many primitives may each use a little of one long list of vertices.
    let used = (indices.len() < count).then(|| renumber(&mut indices));
    let (draco, selection) = (draco.as_ref(), used.as_deref());
    let mut vertices = Vertices { buffers, primitive, draco, count, selection, copies: Vec::new() };

    let (mut flaws, corners) = (Vec::new(), indices.len());
    let (topology, mut indices) = (mode.topology(), mode.unroll(indices));
    if indices.len() < corners {
        flaws.push(format!(
            "its last vertices are left out: {corners} do not make whole {topology}"
        ));
    }
    let tangent_set = tangent_set.filter(|_| topology == Topology::Triangles);
    let tangents = vertices.tangents(tangent_set, &mut indices)?;
    let mut positions = vertices.positions()?;
    if !positions.as_flattened().iter().fold(true, |all, value| all & value.is_finite()) {
        flaws.push(format!("the {topology} at positions that are not finite are left out"));
    }
    let origin = recenter(&mut positions);
    let mesh = Mesh::new(topology, positions, indices)?.with_origin(origin);
    let mesh = vertices.dress(mesh, tangents)?;
    Ok(Geometry { rig: vertices.rig(Rig::new(mesh))?.into(), flaws })
}

/// Returns the vertices that are used, in order, and makes the indices count among those.
fn renumber(indices: &mut [u32]) -> Vec<u32> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    for index in indices {
        *index = used.partition_point(|other| other < index) as u32;
    }
    used
}

/// Moves positions that are far from zero to about zero, and returns where that was.
fn recenter(positions: &mut [[f32; 3]]) -> Point3 {
    let Some(&first) = positions.first() else { return Point3::ORIGIN };
    let origin = Point3::from(first);
    let reach = origin.to_vector().length() / FAR;
    let is_far = positions.iter().all(|&position| origin.distance(position.into()) < reach);
    if !is_far || !origin.is_finite() {
        return Point3::ORIGIN;
    }
    for position in positions {
        *position = (Point3::from(*position) - origin).to_f32();
    }
    origin
}

impl Mode {
    fn topology(self) -> Topology {
        match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineLoop | Self::LineStrip => Topology::Lines,
            Self::Triangles | Self::TriangleStrip | Self::TriangleFan => Topology::Triangles,
        }
    }

    /// The number of primitives that so many vertices make.
    fn primitives(self, vertices: usize) -> usize {
        match self {
            Self::Points | Self::Lines | Self::Triangles => vertices / self.topology().corners(),
            Self::LineLoop if vertices > 1 => vertices,
            _ => vertices.saturating_sub(self.topology().corners() - 1),
        }
    }

    /// The corners of each primitive in turn.
    fn unroll(self, mut v: Vec<u32>) -> Vec<u32> {
        let each = 0..self.primitives(v.len());
        match self {
            Self::Points | Self::Lines | Self::Triangles => {
                v.truncate(each.end * self.topology().corners());
                v
            }
            Self::LineLoop | Self::LineStrip => {
                each.flat_map(|i| [v[i], v[(i + 1) % v.len()]]).collect()
            }
            Self::TriangleStrip => {
                each.flat_map(|i| [v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]]).collect()
            }
            Self::TriangleFan => each.flat_map(|i| [v[i + 1], v[i + 2], v[0]]).collect(),
        }
    }
}
