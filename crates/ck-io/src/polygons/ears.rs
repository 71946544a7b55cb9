//! Ear clipping, in a time that no outline can stretch.
//!
//! An ear is a convex corner whose triangle holds no other corner, and every simple polygon has one.
//! The ear with the shortest cut goes first, which keeps
//! searches local. Only its two neighbours then need another look. An outline that crosses itself
//! can run out of ears: it then loses the corner with the shortest cut, which undoes a small loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ck_math::Vector2;

use super::blockers::Blockers;
use crate::error::{Error, Result};

/// The most corners that an outline may have. Searches grow with the root of their number.
const MOST_CORNERS: usize = 100_000;

/// The steps of search that each corner pays for. A star of 100,000 thin spikes needs a fraction.
const STEPS_PER_CORNER: usize = 4096;

/// In the order of clipping.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Ear,
    /// Where an outline touches itself, a corner can be freed without a change to its neighbours.
    ToCheckAgain,
    NoEar,
}

/// A rank, the bits of the cut's squared length, and a corner.
type Entry = (Rank, u64, u32);

#[derive(Default)]
pub(super) struct Clipper {
    /// The corners before and after each.
    links: Vec<[u32; 2]>,
    /// The entry in the queue that holds for each corner that is left. Any other is stale.
    current: Vec<Option<Entry>>,
    queue: BinaryHeap<Reverse<Entry>>,
    blockers: Blockers,
}

impl Clipper {
    /// Gives `emit` the n − 2 triangles of a counter-clockwise outline of n corners, three or more.
    pub(super) fn clip(
        &mut self,
        outline: &[Vector2],
        mut emit: impl FnMut([u32; 3]),
    ) -> Result<()> {
        if outline.len() > MOST_CORNERS {
            let cause = format!("a concave face has {} corners", outline.len());
            return Err(Error::unsupported(format!("{cause}, and the limit is {MOST_CORNERS}")));
        }
        let size = outline.len() as u32;
        self.links.clear();
        self.links.extend((0..size).map(|at| [(at + size - 1) % size, (at + 1) % size]));
        self.current.resize(outline.len(), None);
        self.queue.clear();
        self.blockers.reset(outline.iter().copied());
        (0..size).for_each(|corner| self.mark(outline, corner));
        for corner in 0..size {
            self.enqueue(outline, corner, Rank::ToCheckAgain)?;
        }
        let mut left = size;
        while left > 2
            && let Some(Reverse(entry @ (rank, _, corner))) = self.queue.pop()
        {
            if self.current[corner as usize].take_if(|current| *current == entry).is_none() {
                continue;
            }
            if rank == Rank::ToCheckAgain {
                self.enqueue(outline, corner, Rank::NoEar)?;
                continue;
            }
            let ends @ [before, after] = self.links[corner as usize];
            let [a, b, c] = self.triangle(outline, corner);
            let is_backwards = (b - a).cross(c - b) < 0.0;
            emit(if is_backwards { [before, after, corner] } else { [before, corner, after] });
            (self.links[before as usize][1], self.links[after as usize][0]) = (after, before);
            self.blockers.set(corner as usize, false);
            ends.into_iter().for_each(|end| self.mark(outline, end));
            for end in ends {
                self.enqueue(outline, end, Rank::ToCheckAgain)?;
            }
            left -= 1;
        }
        Ok(())
    }

    fn triangle(&self, outline: &[Vector2], corner: u32) -> [Vector2; 3] {
        let [before, after] = self.links[corner as usize];
        [before, corner, after].map(|at| outline[at as usize])
    }

    /// A triangle that holds any corner holds one that is not convex.
    fn mark(&mut self, outline: &[Vector2], corner: u32) {
        let [a, b, c] = self.triangle(outline, corner);
        self.blockers.set(corner as usize, (b - a).cross(c - b) <= 0.0);
    }

    /// Ranks a corner as an ear, or else as `otherwise`.
    fn enqueue(&mut self, outline: &[Vector2], corner: u32, otherwise: Rank) -> Result<()> {
        if self.blockers.steps / STEPS_PER_CORNER > outline.len() {
            let cause = format!("a face of {} corners is too intricate to cut up", outline.len());
            return Err(Error::unsupported(format!("{cause}; export it as triangles")));
        }
        let triangle @ [a, b, c] = self.triangle(outline, corner);
        let turn = (b - a).cross(c - b);
        // A repeated corner, or a spike with no width, hides the true turn and so goes first.
        let is_void = turn == 0.0 && (b - a).dot(c - b) <= 0.0;
        let is_ear = is_void || turn > 0.0 && !self.blockers.any_within(triangle);
        let length = if is_void { 0.0 } else { (c - a).length_squared() };
        let entry = (if is_ear { Rank::Ear } else { otherwise }, length.to_bits(), corner);
        self.current[corner as usize] = Some(entry);
        self.queue.push(Reverse(entry));
        Ok(())
    }
}
