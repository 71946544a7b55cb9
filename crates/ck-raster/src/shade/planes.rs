//! The planes from which a fragment finds its barycentric coordinates.
//!
//! With corners as homogeneous points (x·w, y·w, w) over the tile, the weight of a corner at the
//! pixel p = (x, y, 1) is p's dot product with the cross product of the other two, divided by the sum
//! of all three such products. That holds for corners behind the camera too, so clipping plays no
//! part. Differences from the first corner keep it accurate for tiny triangles.
//!
//! A line is a triangle whose third corner lies infinitely far to its side. A point needs no planes.

use super::{Column, FACING, PLANES};
use crate::binning::{Projector, SUBPIXELS};
use crate::lanes::{F32, I32, LANES, Simd, Vec3, dispatch};
use crate::shader::Corner;
use crate::tile::Site;
use crate::{Draw, Motion, Topology, Winding};

/// Fetches the corners of the first `count` of the primitives in `numbers`, and fills in their planes.
pub(super) fn set_up(
    site: &Site,
    draw: &Draw,
    numbers: &[i32],
    count: usize,
    corners: &mut [[Corner; 3]],
    table: &mut [Column],
) {
    let level = site.pass.level;
    match draw.topology() {
        Topology::Points => {
            dispatch!(level, simd => set_up_all::<_, 1>(simd, site, draw, numbers, count, corners, table))
        }
        Topology::Lines => {
            dispatch!(level, simd => set_up_all::<_, 2>(simd, site, draw, numbers, count, corners, table))
        }
        Topology::Triangles => {
            dispatch!(level, simd => set_up_all::<_, 3>(simd, site, draw, numbers, count, corners, table))
        }
    }
}

#[inline(always)]
fn set_up_all<S: Simd, const K: usize>(
    simd: S,
    site: &Site,
    draw: &Draw,
    numbers: &[i32],
    count: usize,
    packets: &mut [[Corner; 3]],
    table: &mut [Column],
) {
    let (projector, primitives) =
        (Projector::new(draw, site.pass.size), draw.geometry.corners::<K>());
    // All indices first, then all positions: each loop's cache misses then overlap.
    for (packet, corners) in packets.iter_mut().enumerate() {
        let used = I32::lane_numbers(simd).lt((count - packet * LANES) as i32);
        let numbers =
            used.select(I32::read(simd, &numbers[packet * LANES..]), I32::splat(simd, numbers[0]));
        for (lane, number) in numbers.to_array().into_iter().enumerate() {
            for (corner, index) in corners.iter_mut().zip(primitives[number as usize]) {
                corner.indices.0[lane] = index.cast_signed();
            }
        }
    }
    if draw.geometry.is_large() {
        draw.program.prefetch_vertices(site.pass.level, draw.attributes, packets, K);
    }
    for corners in packets.iter_mut() {
        for corner in &mut corners[..K] {
            corner.set_position(draw.geometry.positions(simd, &corner.indices));
        }
        if draw.motion != Motion::Still {
            draw.program.move_corners(site.pass.level, draw.attributes, &mut corners[..K]);
        }
    }

    let table = &mut table[..=FACING];
    let [left, top] =
        [0, 1].map(|axis| (site.origin[axis] * SUBPIXELS - projector.center[axis]) as f32);
    let front = if draw.front == Winding::Clockwise { 1.0 } else { -1.0 };
    for (packet, corners) in packets.iter().enumerate() {
        if K == 1 {
            table[FACING].store(packet, F32::splat(simd, 1.0));
            continue;
        }
        let (mut points, mut largest) = ([Vec3::default().splat(simd); 3], F32::splat(simd, 0.0));
        for (point, corner) in points.iter_mut().zip(&corners[..K]) {
            let clip = corner.position(simd).project(&projector.rows);
            *point = Vec3::new(clip.x - clip.w * left, clip.y - clip.w * top, clip.w);
            largest = largest.max(clip.w.abs());
        }
        // Any common factor cancels. This one keeps the products in range at any scale of model.
        let scale =
            Vec3::new(1.0 / SUBPIXELS as f32, 1.0 / SUBPIXELS as f32, 1.0) * (1.0 / largest);
        let [first, second, third] = [points[0] * scale, points[1] * scale, points[2] * scale];
        let (along, across) = match K {
            2 => (second - first, Vec3 { z: F32::splat(simd, 0.0), ..first.cross(second - first) }),
            _ => (second - first, third - first),
        };
        let total = along.cross(across);
        for (plane, columns) in [across.cross(first), first.cross(along), total]
            .iter()
            .zip(table[PLANES..].as_chunks_mut::<3>().0)
        {
            columns[0].store(packet, plane.x);
            columns[1].store(packet, plane.y);
            columns[2].store(packet, plane.z);
        }
        table[FACING]
            .store(packet, if K == 3 { first.dot(total) * front } else { F32::splat(simd, 1.0) });
    }
}
