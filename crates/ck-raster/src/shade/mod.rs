//! Stage 4: from fragments to colours on a tile's film.
//!
//! Fragments are listed by draw and then by primitive. So lanes stay full across the borders of
//! primitives, a vertex function runs only for primitives that show, and sixteen fragments find
//! their primitives within sixteen adjacent entries of a table.

mod batch;
mod blend;
mod colors;
mod fragments;
mod layers;
mod list;
mod planes;
mod sort;
mod texels;
mod weights;

pub(crate) use batch::{BATCH, Batch, Column, FACING, PLANES, Shading, VARYINGS};
use batch::{PACKETS, STRETCH};
pub(crate) use blend::blend;
pub(crate) use colors::{Colors, Shaded};
use fragments::SAMPLE_BITS;
pub(crate) use fragments::{
    Fragments, Surface, fragment, fragment_pixel, fragment_samples, fragment_slot, without_sample,
};
pub(crate) use layers::Layers;
use list::List;
pub(crate) use sort::Sorter;
pub(crate) use texels::Texels;
pub(crate) use weights::{Weights, triple};
