//! Giving equal items one number, in parallel.
//!
//! Each job first numbers its own run of items, which removes most repeats, since files keep
//! neighbours together. What is left is split by hash into buckets, and each bucket is searched
//! alone. No table outgrows the cache, so the time for an item does not rise with their count.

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
    /// The hash of each example, and its place among them.
    buckets: Groups<[u32; 2]>,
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
            let entries = hashes.iter().zip(0..).map(|(&hash, at)| (bucket(hash), [hash, at]));
            Run { examples, buckets: Groups::new(buckets, entries) }
        };
        let mut runs: Vec<Run> = numbers.par_chunks_mut(JOB).enumerate().map(number_run).collect();
        if runs.len() == 1 {
            return Self { numbers, examples: runs.remove(0).examples };
        }

        let starts = starts(runs.iter().map(|run| run.examples.len()));
        let earliest = earliest_equals(&runs, &starts, buckets, |a, b| key(a) == key(b));
        let (mut merged, mut examples) = (Vec::with_capacity(earliest.len()), Vec::new());
        for (&example, earliest) in runs.iter().flat_map(|run| &run.examples).zip(earliest) {
            merged.push(match earliest.into_inner() {
                ABSENT => {
                    examples.push(example);
                    examples.len() as u32 - 1
                }
                earlier => merged[earlier as usize],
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

/// For each example of each run in turn, the first equal one in an earlier run, or [`ABSENT`].
fn earliest_equals(
    runs: &[Run],
    starts: &[usize],
    buckets: usize,
    are_equal: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<AtomicU32> {
    let earliest: Vec<_> = (0..starts[runs.len()]).map(|_| AtomicU32::new(ABSENT)).collect();
    (0..buckets).into_par_iter().for_each(|bucket| {
        let mut entries = Vec::new();
        for (run, index) in runs.iter().zip(0..) {
            entries.extend(run.buckets.get(bucket).iter().map(|&[hash, at]| [hash, index, at]));
        }
        let item = |[_, run, at]: [u32; 3]| runs[run as usize].examples[at as usize] as usize;
        let place = |[_, run, at]: [u32; 3]| starts[run as usize] + at as usize;
        let mut table = Table::new(entries.len());
        for (&entry, next) in entries.iter().zip(0..) {
            let first = table.find_or_add(entry[0], next, |other| {
                let other = entries[other as usize];
                other[0] == entry[0] && are_equal(item(other), item(entry))
            });
            if first != next {
                earliest[place(entry)].store(place(entries[first as usize]) as u32, Relaxed);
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
