//! Boxes around runs of primitives, so that what lies off the screen is never transformed.
//!
//! A cluster is just a run of the index list. Nothing is sorted or copied, so preparing a mesh
//! costs one read of it, and primitives keep their order for blending and their numbers for ids.

use ck_math::Bounds3;
use rayon::prelude::*;

use super::Geometry;
use crate::binning::{Projector, SUBPIXELS};
use crate::lanes::{F32, LANES, Simd, Vec3};
use crate::{Draw, Motion, Rect, Topology, VertexBuffer};

/// The primitives in a cluster.
pub(crate) const CLUSTER: usize = 64;

/// The primitives in a group of clusters, one cluster to a lane.
pub(crate) const GROUP: usize = CLUSTER * LANES;

/// Sixteen boxes, by axis and then by lane.
#[derive(Clone, Default)]
pub(super) struct Group {
    center: [[f32; LANES]; 3],
    half_size: [[f32; LANES]; 3],
}

/// The boxes of all clusters, and the one around them.
pub(super) fn measure(
    positions: &VertexBuffer<Vec3>,
    indices: &[u32],
    corners: usize,
) -> (Vec<Group>, Bounds3) {
    let group = |indices| measure_group(positions.padded(), indices, corners);
    // A small mesh is done sooner than another thread could wake.
    let (groups, bounds): (_, Vec<_>) = if indices.len() < 1 << 17 {
        indices.chunks(GROUP * corners).map(group).unzip()
    } else {
        indices.par_chunks(GROUP * corners).map(group).unzip()
    };
    (groups, bounds.into_iter().fold(Bounds3::EMPTY, Bounds3::union))
}

fn measure_group(positions: &[f32], indices: &[u32], corners: usize) -> (Group, Bounds3) {
    let (mut group, mut bounds) = (Group::default(), Bounds3::EMPTY);
    for (lane, cluster) in indices.chunks(CLUSTER * corners).enumerate() {
        // Four wide so that it vectorizes. The fourth is the next vertex's x, and is not used.
        let (mut low, mut high) = ([f32::INFINITY; 4], [f32::NEG_INFINITY; 4]);
        for &index in cluster {
            let position = &positions[3 * index as usize..][..4];
            if position[..3].iter().all(|part| part.is_finite()) {
                low = std::array::from_fn(
                    |i| if position[i] < low[i] { position[i] } else { low[i] },
                );
                high =
                    std::array::from_fn(
                        |i| if position[i] > high[i] { position[i] } else { high[i] },
                    );
            }
        }
        for axis in 0..3 {
            group.center[axis][lane] = low[axis] / 2.0 + high[axis] / 2.0;
            group.half_size[axis][lane] = high[axis] / 2.0 - low[axis] / 2.0;
        }
        bounds = [low, high]
            .iter()
            .fold(bounds, |bounds, &[x, y, z, _]| bounds.including([x, y, z].into()));
    }
    (group, bounds)
}

/// The planes, in a mesh's own space, outside which nothing of a draw can touch a part of the screen.
pub(crate) struct Sieve {
    planes: [[f32; 4]; 6],
    reach: f32,
}

impl Sieve {
    /// `None` where no cluster may be culled, or the mesh is too small for a test to pay.
    #[inline]
    pub(crate) fn new(draw: &Draw, projector: &Projector, part: Rect) -> Option<Self> {
        let reach = match draw.motion {
            _ if draw.geometry.primitives <= 2 * CLUSTER => return None,
            Motion::Still => 0.0,
            Motion::Within(reach) => reach.abs(),
            Motion::Unbounded => return None,
        };
        let margin =
            2.0 + if draw.topology() == Topology::Triangles { 0.0 } else { draw.width / 2.0 };
        let [x, y, z, w] = projector.rows;
        let side = |row: [f32; 4], sign: f32, pixel: i32, center: i32| {
            let limit = sign * (pixel * SUBPIXELS - center) as f32 - margin * SUBPIXELS as f32;
            std::array::from_fn(|i| sign * row[i] - limit * w[i])
        };
        let [across, down] = projector.center;
        let planes = [
            side(x, 1.0, part.left, across),
            side(x, -1.0, part.right, across),
            side(y, 1.0, part.top, down),
            side(y, -1.0, part.bottom, down),
            std::array::from_fn(|i| w[i] - z[i]),
            z,
        ];
        Some(Self { planes, reach })
    }

    /// A bit for each cluster of a group that may be visible. NaN culls nothing.
    #[inline(always)]
    pub(crate) fn visible<S: Simd>(&self, simd: S, geometry: &Geometry, group: usize) -> u16 {
        // Far more than the rounding of a dot product, relative to the sizes of its terms.
        const SLACK: f32 = 1e-5;
        let Group { center, half_size } = &geometry.groups[group];
        let (center, half_size) = (load(simd, center), load(simd, half_size));
        let extent = half_size * (1.0 + SLACK)
            + Vec3::new(center.x.abs(), center.y.abs(), center.z.abs()) * SLACK
            + self.reach;
        let mut outside = 0;
        for &[x, y, z, w] in &self.planes {
            let farthest =
                center.dot(Vec3::new(x, y, z)) + extent.dot(Vec3::new(x.abs(), y.abs(), z.abs()));
            outside |= farthest.lt(-w - w.abs() * SLACK).to_bits();
        }
        !outside
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, &[x, y, z]: &[[f32; LANES]; 3]) -> Vec3<F32<S>> {
    Vec3::new(F32::from_array(simd, x), F32::from_array(simd, y), F32::from_array(simd, z))
}
