//! Clipping in homogeneous space (Sutherland and Hodgman, *Reentrant polygon clipping*, 1974).
//!
//! Only primitives that cross the near plane or the guard band come here, so this is plain scalar
//! code. It clips positions alone: varyings are interpolated over the unclipped primitive, and the
//! depth test stands in for the far plane.
//!
//! A crossing is always found from the inner end of an edge towards the outer, and the planes are
//! always taken in one order, so two triangles that share an edge get the same new corners.

use super::project::{GUARD_BAND, Projector};
use crate::lanes::{F32, I32, LANES, Mask, Simd, Vec4, set_bits};

type Corner = [f64; 4];

const GUARD: f64 = GUARD_BAND as f64;

/// A corner is inside a plane where their dot product is not negative.
const PLANES: [[f64; 4]; 5] = [
    [0.0, 0.0, -1.0, 1.0],
    [1.0, 0.0, 0.0, GUARD],
    [-1.0, 0.0, 0.0, GUARD],
    [0.0, 1.0, 0.0, GUARD],
    [0.0, -1.0, 0.0, GUARD],
];

/// The primitives that lie wholly before the near plane, or well beyond one side of the frame.
#[inline(always)]
pub(super) fn wholly_outside<S: Simd, const K: usize>(
    corners: &[Vec4<F32<S>>; K],
    projector: &Projector,
) -> Mask<S> {
    // A line or a point may reach in from outside by half its width.
    let margin =
        if K == 3 { 1.0 } else { crate::Draw::MAX_WIDTH / 2.0 + 1.0 } * super::SUBPIXELS as f32;
    let [across, down] = projector.center.map(|center| center as f32 + margin);
    let mut beyond = [Mask::splat(corners[0].w.simd(), true); 5];
    for &Vec4 { x, y, z, w } in corners {
        beyond[0] &= z.gt(w);
        beyond[1] &= x.gt(w * across);
        beyond[2] &= x.lt(w * -across);
        beyond[3] &= y.gt(w * down);
        beyond[4] &= y.lt(w * -down);
    }
    beyond[0] | beyond[1] | beyond[2] | beyond[3] | beyond[4]
}

/// What clipping leaves of the primitives in `lanes`, in order and sixteen at a time, with the
/// number of the primitive that each piece came from.
#[inline(always)]
pub(super) fn clip_all<S: Simd, const K: usize>(
    corners: &[Vec4<F32<S>>; K],
    numbers: I32<S>,
    lanes: Mask<S>,
    unclipped: Mask<S>,
) -> impl Iterator<Item = ([Vec4<F32<S>>; K], I32<S>, Mask<S>)> {
    let (simd, numbers, unclipped) = (numbers.simd(), numbers.to_array(), unclipped.to_bits());
    let mut parts = [[[0.0; LANES]; 4]; K];
    for (parts, corner) in parts.iter_mut().zip(corners) {
        *parts =
            [corner.x.to_array(), corner.y.to_array(), corner.z.to_array(), corner.w.to_array()];
    }
    let mut pieces =
        Pieces::<K> { parts: [[[0.0; MOST_PIECES]; 4]; K], numbers: [0; MOST_PIECES], len: 0 };
    for lane in set_bits(lanes.to_bits()) {
        let primitive =
            parts.each_ref().map(|corner| corner.each_ref().map(|part| f64::from(part[lane])));
        if unclipped >> lane & 1 != 0 {
            pieces.push(primitive, numbers[lane]);
        } else {
            clip(primitive, |piece| pieces.push(piece, numbers[lane]));
        }
    }
    let mut first = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let left = pieces.len.checked_sub(first).filter(|&left| left > 0)?;
            let mut corners = [Vec4::default().splat(simd); K];
            for (corner, [x, y, z, w]) in corners.iter_mut().zip(&pieces.parts) {
                *corner = Vec4::new(
                    read(simd, x, first),
                    read(simd, y, first),
                    read(simd, z, first),
                    read(simd, w, first),
                );
            }
            let numbers = I32::read(simd, &pieces.numbers[first..]);
            first += LANES;
            Some((corners, numbers, I32::lane_numbers(simd).lt(left as i32)))
        },
    )
}

#[inline(always)]
fn read<S: Simd>(simd: S, values: &[f32], first: usize) -> F32<S> {
    I32::read(simd, bytemuck::cast_slice(&values[first..])).as_float_bits()
}

/// Each plane adds at most one corner to a convex polygon.
const MOST_CORNERS: usize = 3 + PLANES.len();
const MOST_PIECES: usize = (MOST_CORNERS - 2) * LANES;

struct Pieces<const K: usize> {
    parts: [[[f32; MOST_PIECES]; 4]; K],
    numbers: [i32; MOST_PIECES],
    len: usize,
}

impl<const K: usize> Pieces<K> {
    fn push(&mut self, piece: [Corner; K], number: i32) {
        for (parts, [x, y, z, w]) in self.parts.iter_mut().zip(piece) {
            // Cancellation in a crossing far from both ends can leave it outside the guard band.
            let [x, y] = [x, y].map(|part| part.max(-GUARD * w).min(GUARD * w));
            for (part, value) in parts.iter_mut().zip([x, y, z.min(w), w]) {
                part[self.len] = value as f32;
            }
        }
        self.numbers[self.len] = number;
        self.len += 1;
    }
}

/// Calls `piece` with what is left of a point, of a line, or of a triangle as a fan.
fn clip<const K: usize>(primitive: [Corner; K], mut piece: impl FnMut([Corner; K])) {
    if !primitive.as_flattened().iter().all(|part| part.is_finite()) {
        return;
    }
    let (mut polygon, mut len) = ([[0.0; 4]; MOST_CORNERS], K);
    polygon[..K].copy_from_slice(&primitive);
    for plane in PLANES {
        let before = polygon;
        let mut kept = 0;
        // Rounding can dent a polygon that has next to no area, and then a plane adds two corners.
        let mut keep = |corner| {
            polygon[kept.min(MOST_CORNERS - 1)] = corner;
            kept = MOST_CORNERS.min(kept + 1);
        };
        for index in 0..len {
            let (from, to) = (before[index], before[(index + 1) % len]);
            let (from_height, to_height) = (height(plane, from), height(plane, to));
            if from_height >= 0.0 {
                keep(from);
            }
            // A line has no edge back to its start.
            match (from_height >= 0.0, to_height >= 0.0) {
                _ if K < 3 && index + 1 == len => {}
                (true, false) => keep(crossing(from, to, from_height / (from_height - to_height))),
                (false, true) => keep(crossing(to, from, to_height / (to_height - from_height))),
                _ => {}
            }
        }
        len = kept;
    }
    for fan in 0..(len + 1).saturating_sub(K) {
        piece(std::array::from_fn(|corner| polygon[if corner == 0 { 0 } else { corner + fan }]));
    }
}

fn height(plane: [f64; 4], corner: Corner) -> f64 {
    plane[0] * corner[0] + plane[1] * corner[1] + plane[2] * corner[2] + plane[3] * corner[3]
}

fn crossing(inner: Corner, outer: Corner, t: f64) -> Corner {
    std::array::from_fn(|part| inner[part] + (outer[part] - inner[part]) * t)
}
