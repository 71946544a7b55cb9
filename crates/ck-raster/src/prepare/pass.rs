//! What every stage knows about the frame being drawn.

use crate::lanes::Level;
use crate::tile::Grid;
use crate::{Blend, Depth, Draw, Encoding, Rect, Srgba8, Topology};

/// What a pass produces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    /// Colours over this background.
    Color(Srgba8),
    /// Colours over what the target holds, whose bytes have this encoding.
    Over(Encoding),
    /// Depths and ids, with no shading.
    Data,
}

/// The way that a draw takes through a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Depth alone decides what is visible, and that is shaded afterwards.
    Solid,
    /// The same, but the shader must first say where the holes are.
    Tested,
    /// Each fragment is shaded and blended in turn.
    InOrder,
    /// Fragments are gathered, shaded, and blended from far to near.
    ByDepth,
    /// It has no part in this pass.
    Skipped,
}

/// What a draw's primitives become in the bins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Squares of one pixel, which cover each sample position exactly once.
    Dots,
    /// Bresenham lines.
    ThinLines,
    /// Triangles, and all other lines and points as two each.
    Triangles,
}

#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub(crate) level: Level,
    pub(crate) draws: &'a [Draw<'a>],
    pub(crate) size: [u32; 2],
    pub(crate) grid: Grid,
    pub(crate) output: Output,
    /// Whether the caller wants to know which primitive each pixel shows.
    pub(crate) labels: bool,
    /// The pixels that are drawn in this pass.
    pub(crate) band: Rect,
}

impl Pass<'_> {
    #[inline]
    pub(crate) fn role(&self, draw: &Draw) -> Role {
        match (self.output, draw.blend, draw.depth_use()) {
            (_, Blend::Opaque, Depth::TestAndWrite) if draw.discards => Role::Tested,
            (_, Blend::Opaque, Depth::TestAndWrite) => Role::Solid,

            (Output::Data, Blend::Opaque, _) | (Output::Data, _, Depth::Off) => Role::Skipped,
            (Output::Data, ..) => Role::Tested,
            (_, Blend::ByDepth, _) => Role::ByDepth,
            _ => Role::InOrder,
        }
    }

    #[inline]
    pub(crate) fn shape(&self, draw: &Draw) -> Shape {
        match draw.topology() {
            Topology::Points if draw.width == 1.0 && self.role(draw) == Role::Solid => Shape::Dots,
            Topology::Lines if draw.width > 0.0 && draw.width <= 1.0 && self.grid.samples == 1 => {
                Shape::ThinLines
            }
            _ => Shape::Triangles,
        }
    }
}
