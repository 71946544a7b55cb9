//! One chunk's packets, and its entries by tile.

use super::Packet;
use crate::lanes::Row;

/// The lanes of a packet that touch a tile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    /// Where the packet starts in its chunk's rows.
    pub(super) row: u32,
    pub(crate) draw: u32,
    pub(crate) lanes: u16,
    /// Which bins the packet is in. It is filled in when a tile gathers its entries.
    pub(super) chunk: u16,
}

impl Entry {
    /// The entry of one primitive of the packet.
    pub(crate) fn only(self, lane: usize) -> Self {
        Self { lanes: 1 << lane, ..self }
    }

    #[inline(always)]
    pub(crate) fn packet(self, chunks: &[Bins]) -> Packet<'_> {
        Packet(&chunks[usize::from(self.chunk)].rows[self.row as usize..])
    }
}

#[derive(Default)]
pub(crate) struct Bins {
    pub(super) rows: Vec<Row>,
    /// Entries with their tiles, in the order that they were made.
    made: Vec<(u32, Entry)>,
    /// Entries by tile, and within a tile in the order that they were made.
    sorted: Vec<Entry>,
    first_tile: usize,
    /// Where each tile from `first_tile` on starts in `sorted`, and where the last one ends.
    starts: Vec<u32>,
}

impl Bins {
    /// The most chunks that tiles can read at once.
    pub(crate) const MOST_CHUNKS: usize = 1 << 16;

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.made.clear();
        self.sorted.clear();
        self.starts.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, tile: usize, entry: Entry) {
        self.made.push((tile as u32, entry));
    }

    /// A counting sort, over only the tiles from the first to the last that were touched.
    pub(super) fn sort(&mut self) {
        let tiles = self.made.iter().map(|&(tile, _)| tile as usize);
        let (Some(first), Some(last)) = (tiles.clone().min(), tiles.clone().max()) else { return };
        self.first_tile = first;
        self.starts.resize(last - first + 2, 0);
        tiles.for_each(|tile| self.starts[tile - first] += 1);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.sorted.resize(self.made.len(), Entry::default());
        for &(tile, entry) in self.made.iter().rev() {
            let start = &mut self.starts[tile as usize - first];
            *start -= 1;
            self.sorted[*start as usize] = entry;
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    /// The memory in use.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
            + size_of_val(&self.made[..])
            + size_of_val(&self.sorted[..])
            + size_of_val(&self.starts[..])
    }

    /// About the memory that is held.
    pub(crate) fn capacity(&self) -> usize {
        self.rows.capacity() * size_of::<Row>()
            + self.made.capacity() * (size_of::<(u32, Entry)>() + size_of::<Entry>())
    }

    /// Gives back the memory that is not in use.
    pub(crate) fn shrink(&mut self) {
        self.rows.shrink_to_fit();
        self.made.shrink_to_fit();
        self.sorted.shrink_to_fit();
    }

    pub(crate) fn entries(&self, tile: usize) -> &[Entry] {
        match tile.checked_sub(self.first_tile).and_then(|tile| self.starts.get(tile..tile + 2)) {
            Some(&[start, end]) => &self.sorted[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Replaces `entries` with those of one tile from all chunks, in the order of the draws.
    pub(crate) fn gather(chunks: &[Self], tile: usize, entries: &mut Vec<Entry>) {
        entries.clear();
        for (chunk, bins) in chunks.iter().enumerate() {
            let own = bins.entries(tile).iter();
            entries.extend(own.map(|&entry| Entry { chunk: chunk as u16, ..entry }));
        }
    }
}
