//! The light that arrives at sixteen points.

use ck_raster::lanes::outlined;
use ck_raster::{F32, Simd, Vec3};

use super::lamp::Ray;
use super::shadow::Shadow;
use super::{Lamp, Lights, Surroundings, studio};

/// A picture's lights, with their shadow maps if those have been drawn.
pub(in crate::render) struct Illumination<'a> {
    pub(in crate::render) lights: &'a Lights,
    shadows: Vec<Option<Shadow>>,
}

/// Sixteen points of a surface.
#[derive(Clone, Copy)]
pub(in crate::render) struct Spot<S: Simd> {
    pub(in crate::render) position: Vec3<F32<S>>,
    /// Of unit length, and before any normal map.
    pub(in crate::render) normal: Vec3<F32<S>>,
    /// How far above the facet the curved surface would be.
    pub(in crate::render) bulge: F32<S>,
}

impl<S: Simd> Spot<S> {
    #[inline(always)]
    pub(in crate::render) fn flat(position: Vec3<F32<S>>, normal: Vec3<F32<S>>) -> Self {
        Self { position, normal, bulge: F32::splat(normal.x.simd(), 0.0) }
    }
}

/// Sixteen points under an [`Illumination`].
#[derive(Clone, Copy)]
pub(in crate::render) struct Arrival<'a, S: Simd> {
    illumination: &'a Illumination<'a>,
    spot: Spot<S>,
    /// The share of the studio's key light that is not in shadow.
    key: F32<S>,
}

impl<'a> Illumination<'a> {
    pub(super) fn new(lights: &'a Lights, shadows: Vec<Option<Shadow>>) -> Self {
        Self { lights, shadows }
    }

    /// Whether the light on a surface depends on where it is.
    pub(in crate::render) fn varies_with_position(&self) -> bool {
        self.has_shadows() || self.lights.lamps.iter().any(Lamp::is_local)
    }

    pub(in crate::render) fn has_shadows(&self) -> bool {
        !self.shadows.is_empty()
    }

    #[inline(always)]
    pub(in crate::render) fn at<S: Simd>(&'a self, spot: Spot<S>) -> Arrival<'a, S> {
        let mut key = F32::splat(spot.bulge.simd(), 1.0);
        if let Some(Surroundings::Studio { key_shadow, .. }) = self.lights.surroundings
            && let Some(shadow) = self.shadow(key_shadow)
        {
            key = shadow.light(&spot);
        }
        Arrival { illumination: self, spot, key }
    }

    #[inline]
    fn shadow(&self, index: Option<usize>) -> Option<&Shadow> {
        self.shadows.get(index?)?.as_ref()
    }
}

impl<S: Simd> Arrival<'_, S> {
    /// Calls `take` with the light of each lamp, less its shadows.
    #[inline(always)]
    pub(in crate::render) fn each_ray(&self, mut take: impl FnMut(Ray<S>)) {
        for lamp in &self.illumination.lights.lamps {
            let mut ray = lamp.ray(self.spot.position);
            if let Some(shadow) = self.illumination.shadow(lamp.shadow) {
                ray.color = ray.color * shadow.light(&self.spot);
            }
            take(ray);
        }
    }

    /// The light that comes evenly from all sides, and that no surface reflects as an image.
    #[inline(always)]
    pub(in crate::render) fn ambient(&self) -> f32 {
        self.illumination.lights.ambient
    }

    /// Whether [`radiance`](Self::radiance) and [`irradiance`](Self::irradiance) give anything.
    #[inline(always)]
    pub(in crate::render) fn has_surroundings(&self) -> bool {
        self.illumination.lights.has_surroundings()
    }

    /// What a surface of this roughness gathers from the surroundings about a unit direction.
    #[inline(always)]
    pub(in crate::render) fn radiance(
        &self,
        direction: Vec3<F32<S>>,
        roughness: F32<S>,
    ) -> Vec3<F32<S>> {
        let (lights, key) = (self.illumination.lights, self.key);
        outlined(
            key.simd(),
            #[inline(always)]
            move || match &lights.surroundings {
                Some(Surroundings::Studio { strength, .. }) => {
                    studio::radiance(direction, roughness * roughness, key) * *strength
                }
                Some(Surroundings::Panorama { environment, from_view }) => {
                    environment.levels().radiance(direction.transform_vector(from_view), roughness)
                        * lights.gain
                }
                None => Vec3::default().splat(key.simd()),
            },
        )
    }

    /// What a white, matte surface with this unit normal sends back of the surroundings.
    #[inline(always)]
    pub(in crate::render) fn irradiance(&self, normal: Vec3<F32<S>>) -> Vec3<F32<S>> {
        let (lights, key) = (self.illumination.lights, self.key);
        outlined(
            key.simd(),
            #[inline(always)]
            move || match &lights.surroundings {
                Some(Surroundings::Studio { strength, .. }) => {
                    studio::irradiance(normal, key) * *strength
                }
                Some(Surroundings::Panorama { environment, from_view }) => {
                    environment.levels().irradiance(normal.transform_vector(from_view))
                        * lights.gain
                }
                None => Vec3::default().splat(key.simd()),
            },
        )
    }

    /// What the surface would send back of all the light if it were white and matte (Lambert,
    /// *Photometria*, 1760).
    #[inline(always)]
    pub(in crate::render) fn matte(&self) -> Vec3<F32<S>> {
        let ambient = self.ambient();
        let mut light = Vec3::new(ambient, ambient, ambient).splat(self.key.simd());
        if self.has_surroundings() {
            light += self.irradiance(self.spot.normal);
        }
        self.each_ray(
            #[inline(always)]
            |ray| light += ray.color * self.spot.normal.dot(ray.towards).max(0.0),
        );
        light
    }
}
