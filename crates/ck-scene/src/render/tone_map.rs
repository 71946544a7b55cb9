//! The Khronos PBR Neutral tone mapper (Lalish, 2024).
//!
//! A colour whose brightest part is below the knee passes unchanged. Above it, that part approaches
//! white along a hyperbola, the others keep their ratio to it, and all fade a little towards white.
//!
//! The specification first takes off 0.04, the highlight that its dielectrics add to every colour. A
//! Lambert surface has no such highlight, so it would only lose its shadows, and that step is left out.

use ck_raster::{F32, Simd, Vec3};

const KNEE: f32 = 0.76;
const DESATURATION: f32 = 0.15;

#[inline(always)]
pub(super) fn neutral<S: Simd>(color: Vec3<F32<S>>) -> Vec3<F32<S>> {
    let peak = color.x.max(color.y).max(color.z);
    let bright = peak.gt(KNEE);
    if !bright.any() {
        return color;
    }
    let room = 1.0 - KNEE;
    let new_peak = 1.0 - room * room / (peak + (room - KNEE));
    let kept = 1.0 / ((peak - new_peak) * DESATURATION + 1.0);
    bright.select(color * (new_peak / peak * kept) + new_peak * (1.0 - kept), color)
}
