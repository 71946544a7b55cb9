//! Meshes.

use std::fmt;
use std::sync::Arc;

use ck_math::Bounds3;

use super::clusters::{self, Group};
use crate::lanes::{F32, LANES, Row, Simd, Vec3, prefetch};
use crate::shader::gather;
use crate::{Attributes, Error, VertexBuffer};

/// What a mesh's indices make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// A point from each.
    Points,
    /// A line from every two.
    Lines,
    /// A triangle from every three.
    Triangles,
}

impl Topology {
    /// How many indices a primitive takes.
    #[inline]
    pub const fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Points, lines or triangles, with a `V` at each vertex, prepared for drawing.
///
/// Every index names a vertex. Positions may be anything: a primitive with a NaN or infinite
/// position, like a triangle with no area, draws nothing.
#[derive(Clone)]
pub struct Mesh<V = ()> {
    geometry: Arc<Geometry>,
    attributes: VertexBuffer<V>,
}

/// The part of a mesh that does not depend on its vertex type.
pub(crate) struct Geometry {
    pub(crate) topology: Topology,
    pub(crate) primitives: usize,
    positions: VertexBuffer<Vec3>,
    /// Padded with zeros to a whole number of lanes of primitives.
    indices: Vec<u32>,
    pub(super) groups: Vec<Group>,
    bounds: Bounds3,
}

impl Mesh {
    /// A mesh whose primitives take their vertices from `indices`.
    ///
    /// # Errors
    /// [`Error::IndexOutOfRange`], [`Error::IndexCount`] or [`Error::MeshTooLarge`].
    pub fn indexed(
        topology: Topology,
        positions: impl IntoIterator<Item: Into<Vec3>>,
        indices: impl Into<Vec<u32>>,
    ) -> Result<Self, Error> {
        Self::checked(topology, positions.into_iter().map(Into::into).collect(), indices.into())
    }

    /// A mesh whose primitives take the vertices in order.
    ///
    /// # Errors
    /// [`Error::IndexCount`] or [`Error::MeshTooLarge`].
    pub fn new(
        topology: Topology,
        positions: impl IntoIterator<Item: Into<Vec3>>,
    ) -> Result<Self, Error> {
        let positions: VertexBuffer<Vec3> = positions.into_iter().map(Into::into).collect();
        let indices = (0..positions.len() as u32).collect();
        Self::checked(topology, positions, indices)
    }

    fn checked(
        topology: Topology,
        positions: VertexBuffer<Vec3>,
        mut indices: Vec<u32>,
    ) -> Result<Self, Error> {
        let (vertices, corners) = (positions.len(), topology.corners());
        if vertices.max(indices.len()) > i32::MAX as usize {
            return Err(Error::MeshTooLarge(vertices.max(indices.len())));
        }
        if !indices.len().is_multiple_of(corners) {
            return Err(Error::IndexCount { indices: indices.len(), topology });
        }
        if let Some(at) = indices.iter().position(|&index| index as usize >= vertices) {
            return Err(Error::IndexOutOfRange { at, index: indices[at], vertices });
        }
        let (groups, bounds) = clusters::measure(&positions, &indices, corners);
        let primitives = indices.len() / corners;
        let padded = primitives.next_multiple_of(LANES) * corners;
        indices.reserve_exact(padded - indices.len());
        indices.resize(padded, 0);
        let geometry =
            Arc::new(Geometry { topology, primitives, positions, indices, groups, bounds });
        Ok(Self { geometry, attributes: std::iter::repeat_n((), vertices).collect() })
    }
}

impl<V: Attributes> Mesh<V> {
    /// A mesh that shares these primitives, and has one of `attributes` for each vertex.
    ///
    /// # Errors
    /// [`Error::AttributeCount`].
    pub fn with_attributes<A: Attributes>(
        &self,
        attributes: impl IntoIterator<Item = A>,
    ) -> Result<Mesh<A>, Error> {
        let attributes: VertexBuffer<A> = attributes.into_iter().collect();
        match (attributes.len(), self.positions().len()) {
            (attributes, vertices) if attributes != vertices => {
                Err(Error::AttributeCount { attributes, vertices })
            }
            _ => Ok(Mesh { geometry: self.geometry.clone(), attributes }),
        }
    }

    /// What the indices make.
    pub fn topology(&self) -> Topology {
        self.geometry.topology
    }

    /// The number of points, lines or triangles.
    pub fn primitive_count(&self) -> usize {
        self.geometry.primitives
    }

    /// The position of each vertex.
    pub fn positions(&self) -> &VertexBuffer<Vec3> {
        &self.geometry.positions
    }

    /// The attributes of each vertex.
    pub fn attributes(&self) -> &VertexBuffer<V> {
        &self.attributes
    }

    /// The vertices of each primitive in turn.
    pub fn indices(&self) -> &[u32] {
        &self.geometry.indices[..self.primitive_count() * self.topology().corners()]
    }

    /// The box around the finite positions that the indices name.
    pub fn bounds(&self) -> Bounds3 {
        self.geometry.bounds
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }
}

impl<V> fmt::Debug for Mesh<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Geometry { primitives, topology, positions, .. } = &*self.geometry;
        write!(f, "Mesh({primitives} {topology}, {} vertices)", positions.len())
    }
}

impl Geometry {
    /// The vertices of each primitive, which has `K` corners.
    #[inline(always)]
    pub(crate) fn corners<const K: usize>(&self) -> &[[u32; K]] {
        self.indices.as_chunks().0
    }

    /// Whether its vertices are too many to stay in the second-level cache.
    #[inline(always)]
    pub(crate) fn is_large(&self) -> bool {
        self.positions.len() > 1 << 14
    }

    /// Starts to bring a vertex's position into the cache.
    #[inline(always)]
    pub(crate) fn prefetch_position<S: Simd>(&self, simd: S, vertex: u32) {
        prefetch(simd, self.positions.padded(), (vertex as usize).wrapping_mul(3));
    }

    /// Starts to bring a primitive's indices into the cache.
    #[inline(always)]
    pub(crate) fn prefetch<S: Simd>(&self, simd: S, primitive: i32) {
        prefetch(simd, &self.indices, (primitive as usize).wrapping_mul(self.topology.corners()));
    }

    #[inline(always)]
    pub(crate) fn positions<S: Simd>(&self, simd: S, indices: &Row) -> Vec3<F32<S>> {
        gather::<S, Vec3>(simd, self.positions.padded(), &indices.0)
    }
}
