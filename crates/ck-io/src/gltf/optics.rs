//! Cameras and lights.

use std::f32::consts::PI;
use std::f64::consts::FRAC_PI_4;

use ck_math::Angle;
use ck_scene::{Beam, Camera, Lens, Light};

use super::document::{self, LightKind};
use crate::error::{Error, Result};

pub(super) fn camera(from: &document::Camera) -> Result<Camera> {
    let camera = match (&from.perspective, &from.orthographic) {
        (Some(lens), _) => Camera {
            lens: Lens::Perspective(Angle::radians(lens.yfov)),
            near: lens.znear.filter(|&near| near > 0.0),
            far: lens.zfar.filter(|&far| far > 0.0),
        },
        (None, Some(lens)) => Camera {
            lens: Lens::Orthographic(2.0 * lens.ymag.abs()),
            near: lens.znear,
            far: lens.zfar,
        },
        (None, None) => return Err(Error::invalid("it is neither perspective nor orthographic")),
    };
    camera.projection([1, 1], || 1.0..=1.0).map_err(Error::invalid)?;
    Ok(camera)
}

pub(super) fn light(from: &document::Light) -> Light {
    let beam = match from.kind {
        LightKind::Directional => Beam::Directional,
        LightKind::Point => Beam::Point,
        LightKind::Spot => Beam::Spot {
            inner: Angle::radians(from.spot.inner_cone_angle),
            outer: Angle::radians(from.spot.outer_cone_angle.unwrap_or(FRAC_PI_4)),
        },
    };
    Light {
        color: from.color.unwrap_or([1.0; 3]),
        range: from.range.filter(|&range| range > 0.0),
        ..Light::new(beam, from.intensity.unwrap_or(1.0) / PI)
    }
}
