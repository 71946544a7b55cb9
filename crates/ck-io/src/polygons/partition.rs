//! Splitting work into buckets that fit a cache, and joining the results.

use rayon::prelude::*;

use super::JOB;

/// With more buckets, the table of where each starts would outgrow a job's items.
pub(super) const MOST_BUCKETS: usize = 1024;

/// Items grouped by a small key, and in their first order within each group.
pub(super) struct Groups<T> {
    items: Vec<T>,
    /// Where each group starts, and then where the last ends.
    starts: Vec<u32>,
}

impl<T: Copy + Default> Groups<T> {
    /// A counting sort of pairs of a key below `keys` and an item.
    pub(super) fn new(keys: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Counts go two places up. Filling a group then moves its start to where the next's belongs.
        let mut starts = vec![0_u32; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        pairs.for_each(|(key, item)| {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        });
        Self { items, starts }
    }

    #[inline]
    pub(super) fn get(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

/// The lists end to end. Most of the cost is in first touching the memory, so threads share that.
pub(crate) fn concatenate<'a, T: Copy + Default + Send + Sync + 'a>(
    lists: impl Iterator<Item = &'a [T]> + Clone,
) -> Vec<T> {
    let mut all = vec![T::default(); lists.clone().map(<[T]>::len).sum()];
    let fewest = if all.len() < JOB { usize::MAX } else { 1 };
    let mut rest = all.as_mut_slice();
    let copies: Vec<_> =
        lists.filter_map(|list| Some((rest.split_off_mut(..list.len())?, list))).collect();
    copies.into_par_iter().with_min_len(fewest).for_each(|(to, from)| to.copy_from_slice(from));
    all
}

/// Where each run starts, when runs of these lengths lie end to end, and then where the last ends.
pub(super) fn starts(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut end = 0;
    let ends = lengths.map(|length| {
        end += length;
        end
    });
    std::iter::once(0).chain(ends).collect()
}
