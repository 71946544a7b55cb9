//! Giving equal items one number, in parallel.
//!
//! Each job first numbers its own run of items, which removes most repeats, since files keep
//! neighbours together. What is left is split by hash into buckets, and each bucket is searched
//! alone. No table outgrows the cache, so the time for an item does not rise with their count.
//! A bucket's items lie all over the file, so there only their hashes are compared. The keys confirm
//! the matches afterwards, in the file's order.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use super::partition::{Groups, MOST_BUCKETS, starts};
use super::{ABSENT, JOB};

/// A number for each item, which equal items share.
pub(crate) struct Numbering {
    pub(crate) numbers: Vec<u32>,
    /// An item that has each number.
    pub(crate) examples: Vec<u32>,
}

/// The items that differ within one job's run.
struct Run {
    examples: Vec<u32>,
    /// The hash of each example, and its [`Example`].
    buckets: Groups<[u32; 2]>,
}

/// An example of a run: the run's index times [`JOB`], plus the example's number within it.
#[derive(Clone, Copy)]
struct Example(u32);

impl Example {
    fn new(run: usize, number: u32) -> Self {
        Self((run * JOB) as u32 + number)
    }

    #[inline]
    fn item(self, runs: &[Run]) -> usize {
        runs[self.0 as usize / JOB].examples[self.0 as usize % JOB] as usize
    }

    /// Its index among the examples of all runs.
    #[inline]
    fn place(self, starts: &[usize]) -> usize {
        starts[self.0 as usize / JOB] + self.0 as usize % JOB
    }
}

impl Numbering {
    /// Numbers `count` items in the order that their keys first appear.
    pub(crate) fn new<const N: usize>(
        count: usize,
        key: impl Fn(usize) -> [u64; N] + Sync,
    ) -> Self {
        // No file can be made to collide under a secret seed, and the result does not depend on it.
        let seed = RandomState::new().hash_one(count);
        let buckets = count.div_ceil(JOB).clamp(1, MOST_BUCKETS);
        let mut numbers = vec![0; count];
        let number_run = |(job, numbers): (usize, &mut [u32])| {
            let mut table = Table::new(numbers.len());
            let (mut keys, mut hashes) =
                (Vec::with_capacity(numbers.len()), Vec::with_capacity(numbers.len()));
            let mut examples = Vec::new();
            for (item, number) in (job * JOB..).zip(numbers) {
                let key = key(item);
                let (hash, next) = (hash(seed, key), keys.len() as u32);
                *number = table.find_or_add(hash, next, |other| keys[other as usize] == key);
                if *number == next {
                    keys.push(key);
                    hashes.push(hash);
                    examples.push(item as u32);
                }
            }
            let bucket = |hash: u32| ((u64::from(hash) * buckets as u64) >> 32) as usize;
            let entry = |(&hash, number)| (bucket(hash), [hash, Example::new(job, number).0]);
            let entries = hashes.iter().zip(0..).map(entry);
            Run { examples, buckets: Groups::new(buckets, entries) }
        };
        let mut runs: Vec<Run> = numbers.par_chunks_mut(JOB).enumerate().map(number_run).collect();
        if runs.len() == 1 {
            return Self { numbers, examples: runs.remove(0).examples };
        }

        let starts = starts(runs.iter().map(|run| run.examples.len()));
        let earliest = earliest_equals(&runs, &starts, buckets, key);
        let (mut merged, mut examples) = (Vec::with_capacity(earliest.len()), Vec::new());
        for (&example, earliest) in runs.iter().flat_map(|run| &run.examples).zip(earliest) {
            merged.push(match earliest.into_inner() {
                ABSENT => {
                    examples.push(example);
                    examples.len() as u32 - 1
                }
                earlier => merged[Example(earlier).place(&starts)],
            });
        }
        numbers.par_chunks_mut(JOB).zip(&starts).for_each(|(numbers, start)| {
            numbers.iter_mut().for_each(|number| *number = merged[start + *number as usize]);
        });
        Self { numbers, examples }
    }

    /// The same for keys that are indices below `bound`, with no need to hash them.
    pub(super) fn of_indices(indices: &[u32], bound: usize) -> Self {
        let (mut table, mut examples) = (vec![ABSENT; bound], Vec::with_capacity(bound));
        for (&index, item) in indices.iter().zip(0..) {
            if table[index as usize] == ABSENT {
                table[index as usize] = examples.len() as u32;
                examples.push(item);
            }
        }
        let numbers = indices.par_iter().with_min_len(JOB).map(|&index| table[index as usize]);
        Self { numbers: numbers.collect(), examples }
    }

    /// Numbers places. Zero and minus zero are one place.
    pub(crate) fn of_positions(count: usize, position: impl Fn(usize) -> [f64; 3] + Sync) -> Self {
        Self::new(count, |item| {
            let [x, y, z] = position(item);
            [(x + 0.0).to_bits(), (y + 0.0).to_bits(), (z + 0.0).to_bits()]
        })
    }
}

/// For each example of each run in turn, the first equal [`Example`] in an earlier run, or [`ABSENT`].
fn earliest_equals<const N: usize>(
    runs: &[Run],
    starts: &[usize],
    buckets: usize,
    key: impl Fn(usize) -> [u64; N] + Sync,
) -> Vec<AtomicU32> {
    let earliest = earliest_with_hash(runs, starts, buckets);
    let key = |example: Example| key(example.item(runs));
    let slot = |example: Example| &earliest[example.place(starts)];
    let is_mismatched = |&example: &Example| match slot(example).load(Relaxed) {
        ABSENT => false,
        earlier => key(Example(earlier)) != key(example),
    };
    let mismatched = runs.par_iter().enumerate().flat_map_iter(|(index, run)| {
        let examples = (0..run.examples.len() as u32).map(move |at| Example::new(index, at));
        examples.filter(is_mismatched)
    });
    // These few share only a hash with the first to have it. So do their equals, which are all here.
    let mut firsts = HashMap::new();
    for example in mismatched.collect::<Vec<_>>() {
        let first = *firsts.entry(key(example)).or_insert(example.0);
        slot(example).store(if first == example.0 { ABSENT } else { first }, Relaxed);
    }
    earliest
}

/// For each example of each run in turn, the first [`Example`] with its hash, unless that is itself.
fn earliest_with_hash(runs: &[Run], starts: &[usize], buckets: usize) -> Vec<AtomicU32> {
    let blanks = (0..starts[runs.len()]).into_par_iter().with_min_len(JOB);
    let earliest: Vec<_> = blanks.map(|_| AtomicU32::new(ABSENT)).collect();
    (0..buckets).into_par_iter().for_each(|bucket| {
        let entries = runs.iter().map(|run| run.buckets.get(bucket)).collect::<Vec<_>>().concat();
        let mut table = Table::new(entries.len());
        for (&[hash, example], next) in entries.iter().zip(0..) {
            let first = table.find_or_add(hash, next, |other| entries[other as usize][0] == hash);
            if first != next {
                earliest[Example(example).place(starts)].store(entries[first as usize][1], Relaxed);
            }
        }
    });
    earliest
}

/// A hash table of numbers, with linear probing, that is never more than half full.
struct Table(Vec<u32>);

impl Table {
    fn new(most: usize) -> Self {
        Self(vec![ABSENT; (2 * most).next_power_of_two()])
    }

    #[inline]
    fn find_or_add(&mut self, hash: u32, new: u32, is_it: impl Fn(u32) -> bool) -> u32 {
        let mut at = hash as usize;
        loop {
            at &= self.0.len() - 1;
            match self.0[at] {
                ABSENT => {
                    self.0[at] = new;
                    return new;
                }
                number if is_it(number) => return number,
                _ => at += 1,
            }
        }
    }
}

#[inline]
fn hash<const N: usize>(seed: u64, key: [u64; N]) -> u32 {
    const GOLDEN_RATIO: u128 = 0x9E37_79B9_7F4A_7C15;
    let mixed = key.into_iter().fold(seed, |state, word| {
        let product = u128::from(state ^ word) * GOLDEN_RATIO;
        (product >> 64) as u64 ^ product as u64
    });
    (mixed.wrapping_mul(GOLDEN_RATIO as u64) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::Numbering;

    /// Among so many keys, about thirty pairs share a hash.
    #[test]
    fn keys_that_share_a_hash_keep_their_own_numbers() {
        const KEYS: u32 = 500_000;
        let keys: Vec<u32> = (0..KEYS).chain((0..KEYS).rev()).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let words: Vec<u64> = (0..KEYS).map(|_| random.u64(..)).collect();
        let numbering = Numbering::new(keys.len(), |at| [words[keys[at] as usize]]);
        assert!(numbering.numbers == keys);
        assert!(numbering.examples.into_iter().eq(0..KEYS));
    }
}
