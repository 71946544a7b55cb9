//! A picture's lights, in the camera's space and in the form that shading wants.

use ck_math::{Affine3, Bounds3, Point3, Vector3};
use ck_raster::{F32, Simd, Vec3};

use crate::{Beam, Error, Light, Lighting, View};

/// The direction towards each studio light in the camera's space, and its colour.
const STUDIO: [([f64; 3], [f32; 3]); 3] = [
    ([-0.45, 0.65, 0.6], [0.82, 0.8, 0.76]),
    ([0.8, -0.1, 0.55], [0.2, 0.21, 0.23]),
    ([0.45, 0.55, -0.7], [0.25, 0.25, 0.27]),
];
const STUDIO_AMBIENT: f32 = 0.2;

/// Beside a scene's own lights, so that what they miss is dim rather than black.
const AUTOMATIC_AMBIENT: f32 = 0.1;

/// The most light that a scene's own lights send to it as a whole, unless the view names them. Files
/// give lights in lux and candela, by the hundred or the thousand, and expect a camera to adapt.
const AUTOMATIC_LIMIT: f64 = 1.5;

#[derive(Debug)]
pub(super) struct Lamps {
    ambient: f32,
    distant: Vec<Distant>,
    local: Vec<Local>,
}

#[derive(Debug)]
struct Distant {
    towards: Vec3,
    color: Vec3,
}

#[derive(Debug)]
struct Local {
    position: Vec3,
    color: Vec3,
    /// Zero if the range has no limit.
    inverse_range_squared: f32,
    /// The share of the light that goes towards a point is the square of `cone·l + cone_offset`,
    /// clamped to 0..=1, where `l` points from there to the light.
    cone: Vec3,
    cone_offset: f32,
}

impl Lamps {
    /// `lights` are the scene's, each with its transform to the camera's space.
    pub(super) fn new(
        view: &View,
        from_world: &Affine3,
        lights: &[(Light, Affine3)],
        bounds: impl FnOnce() -> Bounds3,
    ) -> Result<Self, Error> {
        let mut lamps = Self { ambient: 0.0, distant: Vec::new(), local: Vec::new() };
        let gain = libm::exp2f(view.exposure);
        if !gain.is_finite() {
            return Err(Error::View("exposure"));
        }
        let mut dimming = 1.0;
        let lighting = match view.lighting {
            Lighting::Automatic if lights.is_empty() => Lighting::Studio,
            Lighting::Automatic => {
                let bounds = bounds();
                let light = light_on(*from_world * bounds.center(), bounds.radius(), lights);
                if light > AUTOMATIC_LIMIT {
                    dimming = (AUTOMATIC_LIMIT / light) as f32;
                }
                Lighting::Scene { ambient: AUTOMATIC_AMBIENT }
            }
            lighting => lighting,
        };
        let ambient = match lighting {
            Lighting::Automatic | Lighting::Studio => {
                STUDIO.iter().for_each(|&(towards, color)| {
                    lamps.add_distant(towards.into(), Vec3::from(color) * gain)
                });
                STUDIO_AMBIENT
            }
            Lighting::Scene { ambient } => {
                lights
                    .iter()
                    .for_each(|(light, to_view)| lamps.add(light, to_view, gain * dimming));
                ambient
            }
            Lighting::Sun { towards, .. } if !towards.is_finite() => {
                return Err(Error::View("sun"));
            }
            Lighting::Sun { towards, ambient } => {
                lamps.add_distant(*from_world * towards, Vec3::new(gain, gain, gain));
                ambient
            }
        };
        if !(ambient >= 0.0 && ambient.is_finite()) {
            return Err(Error::View("ambient light"));
        }
        Ok(Self { ambient: ambient * gain, ..lamps })
    }

    fn add_distant(&mut self, towards: Vector3, color: Vec3) {
        if let Some(towards) = towards.normalized() {
            self.distant.push(Distant { towards: towards.to_f32().into(), color });
        }
    }

    /// A light with a number that is not finite is left out, as is one that has lost its direction.
    fn add(&mut self, light: &Light, to_view: &Affine3, gain: f32) {
        let (color, back) = (Vec3::from(light.color) * (light.intensity * gain), to_view.axes()[2]);
        if !(to_view.is_finite() && color.to_array().iter().all(|part| part.is_finite())) {
            return;
        }
        let (cone, cone_offset) = match (light.beam, back.normalized()) {
            (Beam::Directional, _) => return self.add_distant(back, color),
            (Beam::Point, _) => (Vector3::ZERO, 1.0),
            (Beam::Spot { .. }, None) => return,
            (Beam::Spot { inner, outer }, Some(back)) => {
                let scale = 1.0 / (inner.cos() - outer.cos()).max(1e-3);
                (back * scale, -outer.cos() * scale)
            }
        };
        self.local.push(Local {
            position: to_view.origin().to_f32().into(),
            color,
            inverse_range_squared: light.range.map_or(0.0, |range| (1.0 / (range * range)) as f32),
            cone: cone.to_f32().into(),
            cone_offset: cone_offset as f32,
        });
    }

    /// Whether the light on a surface depends on where it is.
    pub(super) fn vary_with_position(&self) -> bool {
        !self.local.is_empty()
    }

    /// What a white, matte surface with these unit normals sends back (Lambert, *Photometria*, 1760).
    #[inline(always)]
    pub(super) fn diffuse<S: Simd>(
        &self,
        position: Vec3<F32<S>>,
        normal: Vec3<F32<S>>,
    ) -> Vec3<F32<S>> {
        let mut light = Vec3::new(self.ambient, self.ambient, self.ambient).splat(normal.x.simd());
        for lamp in &self.distant {
            light += lamp.color * normal.dot(lamp.towards).max(0.0);
        }
        for lamp in &self.local {
            let offset = lamp.position - position;
            let squared = offset.dot(offset).max(1e-30);
            let inverse = 1.0 / squared;
            let towards = offset * inverse.sqrt();
            let ratio = squared * lamp.inverse_range_squared;
            let window = (1.0 - ratio * ratio).max(0.0);
            let cone = (towards.dot(lamp.cone) + lamp.cone_offset).clamp(0.0, 1.0);
            light += lamp.color * (normal.dot(towards).max(0.0) * inverse * window * (cone * cone));
        }
        light
    }
}

/// About how much light falls on a ball. A light inside it counts as one on its surface.
fn light_on(center: Point3, radius: f64, lights: &[(Light, Affine3)]) -> f64 {
    let each = lights.iter().map(|(light, to_view)| {
        let strength = f64::from(light.color.into_iter().fold(0.0, f32::max) * light.intensity);
        let distance = to_view.origin().distance(center).max(radius);
        if light.beam == Beam::Directional { strength } else { strength / (distance * distance) }
    });
    each.filter(|light| light.is_finite()).sum()
}
