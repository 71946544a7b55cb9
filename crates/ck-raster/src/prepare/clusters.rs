//! Boxes around runs of primitives and cones around their normals, so that what lies off the screen or
//! faces away is never transformed (Shirman and Abi-Ezzi, *The cone of normals technique*, 1993).
//!
//! A cluster is just a run of the index list. Nothing is sorted or copied, so preparing a mesh
//! costs one read of it, and primitives keep their order for blending and their numbers for ids.

use ck_math::Bounds3;
use rayon::prelude::*;

use crate::VertexBuffer;
use crate::lanes::{F32, I32, LANES, Level, Mask, Row, Simd, Vec3, dispatch};
use crate::shader::gather;

/// The primitives in a cluster.
pub(crate) const CLUSTER: usize = 64;

/// The primitives in a group of clusters, one cluster to a lane.
pub(crate) const GROUP: usize = CLUSTER * LANES;

/// The sine of the angle by which a cluster must face away, since snapping turns triangles a little.
const CONE_MARGIN: f32 = 0.03;

/// Sixteen clusters, by axis and then by lane.
#[derive(Clone, Default)]
pub(super) struct Group {
    pub(super) center: [Row; 3],
    pub(super) half_size: [Row; 3],
    /// The unit axis of a cone around the normals, and the sine of its half angle: above 1 if there is
    /// no such cone.
    pub(super) axis: [Row; 3],
    pub(super) spread: Row,
}

/// The clusters of a mesh, and the box around them.
pub(super) fn measure(
    positions: &VertexBuffer<Vec3>,
    indices: &[u32],
    corners: usize,
) -> (Vec<Group>, Bounds3) {
    let group = |indices| dispatch!(Level::best(), simd => measure_group(simd, positions, indices, corners));
    // A small mesh is done sooner than another thread could wake.
    let (groups, bounds): (_, Vec<_>) = if indices.len() < 1 << 17 {
        indices.chunks(GROUP * corners).map(group).unzip()
    } else {
        indices.par_chunks(GROUP * corners).map(group).unzip()
    };
    (groups, bounds.into_iter().fold(Bounds3::EMPTY, Bounds3::union))
}

/// Each lane reads its own cluster. Lanes past the end repeat the last primitive.
#[inline(always)]
fn measure_group<S: Simd>(
    simd: S,
    positions: &VertexBuffer<Vec3>,
    indices: &[u32],
    corners: usize,
) -> (Group, Bounds3) {
    let (count, zero) = (indices.len() / corners, Vec3::default().splat(simd));
    let (mut extent, mut directions) = (Extent::new(simd), Extent::new(simd));
    let mut are_known = Mask::splat(simd, corners == 3);
    let mut normals = [[Row::default(); 3]; CLUSTER];
    let normals = &mut normals[..count.min(CLUSTER)];
    for (number, stored) in normals.iter_mut().enumerate() {
        let firsts = (I32::lane_numbers(simd) * CLUSTER as i32 + number as i32)
            .min(count as i32 - 1)
            * corners as i32;
        let (firsts, mut points) = (firsts.to_array(), [zero; 3]);
        for (corner, point) in points.iter_mut().enumerate().take(corners) {
            let mut row = Row::default();
            for (index, first) in row.0.iter_mut().zip(firsts) {
                *index = indices[first as usize + corner].cast_signed();
            }
            *point = gather::<S, Vec3>(simd, positions.padded(), &row.0);
            extent.include(*point, (*point * 0.0).dot(zero).eq(0.0));
        }
        if corners == 3 {
            let normal = (points[1] - points[0]).cross(points[2] - points[0]);
            let has_area = !(normal.x.eq(0.0) & normal.y.eq(0.0) & normal.z.eq(0.0));
            let normal = normal * (1.0 / normal.length());
            // At a scale whose squares leave the range of `f32`, its direction is not known.
            are_known &= !has_area | (normal.dot(normal) - 1.0).abs().lt(0.01);
            directions.include(normal, has_area);
            *stored = store(normal);
        }
    }
    let axis = (directions.low + directions.high).normalized();
    let mut least = are_known.ones().to_float();
    for normal in normals {
        // That of a triangle with no area is no number, and changes nothing.
        least = load(simd, normal).dot(axis).min(least);
    }
    let spread = least.gt(0.0).select((1.0 - least * least).max(0.0).sqrt(), F32::splat(simd, 1.0));

    let Extent { low, high } = extent;
    let ends = [store(low), store(high)];
    let end = |rows: &[Row; 3], lane: usize| {
        rows.each_ref().map(|row| f32::from_bits(row.0[lane].cast_unsigned()))
    };
    let ends = ends
        .iter()
        .flat_map(|rows| (0..count.div_ceil(CLUSTER)).map(move |lane| end(rows, lane).into()));
    let group = Group {
        center: store(low / 2.0 + high / 2.0),
        half_size: store(high / 2.0 - low / 2.0),
        axis: store(axis),
        spread: (spread + CONE_MARGIN).to_row(),
    };
    (group, Bounds3::from_points(ends))
}

/// A box for each lane.
struct Extent<S: Simd> {
    low: Vec3<F32<S>>,
    high: Vec3<F32<S>>,
}

impl<S: Simd> Extent<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let far = Vec3::from([f32::INFINITY; 3]).splat(simd);
        Self { low: far, high: -far }
    }

    #[inline(always)]
    fn include(&mut self, point: Vec3<F32<S>>, lanes: Mask<S>) {
        let (Self { low, high }, Vec3 { x, y, z }) = (&*self, point);
        (self.low, self.high) = (
            lanes.select(Vec3::new(low.x.min(x), low.y.min(y), low.z.min(z)), *low),
            lanes.select(Vec3::new(high.x.max(x), high.y.max(y), high.z.max(z)), *high),
        );
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, [x, y, z]: &[Row; 3]) -> Vec3<F32<S>> {
    Vec3::new(F32::load(simd, x), F32::load(simd, y), F32::load(simd, z))
}

#[inline(always)]
fn store<S: Simd>(vector: Vec3<F32<S>>) -> [Row; 3] {
    [vector.x.to_row(), vector.y.to_row(), vector.z.to_row()]
}
