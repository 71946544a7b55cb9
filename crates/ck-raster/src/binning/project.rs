//! From a mesh's space to the subpixel grid.
//!
//! Positions are snapped to 1/256 of a pixel, with the first pixel's centre at zero. A corner may
//! lie up to 8192 pixels from the middle of the frame without being clipped. That guard band keeps
//! coordinates within ±2²¹, where `f32` rounds them exactly and edge functions fit `i32`.

use super::Snapped;
use crate::Draw;
use crate::lanes::{F32, I32, Mask, Simd, Vec4};

pub(crate) const SUBPIXEL_BITS: u32 = 8;
pub(crate) const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// A power of two, so that the test against it is exact in `f32` and in the clipper's `f64`.
pub(super) const GUARD_BAND: f32 = (1 << 21) as f32;

/// Nothing is lost by treating depths this far beyond the far plane alike, and slopes stay finite.
const LEAST_DEPTH: f32 = -1e6;

pub(crate) struct Projector {
    /// To a clip space whose x and y are in subpixels from the middle of the frame, with y down.
    pub(crate) rows: [[f32; 4]; 4],
    /// The middle of the frame on the subpixel grid.
    pub(crate) center: [i32; 2],
}

impl Projector {
    #[inline]
    pub(crate) fn new(draw: &Draw, size: [u32; 2]) -> Self {
        let half = size.map(|side| side as i32 * (SUBPIXELS / 2));
        let [x, y, z, w] = draw.transform;
        let rows =
            [x.map(|entry| entry * half[0] as f32), y.map(|entry| entry * -half[1] as f32), z, w];
        Self { rows, center: half.map(|half| half - SUBPIXELS / 2) }
    }

    /// Divides by w and rounds. Lanes that need clipping get values that mean nothing.
    #[inline(always)]
    pub(super) fn snap<S: Simd, const K: usize>(
        &self,
        corners: &[Vec4<F32<S>>; K],
    ) -> [Snapped<S>; K] {
        let zero = I32::splat(corners[0].w.simd(), 0);
        let mut snapped = [Snapped { x: zero, y: zero, depth: zero.as_float_bits() }; K];
        for (snapped, corner) in snapped.iter_mut().zip(corners) {
            let scale = 1.0 / corner.w;
            snapped.x = (corner.x * scale).round_in_range() + self.center[0];
            snapped.y = (corner.y * scale).round_in_range() + self.center[1];
            // Adding zero turns −0 into +0, so that depths compare as integers.
            snapped.depth = (corner.z * scale).max(LEAST_DEPTH) + 0.0;
        }
        snapped
    }
}

/// The primitives that lie wholly in the guard band and not before the near plane.
#[inline(always)]
pub(super) fn needs_no_clipping<S: Simd, const K: usize>(corners: &[Vec4<F32<S>>; K]) -> Mask<S> {
    let mut inside = can_divide(corners);
    for corner in corners {
        let limit = corner.w * GUARD_BAND;
        inside &= corner.z.le(corner.w) & corner.x.abs().le(limit) & corner.y.abs().le(limit);
    }
    inside
}

/// The primitives whose every w is positive, and far from both ends of the range of `f32`.
#[inline(always)]
pub(super) fn can_divide<S: Simd, const K: usize>(corners: &[Vec4<F32<S>>; K]) -> Mask<S> {
    let (mut least, mut greatest) = (corners[0].w, corners[0].w);
    for corner in &corners[1..] {
        (least, greatest) = (least.min(corner.w), greatest.max(corner.w));
    }
    least.gt(1e-30) & greatest.lt(1e30)
}
