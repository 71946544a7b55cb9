#![cfg_attr(feature = "insta", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "insta"), doc = "Exact PNG comparison and a review page.")]

#[cfg(feature = "insta")]
mod assertion;
mod codec;
mod difference;
mod escape;
mod image;
mod review;

pub use difference::{Difference, Region, SizeMismatch, Tolerance};
pub use image::{Image, ImageError, MAX_PIXELS, ToImage};
pub use review::{Change, Entry, Review, ReviewError};

/// What [`assert_image_snapshot!`] expands to.
#[cfg(feature = "insta")]
#[doc(hidden)]
pub mod __private {
    pub use crate::assertion::{CallSite, assert_image};
    pub use insta;
}
