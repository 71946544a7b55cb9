//! Lights.

use ck_math::Angle;

/// Where a light's rays go. The light sits at its parent's origin and points down −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beam {
    /// Parallel rays from infinitely far, as from the sun.
    Directional,
    /// Rays in all directions, fading with the square of the distance.
    Point,
    /// A point light within a cone.
    Spot {
        /// The angle from the axis at which it starts to fade.
        inner: Angle,
        /// The angle from the axis at which it ends.
        outer: Angle,
    },
}

/// A light, with the falloff of glTF's `KHR_lights_punctual`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where its rays go.
    pub beam: Beam,
    /// Its linear red, green and blue.
    pub color: [f32; 3],
    /// At 1, a white surface that faces the light is white: anywhere under a directional light, and
    /// one unit away from the others. This is glTF's intensity divided by π.
    pub intensity: f32,
    /// The distance by which a point or spot light has faded to nothing, if there is one.
    pub range: Option<f64>,
}

impl Light {
    /// A white light with no limit to its range.
    pub const fn new(beam: Beam, intensity: f32) -> Self {
        Self { beam, color: [1.0; 3], intensity, range: None }
    }
}
