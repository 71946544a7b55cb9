//! Where two images differ, in figures and as a picture.

use std::fmt;

use crate::image::{Image, channels};

/// How far an image may stray and still match. The default is exact.
///
/// A pixel counts as different when one of its channels is off by more than `steps`,
/// and images match when no more than `outliers` pixels count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tolerance {
    /// The change allowed in each channel of every pixel, in steps of 1/255.
    pub steps: u8,
    /// The number of pixels that may change by more than that.
    pub outliers: u64,
}

impl Tolerance {
    /// Every channel of every pixel must be equal.
    pub const EXACT: Self = Self { steps: 0, outliers: 0 };
}

/// A rectangle of pixels, counted from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The first and last column.
    pub x: [u32; 2],
    /// The first and last row.
    pub y: [u32; 2],
}

/// How two images of one size differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The number of pixels that differ by more than the tolerance's steps.
    pub pixels: u64,
    /// The number of pixels in each image.
    pub total: u64,
    /// The smallest rectangle around the pixels that differ.
    pub region: Region,
    /// The largest change in any channel.
    pub largest: u16,
    /// The first pixel, in reading order, that changed by that much.
    pub largest_at: [u32; 2],
    /// That pixel in the old image.
    pub old: [u16; 4],
    /// That pixel in the new image.
    pub new: [u16; 4],
    /// The scale of these values: 65535 if either image has 16 bits, otherwise 255.
    pub full_scale: u16,
}

/// Two images cannot be compared pixel by pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the size changed from {}×{} to {}×{}", old[0], old[1], new[0], new[1])]
pub struct SizeMismatch {
    /// The old width and height.
    pub old: [u32; 2],
    /// The new width and height.
    pub new: [u32; 2],
}

impl Difference {
    /// Compares two images, giving `None` if they match.
    ///
    /// All four channels count, even the colour of a wholly transparent pixel.
    ///
    /// # Errors
    /// If their sizes differ.
    pub fn between(
        old: &Image,
        new: &Image,
        tolerance: Tolerance,
    ) -> Result<Option<Self>, SizeMismatch> {
        if old.size() != new.size() {
            return Err(SizeMismatch { old: old.size(), new: new.size() });
        }
        let total = u64::from(new.width) * u64::from(new.height);
        let mut found: Option<Self> = None;
        for_each_change(old, new, tolerance, |change| {
            let PixelChange { x, y, old, new, amount, full_scale } = change;
            let found = found.get_or_insert(Self {
                pixels: 0,
                total,
                region: Region { x: [x, x], y: [y, y] },
                largest: amount,
                largest_at: [x, y],
                old,
                new,
                full_scale,
            });
            found.pixels += 1;
            found.region.x = [found.region.x[0].min(x), found.region.x[1].max(x)];
            found.region.y[1] = y;
            if amount > found.largest {
                *found = Self { largest: amount, largest_at: [x, y], old, new, ..*found };
            }
        });
        Ok(found.filter(|found| found.pixels > tolerance.outliers))
    }

    /// The part of the image that differs, as a percentage that never rounds to none or all.
    pub(crate) fn percentage(&self) -> String {
        match self.pixels * 10_000 / self.total {
            0 => "under 0.01%".to_owned(),
            hundredths => format!("{}%", hundredths as f64 / 100.0),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pixels, total, largest, full_scale, region: Region { x, y }, .. } = self;
        let verb = if *pixels == 1 { "differs" } else { "differ" };
        write!(f, "{pixels} of {total} pixels ({}) {verb} ", self.percentage())?;
        write!(f, "by up to {largest}/{full_scale}, ")?;
        match pixels {
            1 => write!(f, "at ({}, {})", x[0], y[0]),
            _ => write!(f, "from ({}, {}) to ({}, {})", x[0], y[0], x[1], y[1]),
        }
    }
}

/// Paints the pixels that differ onto `backdrop`, an 8-bit image of the same size.
///
/// They run from yellow for the least change to red for a quarter of the scale or more,
/// so that a single step is as easy to find as a large one.
pub(crate) fn highlight(
    old: &Image,
    new: &Image,
    tolerance: Tolerance,
    mut backdrop: Image,
) -> Image {
    for_each_change(old, new, tolerance, |change| {
        let heat = (u32::from(change.amount) * 4 * 200 / u32::from(change.full_scale)).min(200);
        let start = (change.y as usize * new.width as usize + change.x as usize) * 4;
        backdrop.bytes[start..start + 4].copy_from_slice(&[255, 200 - heat as u8, 0, 255]);
    });
    backdrop
}

struct PixelChange {
    x: u32,
    y: u32,
    old: [u16; 4],
    new: [u16; 4],
    amount: u16,
    full_scale: u16,
}

/// Visits, in reading order, the pixels that differ by more than the tolerance's steps.
fn for_each_change(
    old: &Image,
    new: &Image,
    tolerance: Tolerance,
    mut visit: impl FnMut(PixelChange),
) {
    let (old, new) = (old.widened(new.bits), new.widened(old.bits));
    let full_scale = u16::MAX >> (16 - new.bits);
    let allowed = u16::from(tolerance.steps) * (full_scale / 255);
    let pixel_len = new.pixel_len();
    for (y, (old, new)) in (0..).zip(old.rows().zip(new.rows())) {
        if old == new {
            continue;
        }
        let pixels = old.chunks_exact(pixel_len).zip(new.chunks_exact(pixel_len));
        for (x, (old, new)) in (0..).zip(pixels) {
            let (old, new) = (channels(old), channels(new));
            let amount = (0..4).fold(0, |most, i| old[i].abs_diff(new[i]).max(most));
            if amount > allowed {
                visit(PixelChange { x, y, old, new, amount, full_scale });
            }
        }
    }
}
