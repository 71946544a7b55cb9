//! Which shapes light passes through, and how.

use ck_raster::{Topology, Vec3};

use crate::{Shading, Shape, ViewShading};

/// A shape that passes less than this share is not worth a backdrop, and must show in that of others.
const FAINT: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glass {
    /// What passes is plain translucency.
    Clear,
    /// It may tint or blur what is behind it, which takes a backdrop.
    Altering,
}

impl Glass {
    /// There is none unless the shape is drawn with transmission.
    #[inline]
    pub(super) fn of(shape: &Shape, shading: ViewShading) -> Option<Self> {
        let (share, material) = (passing(shape, shading)?, &shape.material);
        let Vec3 { x, y, z } = material.color.rgb;
        let varies = material.color_map.is_some() || shape.mesh.colors().is_some();
        let alters = material.roughness > 0.0 || x != y || y != z || varies;
        Some(if alters && share >= FAINT { Self::Altering } else { Self::Clear })
    }
}

/// Whether half the light or more passes through all of a shape, as far as its factors tell.
#[inline]
pub(super) fn is_mostly_clear(shape: &Shape, shading: ViewShading) -> bool {
    let (material, Vec3 { x, y, z }) = (&shape.material, shape.material.color.rgb);
    material.transmission.as_ref().is_some_and(|it| it.factor_map.is_none())
        && passing(shape, shading).is_some_and(|share| share * x.max(y).max(z) >= 0.5)
}

/// The most that passes anywhere, before the tint.
#[inline]
fn passing(Shape { mesh, material, .. }: &Shape, shading: ViewShading) -> Option<f32> {
    let transmission = material.transmission.as_ref()?;
    let is_lit = mesh.normals().is_some() || mesh.primitives().topology() == Topology::Triangles;
    let metallic = if material.metallic_roughness_map.is_some() { 0.0 } else { material.metallic };
    (is_lit && shading == ViewShading::Pbr && material.shading == Shading::Pbr)
        .then_some(transmission.factor * (1.0 - metallic))
}
