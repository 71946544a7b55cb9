//! A picture's light: which sources there are, and how strong.
//!
//! Shading is in the camera's space, with positions multiplied by a power of two that brings them
//! near 1. That changes no digit, and keeps their squares in the range of `f32` at any scale of model.

mod arrival;
mod casters;
mod lamp;
mod shadow;
mod studio;

pub(super) use arrival::{Arrival, Illumination, Spot};
use ck_math::{Affine3, Bounds3, Point3, Vector3};
use ck_raster::{Renderer, Vec3};
use lamp::Lamp;
pub(crate) use shadow::ShadowCache;
use shadow::Source;

use crate::{Beam, Environment, Error, Light, Lighting, Scene, Shadows, View, ViewShading};

/// The studio's strength beside a scene's own lights, which gives metal something to reflect.
const BESIDE_LIGHTS: f32 = 0.5;

/// The most light that a scene's own lights send to it as a whole, unless the view names them. Files
/// give lights in lux and candela, by the hundred or the thousand, and expect a camera to adapt.
const AUTOMATIC_LIMIT: f64 = 1.5;

/// The most lamps that cast shadows. Each takes a pass over the scene.
const MOST_SHADOWS: usize = 8;

/// The side of the key light's shadow map. It is coarse because the light is large, and it is the same
/// at every size of picture, so that the shadows are as soft.
const KEY_SHADOW_SIDE: u32 = 256;

#[derive(Debug)]
pub(super) struct Lights {
    /// The exposure, as a factor.
    gain: f32,
    ambient: f32,
    surroundings: Option<Surroundings>,
    lamps: Vec<Lamp>,
    /// The lights that cast shadows.
    sources: Vec<Source>,
    /// What positions in the camera's space are multiplied by.
    unit: f64,
    /// From the camera's space to the world's.
    to_world: Affine3,
}

#[derive(Debug)]
enum Surroundings {
    Studio { strength: f32, key_shadow: Option<usize> },
    Panorama { environment: Environment, from_view: [[f32; 3]; 3] },
}

impl Lights {
    /// `lights` are the scene's, each with its transform to the world's space. `distance` is about how
    /// far the shapes are from the camera.
    pub(super) fn new(
        view: &View,
        pose: &ck_math::Rigid3,
        distance: f64,
        lights: &[(Light, Affine3)],
        bounds: impl FnOnce() -> Bounds3,
    ) -> Result<Self, Error> {
        let gain = libm::exp2f(view.exposure);
        if !gain.is_finite() {
            return Err(Error::View("exposure"));
        }
        let mut dimming = 1.0;
        let sun;
        let (lights, ambient, studio) = match view.lighting {
            Lighting::Automatic if !lights.is_empty() => {
                let bounds = bounds();
                dimming =
                    (AUTOMATIC_LIMIT / light_on(bounds.center(), bounds.radius(), lights)).min(1.0);
                (lights, 0.0, Some(BESIDE_LIGHTS))
            }
            Lighting::Automatic | Lighting::Studio => (&[][..], 0.0, Some(1.0)),
            Lighting::Scene { ambient } => (lights, ambient, None),
            Lighting::Sun { towards, .. } if !towards.is_finite() => {
                return Err(Error::View("sun"));
            }
            Lighting::Sun { towards, ambient } => {
                sun = [(Light::new(Beam::Directional, 1.0), shining_from(towards))];
                (&sun[..], ambient, None)
            }
        };
        if !(ambient >= 0.0 && ambient.is_finite()) {
            return Err(Error::View("ambient light"));
        }
        let casts = match view.shadows {
            Shadows::Automatic => view.ground || !matches!(view.lighting, Lighting::Sun { .. }),
            shadows => shadows == Shadows::On,
        };
        let unit =
            if distance.is_normal() { libm::scalbn(1.0, -libm::ilogb(distance)) } else { 1.0 };
        let (to_world, from_world) = (pose.to_affine(), pose.inverse().to_affine());
        let (mut lamps, mut sources) = (Vec::new(), Vec::new());
        let mut cast = |beam, to_world: &Affine3, side, most| {
            let source = Source::new(beam, to_world, side, view.up);
            sources.push(source.filter(|_| casts && sources.len() < most)?);
            Some(sources.len() - 1)
        };
        let side = view.size[0].max(view.size[1]).next_multiple_of(64).clamp(512, 2048);
        for (light, to_world) in lights {
            let lamp = Lamp::new(light, &(from_world * *to_world), gain * dimming as f32, unit);
            lamps.extend(lamp.map(|mut lamp| {
                lamp.shadow = cast(light.beam, to_world, side, MOST_SHADOWS);
                lamp
            }));
        }
        let surroundings = match &view.environment {
            Some(environment) => {
                let level = view.level()?;
                let rows = Affine3::rotation(level.inverse() * pose.rotation).to_rows();
                let from_view = rows.map(|[x, y, z, _]| [x as f32, y as f32, z as f32]);
                Some(Surroundings::Panorama { environment: environment.clone(), from_view })
            }
            None => studio.map(|strength| {
                let key = shining_from(to_world * Vector3::from(studio::KEY));
                let key_shadow = cast(Beam::Directional, &key, KEY_SHADOW_SIDE, MOST_SHADOWS + 1);
                Surroundings::Studio { strength: strength * gain, key_shadow }
            }),
        };
        Ok(Self { gain, ambient: ambient * gain, surroundings, lamps, sources, unit, to_world })
    }

    #[inline]
    pub(super) fn has_surroundings(&self) -> bool {
        self.surroundings.is_some()
    }

    /// From the camera's space to the one that shading is done in.
    pub(super) fn to_shading(&self) -> Affine3 {
        Affine3::uniform_scale(self.unit)
    }

    /// Draws the shadow maps, or finds them among the scene's last.
    pub(super) fn with_shadows(
        &self,
        scene: &Scene,
        shading: ViewShading,
        renderer: &mut Renderer,
    ) -> Illumination<'_> {
        let to_world = self.to_world * Affine3::uniform_scale(1.0 / self.unit);
        Illumination::new(self, shadow::cast(scene, shading, &self.sources, &to_world, renderer))
    }

    pub(super) fn without_shadows(&self) -> Illumination<'_> {
        Illumination::new(self, Vec::new())
    }

    /// Light that a surface sends by itself, as the exposure shows it.
    pub(super) fn exposed(&self, light: [f32; 3]) -> Vec3 {
        Vec3::from(light) * self.gain
    }
}

/// The transform of a directional light that lies in this direction. Only its last axis counts.
fn shining_from(towards: Vector3) -> Affine3 {
    Affine3::from_axes([Vector3::ZERO, Vector3::ZERO, towards], Point3::ORIGIN)
}

/// About how much light falls on a ball. A light inside it counts as one on its surface.
fn light_on(center: Point3, radius: f64, lights: &[(Light, Affine3)]) -> f64 {
    let each = lights.iter().map(|(light, to_world)| {
        let strength = f64::from(light.color.into_iter().fold(0.0, f32::max) * light.intensity);
        let distance = to_world.origin().distance(center);
        match light.beam {
            Beam::Directional => strength,
            _ if light.range.is_some_and(|range| range < distance - radius) => 0.0,
            _ => strength / (distance.max(radius) * distance.max(radius)),
        }
    });
    each.filter(|light| light.is_finite() && *light > 0.0).fold(0.0, |sum, light| sum + light)
}
