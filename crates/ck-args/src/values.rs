//! Value parsers, for flags of your own that take numbers as ck's do.
//!
//! An error completes clap's "invalid value 'x' for '--flag':".

use std::ops::RangeInclusive;

use ck_scene::math::{Angle, Intrinsics, Point3, Rigid3, Vector3};
use ck_scene::raster::MAX_SIDE;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Far beyond any scene, and small enough that the products of a projection stay finite in `f32`.
const LARGEST: f64 = 1e18;

/// A value parser for a finite number, up to 10¹⁸ either side of zero.
///
/// # Errors
/// If the text is anything else.
pub fn number(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() <= LARGEST => Ok(number),
        Ok(_) => Err(format!("expected a finite number, from -{LARGEST:e} to {LARGEST:e}")),
        Err(_) => Err(format!("{text:?} is not a number; write one like 2, -0.5 or 1e-3")),
    }
}

/// A value parser for one of a table's names, which `--help` lists.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    table: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let table: Vec<_> = table.into_iter().collect();
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).try_map(move |given| {
        let entry = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        entry.map(|(_, value)| value.clone()).ok_or("it is not one of the possible values")
    })
}

/// A value parser for a number in a range.
///
/// # Errors
/// If the text is anything else.
pub fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = number(text)?;
    let complaint = || format!("expected a number from {} to {}", range.start(), range.end());
    range.contains(&number).then_some(number).ok_or_else(complaint)
}

/// A value parser for a number above zero.
///
/// # Errors
/// If the text is anything else.
pub fn positive(text: &str) -> Result<f64, String> {
    let number = number(text)?;
    (number > 0.0).then_some(number).ok_or_else(|| "expected a number above zero".to_owned())
}

pub(crate) fn angle(text: &str) -> Result<Angle, String> {
    number(text).map(Angle::degrees)
}

pub(crate) fn field_of_view(text: &str) -> Result<Angle, String> {
    within(text, 0.001..=179.9).map(Angle::degrees)
}

/// Commas or spaces part the numbers. Brackets are passed over, so a printed array can be pasted.
fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let bare = text.replace(['[', ']', '(', ')'], " ");
    if bare.split(',').any(|part| part.trim().is_empty()) {
        return Err("a number is missing".to_owned());
    }
    bare.split(',').flat_map(str::split_whitespace).map(number).collect()
}

fn exactly<const N: usize>(numbers: &[f64]) -> Result<[f64; N], String> {
    let found = numbers.len();
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between, not {found}"))
}

pub(crate) fn point(text: &str) -> Result<Point3, String> {
    exactly(&numbers(text)?).map(Point3::from_array)
}

pub(crate) fn direction(text: &str) -> Result<Vector3, String> {
    let vector = point(text)?.to_vector();
    vector.normalized().map(|_| vector).ok_or_else(|| "a direction cannot be zero".to_owned())
}

pub(crate) fn intrinsics(text: &str) -> Result<Intrinsics, String> {
    match exactly(&numbers(text)?)? {
        [fx, fy, cx, cy] if fx > 0.0 && fy > 0.0 => Ok(Intrinsics { fx, fy, cx, cy }),
        _ => Err("the focal lengths FX and FY must be positive".to_owned()),
    }
}

/// The camera's pose, from the rows of `[R | t]`, with or without the row 0, 0, 0, 1 below them.
pub(crate) fn extrinsics(text: &str) -> Result<Rigid3, String> {
    let all = numbers(text)?;
    let upper = all.strip_suffix(&[0.0, 0.0, 0.0, 1.0]).filter(|upper| upper.len() == 12);
    let entries: [f64; 12] = exactly(upper.unwrap_or(&all))?;
    let rows = std::array::from_fn(|row| std::array::from_fn(|column| entries[4 * row + column]));
    Rigid3::from_extrinsics(rows).ok_or_else(|| {
        "R is not a rotation; give [R|t] row by row, to at least three decimals".to_owned()
    })
}

pub(crate) fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×', ','])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| format!("expected a size like 1920x1080, each side from 1 to {MAX_SIDE}"))
}
