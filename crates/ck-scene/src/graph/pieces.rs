//! A list that stays in the pieces that threads made it in. Joining them would be work for one
//! thread, and would take as much fresh memory again.

use std::ops::{Index, Range};

use rayon::prelude::*;

/// Fewer items than this are not worth sharing among threads.
const ITEMS_PER_JOB: usize = 512;

/// Where it is cut depends on the number of threads, and shows in no result.
#[derive(Debug)]
pub(crate) struct Pieces<T> {
    pieces: Vec<Vec<T>>,
    /// The index of each piece's first item.
    starts: Vec<usize>,
    len: usize,
}

impl<T> Pieces<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.pieces.iter().flatten()
    }

    /// As [`slice::partition_point`].
    pub(crate) fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        self.pieces.iter().map(|piece| piece.partition_point(&is_before)).sum()
    }
}

impl<T: Sync> Pieces<T> {
    pub(crate) fn par_iter(&self) -> impl IndexedParallelIterator<Item = &T> {
        self.par_range(0..self.len)
    }

    pub(crate) fn par_range(&self, range: Range<usize>) -> impl IndexedParallelIterator<Item = &T> {
        range.into_par_iter().with_min_len(ITEMS_PER_JOB).map(|index| &self[index])
    }

    /// For items that may each be a job's worth of work.
    pub(crate) fn par_each(&self) -> impl IndexedParallelIterator<Item = &T> {
        (0..self.len).into_par_iter().map(|index| &self[index])
    }

    /// The pieces, with a thread for each if there are items enough.
    pub(crate) fn par_pieces(&self) -> impl IndexedParallelIterator<Item = &[T]> {
        let together = if self.len < 2 * ITEMS_PER_JOB { self.pieces.len() } else { 1 };
        self.pieces.par_iter().with_min_len(together).map(Vec::as_slice)
    }

    pub(crate) fn filter_map<'a, U: Send>(
        &'a self,
        each: impl Fn(&'a T) -> Option<U> + Sync,
    ) -> Pieces<U> {
        let pieces = self.par_pieces().map(|piece| piece.iter().filter_map(&each).collect());
        pieces.collect::<Vec<_>>().into()
    }
}

impl<T> From<Vec<Vec<T>>> for Pieces<T> {
    fn from(mut pieces: Vec<Vec<T>>) -> Self {
        pieces.retain(|piece| !piece.is_empty());
        let (mut starts, mut len) = (Vec::with_capacity(pieces.len()), 0);
        for piece in &pieces {
            starts.push(len);
            len += piece.len();
        }
        Self { pieces, starts, len }
    }
}

impl<T> Default for Pieces<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> Index<usize> for Pieces<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        let piece = self.starts.partition_point(|&start| start <= index) - 1;
        &self.pieces[piece][index - self.starts[piece]]
    }
}
