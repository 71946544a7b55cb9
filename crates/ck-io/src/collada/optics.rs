//! Cameras and lights.

use ck_math::Angle;
use ck_scene::{Beam, Camera, Lens, Light};

use crate::error::Result;
use crate::xml::Element;

pub(super) fn camera(element: Element) -> Result<Camera> {
    let number = |tag| number(element, tag);
    let aspect = number("aspect_ratio")?.filter(|&aspect| aspect > 0.0).unwrap_or(1.0);
    let lens = match [number("yfov")?, number("xfov")?, number("ymag")?, number("xmag")?] {
        [Some(height), ..] => Lens::Perspective(Angle::degrees(height)),
        [_, Some(width), ..] => {
            Lens::Perspective(Angle::atan2(Angle::degrees(width / 2.0).tan(), aspect) * 2.0)
        }
        [_, _, Some(half_height), _] => Lens::Orthographic(2.0 * half_height),
        [.., Some(half_width)] => Lens::Orthographic(2.0 * half_width / aspect),
        _ => return Err(element.invalid("has no field of view")),
    };
    let [near, far] = [number("znear")?, number("zfar")?].map(|end| end.filter(|&end| end > 0.0));
    let camera = Camera { lens, near, far };
    match camera.projection([1, 1], || 1.0..=1.0) {
        Ok(_) => Ok(camera),
        Err(error) => Err(element.invalid(format!("cannot project: {error}"))),
    }
}

/// Ambient light has no place, and so no node.
pub(super) fn light(element: Element) -> Result<Option<Light>> {
    let Some(kind) = element.required_child("technique_common")?.children().next() else {
        return Ok(None);
    };
    let beam = match kind.tag() {
        "directional" => Beam::Directional,
        "point" => Beam::Point,
        "spot" => {
            let outer = Angle::degrees(number(kind, "falloff_angle")?.unwrap_or(180.0) / 2.0);
            Beam::Spot { inner: Angle::ZERO, outer }
        }
        _ => return Ok(None),
    };
    let color = kind.required_child("color")?;
    let [r, g, b, _] = color.color(color.text())?.map(|channel| channel as f32);
    Ok(Some(Light { color: [r, g, b], ..Light::new(beam, 1.0) }))
}

fn number(within: Element, tag: &str) -> Result<Option<f64>> {
    within.descendant(tag).map(|element| Ok(element.numbers::<1>()?[0])).transpose()
}
