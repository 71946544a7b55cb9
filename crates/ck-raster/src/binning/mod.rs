//! Stage 2: from primitives to lists of packets, one list for each tile.
//!
//! Sixteen primitives at a time are transformed, snapped to the subpixel grid and culled. Those that
//! may cover a sample are packed, sixteen to a packet, and each tile that a packet touches gets an
//! entry with a mask of the lanes that touch it.

mod bins;
mod clip;
mod overlap;
mod packet;
mod project;
mod survivors;
mod widen;

pub(crate) use bins::{Bins, Entry};
pub(crate) use packet::{Packet, PixelBox, Snapped, doubled_area};
pub(crate) use project::{Projector, SUBPIXEL_BITS, SUBPIXELS};
use survivors::Survivors;

use crate::lanes::{F32, I32, LANES, Mask, Row, Simd, Vec4, dispatch, outlined, set_bits};
use crate::prepare::{CLUSTER, Chunk, GROUP, Pass, Role, Sieve};
use crate::shader::Corner;
use crate::{Draw, Motion, Topology};

#[derive(Default)]
struct Scratch {
    /// The first primitive of each cluster of a draw that may show.
    clusters: Vec<usize>,
    /// The corners of one cluster.
    fetched: [[Corner; 3]; CLUSTER / LANES],
}

/// Fills `bins` from one chunk of the frame.
pub(crate) fn bin_chunk(pass: &Pass, chunk: &Chunk, bins: &mut Bins) {
    bins.clear();
    let scratch = &mut Scratch::default();
    let mut survivors = Survivors::new(pass, bins);
    for index in chunk.draws.clone() {
        let draw = &pass.draws[index];
        if pass.role(draw) == Role::Skipped || !survivors.start_draw(index) {
            continue;
        }
        let primitives = chunk.primitives(index, draw.geometry.primitives);
        let survivors = &mut survivors;
        match draw.topology() {
            Topology::Points => {
                dispatch!(pass.level, simd => bin_draw::<_, 1>(simd, pass, draw, primitives, scratch, survivors))
            }
            Topology::Lines => {
                dispatch!(pass.level, simd => bin_draw::<_, 2>(simd, pass, draw, primitives, scratch, survivors))
            }
            Topology::Triangles => {
                dispatch!(pass.level, simd => bin_draw::<_, 3>(simd, pass, draw, primitives, scratch, survivors))
            }
        }
    }
    bins.sort();
}

#[inline(always)]
fn bin_draw<S: Simd, const K: usize>(
    simd: S,
    pass: &Pass,
    draw: &Draw,
    primitives: std::ops::Range<usize>,
    Scratch { clusters, fetched }: &mut Scratch,
    survivors: &mut Survivors,
) {
    let projector = Projector::new(draw, pass.size);
    let sieve = Sieve::new(draw, &projector, survivors.part());
    let packets = draw.geometry.corners::<K>().as_chunks::<LANES>().0;
    // The visible clusters are known well ahead, so their memory is asked for before it is needed.
    clusters.clear();
    for group in primitives.clone().step_by(GROUP) {
        let mut visible =
            u16::MAX >> (LANES - (primitives.end - group).div_ceil(CLUSTER).min(LANES));
        if let Some(sieve) = &sieve {
            visible &= sieve.visible(simd, draw.geometry, group / GROUP);
        }
        clusters.extend(set_bits(visible).map(|cluster| group + cluster * CLUSTER));
    }
    // A cluster's positions are all fetched first, so that the waits for them overlap.
    for (index, &cluster) in clusters.iter().enumerate() {
        let firsts = (cluster..primitives.end.min(cluster + CLUSTER)).step_by(LANES);
        for (first, corners) in firsts.clone().zip(&mut *fetched) {
            if let Some(&[soon, later]) = clusters.get(index + 2..).and_then(<[_]>::first_chunk) {
                let (soon, later) = (soon + (first - cluster), later + (first - cluster));
                prefetch_primitives(simd, draw, &packets[soon / LANES], later);
            }
            fetch(simd, pass, draw, &packets[first / LANES], corners);
        }
        for (first, corners) in firsts.zip(&*fetched) {
            let numbers = I32::lane_numbers(simd) + first as i32;
            let mut clip = [Vec4::default().splat(simd); K];
            for (clip, corner) in clip.iter_mut().zip(corners) {
                *clip = corner.position(simd).project(&projector.rows);
            }
            place(&projector, clip, numbers, numbers.lt(primitives.end as i32), survivors);
        }
    }
    survivors.finish_draw(simd);
}

/// Asks for some positions of the primitives `soon`, and for the indices of sixteen from `later` on.
#[inline(always)]
fn prefetch_primitives<S: Simd, const K: usize>(
    simd: S,
    draw: &Draw,
    soon: &[[u32; K]; LANES],
    later: usize,
) {
    for part in 0..K {
        draw.geometry.prefetch(simd, (later + part * LANES / K) as i32);
    }
    for primitive in [&soon[0], &soon[LANES / 3], &soon[2 * LANES / 3]] {
        draw.geometry.prefetch_position(simd, primitive[0]);
        draw.geometry.prefetch_position(simd, primitive[K - 1]);
    }
}

/// Fills in the positions of the corners of sixteen primitives.
#[inline(always)]
fn fetch<S: Simd, const K: usize>(
    simd: S,
    pass: &Pass,
    draw: &Draw,
    primitives: &[[u32; K]; LANES],
    corners: &mut [Corner; 3],
) {
    let indices = {
        #[inline(always)]
        |number: usize| {
            let mut indices = Row::default();
            for (index, primitive) in indices.0.iter_mut().zip(primitives) {
                *index = primitive[number].cast_signed();
            }
            indices
        }
    };
    for (number, corner) in corners[..K].iter_mut().enumerate() {
        corner.set_position(draw.geometry.positions(simd, &indices(number)));
    }
    if draw.motion != Motion::Still {
        for (number, corner) in corners[..K].iter_mut().enumerate() {
            corner.indices = indices(number);
        }
        draw.program.move_corners(pass.level, draw.attributes, &mut corners[..K]);
    }
}

/// Snaps primitives and hands them on, after clipping the few that need it.
#[inline(always)]
fn place<S: Simd, const K: usize>(
    projector: &Projector,
    corners: [Vec4<F32<S>>; K],
    numbers: I32<S>,
    mut lanes: Mask<S>,
    survivors: &mut Survivors,
) {
    let unclipped = project::needs_no_clipping(&corners);
    if (lanes & !unclipped).any() {
        lanes &= !clip::wholly_outside(&corners, projector);
        if (lanes & !unclipped).any() {
            return outlined(
                numbers.simd(),
                #[inline(always)]
                move || {
                    for (corners, numbers, lanes) in
                        clip::clip_all(&corners, numbers, lanes, unclipped)
                    {
                        survivors.add(
                            projector.snap(&corners),
                            numbers,
                            lanes & project::can_divide(&corners),
                        );
                    }
                },
            );
        }
    }
    survivors.add(projector.snap(&corners), numbers, lanes);
}
