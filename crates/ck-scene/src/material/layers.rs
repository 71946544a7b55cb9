//! The optional parts of a physically based material. Each costs nothing while it is absent.

use super::Map;

/// The strength and colour of a dielectric's reflection, as in `KHR_materials_specular`.
#[derive(Clone, Debug)]
pub struct Specular {
    /// From 0 for no reflection at any angle to 1.
    pub factor: f32,
    /// Its alpha multiplies `factor`.
    pub factor_map: Option<Map>,
    /// Multiplies what is reflected head on. It may be above 1.
    pub color: [f32; 3],
    /// Multiplies `color`.
    pub color_map: Option<Map>,
}

/// It changes nothing.
impl Default for Specular {
    fn default() -> Self {
        Self { factor: 1.0, factor_map: None, color: [1.0; 3], color_map: None }
    }
}

/// A clear varnish, as in `KHR_materials_clearcoat`.
#[derive(Clone, Debug)]
pub struct Clearcoat {
    /// How much of it there is, from 0 to 1.
    pub factor: f32,
    /// Its red multiplies `factor`.
    pub factor_map: Option<Map>,
    /// From 0 for a mirror to 1.
    pub roughness: f32,
    /// Its green multiplies `roughness`.
    pub roughness_map: Option<Map>,
    /// The varnish's own normals. Without them it is smooth, whatever lies below.
    pub normal_map: Option<Map>,
    /// Multiplies the tilt of the normal map.
    pub normal_scale: f32,
}

/// A whole, smooth coat.
impl Default for Clearcoat {
    fn default() -> Self {
        Self {
            factor: 1.0,
            factor_map: None,
            roughness: 0.0,
            roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
        }
    }
}

/// Light that passes through a thin wall, as in `KHR_materials_transmission`. The base colour tints
/// it, and roughness blurs it.
#[derive(Clone, Debug)]
pub struct Transmission {
    /// The share of the light below the reflection that passes, from 0 to 1.
    pub factor: f32,
    /// Its red multiplies `factor`.
    pub factor_map: Option<Map>,
}

/// All passes.
impl Default for Transmission {
    fn default() -> Self {
        Self { factor: 1.0, factor_map: None }
    }
}
