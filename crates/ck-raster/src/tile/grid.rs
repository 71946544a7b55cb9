//! How a frame is cut into tiles, and a tile into blocks.
//!
//! A tile has 4096 samples, so that its depths and ids stay in the first-level cache: 64×64 pixels
//! at one sample, or 32×32 at four. Its blocks of 4×4 pixels run in reading order, and so do a block's
//! pixels. So each quad of a block's lanes is a piece of a row of the image.

use crate::lanes::{I32, LANES, Simd, Vec2};
use crate::{Rect, Samples};

/// The samples in a tile.
pub(crate) const TILE_SAMPLES: usize = 4096;

/// The side of a block in pixels.
pub(crate) const BLOCK: i32 = 4;

/// The side in pixels of the largest tile.
pub(crate) const MOST_SIDE: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// In each pixel: 1 or 4.
    pub(crate) samples: usize,
}

impl Grid {
    pub(crate) const fn new(samples: Samples) -> Self {
        match samples {
            Samples::One => Self::of::<1>(),
            Samples::Four => Self::of::<4>(),
        }
    }

    #[inline(always)]
    pub(crate) const fn of<const N: usize>() -> Self {
        Self { samples: N }
    }

    #[inline(always)]
    pub(crate) const fn side_bits(self) -> u32 {
        if self.samples == 1 { 6 } else { 5 }
    }

    /// The side of a tile in pixels.
    #[inline(always)]
    pub(crate) const fn side(self) -> i32 {
        1 << self.side_bits()
    }

    /// The pixels in a tile.
    #[inline(always)]
    pub(crate) const fn pixels(self) -> usize {
        1 << (2 * self.side_bits())
    }

    /// The blocks in a tile.
    #[inline(always)]
    pub(crate) const fn blocks(self) -> usize {
        self.pixels() / LANES
    }

    /// Where the samples lie, in subpixels from a pixel's centre.
    #[inline(always)]
    pub(crate) const fn offsets(self) -> &'static [[i32; 2]] {
        if self.samples == 1 { &[[0, 0]] } else { &[[-32, -96], [96, -32], [-96, 32], [32, 96]] }
    }

    /// The greatest of the [`offsets`](Self::offsets) along either axis.
    #[inline(always)]
    pub(crate) const fn reach(self) -> i32 {
        if self.samples == 1 { 0 } else { 96 }
    }

    /// The columns and rows of the tiles that hold some pixels.
    #[inline(always)]
    pub(crate) const fn tiles(self, pixels: Rect) -> Rect {
        let (bits, up) = (self.side_bits(), self.side() - 1);
        let (right, bottom) = ((pixels.right + up) >> bits, (pixels.bottom + up) >> bits);
        Rect { left: pixels.left >> bits, top: pixels.top >> bits, right, bottom }
    }

    /// The number in its tile of the pixel at `x` and `y`, which are plain integers or lanes.
    #[inline(always)]
    pub(crate) fn pixel<T: Integer>(self, x: T, y: T) -> T {
        ((y & -BLOCK) << self.side_bits())
            + (((x & -BLOCK) + (y & (BLOCK - 1))) << 2)
            + (x & (BLOCK - 1))
    }

    /// The inverse of [`pixel`](Self::pixel).
    #[inline(always)]
    pub(crate) fn coordinates<T: Integer>(self, pixel: T) -> Vec2<T> {
        Vec2::new(
            ((pixel >> 2) & (self.side() - BLOCK)) + (pixel & (BLOCK - 1)),
            ((pixel >> self.side_bits()) & -BLOCK) + ((pixel >> 2) & (BLOCK - 1)),
        )
    }

    /// Where a sample lies in a tile's depths or ids: by block, then sample, then pixel.
    #[inline(always)]
    pub(crate) fn place<T: Integer>(self, pixel: T, sample: usize) -> T {
        ((pixel & -(LANES as i32)) << self.samples.ilog2())
            + (pixel & (LANES as i32 - 1))
            + (sample * LANES) as i32
    }
}

/// The coordinates of a block's pixels.
#[inline(always)]
pub(crate) fn block_coordinates<S: Simd>(simd: S) -> Vec2<I32<S>> {
    Vec2::new(I32::lane_numbers(simd) & (BLOCK - 1), I32::lane_numbers(simd) >> 2)
}

/// The pixel whose row and column in its block are this one's column and row.
#[inline(always)]
pub(crate) fn transposed<T: Integer>(pixel: T) -> T {
    (pixel & -(LANES as i32)) + ((pixel & (BLOCK - 1)) << 2) + ((pixel >> 2) & (BLOCK - 1))
}

/// `i32` or [`I32`].
pub(crate) trait Integer:
    Copy
    + std::ops::Add<Output = Self>
    + std::ops::Add<i32, Output = Self>
    + std::ops::BitAnd<i32, Output = Self>
    + std::ops::Shl<u32, Output = Self>
    + std::ops::Shr<u32, Output = Self>
{
}

impl Integer for i32 {}
impl<S: Simd> Integer for I32<S> {}
