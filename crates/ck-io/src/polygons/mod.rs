//! From faces as files list them to meshes: triangulate, complete the normals, number the vertices.
//!
//! Every step runs in parallel over pieces of a fixed size, and sums in the file's order, so the
//! number of threads cannot change a mesh.

mod area;
mod assemble;
mod blockers;
mod ears;
mod fan;
mod holes;
mod normals;
mod numbering;
mod partition;
#[cfg(test)]
mod tests;
mod triangulate;

use ck_math::{Point3, Vector3};
use ck_raster::{Topology, Vec2};
use ck_scene::{Mesh, Srgba8};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::limit::{Budget, Limit};
#[cfg(feature = "collada")]
pub(crate) use holes::cut_around_holes;
pub(crate) use numbering::Numbering;
#[cfg(any(feature = "obj", feature = "ply", feature = "stl"))]
pub(crate) use {area::require_area, partition::concatenate};

/// The items in one parallel job. Less than this is done sooner than another thread could wake.
const JOB: usize = 1 << 15;

/// The index of a corner that lacks an attribute.
pub(crate) const ABSENT: u32 = u32::MAX;

/// The smoothing group of faces that are smooth up to the crease angle.
pub(crate) const BY_ANGLE: u32 = u32::MAX;

/// The smoothing group of faces that are flat.
pub(crate) const FLAT: u32 = 0;

/// What the corners make.
#[derive(Default)]
pub(crate) enum Faces {
    Points,
    Lines,
    #[default]
    Triangles,
    /// Polygons with these numbers of corners. One with fewer than three draws nothing.
    Sized(Vec<u32>),
}

/// Values that corners choose among.
pub(crate) struct Attribute<'a, T> {
    pub(crate) values: &'a [T],
    /// One for each corner, or [`ABSENT`]. With `None`, there is a value for each position.
    pub(crate) indices: Option<Vec<u32>>,
}

/// Points, lines or polygons whose attributes each have their own indices.
#[derive(Default)]
pub(crate) struct Polygons<'a> {
    pub(crate) positions: &'a [[f64; 3]],
    /// Whether it is known that no two positions are equal, which spares a search.
    pub(crate) are_positions_distinct: bool,
    /// The position of each corner of each face in turn.
    pub(crate) corners: Vec<u32>,
    pub(crate) faces: Faces,
    /// Those that are absent, zero or not finite are generated.
    pub(crate) normals: Option<Attribute<'a, [f32; 3]>>,
    /// From the bottom left.
    pub(crate) uvs: Option<Attribute<'a, [f32; 2]>>,
    pub(crate) colors: Option<Attribute<'a, Srgba8>>,
    /// The smoothing group of each face. If it is empty, all are [`BY_ANGLE`].
    pub(crate) smoothing: Vec<u32>,
    /// The mesh that each face goes to, counted from zero. If it is empty, there is one mesh.
    pub(crate) parts: Vec<u32>,
}

impl Polygons<'_> {
    /// A mesh for each part up to the last that has a face. Normals are smooth from part to part.
    ///
    /// It fails on a limit, an index out of range, or a corner whose position is not finite.
    pub(crate) fn into_meshes(mut self, budget: &mut Budget) -> Result<Vec<Mesh>> {
        self.check()?;
        budget.spend(Limit::Primitives, self.primitive_count())?;
        self.drop_repeated_indices();
        self.triangulate()?;
        let has_all_normals = self.discard_unusable_normals();
        let mut generated = None;
        if self.topology() == Topology::Triangles {
            self.wind_to_normals();
            generated = (!has_all_normals).then(|| normals::generate(&self));
        } else if !has_all_normals {
            self.normals = None;
        }
        let meshes = self.assemble(generated)?;
        let vertices = meshes.iter().map(|mesh| mesh.primitives().positions().len()).sum();
        budget.spend(Limit::Vertices, vertices)?;
        Ok(meshes)
    }

    pub(crate) fn topology(&self) -> Topology {
        match self.faces {
            Faces::Points => Topology::Points,
            Faces::Lines => Topology::Lines,
            Faces::Triangles | Faces::Sized(_) => Topology::Triangles,
        }
    }

    fn primitive_count(&self) -> usize {
        match &self.faces {
            Faces::Sized(sizes) => sizes.iter().map(|size| size.saturating_sub(2) as usize).sum(),
            _ => self.corners.len() / self.topology().corners(),
        }
    }

    fn check(&self) -> Result<()> {
        let needed = match &self.faces {
            Faces::Sized(sizes) => sizes.iter().map(|&size| size as usize).sum(),
            _ => self.primitive_count() * self.topology().corners(),
        };
        let found = self.corners.len();
        if needed != found {
            return Err(Error::invalid(format!("the faces have {needed} corners, not {found}")));
        }
        let is_bad = |&&index: &&u32| !self.positions.get(index as usize).is_some_and(is_drawable);
        let are_all_good = all_chosen(&self.corners, self.positions, is_drawable);
        if !are_all_good && let Some(index) = self.corners.iter().filter(is_bad).min() {
            let count = self.positions.len();
            return Err(Error::invalid(match self.positions.get(*index as usize) {
                Some(position) => format!("vertex {index} is at {position:?}, which is not finite"),
                None => format!("vertex {index} is out of range: there are {count}"),
            }));
        }
        self.normals.iter().try_for_each(|normals| normals.check(self, "normal"))?;
        self.uvs.iter().try_for_each(|uvs| uvs.check(self, "texture coordinate"))?;
        self.colors.iter().try_for_each(|colors| colors.check(self, "colour"))
    }

    #[inline]
    fn position(&self, corner: usize) -> Point3 {
        self.positions[self.corners[corner] as usize].into()
    }

    #[inline]
    fn uv(&self, corner: usize) -> Vec2 {
        let uv = self.uvs.as_ref().and_then(|uvs| uvs.get(&self.corners, corner));
        let [u, v] = uv.unwrap_or_default().map(|part| if part.is_finite() { part } else { 0.0 });
        Vec2::from_bottom_left(u, v)
    }

    /// A triangle's smoothing group.
    #[inline]
    fn group(&self, triangle: usize) -> u32 {
        self.smoothing.get(triangle).copied().unwrap_or(BY_ANGLE)
    }

    /// The normal that the file gives.
    #[inline]
    fn normal(&self, corner: usize) -> Option<[f32; 3]> {
        self.normals.as_ref()?.get(&self.corners, corner)
    }

    /// Many files give a corner the same index in every list.
    fn drop_repeated_indices(&mut self) {
        let lists = [
            self.normals.as_mut().map(|normals| &mut normals.indices),
            self.uvs.as_mut().map(|uvs| &mut uvs.indices),
            self.colors.as_mut().map(|colors| &mut colors.indices),
        ];
        for indices in lists.into_iter().flatten() {
            indices.take_if(|indices| *indices == self.corners);
        }
    }

    /// Marks those that point nowhere as absent, and says whether every corner still has one.
    fn discard_unusable_normals(&mut self) -> bool {
        let Some(Attribute { values, indices }) = &mut self.normals else { return false };
        let is_usable =
            |&normal: &[f32; 3]| (Vector3::from(normal).length_squared() as f32).is_normal();
        let given = indices.as_ref().unwrap_or(&self.corners);
        if all_chosen(given, values, is_usable) {
            return true;
        }
        let kept = |&index: &u32| {
            if values.get(index as usize).is_some_and(is_usable) { index } else { ABSENT }
        };
        *indices = Some(given.par_iter().with_min_len(JOB).map(kept).collect());
        false
    }

    /// Turns over the triangles whose normals point out of their backs, which would be lit as if
    /// from behind.
    fn wind_to_normals(&mut self) {
        if self.normals.is_none() {
            return;
        }
        let is_backwards = |&triangle: &usize| {
            let side = |to: usize| self.position(3 * triangle + to) - self.position(3 * triangle);
            let normal =
                |at: usize| Vector3::from(self.normal(3 * triangle + at).unwrap_or_default());
            side(1).cross(side(2)).dot(normal(0) + normal(1) + normal(2)) < 0.0
        };
        let triangles = (0..self.corners.len() / 3).into_par_iter().with_min_len(JOB);
        let backwards: Vec<usize> = triangles.filter(is_backwards).collect();
        for indices in self.index_lists() {
            backwards.iter().for_each(|at| indices.swap(3 * at + 1, 3 * at + 2));
        }
    }

    /// Every list that has an index for each corner.
    fn index_lists(&mut self) -> impl Iterator<Item = &mut Vec<u32>> {
        let lists = [
            Some(&mut self.corners),
            self.normals.as_mut().and_then(|normals| normals.indices.as_mut()),
            self.uvs.as_mut().and_then(|uvs| uvs.indices.as_mut()),
            self.colors.as_mut().and_then(|colors| colors.indices.as_mut()),
        ];
        lists.into_iter().flatten()
    }
}

/// Whether each index chooses a value, and one that is good.
fn all_chosen<T: Sync>(indices: &[u32], values: &[T], is_good: impl Fn(&T) -> bool + Sync) -> bool {
    // Looking at each value once is quicker, unless few of them are chosen.
    let are_all_good =
        values.len() <= indices.len() && values.par_chunks(JOB).all(|run| run.iter().all(&is_good));
    indices.par_chunks(JOB).all(|run| match are_all_good {
        true => (run.iter().fold(0, |most, &index| most.max(index)) as usize) < values.len(),
        false => run.iter().all(|&index| values.get(index as usize).is_some_and(&is_good)),
    })
}

/// Whether a position is finite as an `f32`.
#[inline]
pub(crate) fn is_drawable(position: &[f64; 3]) -> bool {
    position.iter().fold(true, |all, part| all & (part.abs() <= f64::from(f32::MAX)))
}

impl<'a, T: Copy> Attribute<'a, T> {
    /// A value for each position, unless there are no values.
    pub(crate) fn per_position(values: &'a [T]) -> Option<Self> {
        (!values.is_empty()).then_some(Self { values, indices: None })
    }

    /// An index for each corner, unless there are no values or no indices.
    pub(crate) fn per_corner(values: &'a [T], indices: Vec<u32>) -> Option<Self> {
        let is_there = !values.is_empty() && !indices.is_empty();
        is_there.then_some(Self { values, indices: Some(indices) })
    }

    /// The index of a corner, if it has its own.
    #[inline]
    fn own_index(attribute: Option<&Self>, corner: usize) -> Option<u32> {
        Some(attribute?.indices.as_ref()?[corner])
    }

    #[inline]
    fn get(&self, corners: &[u32], corner: usize) -> Option<T> {
        self.values.get(self.indices.as_deref().unwrap_or(corners)[corner] as usize).copied()
    }

    fn check(&self, polygons: &Polygons, what: &str) -> Result<()> {
        let (count, indices) = (self.values.len(), self.indices.as_ref());
        let indices = indices.unwrap_or(&polygons.corners);
        if indices.len() != polygons.corners.len() {
            return Err(Error::invalid(format!("there is not one {what} for each corner")));
        }
        let is_bad = |&&index: &&u32| index != ABSENT && index as usize >= count;
        match indices.par_iter().with_min_len(JOB).filter(is_bad).min() {
            Some(index) => {
                Err(Error::invalid(format!("{what} {index} is out of range: there are {count}")))
            }
            None => Ok(()),
        }
    }
}
