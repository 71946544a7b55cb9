//! Polygons with holes: a slit to each hole makes one outline of them.
//!
//! Holes are joined from right to left, each by its rightmost corner, so that no slit can meet a
//! hole that is yet to be joined.

use std::ops::Range;

use ck_math::Vector2;

use super::ears::Clipper;
use crate::error::{Error, Result};

/// Each hole takes a pass over the corners, so this bounds their product.
const MOST_HOLES_TIMES_CORNERS: usize = 200_000_000;

/// The corners of counter-clockwise triangles. `outline` runs counter-clockwise through `points`,
/// and each of `holes` either way. A hole that is not within the outline makes no difference.
pub(crate) fn cut_around_holes(
    points: &[Vector2],
    outline: Range<u32>,
    holes: &[Range<u32>],
) -> Result<Vec<u32>> {
    if holes.len().saturating_mul(points.len()) > MOST_HOLES_TIMES_CORNERS {
        let (holes, corners) = (holes.len(), points.len());
        return Err(Error::unsupported(format!(
            "a face has {holes} holes and {corners} corners, and the limit of their product is \
             {MOST_HOLES_TIMES_CORNERS}"
        )));
    }
    let point = |corner: u32| points[corner as usize];
    let rightwards = |a: &u32, b: &u32| point(*a)[0].total_cmp(&point(*b)[0]);
    let clockwise_from_the_right = |hole: &Range<u32>| {
        let mut ring: Vec<u32> = hole.clone().collect();
        let spoke = |corner: u32| point(corner) - point(hole.start);
        if ring.windows(2).map(|side| spoke(side[0]).cross(spoke(side[1]))).sum::<f64>() > 0.0 {
            ring.reverse();
        }
        let first = (0..ring.len()).max_by(|&a, &b| rightwards(&ring[a], &ring[b]))?;
        ring.rotate_left(first);
        Some(ring)
    };
    let mut holes: Vec<_> = holes.iter().filter_map(clockwise_from_the_right).collect();
    holes.sort_by(|a, b| rightwards(&b[0], &a[0]));

    let mut ring: Vec<u32> = outline.collect();
    for hole in holes {
        if let Some(at) = in_sight(point(hole[0]), ring.len(), |at| point(ring[at])) {
            let slit = [ring[at]].into_iter().chain(hole.iter().copied()).chain([hole[0]]);
            ring.splice(at..at, slit.collect::<Vec<_>>());
        }
    }
    let (outline, mut corners) = (Vec::from_iter(ring.iter().map(|&at| point(at))), Vec::new());
    Clipper::default().clip(&outline, |ear| corners.extend(ear.map(|at| ring[at as usize])))?;
    Ok(corners)
}

/// A corner of a ring that can be seen from `eye`, to its right.
fn in_sight(eye: Vector2, size: usize, point: impl Fn(usize) -> Vector2) -> Option<usize> {
    let spoke = |at: usize| point(if at < size { at } else { at - size }) - eye;
    // A ray to the right leaves the polygon through a side that runs upwards.
    let exits = (0..size).filter_map(|at| {
        let (from, to) = (spoke(at), spoke(at + 1));
        (from[1] <= 0.0 && to[1] >= 0.0 && from[1] < to[1] && from.cross(to) >= 0.0)
            .then(|| (from.cross(to) / (to[1] - from[1]), from, to))
    });
    let (_, from, to) = exits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let end = if from[1] == 0.0 || to[1] != 0.0 && from[0] > to[0] { from } else { to };

    // Of the corners between the ray and that end, the nearest to the ray is hidden by no other.
    let is_between = |&at: &usize| {
        let it = spoke(at);
        let is_in_angle = it[1] * end[1] >= 0.0 && it.cross(end) * end[1] >= 0.0;
        let is_on_hand = if end[1] == 0.0 { it[1] == 0.0 } else { is_in_angle };
        it[0] >= 0.0 && is_on_hand && (to - from).cross(it - from) >= 0.0 || it == end
    };
    // Earlier slits leave several corners at one place, of which one opens towards the eye.
    let faces_eye = |&at: &usize| {
        let it = spoke(at);
        let mut others = (1..size).map(|step| spoke(at + step)).filter(|&other| other != it);
        let (after, before) = (others.next().unwrap_or(it), others.next_back().unwrap_or(it));
        let (left_of_in, left_of_out) = (before.cross(it) >= 0.0, it.cross(after) >= 0.0);
        let is_convex = (it - before).cross(after - it) > 0.0;
        if is_convex { left_of_in && left_of_out } else { left_of_in || left_of_out }
    };
    let is_first_of_repeats = |&at: &usize| spoke(at) != spoke(at + size - 1);
    let order =
        |at: usize| [(spoke(at)[1] / spoke(at)[0]).abs().max(0.0), spoke(at).length_squared()];
    let candidates = (0..size).filter(is_between).filter(is_first_of_repeats).filter(faces_eye);
    candidates.min_by(|&a, &b| {
        let (a, b) = (order(a), order(b));
        a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
    })
}
