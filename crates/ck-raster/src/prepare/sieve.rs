//! Which clusters of a draw may show.

use super::clusters::{Group, load};
use super::{CLUSTER, Geometry};
use crate::binning::{Projector, SUBPIXELS};
use crate::lanes::{F32, Simd, Vec3, Vec4};
use crate::{Draw, Motion, Rect, Topology};

/// The planes, in a mesh's own space, outside which nothing of a draw can touch a part of the screen.
pub(crate) struct Sieve {
    planes: [[f32; 4]; 6],
    reach: f32,
    eye: Option<Vec4>,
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
        let eye = (draw.motion == Motion::Still).then(|| culling_eye(draw)).flatten();
        Some(Self { planes, reach, eye })
    }

    /// A bit for each cluster of a group that may be visible. NaN culls nothing.
    #[inline(always)]
    pub(crate) fn visible<S: Simd>(&self, simd: S, geometry: &Geometry, group: usize) -> u16 {
        // Far more than the rounding of a dot product, relative to the sizes of its terms.
        const SLACK: f32 = 1e-5;
        let Group { center, half_size, axis, spread } = &geometry.groups[group];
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
        if let Some(Vec4 { x, y, z, w }) = self.eye {
            let away = center * w - Vec3::new(x, y, z);
            let least = F32::load(simd, spread) * away.length() + extent.length() * w.abs();
            outside |= load(simd, axis).dot(away).gt(least).to_bits();
        }
        !outside
    }
}

/// The eye as a homogeneous point of the mesh's space, with the sign for which a triangle with normal n
/// at p is left out where n·(p·w − xyz) is positive. There is none if both sides are drawn.
fn culling_eye(draw: &Draw) -> Option<Vec4> {
    let sign = match draw.keeps() {
        [true, true] => return None,
        [clockwise, _] => {
            if clockwise {
                1.0
            } else {
                -1.0
            }
        }
    };
    // The point that the rows for x, y and w all take to zero.
    let [a, b, _, c] = draw.transform.map(|row| row.map(f64::from));
    let minor = |[i, j, k]: [usize; 3]| {
        a[i] * (b[j] * c[k] - b[k] * c[j]) - a[j] * (b[i] * c[k] - b[k] * c[i])
            + a[k] * (b[i] * c[j] - b[j] * c[i])
    };
    let eye = [-minor([1, 2, 3]), minor([0, 2, 3]), -minor([0, 1, 3]), minor([0, 1, 2])];
    let largest = eye.iter().fold(0.0, |largest, part| part.abs().max(largest));
    Some(eye.map(|part| (part * sign / largest) as f32).into())
}
