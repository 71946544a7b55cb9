//! A list that lanes can be appended to without a branch for each.

use crate::lanes::{I32, LANES, Mask, Simd};

#[derive(Default)]
pub(crate) struct List {
    /// The values, then spare ones that mean nothing.
    values: Vec<i32>,
    len: usize,
}

impl List {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> &[i32] {
        &self.values[..self.len]
    }

    #[inline(always)]
    pub(crate) fn values_mut(&mut self) -> &mut [i32] {
        &mut self.values[..self.len]
    }

    /// The values and at least thirty-two more, so that lanes can be read from anywhere in the list.
    #[inline(always)]
    pub(crate) fn padded(&self) -> &[i32] {
        &self.values
    }

    #[inline(always)]
    pub(super) fn padded_mut(&mut self) -> &mut [i32] {
        &mut self.values
    }

    /// Sets the length. Values that this adds mean nothing until they are written.
    #[inline(always)]
    pub(super) fn set_len(&mut self, len: usize) {
        self.len = len;
        self.make_room();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: i32) {
        self.make_room();
        self.values[self.len] = value;
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn extend<S: Simd>(&mut self, values: I32<S>, chosen: Mask<S>) {
        self.make_room();
        values.write_chosen(chosen, &mut self.values[self.len..]);
        self.len += chosen.count();
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.values.len() < self.len + 3 * LANES {
            self.grow();
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.values.resize(2 * (self.len + 3 * LANES), 0);
    }
}
