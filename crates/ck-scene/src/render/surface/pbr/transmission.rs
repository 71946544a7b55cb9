//! Seeing through a thin wall, as in `KHR_materials_transmission`.
//!
//! The part of the light that passes sharp and untinted is plain translucency, so it shows every layer
//! behind, and leaves a transparent background transparent. The rest is read from the backdrop, which
//! is the picture without such glass, at a mip level that roughness chooses.

use ck_raster::{F32, Sampler, Simd, Vec2, Vec3, Wrap};

use super::super::{Pixels, Setting, brightest};
use crate::render::glass::Glass;

/// The level of a backdrop that is this high, per unit of roughness.
const LEVELS: f32 = 9.0;
const HEIGHT: f32 = 768.0;

/// Below this roughness, some of the light passes sharp.
const FROSTED: f32 = 0.125;

/// Adds what shows through to `sent`, which is ready for the image, and says how much that hides.
#[inline(always)]
pub(super) fn see_through<S: Simd>(
    pixels: &Pixels<S>,
    setting: &Setting,
    glass: Glass,
    ior: f32,
    roughness: F32<S>,
    sent: Vec3<F32<S>>,
    passed: Vec3<F32<S>>,
) -> (Vec3<F32<S>>, F32<S>) {
    let untinted = passed.x.min(passed.y).min(passed.z).clamp(0.0, 1.0);
    // An image cannot hold more light in a pixel than its alpha allows, and a highlight must not be lost.
    let least = if setting.is_see_through {
        brightest(sent).min(1.0)
    } else {
        F32::splat(pixels.simd(), 0.0)
    };
    let (Some(backdrop), Glass::Altering) = (setting.backdrop, glass) else {
        return (sent, (1.0 - untinted).max(least));
    };
    // A wall with the index of air bends no ray, however rough it is.
    let roughness = roughness * (2.0 * ior - 2.0).clamp(0.0, 1.0);
    let frost = (roughness * (1.0 / FROSTED)).min(1.0);
    let sharp = untinted * (1.0 - frost);
    let level = roughness * LEVELS + frost * libm::log2f(backdrop.size()[1] as f32 / HEIGHT);
    let uv = pixels.position() / Vec2::from(setting.size.map(|side| side as f32));
    // Four samples, a texel of that level apart, hide the squares of a coarse level.
    let spread = (exp2(level) - 1.0).max(0.0) * 0.5;
    let texel = Vec2::from(backdrop.size().map(|side| 1.0 / side as f32)) * spread;
    let mut behind = Vec3::default().splat(pixels.simd());
    for corner in [[-0.9, -0.4], [0.4, -0.9], [0.9, 0.4], [-0.4, 0.9]] {
        let at = uv + texel * Vec2::from(corner);
        behind +=
            backdrop.sample_level(Sampler::TRILINEAR.with_wrap(Wrap::Clamp), at, level - 0.5).rgb;
    }
    (sent + behind * (passed - sharp) * 0.25, (1.0 - sharp).max(least))
}

/// Near enough to 2ˣ for a blur, as the 256th power of a number near 1.
#[inline(always)]
fn exp2<S: Simd>(x: F32<S>) -> F32<S> {
    let mut power = 1.0 + x * (std::f32::consts::LN_2 / 256.0);
    for _ in 0..8 {
        power = power * power;
    }
    power
}
