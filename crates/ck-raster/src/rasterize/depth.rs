//! A primitive's depth across a tile.

use crate::binning::SUBPIXELS;
use crate::lanes::{F32, LANES, Number, Simd};

/// Depth as a plane over a tile, in pixels from the centre of its first pixel.
///
/// Every kernel finds depths through [`at`](Self::at), so they agree to the last bit, and the choice
/// of kernel never changes a pixel.
#[derive(Clone, Copy)]
pub(crate) struct DepthPlane<T = f32> {
    pub(super) origin: T,
    pub(super) dx: T,
    pub(super) dy: T,
}

impl<T: Number> DepthPlane<T> {
    /// The depth at the sample that is `offset` subpixels from the centre of a pixel.
    #[inline(always)]
    pub(crate) fn at(&self, x: T, y: T, offset: [i32; 2]) -> T {
        let center = (self.origin + self.dy * y) + self.dx * x;
        match offset {
            [0, 0] => center,
            [right, down] => {
                center
                    + (self.dx * (right as f32 / SUBPIXELS as f32)
                        + self.dy * (down as f32 / SUBPIXELS as f32))
            }
        }
    }
}

impl DepthPlane {
    #[inline(always)]
    pub(super) fn splat<S: Simd>(self, simd: S) -> DepthPlane<F32<S>> {
        DepthPlane {
            origin: F32::splat(simd, self.origin),
            dx: F32::splat(simd, self.dx),
            dy: F32::splat(simd, self.dy),
        }
    }
}

impl<S: Simd> DepthPlane<F32<S>> {
    #[inline(always)]
    pub(super) fn to_arrays(self) -> DepthPlane<[f32; LANES]> {
        DepthPlane {
            origin: self.origin.to_array(),
            dx: self.dx.to_array(),
            dy: self.dy.to_array(),
        }
    }
}

impl DepthPlane<[f32; LANES]> {
    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> DepthPlane {
        DepthPlane { origin: self.origin[lane], dx: self.dx[lane], dy: self.dy[lane] }
    }
}
