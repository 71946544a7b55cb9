//! Cutting a frame's draws into runs for the tiles, and into chunks for the threads.
//!
//! Chunks depend on the number of threads. Pixels do not: tiles read chunks in order, and no kernel's
//! result depends on which primitives share its lanes.

use std::ops::Range;

use super::{GROUP, Pass, Role};

/// What starting a draw costs, in primitives.
const DRAW_COST: usize = 32;

/// Enough for the last chunk to be a small part of a thread's time.
const CHUNKS_PER_THREAD: usize = 16;

/// Keeps what a chunk can add to the bins small beside their budget.
const LARGEST_CHUNK: usize = 32 * GROUP;

/// A stretch of the frame's primitives for one thread to bin.
#[derive(Clone)]
pub(crate) struct Chunk {
    pub(crate) draws: Range<usize>,
    /// Where it starts in its first draw, a whole number of groups.
    first: usize,
    /// Where it ends in its last draw.
    end: usize,
    /// Whether the tiles may be drawn before it is binned. Not so amid layers that blend by depth.
    pub(crate) may_flush_before: bool,
}

impl Chunk {
    /// This chunk's part of a draw that has `count` primitives.
    pub(crate) fn primitives(&self, draw: usize, count: usize) -> Range<usize> {
        let first = if draw == self.draws.start { self.first } else { 0 };
        first..if draw + 1 == self.draws.end { self.end } else { count }
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    /// For each draw, a number that it shares with its neighbours as long as they resolve together.
    pub(crate) runs: Vec<u32>,
    pub(crate) chunks: Vec<Chunk>,
}

impl Plan {
    pub(crate) fn make(&mut self, pass: &Pass, threads: usize) {
        self.runs.clear();
        let (mut run, mut previous, mut total) = (0, Role::Solid, 0usize);
        for draw in pass.draws {
            let role = match pass.role(draw) {
                Role::Tested | Role::Skipped => Role::Solid,
                role => role,
            };
            run += u32::from(role != previous || role == Role::InOrder);
            previous = role;
            self.runs.push(run);
            total = total.saturating_add(draw.geometry.primitives + DRAW_COST);
        }
        self.cut(pass, (total / (threads * CHUNKS_PER_THREAD)).clamp(GROUP, LARGEST_CHUNK));
    }

    fn cut(&mut self, pass: &Pass, size: usize) {
        self.chunks.clear();
        let mut room = 0;
        for (index, draw) in pass.draws.iter().enumerate() {
            let (mut first, count) = (0, draw.geometry.primitives);
            while first < count {
                if room == 0 {
                    let continues = self
                        .chunks
                        .last()
                        .is_some_and(|last| self.runs[last.draws.end - 1] == self.runs[index]);
                    let may_flush_before = !(continues && pass.role(draw) == Role::ByDepth);
                    self.chunks.push(Chunk {
                        draws: index..index,
                        first,
                        end: first,
                        may_flush_before,
                    });
                    room = size;
                }
                let end = count.min(first + room.next_multiple_of(GROUP));
                if let Some(chunk) = self.chunks.last_mut() {
                    (chunk.draws.end, chunk.end) = (index + 1, end);
                }
                room = room.saturating_sub(end - first + DRAW_COST);
                first = end;
            }
        }
    }
}
