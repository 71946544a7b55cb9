//! Generating normals: find the triangles round each place, and let a [`Fan`] share them out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use super::fan::Fan;
use super::partition::{Groups, MOST_BUCKETS, concatenate, starts};
use super::{JOB, Numbering, Polygons};

/// The fewest places in a block, as a power of two.
const BLOCK_BITS: u32 = 12;

/// Vertices whose corners have the same position index and the same normal.
pub(super) struct Generated {
    /// The vertex of each corner.
    pub(super) vertices: Numbering,
    /// The normal of each vertex.
    pub(super) normals: Vec<[f32; 3]>,
}

/// Normals for triangles. Positions that are equal count as one place, so seams do not show.
pub(super) fn generate(triangles: &Polygons) -> Generated {
    let Polygons { positions, corners, .. } = triangles;
    let places = Numbering::of_positions(positions.len(), |index| positions[index]);
    let place = |corner: u32| places.numbers[corners[corner as usize] as usize] as usize;

    // Corners are sorted by block of places and then by place, so that both sorts stay in the cache.
    let bits = (places.examples.len() / MOST_BUCKETS).next_power_of_two().ilog2().max(BLOCK_BITS);
    let blocks = places.examples.len().div_ceil(1 << bits);
    let sort_run = |(job, run): (usize, &[u32])| {
        let corners = (job * JOB) as u32..(job * JOB + run.len()) as u32;
        Groups::new(blocks, corners.map(|corner| (place(corner) >> bits, corner)))
    };
    let runs: Vec<_> = corners.par_chunks(JOB).enumerate().map(sort_run).collect();

    let numbers = corners.par_iter().with_min_len(JOB).map(|_| AtomicU32::new(0));
    let numbers: Vec<_> = numbers.collect();
    let shade_block = |block: usize| {
        let (first, mut fan) = (block << bits, Fan::new(triangles, &places.numbers));
        let count = (places.examples.len() - first).min(1 << bits);
        let corners = runs.iter().flat_map(|run| run.get(block));
        let fans = Groups::new(count, corners.map(|&corner| (place(corner) - first, corner)));
        let (mut examples, mut normals) = (Vec::new(), Vec::new());
        for place in 0..count {
            fan.split(fans.get(place), |corners, normal| {
                for &corner in corners {
                    numbers[corner as usize].store(examples.len() as u32, Relaxed);
                }
                examples.push(corners[0]);
                normals.push(normal);
            });
        }
        (examples, normals)
    };
    let shaded: Vec<_> = (0..blocks).into_par_iter().map(shade_block).collect();

    let starts = starts(shaded.iter().map(|(examples, _)| examples.len()));
    let mut numbers: Vec<u32> = numbers.into_iter().map(AtomicU32::into_inner).collect();
    numbers.par_iter_mut().enumerate().with_min_len(JOB).for_each(|(corner, number)| {
        *number += starts[place(corner as u32) >> bits] as u32;
    });
    let examples = concatenate(shaded.iter().map(|(examples, _)| examples.as_slice()));
    let normals = concatenate(shaded.iter().map(|(_, normals)| normals.as_slice()));
    Generated { vertices: Numbering { numbers, examples }, normals }
}
