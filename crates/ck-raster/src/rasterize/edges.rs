//! Edge functions (Pineda, *A parallel algorithm for polygon rasterization*, 1988), sixteen
//! triangles at a time.
//!
//! A sample is inside a triangle where three linear functions are not negative. They are exact
//! integers, and the top-left rule gives a sample on an edge to one side, so neighbours neither
//! overlap nor leave a gap.
//!
//! An exact value needs 46 bits. But a sample's position in its pixel is the same in every pixel, so
//! the low 8 bits never change, and are dropped. Slopes are below 2²³, so a function changes by less
//! than 2³⁰ across a tile, and a start beyond ±2³⁰ can be clamped there without changing any sign.

use super::DepthPlane;
use crate::Rect;
use crate::binning::{Packet, PixelBox, SUBPIXEL_BITS, SUBPIXELS, Snapped, doubled_area};
use crate::lanes::{F32, I32, Mask, Simd};
use crate::tile::Grid;

const FAR: i32 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Edge<S: Simd, const N: usize> {
    /// The value at each sample of the tile's first pixel.
    pub(super) start: [I32<S>; N],
    /// The change per pixel to the right.
    pub(super) dx: I32<S>,
    /// The change per pixel down.
    pub(super) dy: I32<S>,
}

/// Sixteen triangles, set up for one tile with `N` samples in a pixel.
pub(super) struct Triangles<S: Simd, const N: usize> {
    pub(super) edges: [Edge<S, N>; 3],
    pub(super) depth: DepthPlane<F32<S>>,
    /// The pixels of `part` that each may cover.
    pub(super) pixels: PixelBox<S>,
    pub(super) part: Rect,
    /// Those that may cover any.
    pub(super) lanes: Mask<S>,
}

impl<S: Simd, const N: usize> Triangles<S, N> {
    #[inline(always)]
    pub(super) fn new(
        packet: Packet,
        origin: [i32; 2],
        part: Rect,
        lanes: Mask<S>,
        depth_offset: f32,
    ) -> Self {
        let simd = lanes.simd();
        let (a, b, c) = (
            packet.corner(simd, 0, origin),
            packet.corner(simd, 1, origin),
            packet.corner(simd, 2, origin),
        );
        let pixels =
            PixelBox::around(&[a, b, c]).pixels_within(Grid::of::<N>().reach()).intersection(part);
        let edges = [Edge::new(&a, &b), Edge::new(&b, &c), Edge::new(&c, &a)];
        Self {
            edges,
            depth: depth_plane(a, b, c, depth_offset),
            pixels,
            part,
            lanes: lanes & pixels.is_occupied(),
        }
    }
}

impl<S: Simd, const N: usize> Edge<S, N> {
    /// The edge of a clockwise triangle.
    #[inline(always)]
    fn new(from: &Snapped<S>, to: &Snapped<S>) -> Self {
        let (dx, dy) = (from.y - to.y, to.x - from.x);
        // The way from `from` to the tile, as whole pixels and a remainder of at most half of one.
        let (x, y) =
            ((SUBPIXELS / 2 - from.x) >> SUBPIXEL_BITS, (SUBPIXELS / 2 - from.y) >> SUBPIXEL_BITS);
        let (x_rest, y_rest) = (-from.x - (x << SUBPIXEL_BITS), -from.y - (y << SUBPIXEL_BITS));
        let estimate = dx.to_float() * x.to_float() + dy.to_float() * y.to_float();
        let far = estimate.clamp(-FAR as f32, FAR as f32).truncate_in_range();
        let whole = estimate.abs().lt(FAR as f32).select(dx * x + dy * y, far);
        let is_top_or_left = dx.gt(0) | dx.eq(0) & dy.gt(0);
        let rest = dx * x_rest + dy * y_rest - (!is_top_or_left).ones();
        let mut start = [whole; N];
        for (start, &[right, down]) in start.iter_mut().zip(Grid::of::<N>().offsets()) {
            *start += (rest + dx * right + dy * down) >> SUBPIXEL_BITS;
        }
        Self { start, dx, dy }
    }
}

#[inline(always)]
fn depth_plane<S: Simd>(
    a: Snapped<S>,
    b: Snapped<S>,
    c: Snapped<S>,
    offset: f32,
) -> DepthPlane<F32<S>> {
    let scale = SUBPIXELS as f32 / doubled_area([&a, &b, &c]);
    let (rise1, rise2) = (b.depth - a.depth, c.depth - a.depth);
    let dx = (rise1 * (c.y - a.y).to_float() - rise2 * (b.y - a.y).to_float()) * scale;
    let dy = (rise2 * (b.x - a.x).to_float() - rise1 * (c.x - a.x).to_float()) * scale;
    // From the corner with the least depth, or a near corner's rounding would swamp distant depths.
    let base = b.depth.abs().lt(a.depth.abs()).select(b, a);
    let base = c.depth.abs().lt(base.depth.abs()).select(c, base);
    let mut origin =
        base.depth - (dx * base.x.to_float() + dy * base.y.to_float()) * (1.0 / SUBPIXELS as f32);
    if offset != 0.0 {
        // Sixteen roundings' worth separates surfaces that have no slope.
        origin -= (dx.abs() + dy.abs() + base.depth.abs() * (16.0 * f32::EPSILON)) * offset;
    }
    DepthPlane { origin, dx, dy }
}
