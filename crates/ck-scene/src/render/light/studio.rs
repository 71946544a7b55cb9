//! The built-in environment: round softboxes in a room that is brighter above than below.
//!
//! It is a formula, so it needs no data and no time at start-up. Seen from a mirror direction, the GGX
//! lobe falls off as s/(s + r²)² with the chord r, where s = 4α². That is also how a surface at height
//! √s sees a plane, so a disc blurred by the lobe is the form factor of that disc, which has a closed
//! form. A cosine cuts the lobe off at the horizon, and a factor restores the light that this loses.

use ck_raster::{F32, Simd, Vec3};

/// A disc of light. Directions are in the camera's space, so the studio turns with the camera.
struct Softbox {
    towards: Vec3,
    /// The square of the chord from its middle to its rim.
    size: f32,
    /// What it gives a white, matte surface that faces it.
    light: Vec3,
}

/// The direction of the key light, which casts the studio's shadows.
pub(super) const KEY: [f32; 3] = [-0.5, 0.62, 0.604_649];

const SOFTBOXES: [Softbox; 3] = [
    Softbox {
        towards: Vec3::new(KEY[0], KEY[1], KEY[2]),
        size: 0.13,
        light: Vec3::new(0.86, 0.83, 0.79),
    },
    Softbox { towards: Vec3::new(0.8, 0.0, 0.6), size: 0.2, light: Vec3::new(0.13, 0.14, 0.16) },
    Softbox { towards: Vec3::new(0.48, 0.6, -0.64), size: 0.1, light: Vec3::new(0.3, 0.3, 0.32) },
];

/// The room's vertical, which is level with the scene's at the default elevation.
const UP: Vec3 = Vec3::new(0.0, 0.939_693, 0.342_02);

/// The room's mean, and how far the ceiling is above that and the floor below.
const ROOM: f32 = 0.31;
const CONTRAST: f32 = 0.21;

/// What a surface of this α gathers about a unit direction, with this share of the key light.
#[inline(always)]
pub(super) fn radiance<S: Simd>(
    direction: Vec3<F32<S>>,
    alpha: F32<S>,
    key: F32<S>,
) -> Vec3<F32<S>> {
    let squared = alpha * alpha;
    // The least is the width of a softbox's edge.
    let spread = squared * 4.0 / (1.0 - squared * 0.95) + 2e-4;
    let restored = 1.0 + spread + spread / (spread * 3.0 + 1.2);
    let height = direction.dot(UP);
    // A horizon and an even slope, each of which fades to its mean under the cosine.
    let horizon = 1.0 / (height * height * (1.0 - squared) + squared * 2.25 + 0.02).sqrt();
    let room = ROOM + height * (horizon + (1.0 - squared / 3.0)) * (CONTRAST / 2.0);
    let mut sum = Vec3::new(room, room, room);
    for (index, softbox) in SOFTBOXES.iter().enumerate() {
        let cosine = direction.dot(softbox.towards);
        let chord = (2.0 - cosine * 2.0).max(0.0);
        let excess = spread + chord - softbox.size;
        let root = (excess * excess + spread * (4.0 * softbox.size)).sqrt();
        // Half of 1 − excess/root, in a form that loses no digits far from the disc.
        let seen = spread * 2.0 / (root * (root + excess)) * (cosine.max(0.0) * restored);
        sum += softbox.light * if index == 0 { seen * key } else { seen };
    }
    sum
}

/// What a white, matte surface with this unit normal sends back, with this share of the key light.
#[inline(always)]
pub(super) fn irradiance<S: Simd>(normal: Vec3<F32<S>>, key: F32<S>) -> Vec3<F32<S>> {
    let room = ROOM + normal.dot(UP) * (CONTRAST / 1.5);
    let mut sum = Vec3::new(room, room, room);
    for (index, softbox) in SOFTBOXES.iter().enumerate() {
        // The cosine, rounded off as the disc sets behind the surface's horizon.
        let (cosine, radius) = (normal.dot(softbox.towards), softbox.size.sqrt());
        let setting = (radius - cosine.abs()).max(0.0);
        let seen = cosine.max(0.0) + setting * setting * (0.25 / radius);
        sum += softbox.light * if index == 0 { seen * key } else { seen };
    }
    sum
}
