//! Cutting a row-major buffer into tiles that threads can write at once, with no `unsafe`.

use std::mem;

use crate::Rect;
use crate::tile::{Grid, MOST_SIDE};

/// The rows of a rectangle of a buffer. Those past its height are empty.
pub(super) struct Piece<'a, T>([&'a mut [T]; MOST_SIDE]);

impl<T: Copy> Piece<'_, T> {
    /// Cuts this many columns off its left side.
    pub(super) fn cut(&mut self, width: u32) -> Self {
        Self(self.0.each_mut().map(|row| take_front(row, row.len().min(width as usize))))
    }

    pub(super) fn rows(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.0.iter_mut().map(|row| &mut **row).take_while(|row| !row.is_empty())
    }

    pub(super) fn fill(&mut self, value: T) {
        self.rows().for_each(|row| row.fill(value));
    }

    /// Takes the values of a part of a tile from `source`, or fills in `empty` if there is no source.
    pub(super) fn write(&mut self, empty: T, source: Option<&[T]>, grid: Grid, part: Rect) {
        let Some(source) = source else { return self.fill(empty) };
        let quads = source.as_chunks::<4>().0;
        for (row, y) in self.rows().zip(part.top..) {
            // Pieces of four lie together in a block.
            let (whole, _) = row.as_chunks_mut::<4>();
            let count = if part.left % 4 == 0 { whole.len() } else { 0 };
            for (quad, x) in whole[..count].iter_mut().zip((part.left..).step_by(4)) {
                *quad = quads[grid.pixel(x, y) as usize / 4];
            }
            for (value, x) in row.iter_mut().zip(part.left..).skip(4 * count) {
                *value = source[grid.pixel(x, y) as usize];
            }
        }
    }
}

/// The rows of a buffer that have not been cut off.
pub(super) struct Cutter<'a, T> {
    width: usize,
    rest: &'a mut [T],
}

impl<'a, T> Cutter<'a, T> {
    pub(super) fn new(buffer: &'a mut [T], width: u32) -> Self {
        Self { width: width as usize, rest: buffer }
    }

    /// Cuts this many rows off the top.
    pub(super) fn cut(&mut self, height: u32) -> Piece<'a, T> {
        let width = |row| if row < height as usize { self.width } else { 0 };
        Piece(std::array::from_fn(|row| take_front(&mut self.rest, width(row))))
    }
}

fn take_front<'a, T>(values: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (front, back) = mem::take(values).split_at_mut(count);
    *values = back;
    front
}
