//! From a primitive's accessors to a mesh.

use std::sync::Arc;

use ck_math::Point3;
use ck_scene::{Mesh, Rgba, Topology};

use super::accessor::{Elements, Selection};
use super::buffers::Buffers;
use super::document::{Mode, Primitive};
use crate::error::{Error, Result};

/// Sets of texture coordinates past this many are not read.
const MOST_UV_SETS: usize = 8;

/// A mesh this many times its own size from zero gets an origin of its own. Nearer ones share zero,
/// so that the vertices that they have in common land on exactly the same spot.
const FAR: f64 = 256.0;

#[derive(Clone)]
pub(super) struct Geometry {
    pub(super) mesh: Arc<Mesh>,
    /// What is wrong with it, short of an error.
    pub(super) flaws: Vec<String>,
}

/// The attributes of the vertices that a primitive uses.
struct Vertices<'a> {
    buffers: &'a Buffers<'a>,
    primitive: &'a Primitive,
    count: usize,
    selection: Selection<'a>,
}

pub(super) fn decode(buffers: &Buffers, primitive: &Primitive) -> Result<Geometry> {
    let count = buffers.elements(primitive.attributes["POSITION"])?.count;
    let mut indices = match primitive.indices {
        Some(id) => buffers.elements(id)?.integers::<1>(None)?.into_flattened(),
        None => (0..count as u32).collect(),
    };
    if let Some(at) = indices.iter().position(|&index| index as usize >= count) {
        let error = ck_raster::Error::IndexOutOfRange { at, index: indices[at], vertices: count };
        return Err(Error::invalid(error));
    }
    // Many primitives may each use a little of one long list of vertices.
    let used = (indices.len() < count).then(|| renumber(&mut indices));
    let vertices = Vertices { buffers, primitive, count, selection: used.as_deref() };

    let (mut flaws, corners) = (Vec::new(), indices.len());
    let (topology, indices) = (primitive.mode.topology(), primitive.mode.unroll(indices));
    if indices.len() < corners && primitive.mode != Mode::Points {
        flaws.push(format!(
            "its {corners} vertices do not make whole {topology}, so the last are left out"
        ));
    }
    let mut positions =
        buffers.elements(primitive.attributes["POSITION"])?.floats(vertices.selection)?;
    if !positions.as_flattened().iter().fold(true, |all, value| all & value.is_finite()) {
        flaws.push(format!("the {topology} at positions that are not finite are left out"));
    }
    let origin = recenter(&mut positions);
    let mesh = vertices.dress(Mesh::new(topology, positions, indices)?.with_origin(origin))?;
    Ok(Geometry { mesh: mesh.into(), flaws })
}

impl Vertices<'_> {
    fn attribute(&self, name: &str) -> Result<Option<Elements<'_>>> {
        let Some(&id) = self.primitive.attributes.get(name) else { return Ok(None) };
        let elements = self.buffers.elements(id)?;
        if elements.count != self.count {
            let (found, count) = (elements.count, self.count);
            return Err(Error::invalid(format!(
                "{name} has {found} elements, but POSITION has {count}"
            )));
        }
        Ok(Some(elements))
    }

    /// Adds normals, texture coordinates and colours.
    fn dress(&self, mut mesh: Mesh) -> Result<Mesh> {
        if let Some(normals) = self.attribute("NORMAL")? {
            let normals = normals.floats::<3>(self.selection)?;
            // Exporters that have no normals sometimes write zeros.
            if normals.iter().any(|normal| *normal != [0.0; 3]) {
                mesh = mesh.with_normals(normals)?;
            }
        }
        for set in 0..MOST_UV_SETS {
            let Some(uvs) = self.attribute(&format!("TEXCOORD_{set}"))? else { break };
            mesh = mesh.with_uvs(uvs.floats::<2>(self.selection)?)?;
        }
        Ok(match self.attribute("COLOR_0")? {
            Some(colors) if colors.width() == 3 => {
                let colors = colors.fractions(self.selection)?.into_iter();
                mesh.with_colors(colors.map(|[r, g, b]| Rgba::opaque(r, g, b)))?
            }
            Some(colors) => {
                let colors = colors.fractions(self.selection)?.into_iter();
                mesh.with_colors(colors.map(|[r, g, b, a]| Rgba::new(r, g, b, a)))?
            }
            None => mesh,
        })
    }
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

/// Moves positions that are far from zero to about zero, exactly, and returns where that was.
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
    pub(super) fn primitives(self, vertices: usize) -> usize {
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
