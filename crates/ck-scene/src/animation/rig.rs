//! A mesh with the ways in which it can deform, and the arithmetic that poses it.
//!
//! Morph targets add weighted offsets. Linear blend skinning then moves each vertex by the weighted
//! sum of its joints' matrices. Each vertex is worked out alone, so threads cannot change the result.

use std::sync::Arc;

use ck_math::Point3;
use ck_raster::{Rgba, Vec3, Vec4};
use rayon::prelude::*;

use super::AnimationError;
use crate::{Error, Mesh};

const VERTICES_PER_JOB: usize = 4096;

/// The rows of an affine matrix.
pub(super) type Rows = [[f32; 4]; 3];

/// What is added to a mesh's attributes at a weight of 1. Each list is empty or has an offset for
/// each vertex. Offsets to an attribute that the mesh lacks do nothing.
#[derive(Clone, Debug, Default)]
pub struct MorphTarget {
    /// Offsets to the positions.
    pub positions: Vec<[f32; 3]>,
    /// Offsets to the normals.
    pub normals: Vec<[f32; 3]>,
    /// Offsets to the tangents' directions.
    pub tangents: Vec<[f32; 3]>,
    /// Offsets to each set of texture coordinates.
    pub uvs: Vec<Vec<[f32; 2]>>,
    /// Offsets to the linear colours.
    pub colors: Vec<[f32; 4]>,
}

/// How much a vertex follows a joint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// An index into the skin's joints.
    pub joint: u32,
    /// Its share of the vertex.
    pub weight: f32,
}

/// A mesh at rest, with its morph targets and its vertices' influences. Many shapes can share one.
#[derive(Clone, Debug)]
pub struct Rig {
    mesh: Arc<Mesh>,
    targets: Vec<MorphTarget>,
    /// The same number for each vertex, with weights that sum to one. They index `joints`.
    influences: Vec<Influence>,
    /// The skin's joints that are used, in order. A mesh may use few of a large skeleton's.
    pub(super) joints: Vec<u32>,
}

impl Rig {
    /// A rig that does not deform yet.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        Self { mesh: mesh.into(), targets: Vec::new(), influences: Vec::new(), joints: Vec::new() }
    }

    /// Adds a morph target.
    ///
    /// # Errors
    /// [`AnimationError::Count`].
    pub fn with_target(mut self, target: MorphTarget) -> Result<Self, AnimationError> {
        let (vertices, MorphTarget { positions, normals, tangents, uvs, colors }) =
            (self.vertices(), &target);
        let mut counts = [positions.len(), normals.len(), tangents.len(), colors.len()]
            .into_iter()
            .chain(uvs.iter().map(Vec::len));
        if let Some(found) = counts.find(|&count| count != 0 && count != vertices) {
            return Err(AnimationError::Count { what: "offsets", found, vertices });
        }
        drop(counts);
        self.targets.push(target);
        Ok(self)
    }

    /// Sets the influences of each vertex in turn, the same number for each. A vertex's weights are
    /// scaled to sum to one. If none is above zero, it follows its first joint.
    ///
    /// # Errors
    /// [`AnimationError::Count`].
    pub fn with_influences(
        self,
        influences: impl Into<Vec<Influence>>,
    ) -> Result<Self, AnimationError> {
        let mut influences = influences.into();
        let (found, vertices) = (influences.len(), self.vertices());
        if !found.is_multiple_of(vertices) {
            return Err(AnimationError::Count { what: "influences", found, vertices });
        }
        influences.chunks_mut((found / vertices.max(1)).max(1)).for_each(normalize);
        let mut joints: Vec<u32> = influences.iter().map(|influence| influence.joint).collect();
        joints.dedup();
        joints.sort_unstable();
        joints.dedup();
        joints.shrink_to_fit();
        for influence in &mut influences {
            influence.joint = joints.partition_point(|&joint| joint < influence.joint) as u32;
        }
        Ok(Self { influences, joints, ..self })
    }

    /// The mesh at rest.
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// The morph targets.
    pub fn targets(&self) -> &[MorphTarget] {
        &self.targets
    }

    /// The skin's joint with the most weight in a blend of vertices, each given with its share.
    pub(super) fn strongest_joint(&self, blend: impl Iterator<Item = (u32, f32)>) -> Option<u32> {
        let each = self.influences.len().checked_div(self.vertices())?;
        let mut sums = vec![0.0; self.joints.len()];
        for (vertex, share) in blend {
            for influence in self.influences.get(vertex as usize * each..)?.get(..each)? {
                sums[influence.joint as usize] += share * influence.weight;
            }
        }
        sums.iter().zip(&self.joints).max_by(|a, b| a.0.total_cmp(b.0)).map(|(_, &joint)| joint)
    }

    fn vertices(&self) -> usize {
        self.mesh.primitives().positions().len()
    }

    /// The mesh under these weights, and with a matrix for each of `joints` unless there are none.
    /// The matrices take stored positions to positions about `origin`.
    pub(super) fn pose(
        &self,
        weights: &[f32],
        matrices: &[Rows],
        origin: Point3,
    ) -> Result<Arc<Mesh>, Error> {
        if matrices.is_empty() && weights.iter().all(|&weight| weight == 0.0) {
            return Ok(self.mesh.clone());
        }
        let (rest, primitives) = (&self.mesh, self.mesh.primitives());
        let positions = primitives.positions().iter().map(Vec3::to_array);
        let mut positions = self.morph(positions, weights, |target| &target.positions);
        let normals = rest.normals().map(|normals| normals.iter().map(Vec3::to_array));
        let mut normals =
            normals.map(|normals| self.morph(normals, weights, |target| &target.normals));
        let mut tangents = rest.tangents().map(|tangents| {
            let directions = tangents.iter().map(|Vec4 { x, y, z, .. }| [x, y, z]);
            let directions = self.morph(directions, weights, |target| &target.tangents);
            let each = directions.into_iter().zip(tangents.iter());
            each.map(|([x, y, z], rest)| Vec4::new(x, y, z, rest.w)).collect::<Vec<_>>()
        });
        if !matrices.is_empty() {
            self.skin(matrices, &mut positions, normals.as_deref_mut(), tangents.as_deref_mut());
        }

        let mut mesh =
            Mesh::new(primitives.topology(), positions, primitives.indices())?.with_origin(origin);
        if let Some(normals) = normals {
            mesh = mesh.with_normals(normals)?;
        }
        if let Some(tangents) = tangents {
            mesh = mesh.with_tangents(tangents)?;
        }
        for (set, uvs) in rest.uvs().iter().enumerate() {
            let uvs = uvs.iter().map(|uv| uv.to_array());
            mesh = mesh.with_uvs(
                self.morph(uvs, weights, |target| target.uvs.get(set).map_or(&[], Vec::as_slice)),
            )?;
        }
        if let Some(colors) = rest.colors() {
            let colors = colors.iter().map(|Rgba { rgb, alpha }| [rgb.x, rgb.y, rgb.z, alpha]);
            let colors = self.morph(colors, weights, |target| &target.colors).into_iter();
            let clamped = colors.map(|color| color.map(|part| part.clamp(0.0, 1.0)));
            mesh = mesh.with_colors(clamped.map(|[r, g, b, a]| Rgba::new(r, g, b, a)))?;
        }
        Ok(mesh.into())
    }

    fn morph<const N: usize>(
        &self,
        rest: impl Iterator<Item = [f32; N]>,
        weights: &[f32],
        offsets: impl Fn(&MorphTarget) -> &[[f32; N]],
    ) -> Vec<[f32; N]> {
        let mut values: Vec<_> = rest.collect();
        let active: Vec<_> = (self.targets.iter().map(offsets).zip(weights))
            .filter(|&(offsets, &weight)| weight != 0.0 && !offsets.is_empty())
            .collect();
        if !active.is_empty() {
            values.par_chunks_mut(VERTICES_PER_JOB).enumerate().for_each(|(job, values)| {
                for (offsets, weight) in &active {
                    add_scaled(values, &offsets[job * VERTICES_PER_JOB..], **weight);
                }
            });
        }
        values
    }

    fn skin(
        &self,
        matrices: &[Rows],
        positions: &mut [[f32; 3]],
        normals: Option<&mut [[f32; 3]]>,
        tangents: Option<&mut [Vec4]>,
    ) {
        let each = self.influences.len() / positions.len();
        let mut normals = normals.unwrap_or_default().chunks_mut(VERTICES_PER_JOB);
        let mut tangents = tangents.unwrap_or_default().chunks_mut(VERTICES_PER_JOB);
        let jobs: Vec<_> = (positions.chunks_mut(VERTICES_PER_JOB))
            .zip(self.influences.chunks(VERTICES_PER_JOB * each))
            .map(|(positions, influences)| {
                let normals = normals.next().unwrap_or_default();
                (positions, normals, tangents.next().unwrap_or_default(), influences)
            })
            .collect();
        jobs.into_par_iter().for_each(|(positions, normals, tangents, influences)| {
            for (vertex, influences) in influences.chunks_exact(each).enumerate() {
                let mut matrix = Rows::default();
                for influence in influences.iter().filter(|influence| influence.weight != 0.0) {
                    add_scaled(&mut matrix, &matrices[influence.joint as usize], influence.weight);
                }
                positions[vertex] =
                    Vec3::from(positions[vertex]).transform_point(&matrix).to_array();
                if let Some(normal) = normals.get_mut(vertex) {
                    *normal = transform_normal(&matrix, (*normal).into()).to_array();
                }
                if let Some(tangent) = tangents.get_mut(vertex) {
                    *tangent = transform_tangent(&matrix, *tangent);
                }
            }
        });
    }
}

/// Makes a vertex's weights sum to one, and points those of zero at a joint that is used anyway.
fn normalize(influences: &mut [Influence]) {
    let counts = |influence: &Influence| influence.weight > 0.0 && influence.weight.is_finite();
    if !influences.iter().any(counts) {
        influences[0].weight = 1.0;
    }
    let (mut sum, mut joint) = (0.0, 0);
    for influence in influences.iter().filter(|influence| counts(influence)) {
        (sum, joint) = (sum + influence.weight, influence.joint);
    }
    for influence in influences {
        *influence = match counts(influence) {
            true => Influence { weight: influence.weight / sum, ..*influence },
            false => Influence { weight: 0.0, joint },
        };
    }
}

#[inline]
fn add_scaled<const N: usize>(sums: &mut [[f32; N]], terms: &[[f32; N]], factor: f32) {
    for (sum, term) in sums.as_flattened_mut().iter_mut().zip(terms.as_flattened()) {
        *sum += term * factor;
    }
}

/// A mirror turns the bitangent round, against the cross product that it is made from.
#[inline]
fn transform_tangent(matrix: &Rows, Vec4 { x, y, z, w }: Vec4) -> Vec4 {
    let [a, b, c] = matrix.map(|[a, b, c, _]| Vec3::new(a, b, c));
    let [x, y, z] = [a, b, c].map(|row| row.dot(Vec3::new(x, y, z)));
    Vec4::new(x, y, z, if a.dot(b.cross(c)) < 0.0 { -w } else { w })
}

/// By the cofactors, which are the inverse transpose times the determinant.
#[inline]
fn transform_normal(matrix: &Rows, normal: Vec3) -> Vec3 {
    let [x, y, z] = matrix.map(|[a, b, c, _]| Vec3::new(a, b, c));
    let turned = Vec3::new(y.cross(z).dot(normal), z.cross(x).dot(normal), x.cross(y).dot(normal));
    if x.dot(y.cross(z)) < 0.0 { -turned } else { turned }
}
