//! Meshes.

mod edges;
mod guides;
mod patches;
mod solids;

use std::sync::OnceLock;

use ck_math::{Affine3, Bounds3, Point3};
use ck_raster::{Attributes, Rgba, Topology, Vec2, Vec3, Vec4, VertexBuffer};

use crate::Error;

/// Points, lines or triangles, with whichever of normals, tangents, texture coordinates and colours
/// they have.
///
/// Positions are `f32` about an `f64` origin, so a model keeps its detail however far it is from
/// zero. Every index names a vertex, and every attribute has one value for each vertex.
#[derive(Clone, Debug)]
pub struct Mesh {
    primitives: ck_raster::Mesh,
    origin: Point3,
    normals: Option<VertexBuffer<Vec3>>,
    tangents: Option<VertexBuffer<Vec4>>,
    uvs: Vec<VertexBuffer<Vec2>>,
    colors: Option<VertexBuffer<Rgba>>,
    edges: OnceLock<ck_raster::Mesh>,
    uses_all_vertices: OnceLock<bool>,
}

impl Mesh {
    /// A mesh from `f32` positions, about an origin at zero.
    ///
    /// # Errors
    /// If an index names no vertex, or the indices end amid a primitive.
    pub fn new(
        topology: Topology,
        positions: impl IntoIterator<Item: Into<Vec3>>,
        indices: impl Into<Vec<u32>>,
    ) -> Result<Self, Error> {
        Ok(ck_raster::Mesh::indexed(topology, positions, indices)?.into())
    }

    /// A mesh from `f64` positions, about the middle of their box.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_points(
        topology: Topology,
        points: &[Point3],
        indices: impl Into<Vec<u32>>,
    ) -> Result<Self, Error> {
        let origin = Bounds3::from_points(points.iter().copied()).center();
        Ok(Self::new(topology, points.iter().map(|&point| (point - origin).to_f32()), indices)?
            .with_origin(origin))
    }

    /// Sets the point that the positions are measured from.
    pub fn with_origin(self, origin: Point3) -> Self {
        Self { origin, ..self }
    }

    /// Gives each vertex a normal, of any length.
    ///
    /// # Errors
    /// If there is not one for each vertex.
    pub fn with_normals(self, normals: impl IntoIterator<Item: Into<Vec3>>) -> Result<Self, Error> {
        let normals = self.buffer(normals.into_iter().map(|normal| normal.into().normalized()))?;
        Ok(Self { normals: Some(normals), ..self })
    }

    /// Gives each vertex a tangent for normal maps, as in glTF: a direction of any length along u, and
    /// a w of 1 or −1 that multiplies the bitangent, normal × tangent.
    ///
    /// # Errors
    /// If there is not one for each vertex.
    pub fn with_tangents(
        self,
        tangents: impl IntoIterator<Item: Into<Vec4>>,
    ) -> Result<Self, Error> {
        let tangents = self.buffer(tangents.into_iter().map(|tangent| {
            let Vec4 { x, y, z, w } = tangent.into();
            let Vec3 { x, y, z } = Vec3::new(x, y, z).normalized();
            Vec4::new(x, y, z, if w < 0.0 { -1.0 } else { 1.0 })
        }))?;
        Ok(Self { tangents: Some(tangents), ..self })
    }

    /// Adds a set of texture coordinates, which start at the top left.
    ///
    /// # Errors
    /// If there is not one pair for each vertex.
    pub fn with_uvs(mut self, uvs: impl IntoIterator<Item: Into<Vec2>>) -> Result<Self, Error> {
        self.uvs.push(self.buffer(uvs.into_iter().map(Into::into))?);
        Ok(self)
    }

    /// Gives each vertex a colour: linear [`Rgba`], or [`Srgba8`](crate::Srgba8).
    ///
    /// # Errors
    /// If there is not one for each vertex.
    pub fn with_colors(self, colors: impl IntoIterator<Item: Into<Rgba>>) -> Result<Self, Error> {
        Ok(Self { colors: Some(self.buffer(colors.into_iter().map(Into::into))?), ..self })
    }

    /// The topology, the indices, and the positions from the [`origin`](Self::origin).
    pub fn primitives(&self) -> &ck_raster::Mesh {
        &self.primitives
    }

    /// The point that the positions are measured from.
    pub fn origin(&self) -> Point3 {
        self.origin
    }

    /// The position of a vertex, if there is one at `index`.
    pub fn position(&self, index: usize) -> Option<Point3> {
        Some(self.origin + self.primitives.positions().get(index)?.to_array().into())
    }

    /// The unit normals, if it has any.
    pub fn normals(&self) -> Option<&VertexBuffer<Vec3>> {
        self.normals.as_ref()
    }

    /// The unit tangents with their signs, if it has any.
    pub fn tangents(&self) -> Option<&VertexBuffer<Vec4>> {
        self.tangents.as_ref()
    }

    /// The sets of texture coordinates.
    pub fn uvs(&self) -> &[VertexBuffer<Vec2>] {
        &self.uvs
    }

    /// The vertex colours, if it has any.
    pub fn colors(&self) -> Option<&VertexBuffer<Rgba>> {
        self.colors.as_ref()
    }

    /// The box around the finite positions that the indices name.
    pub fn bounds(&self) -> Bounds3 {
        self.primitives.bounds().transformed(&Affine3::translation(self.origin.to_vector()))
    }

    /// From the stored positions to the space that `transform` leads the mesh to.
    #[inline]
    pub(crate) fn placed_by(&self, transform: &Affine3) -> Affine3 {
        Affine3::from_axes(transform.axes(), *transform * self.origin)
    }

    /// Whether every vertex is named by an index.
    pub(crate) fn uses_all_vertices(&self) -> bool {
        *self.uses_all_vertices.get_or_init(|| {
            let mut used = vec![false; self.primitives.positions().len()];
            self.primitives.indices().iter().for_each(|&index| used[index as usize] = true);
            !used.contains(&false)
        })
    }

    fn buffer<A: Attributes>(
        &self,
        values: impl Iterator<Item = A>,
    ) -> Result<VertexBuffer<A>, Error> {
        let (buffer, vertices): (VertexBuffer<A>, _) =
            (values.collect(), self.primitives.positions().len());
        if buffer.len() != vertices {
            return Err(
                ck_raster::Error::AttributeCount { attributes: buffer.len(), vertices }.into()
            );
        }
        Ok(buffer)
    }
}

impl From<ck_raster::Mesh> for Mesh {
    fn from(primitives: ck_raster::Mesh) -> Self {
        Self {
            primitives,
            origin: Point3::ORIGIN,
            normals: None,
            tangents: None,
            uvs: Vec::new(),
            colors: None,
            edges: OnceLock::new(),
            uses_all_vertices: OnceLock::new(),
        }
    }
}
