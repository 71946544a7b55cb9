//! Physically based looks for files that describe older materials, or none.

use std::sync::Arc;

use ck_math::Affine2;
use ck_scene::{AlphaMode, Material, Mesh, Rgba, Shading, Specular, Srgba8, Topology};
use rayon::prelude::*;

/// The colour of what a file gives none: a cool grey that shows its shading on white and on black.
pub(crate) const PLAIN: Srgba8 = Srgba8::opaque(0xB4, 0xBE, 0xCC);

/// The roughness of what a file gives none. Its highlights are broad enough to show curvature.
const SATIN: f32 = 0.45;

/// A map's transform, from a scale and an offset in axes that start at the bottom left. The mesh's
/// coordinates have been flipped to start at the top, so this flips them back, and then again.
pub(crate) fn placed_from_bottom_left([x, y]: [f64; 2], [u, v]: [f64; 2]) -> Affine2 {
    Affine2::from_rows([[x, 0.0, u], [0.0, y, 1.0 - y - v]])
}

/// That of a surface with vertex colours, which is mostly a scan that has its highlights in them.
const MATTE: f32 = 0.8;

/// Paint of a colour. It shows on both sides, since only glTF says which way triangles wind.
pub(crate) fn satin(color: impl Into<Rgba>) -> Material {
    Material::dielectric(color, SATIN).with_double_sided()
}

/// The material of a mesh that has none. It has no name.
pub(crate) fn plain_material(mesh: &Mesh) -> Arc<Material> {
    let mut material = satin(PLAIN);
    if mesh.colors().is_some() {
        (material.color, material.roughness) = (Rgba::WHITE, MATTE);
    }
    suited_to(mesh, &material.into())
}

/// A material, changed if the mesh is of coloured points or has translucent vertices.
pub(crate) fn suited_to(mesh: &Mesh, material: &Arc<Material>) -> Arc<Material> {
    let mut material = material.clone();
    let Some(colors) = mesh.colors() else { return material };
    // A scan's colours have the light in them, and its normals often face either way.
    if mesh.primitives().topology() == Topology::Points {
        Arc::make_mut(&mut material).shading = Shading::Unlit;
    }
    if colors.iter().any(|color| color.alpha < 1.0) {
        Arc::make_mut(&mut material).alpha = AlphaMode::Blend;
    }
    material
}

/// The roughness whose highlight is as wide as that of a Blinn–Phong exponent (Walter and others,
/// *Microfacet models for refraction through rough surfaces*, 2007).
pub(crate) fn roughness_of(exponent: f32) -> f32 {
    (2.0 / (exponent.max(0.0) + 2.0)).sqrt().sqrt()
}

/// What a Phong highlight's colour leaves of a dielectric's reflection, if not all of it. Exporters
/// write one half for an ordinary surface, and more than that does not make a brighter one.
pub(crate) fn specular_of(color: [f32; 3]) -> Option<Specular> {
    let peak = color.into_iter().fold(0.0, f32::max);
    let tint = color.map(|part| if peak > 0.0 { part.max(0.0) / peak } else { 1.0 });
    let specular = Specular { factor: (2.0 * peak).min(1.0), color: tint, ..Specular::default() };
    (specular.factor < 1.0 || tint != [1.0; 3]).then_some(specular)
}

/// Vertex colours, from sRGB numbers that run up to 1, 255 or 65,535: the least that holds them all,
/// and no less than `least_full`. Alpha has its own scale, and is opaque if it is zero throughout.
pub(crate) fn vertex_colors(colors: &[[f32; 4]], least_full: f32) -> Vec<Srgba8> {
    let peak = |parts: std::ops::Range<usize>| {
        let values = colors.iter().flat_map(|color| &color[parts.clone()]);
        values.fold(0.0, |peak, &value| if value > peak { value } else { peak })
    };
    // Exporters overshoot a little.
    let full = |peak: f32, least: f32| {
        let holds = |&full: &f32| full >= least && peak < 2.0 * full;
        [1.0, 255.0].into_iter().find(holds).unwrap_or(65_535.0)
    };
    let (color_full, alpha_peak) = (full(peak(0..3), least_full), peak(3..4));
    let alpha_full = full(alpha_peak, 1.0);
    let encode = |&[r, g, b, alpha]: &[f32; 4]| {
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        let [r, g, b] = [r, g, b].map(|part| byte(part / color_full));
        Srgba8::new(r, g, b, if alpha_peak > 0.0 { byte(alpha / alpha_full) } else { 255 })
    };
    colors.par_iter().with_min_len(1 << 15).map(encode).collect()
}
