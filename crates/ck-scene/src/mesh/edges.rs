//! The edges of a mesh's triangles, as lines.

use ck_raster::Topology;
use rayon::prelude::*;

use super::Mesh;
use crate::Error;

impl Mesh {
    /// A line for each pair of vertices that a triangle joins, with the vertices numbered as they
    /// are here. Points and lines are their own edges. The list is built on the first call.
    ///
    /// # Errors
    /// If there are more edges than a mesh can hold.
    pub fn edges(&self) -> Result<&ck_raster::Mesh, Error> {
        if let Some(edges) = self.built_edges() {
            return Ok(edges);
        }
        // Built outside the cell: a rayon thread that waits in there may steal a job that asks again.
        let mut pairs = Vec::with_capacity(self.primitives.indices().len());
        for &[a, b, c] in self.primitives.indices().as_chunks().0 {
            let sides = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to);
            pairs.extend(sides.map(|(from, to)| [from.min(to), from.max(to)]));
        }
        pairs.par_sort_unstable();
        pairs.dedup();
        let positions = self.primitives.positions().iter();
        let edges = ck_raster::Mesh::indexed(Topology::Lines, positions, pairs.into_flattened())?;
        Ok(self.edges.get_or_init(|| edges))
    }

    /// The [`edges`](Self::edges), unless they are still to be built.
    pub(crate) fn built_edges(&self) -> Option<&ck_raster::Mesh> {
        match self.primitives.topology() {
            Topology::Triangles => self.edges.get(),
            Topology::Lines | Topology::Points => Some(&self.primitives),
        }
    }
}
