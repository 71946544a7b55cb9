//! The sheet that flat demos are drawn on: cards that cover x from −8 to 8 and y from −6 to 6.
//!
//! Nothing leaves the sheet, so a camera that frames it stands still as the parameters change, and
//! shows all of it in a picture of any shape.

mod card;
mod font;
mod marks;
pub(crate) mod palette;

pub(crate) use card::{Card, Pen};
use ck_scene::math::{Angle, Point2};
use ck_scene::{Framing, Lighting, Shading, ToneMap, View};

/// Straight on, without perspective, and with Lambert's law shown as it is.
pub(crate) fn view() -> View {
    let (azimuth, elevation) = (Some(Angle::ZERO), Some(Angle::ZERO));
    View::default()
        .with_viewpoint(Framing { azimuth, elevation, zoom: 1.07, fov: None })
        .with_background(palette::PAGE)
        .with_shading(Shading::Lambert)
        .with_lighting(Lighting::Scene { ambient: 0.05 })
        .with_tone_map(ToneMap::None)
}

/// A number to so many decimal places, with no sign on a zero.
pub(crate) fn rounded(number: f64, places: usize) -> String {
    let digits = format!("{:.places$}", number.abs());
    let is_negative = number < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("-{digits}") } else { digits }
}

/// A point's coordinates in brackets.
pub(crate) fn pair(point: impl Into<Point2>, places: usize) -> String {
    let [x, y] = point.into().to_array().map(|number| rounded(number, places));
    format!("({x}, {y})")
}
