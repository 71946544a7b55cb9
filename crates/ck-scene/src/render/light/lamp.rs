//! Directional, point and spot lights, in the form that shading wants.

use ck_math::{Affine3, Vector3};
use ck_raster::{F32, Simd, Vec3};

use crate::{Beam, Light};

#[derive(Debug)]
pub(super) struct Lamp {
    color: Vec3,
    place: Place,
    /// Its place in the list of shadows, if it casts any.
    pub(super) shadow: Option<usize>,
}

#[derive(Debug)]
enum Place {
    Distant {
        towards: Vec3,
    },
    Local {
        position: Vec3,
        /// Zero if the range has no limit.
        inverse_range_squared: f32,
        /// The share of the light that goes towards a point is the square of `cone·l + cone_offset`,
        /// clamped to 0..=1, where `l` points from there to the light.
        cone: Vec3,
        cone_offset: f32,
    },
}

/// Light that arrives from one direction.
#[derive(Clone, Copy)]
pub(in crate::render) struct Ray<S: Simd> {
    /// The unit direction towards its source.
    pub(in crate::render) towards: Vec3<F32<S>>,
    /// What a white, matte surface that faces it sends back.
    pub(in crate::render) color: Vec3<F32<S>>,
}

impl Lamp {
    /// There is none if a number is not finite, or if the light has lost its direction. Positions in
    /// the camera's space are multiplied by `unit`.
    pub(super) fn new(light: &Light, to_view: &Affine3, gain: f32, unit: f64) -> Option<Self> {
        let (color, back) = (Vec3::from(light.color) * (light.intensity * gain), to_view.axes()[2]);
        if !(to_view.is_finite() && color.to_array().iter().all(|part| part.is_finite())) {
            return None;
        }
        let (cone, cone_offset) = match light.beam {
            Beam::Directional => {
                let place = Place::Distant { towards: back.normalized()?.to_f32().into() };
                return Some(Self { color, place, shadow: None });
            }
            Beam::Point => (Vector3::ZERO, 1.0),
            Beam::Spot { inner, outer } => {
                let scale = 1.0 / (inner.cos() - outer.cos()).max(1e-3);
                (back.normalized()? * scale, -outer.cos() * scale)
            }
        };
        let inverse_range = light.range.map_or(0.0, |range| 1.0 / (range * unit));
        let place = Place::Local {
            position: (to_view.origin().to_vector() * unit).to_f32().into(),
            inverse_range_squared: (inverse_range * inverse_range) as f32,
            cone: cone.to_f32().into(),
            cone_offset: cone_offset as f32,
        };
        let color = color.to_array().map(|part| (f64::from(part) * unit * unit) as f32).into();
        Some(Self { color, place, shadow: None })
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(self.place, Place::Local { .. })
    }

    /// Its light at some points, before any shadow.
    #[inline(always)]
    pub(super) fn ray<S: Simd>(&self, at: Vec3<F32<S>>) -> Ray<S> {
        match self.place {
            Place::Distant { towards } => {
                Ray { towards: towards.splat(at.x.simd()), color: self.color.splat(at.x.simd()) }
            }
            Place::Local { position, inverse_range_squared, cone, cone_offset } => {
                let offset = position - at;
                let squared = offset.dot(offset).max(1e-30);
                let inverse = 1.0 / squared;
                let towards = offset * inverse.sqrt();
                let ratio = squared * inverse_range_squared;
                let window = (1.0 - ratio * ratio).max(0.0);
                let cone = (towards.dot(cone) + cone_offset).clamp(0.0, 1.0);
                Ray { towards, color: self.color * (inverse * window * (cone * cone)) }
            }
        }
    }
}
