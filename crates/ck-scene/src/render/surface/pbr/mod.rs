//! The physically based material of glTF.
//!
//! The base gives what a surface reflects and what it lets through. Each further layer is a file with
//! one function that changes that [`Response`], called from [`shade`] if the material has the layer.

mod base;
mod clearcoat;
mod ggx;
mod transmission;

use ck_raster::lanes::outlined;
use ck_raster::{F32, Rgba, Simd, Vec3};

use super::maps::{Slot, Texels};
use super::{Pixels, Setting, Surface, apart, tone_map};
use crate::render::light::{Arrival, Spot};
use crate::{Map, Material, ToneMap};

/// What every layer knows about sixteen pixels.
struct Point<'a, S: Simd> {
    surface: &'a Surface<'a>,
    pixels: &'a Pixels<'a, S>,
    texels: &'a Texels<'a, S>,
    light: Arrival<'a, S>,
    /// The unit normal before any normal map.
    normal: Vec3<F32<S>>,
    /// The unit direction towards the camera.
    view: Vec3<F32<S>>,
    /// The share of the ambient light and the surroundings that arrives.
    openness: F32<S>,
}

struct Response<S: Simd> {
    /// The light that goes towards the camera.
    sent: Vec3<F32<S>>,
    /// The share of the light from behind that does.
    passed: Vec3<F32<S>>,
}

/// The colour for the image with the base colour's alpha, and how much of what is behind it hides.
#[inline(always)]
pub(super) fn shade<S: Simd>(
    surface: &Surface,
    setting: &Setting,
    material: &Material,
    pixels: &Pixels<S>,
) -> (Rgba<F32<S>>, F32<S>) {
    let (simd, texels) = (pixels.simd(), &Texels { maps: &surface.maps, pixels });
    let color = surface.base_color(pixels);
    let (mut metallic, mut roughness) =
        (F32::splat(simd, material.metallic), F32::splat(simd, material.roughness));
    if let Some(packed) = texels.of(Slot::MetallicRoughness) {
        (metallic, roughness) = (metallic * packed.rgb.z, roughness * packed.rgb.y);
    }
    let (metallic, roughness) = (metallic.clamp(0.0, 1.0), roughness.clamp(0.0, 1.0));

    let spot @ Spot { position, normal, .. } = apart!(simd, surface.feed.spot(pixels));
    let point = &Point {
        surface,
        pixels,
        texels,
        light: setting.light.at(spot),
        normal,
        view: if setting.is_perspective {
            (-position).normalized()
        } else {
            Vec3::new(0.0, 0.0, 1.0).splat(simd)
        },
        openness: match texels.of(Slot::Occlusion) {
            Some(texel) => (texel.rgb.x - 1.0) * material.occlusion_strength + 1.0,
            None => F32::splat(simd, 1.0),
        },
    };
    let mut response = apart!(simd, base::respond(point, material, color.rgb, metallic, roughness));
    if material.emission != [0.0; 3] {
        let emission = setting.light.lights.exposed(material.emission);
        response.sent += match texels.of(Slot::Emission) {
            Some(texel) => texel.rgb * emission,
            None => emission.splat(simd),
        };
    }
    if let Some(coat) = &material.clearcoat {
        outlined(
            simd,
            #[inline(always)]
            || clearcoat::cover(point, coat, &mut response),
        );
    }

    let sent = match setting.tone_map {
        ToneMap::Neutral => tone_map::neutral(tone_map::without_highlight(response.sent)),
        ToneMap::None => response.sent,
    };
    let (rgb, hides) = match surface.glass {
        Some(glass) => outlined(
            simd,
            #[inline(always)]
            || {
                transmission::see_through(
                    pixels,
                    setting,
                    glass,
                    material.ior,
                    roughness,
                    sent,
                    response.passed,
                )
            },
        ),
        None => (sent, F32::splat(simd, 1.0)),
    };
    (Rgba { rgb, alpha: color.alpha }, hides)
}

impl<S: Simd> Point<'_, S> {
    /// The unit normal under a normal map, given its texels.
    #[inline(always)]
    fn normal_under(
        &self,
        map: &Option<Map>,
        texel: Option<Rgba<F32<S>>>,
        scale: f32,
    ) -> Vec3<F32<S>> {
        let (Some(texel), Some(map)) = (texel, map) else { return self.normal };
        self.surface.feed.bend(
            self.pixels,
            self.normal,
            texel.rgb,
            scale,
            #[inline(always)]
            || self.texels.footprint(map),
        )
    }

    /// The surroundings as a surface with this normal mirrors them. Where it curves within a pixel,
    /// the image is blurred as by roughness, or it would sparkle (Kaplanyan et al., *Filtering
    /// distributions of normals for shading antialiasing*, 2016).
    #[inline(always)]
    fn reflection(&self, normal: Vec3<F32<S>>, roughness: F32<S>) -> Vec3<F32<S>> {
        let (alpha, curvature) = (roughness * roughness, self.surface.feed.curvature(self.pixels));
        let roughness = (alpha * alpha + (curvature * 0.04).min(0.05)).min(1.0).sqrt().sqrt();
        let mirrored = normal * (normal.dot(self.view) * 2.0) - self.view;
        self.light.radiance(mirrored, roughness) * self.openness
    }
}
