//! The Khronos PBR Neutral tone mapper (Lalish, 2024).
//!
//! A colour whose brightest part is below the knee passes unchanged. Above it, that part approaches
//! white along a hyperbola, the others keep their ratio to it, and all fade a little towards white.
//!
//! The specification first takes off 0.04, the highlight that its dielectrics add to every colour. A
//! Lambert surface has no such highlight and would only lose its shadows, so it skips that step.

use ck_raster::{F32, Simd, Vec3};

use super::{at_most, brightest};
use crate::ToneMap;

const KNEE: f32 = 0.76;
const DESATURATION: f32 = 0.15;

/// For light that has no highlight in it.
#[inline(always)]
pub(in crate::render) fn fit<S: Simd>(tone_map: ToneMap, color: Vec3<F32<S>>) -> Vec3<F32<S>> {
    match tone_map {
        ToneMap::Neutral => neutral(color),
        ToneMap::None => color,
    }
}

#[inline(always)]
pub(super) fn without_highlight<S: Simd>(color: Vec3<F32<S>>) -> Vec3<F32<S>> {
    let least = color.x.min(color.y).min(color.z).clamp(0.0, 0.08);
    color - (least - least * least * 6.25)
}

#[inline(always)]
pub(super) fn neutral<S: Simd>(color: Vec3<F32<S>>) -> Vec3<F32<S>> {
    // Infinite light would come out as no number.
    let color = at_most(color, 1e30);
    let peak = brightest(color);
    let bright = peak.gt(KNEE);
    if !bright.any() {
        return color;
    }
    let room = 1.0 - KNEE;
    let new_peak = 1.0 - room * room / (peak + (room - KNEE));
    let kept = 1.0 / ((peak - new_peak) * DESATURATION + 1.0);
    bright.select(color * (new_peak / peak * kept) + new_peak * (1.0 - kept), color)
}
