//! Colours that stand for depths and normals. They are chosen as the image's bytes, not as light.

use std::ops::RangeInclusive;

use ck_raster::{F32, Simd, Vec3};

/// The grey of the farthest depth, which is not black so that it shows on a black background.
const FARTHEST: f32 = 0.1;

/// A ramp from white to dark grey, linear in the distance along the view axis.
#[derive(Clone, Copy, Debug)]
pub(in crate::render) struct DepthRamp {
    nearest: f32,
    slope: f32,
}

impl DepthRamp {
    pub(in crate::render) fn new(depths: RangeInclusive<f64>) -> Self {
        let (nearest, farthest) = depths.into_inner();
        // A flat scene that faces the camera must not show its rounding errors.
        let span = (farthest - nearest).max(farthest.abs() * 1e-3);
        Self { nearest: nearest as f32, slope: (1.0 - FARTHEST) / span as f32 }
    }

    #[inline(always)]
    pub(super) fn color<S: Simd>(self, position: Vec3<F32<S>>) -> Vec3<F32<S>> {
        let grey = decode((1.0 + (position.z + self.nearest) * self.slope).clamp(FARTHEST, 1.0));
        Vec3::new(grey, grey, grey)
    }
}

/// Each part of a unit normal from −1 to 1 as a byte from 0 to 255.
#[inline(always)]
pub(super) fn of_normal<S: Simd>(normal: Vec3<F32<S>>) -> Vec3<F32<S>> {
    let encoded = normal * 0.5 + 0.5;
    Vec3::new(decode(encoded.x), decode(encoded.y), decode(encoded.z))
}

/// The sRGB curve. Its power t^2.4 is t²·y with y⁵ = t², and two Newton steps from t^⅜ give y.
#[inline(always)]
fn decode<S: Simd>(encoded: F32<S>) -> F32<S> {
    let t = (encoded + 0.055) / 1.055;
    let fourth_root = t.sqrt().sqrt();
    let mut y = fourth_root * fourth_root.sqrt();
    for _ in 0..2 {
        y = 0.8 * y + 0.2 * (t * t) / ((y * y) * (y * y));
    }
    encoded.gt(0.04045).select(t * t * y, encoded / 12.92)
}
