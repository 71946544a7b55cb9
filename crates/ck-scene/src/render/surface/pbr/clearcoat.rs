//! The varnish of `KHR_materials_clearcoat`: a second lobe, mixed in by Fresnel's factor at the view.

use ck_raster::{Simd, Vec3};

use super::ggx::{Lobe, schlick};
use super::{Point, Response};
use crate::Clearcoat;

/// That of an index of refraction of 1.5.
const HEAD_ON: f32 = 0.04;

#[inline(always)]
pub(super) fn cover<S: Simd>(point: &Point<S>, coat: &Clearcoat, below: &mut Response<S>) {
    let normal = point.normal_under(
        &coat.normal_map,
        point.texels.read(&coat.normal_map),
        coat.normal_scale,
    );
    let roughness = point.texels.scaled(coat.roughness, &coat.roughness_map, 1).clamp(0.0, 1.0);
    let lobe = Lobe::new(normal, point.view, roughness);
    let ambient = point.openness * point.light.ambient();
    let mut mirrored = Vec3::new(ambient, ambient, ambient);
    point.light.each_ray(
        #[inline(always)]
        |ray| {
            let highlight = lobe.highlight(ray.towards);
            mirrored += ray.color * (highlight.strength * highlight.cosine);
        },
    );
    if point.light.has_surroundings() {
        mirrored += point.reflection(normal, roughness);
    }
    let factor = point.texels.scaled(coat.factor, &coat.factor_map, 0).clamp(0.0, 1.0);
    let share = factor * (schlick(lobe.facing) * (1.0 - HEAD_ON) + HEAD_ON);
    below.sent = below.sent * (1.0 - share) + mirrored * share;
    below.passed = below.passed * (1.0 - share);
}
