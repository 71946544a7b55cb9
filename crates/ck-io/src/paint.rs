//! The look of meshes whose files give them vertex colours at most.

use std::sync::Arc;

use ck_scene::{AlphaMode, Material, Mesh, Shading, Srgba8, Topology};
use rayon::prelude::*;

/// The colour of what a file gives none: a cool grey that shows its shading on white and on black.
pub(crate) const PLAIN: Srgba8 = Srgba8::opaque(0xB4, 0xBE, 0xCC);

/// The size of points, in pixels. Smaller ones leave a sparse cloud all but invisible.
const POINT_SIZE: f32 = 2.0;

/// The material of a mesh that has none. It has no name.
pub(crate) fn plain_material(mesh: &Mesh) -> Arc<Material> {
    let color = if mesh.colors().is_some() { Srgba8::WHITE } else { PLAIN };
    suited_to(mesh, &Material::lambert(color).with_both_sides().into())
}

/// A material, changed if the mesh is of points or has translucent vertices.
pub(crate) fn suited_to(mesh: &Mesh, material: &Arc<Material>) -> Arc<Material> {
    let mut material = material.clone();
    if mesh.primitives().topology() == Topology::Points {
        let material = Arc::make_mut(&mut material);
        material.width = POINT_SIZE;
        // A scan's colours have the light in them, and its normals often face either way.
        if mesh.colors().is_some() {
            material.shading = Shading::Unlit;
        }
    }
    if mesh.colors().is_some_and(|colors| colors.iter().any(|color| color.alpha < 1.0)) {
        Arc::make_mut(&mut material).alpha = AlphaMode::Blend;
    }
    material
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
