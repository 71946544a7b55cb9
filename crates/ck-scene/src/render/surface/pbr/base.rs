//! The metal and the dielectric under all other layers, mixed by the metallic factor.

use ck_raster::{F32, Simd, Vec3};

use super::super::brightest;
use super::super::maps::Slot;
use super::ggx::Lobe;
use super::{Point, Response};
use crate::Material;

#[inline(always)]
pub(super) fn respond<S: Simd>(
    point: &Point<S>,
    material: &Material,
    color: Vec3<F32<S>>,
    metallic: F32<S>,
    roughness: F32<S>,
) -> Response<S> {
    let normal = point.normal_under(
        &material.normal_map,
        point.texels.of(Slot::Normal),
        material.normal_scale,
    );
    let lobe = Lobe::new(normal, point.view, roughness);
    let (gloss, rim) = dielectric(point, material);
    let (head_on, grazing) = (gloss + (color - gloss) * metallic, rim.lerp(1.0, metallic));
    let gloss = brightest(gloss);

    // What the dielectric does not reflect is scattered back or passes through.
    let (mut scattered, mut passed) = (color * (1.0 - metallic), Vec3::default().splat(rim.simd()));
    if let Some(transmission) = &material.transmission {
        let share =
            point.texels.scaled(transmission.factor, &transmission.factor_map, 0).clamp(0.0, 1.0);
        passed = scattered * (share * (1.0 - lobe.albedo().of(gloss, rim)));
        scattered = scattered * (1.0 - share);
    }

    let mut sent = (color - passed) * (point.openness * point.light.ambient());
    point.light.each_ray(
        #[inline(always)]
        |ray| {
            let highlight = lobe.highlight(ray.towards);
            let fresnel = head_on * (1.0 - highlight.grazing) + grazing * highlight.grazing;
            let diffuse = scattered * (1.0 - gloss.lerp(rim, highlight.grazing));
            sent += (diffuse + fresnel * highlight.strength) * (ray.color * highlight.cosine);
        },
    );
    if point.light.has_surroundings() {
        let albedo = lobe.albedo();
        let Vec3 { x, y, z } = head_on;
        let mirrored =
            Vec3::new(albedo.of(x, grazing), albedo.of(y, grazing), albedo.of(z, grazing));
        let diffuse = scattered * ((1.0 - albedo.of(gloss, rim)) * point.openness);
        sent += point.reflection(normal, roughness) * mirrored
            + point.light.irradiance(normal) * diffuse;
    }
    Response { sent, passed }
}

/// What the dielectric reflects head on, and at a grazing angle.
#[inline(always)]
fn dielectric<S: Simd>(point: &Point<S>, material: &Material) -> (Vec3<F32<S>>, F32<S>) {
    let (simd, ratio) = (point.pixels.simd(), (material.ior - 1.0) / (material.ior + 1.0));
    let plain = Vec3::new(1.0, 1.0, 1.0) * (ratio * ratio).min(1.0);
    let Some(specular) = &material.specular else {
        return (plain.splat(simd), F32::splat(simd, 1.0));
    };
    let mut tinted = (plain * Vec3::from(specular.color)).splat(simd);
    if let Some(texel) = point.texels.read(&specular.color_map) {
        tinted = tinted * texel.rgb;
    }
    let factor = point.texels.scaled(specular.factor, &specular.factor_map, 3).clamp(0.0, 1.0);
    let Vec3 { x, y, z } = tinted;
    (Vec3::new(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0), z.clamp(0.0, 1.0)) * factor, factor)
}
