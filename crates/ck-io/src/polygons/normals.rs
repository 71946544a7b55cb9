//! Generating normals, for a block of places at a time.
//!
//! Most places are smooth all round, and take the mean of their triangles' normals. That needs only
//! a few passes over the block's triangles. At the other places, a [`Fan`] shares the corners out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ck_math::Vector3;
use rayon::prelude::*;

use super::fan::{Fan, least_cosine, unit, weight};
use super::partition::{Groups, MOST_BUCKETS, concatenate, starts};
use super::{ABSENT, JOB, Numbering, Polygons};

/// The fewest places in a block, as a power of two.
const BLOCK_BITS: u32 = 12;

/// Vertices whose corners have the same position index and the same normal.
pub(super) struct Generated {
    /// The vertex of each corner.
    pub(super) vertices: Numbering,
    /// The normal of each vertex.
    pub(super) normals: Vec<[f32; 3]>,
}

/// The place of each position, unless each has a place of its own.
#[derive(Clone, Copy)]
pub(super) struct Places<'a>(Option<&'a [u32]>);

impl Places<'_> {
    #[inline(always)]
    pub(super) fn of(self, position: u32) -> u32 {
        self.0.map_or(position, |places| places[position as usize])
    }
}

/// The vertices of one block, numbered from zero.
#[derive(Default)]
struct Block {
    examples: Vec<u32>,
    normals: Vec<[f32; 3]>,
    /// The vertex of each place, where it is smooth.
    by_place: Vec<u32>,
    /// Each corner of the other places, with its vertex.
    by_corner: Vec<[u32; 2]>,
}

/// What is known of a place.
#[derive(Clone, Copy)]
struct Tally {
    normal: Vector3,
    /// Its first corner, with that corner's position index and smoothing group.
    corner: u32,
    key: [u32; 2],
    is_split: bool,
}

/// Normals for triangles. Positions that are equal count as one place, so seams do not show.
pub(super) fn generate(triangles: &Polygons) -> Generated {
    let Polygons { positions, corners, are_positions_distinct, .. } = triangles;
    let numbering = (!are_positions_distinct)
        .then(|| Numbering::of_positions(positions.len(), |index| positions[index]))
        .filter(|numbering| numbering.examples.len() < positions.len());
    let count = numbering.as_ref().map_or(positions.len(), |it| it.examples.len());
    let places = Places(numbering.as_ref().map(|it| it.numbers.as_slice()));

    let bits = (count / MOST_BUCKETS).next_power_of_two().ilog2().max(BLOCK_BITS);
    let blocks = count.div_ceil(1 << bits);
    let sort_run = |(job, run): (usize, &[[u32; 3]])| {
        let mut pairs = Vec::with_capacity(run.len() + run.len() / 2);
        for (&[a, b, c], triangle) in run.iter().zip((job * JOB) as u32..) {
            let [a, b, c] = [places.of(a) >> bits, places.of(b) >> bits, places.of(c) >> bits];
            pairs.push([a, triangle]);
            pairs.extend((b != a).then_some([b, triangle]));
            pairs.extend((c != a && c != b).then_some([c, triangle]));
        }
        Groups::new(blocks, pairs.iter().map(|&[block, triangle]| (block as usize, triangle)))
    };
    let runs: Vec<_> = corners.as_chunks().0.par_chunks(JOB).enumerate().map(sort_run).collect();
    let shade_block = |block: usize| {
        let members = runs.iter().map(|run| run.get(block)).collect::<Vec<_>>().concat();
        let first = block << bits;
        shade(triangles, places, &members, first as u32, (count - first).min(1 << bits))
    };
    let blocks: Vec<Block> = (0..blocks).into_par_iter().map(shade_block).collect();

    let starts = starts(blocks.iter().map(|block| block.examples.len()));
    let vertex = |&position: &u32| {
        let place = places.of(position) as usize;
        let (block, within) = (place >> bits, place & ((1 << bits) - 1));
        AtomicU32::new(starts[block] as u32 + blocks[block].by_place[within])
    };
    let numbers: Vec<_> = corners.par_iter().with_min_len(JOB).map(vertex).collect();
    blocks.par_iter().zip(&starts).for_each(|(block, &start)| {
        for &[corner, vertex] in &block.by_corner {
            numbers[corner as usize].store(start as u32 + vertex, Relaxed);
        }
    });
    let numbers = numbers.into_iter().map(AtomicU32::into_inner).collect();
    let examples = concatenate(blocks.iter().map(|block| block.examples.as_slice()));
    let normals = concatenate(blocks.iter().map(|block| block.normals.as_slice()));
    Generated { vertices: Numbering { numbers, examples }, normals }
}

/// The vertices of `count` places from `first` on, given the triangles that have a corner there.
fn shade(triangles: &Polygons, places: Places, members: &[u32], first: u32, count: usize) -> Block {
    let sources = |triangle: u32| triangles.corners.as_chunks::<3>().0[triangle as usize];
    // A place before the block wraps round to one after it.
    let within = |source: u32| places.of(source).wrapping_sub(first) as usize;

    let blank = Tally { normal: Vector3::ZERO, corner: ABSENT, key: [0; 2], is_split: false };
    let (mut tallies, mut normals) = (vec![blank; count], Vec::with_capacity(members.len()));
    for &triangle in members {
        let (sources, group) = (sources(triangle), triangles.group(triangle as usize));
        let point = |at: usize| Vector3::from(triangles.positions[sources[at] as usize]);
        let sides = [point(1) - point(0), point(2) - point(1), point(0) - point(2)];
        let cross = sides[2].cross(sides[0]);
        let sin = cross.length_squared().sqrt();
        let normal = if sin > 0.0 { cross * (1.0 / sin) } else { Vector3::ZERO };
        normals.push(normal);
        for (at, before) in [(0, 2), (1, 0), (2, 1)] {
            let Some(tally) = tallies.get_mut(within(sources[at])) else { continue };
            if tally.corner == ABSENT {
                (tally.corner, tally.key) = (3 * triangle + at as u32, [sources[at], group]);
            }
            tally.is_split |= tally.key != [sources[at], group];
            tally.normal += normal * weight(sin, -sides[at].dot(sides[before]));
        }
    }
    tallies.iter_mut().for_each(|tally| tally.normal = unit(tally.normal));
    for (&triangle, normal) in members.iter().zip(normals) {
        for source in sources(triangle) {
            if let Some(tally) = tallies.get_mut(within(source)) {
                let is_near = normal.dot(tally.normal) >= least_cosine(tally.key[1]);
                tally.is_split |= !is_near;
            }
        }
    }

    let mut split = Vec::new();
    if tallies.iter().any(|tally| tally.is_split) {
        let corners = members.iter().flat_map(|&it| sources(it).into_iter().zip(3 * it..));
        let corners = corners.map(|(source, corner)| (within(source), corner));
        split
            .extend(corners.filter(|&(place, _)| tallies.get(place).is_some_and(|it| it.is_split)));
    }
    let (fans, mut fan) = (Groups::new(count, split.into_iter()), Fan::new(triangles, places));
    let mut block = Block::default();
    for (place, tally) in tallies.iter().enumerate() {
        block.by_place.push(block.examples.len() as u32);
        if tally.is_split {
            fan.split(fans.get(place), |corners, normal| {
                let vertex = block.examples.len() as u32;
                block.by_corner.extend(corners.iter().map(|&corner| [corner, vertex]));
                block.examples.push(corners[0]);
                block.normals.push(normal);
            });
        } else if tally.corner != ABSENT {
            block.examples.push(tally.corner);
            block.normals.push(tally.normal.to_f32());
        }
    }
    block
}
