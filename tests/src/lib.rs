#![doc = include_str!("../README.md")]

pub mod gallery;

/// The manual's Rust samples run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/data.md")]
#[doc = include_str!("../../docs/materials.md")]
#[doc = include_str!("../../docs/sequences.md")]
#[doc = include_str!("../../docs/shaders.md")]
struct Manual;
