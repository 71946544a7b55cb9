//! Making one vertex of the corners that agree in every attribute, and a mesh of each part.

use ck_math::{Bounds3, Point3};
use ck_raster::Topology;
use ck_scene::Mesh;
use rayon::prelude::*;

use super::normals::Generated;
use super::partition::Groups;
use super::{Attribute, JOB, Numbering, Polygons};
use crate::error::Result;
use crate::paint::PLAIN;

/// A mesh this many times its own size from zero gets an origin of its own. Nearer ones share zero,
/// so that the vertices that they have in common land on exactly the same spot.
const FAR: f64 = 16.0;

impl Polygons<'_> {
    pub(super) fn assemble(mut self, generated: Option<Generated>) -> Result<Vec<Mesh>> {
        let last = self.parts.iter().max().map_or(0, |&last| last as usize);
        let has_own_indices = self.index_lists().count() > 1;
        match generated {
            Some(Generated { vertices, normals }) if last == 0 && !has_own_indices => {
                Ok(vec![self.mesh(vertices, |vertex, _| Some(normals[vertex]))?])
            }
            None if last == 0 && !has_own_indices && self.shares_corners() => {
                let vertices = Numbering::of_indices(&self.corners, self.positions.len());
                Ok(vec![self.mesh(vertices, |_, corner| self.normal(corner))?])
            }
            _ if last == 0 => {
                Ok(vec![self.part(generated.as_ref(), self.corners.len(), |at| at)?])
            }
            _ => {
                let parts = self.parts.iter().map(|&part| part as usize).zip(0_u32..);
                let (parts, each) = (Groups::new(last + 1, parts), self.topology().corners());
                let part = |part: usize| {
                    let faces = parts.get(part).iter().map(|&face| face * each as u32);
                    let corners: Vec<_> = faces.flat_map(|at| at..at + each as u32).collect();
                    self.part(generated.as_ref(), corners.len(), |at| corners[at] as usize)
                };
                (0..=last).into_par_iter().map(part).collect()
            }
        }
    }

    /// Whether corners may be merged, and are enough to pay for a table of all positions.
    fn shares_corners(&self) -> bool {
        self.topology() != Topology::Points && self.positions.len() <= self.corners.len()
    }

    /// The mesh of `count` corners.
    fn part(
        &self,
        generated: Option<&Generated>,
        count: usize,
        corner: impl Fn(usize) -> usize + Sync,
    ) -> Result<Mesh> {
        let key = |at: usize| {
            let corner = corner(at);
            let base = generated.map_or(&self.corners, |generated| &generated.vertices.numbers);
            let [normal, uv, color] = [
                Attribute::own_index(self.normals.as_ref(), corner),
                Attribute::own_index(self.uvs.as_ref(), corner),
                Attribute::own_index(self.colors.as_ref(), corner),
            ]
            .map(|index| u64::from(index.unwrap_or(0)));
            [u64::from(base[corner]) << 32 | normal, uv << 32 | color]
        };
        let mut vertices = if self.topology() == Topology::Points {
            let all = || (0..count as u32).collect();
            Numbering { numbers: all(), examples: all() }
        } else {
            Numbering::new(count, key)
        };
        vertices.examples.iter_mut().for_each(|at| *at = corner(*at as usize) as u32);
        self.mesh(vertices, |_, corner| {
            let generated = || generated.map(|it| it.normals[it.vertices.numbers[corner] as usize]);
            self.normal(corner).or_else(generated)
        })
    }

    /// The mesh whose vertices copy their example corners. `normal` takes a vertex and that corner.
    fn mesh(
        &self,
        Numbering { numbers, examples }: Numbering,
        normal: impl Fn(usize, usize) -> Option<[f32; 3]>,
    ) -> Result<Mesh> {
        let corners = || examples.iter().map(|&corner| corner as usize);
        let origin = self.origin(&examples);
        let positions = corners().map(|corner| (self.position(corner) - origin).to_f32());
        let mut mesh = Mesh::new(self.topology(), positions, numbers)?.with_origin(origin);
        if self.topology() == Topology::Triangles || self.normals.is_some() {
            let normals = corners().enumerate().map(|(vertex, corner)| normal(vertex, corner));
            mesh = mesh.with_normals(normals.map(Option::unwrap_or_default))?;
        }
        if has_any(self.uvs.as_ref(), &self.corners, corners()) {
            mesh = mesh.with_uvs(corners().map(|corner| self.uv(corner)))?;
        }
        if let Some(colors) = &self.colors
            && has_any(Some(colors), &self.corners, corners())
        {
            let color = |corner| colors.get(&self.corners, corner).unwrap_or(PLAIN);
            mesh = mesh.with_colors(corners().map(color))?;
        }
        Ok(mesh)
    }

    fn origin(&self, corners: &[u32]) -> Point3 {
        let bounds = |run: &[u32]| {
            Bounds3::from_points(run.iter().map(|&corner| self.position(corner as usize)))
        };
        let bounds = corners.par_chunks(JOB).map(bounds).reduce(|| Bounds3::EMPTY, Bounds3::union);
        let is_far = bounds.center().to_vector().length() > FAR * bounds.size().length();
        if is_far { bounds.center() } else { Point3::ORIGIN }
    }
}

fn has_any<T: Copy>(
    attribute: Option<&Attribute<T>>,
    all_corners: &[u32],
    mut corners: impl Iterator<Item = usize>,
) -> bool {
    attribute.is_some_and(|values| corners.any(|corner| values.get(all_corners, corner).is_some()))
}
