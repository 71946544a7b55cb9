//! The normals of the triangles that meet at one place.
//!
//! Triangles that share an edge, and bend there by less than the crease angle, are in one patch.
//! A patch's normal is the mean of theirs, weighted by area and by the angle at the corner: a wide
//! face stays flat beside a narrow fillet, and it does not matter how a rectangle was cut. Edges
//! are matched by sorting, so a fan of n triangles takes n log n.

use ck_math::Vector3;

use super::normals::Places;
use super::{BY_ANGLE, FLAT, Polygons};

/// The cosine of the crease angle, 40°. A chamfer of 45° is sharp, and a prism of ten sides is round.
const COS_CREASE: f64 = 0.766_044_443_118_978;

/// The cosine of half the crease angle.
const COS_HALF_CREASE: f64 = 0.939_692_620_785_908;

/// Flat faces this near to parallel share their vertices.
const COS_PARALLEL: f64 = 1.0 - 1e-10;

/// Where more triangles than this share an edge, each is compared only with so many.
const MOST_ON_AN_EDGE: usize = 4;

/// For a place where no triangle has an area, and so none is drawn.
const ANY_NORMAL: Vector3 = Vector3::Z;

/// One triangle's part of a fan.
#[derive(Clone, Copy)]
struct Wedge {
    corner: u32,
    /// The index of its position.
    source: u32,
    group: u32,
    /// Of unit length, or zero if it has no area.
    normal: Vector3,
    weight: f64,
}

pub(super) struct Fan<'a> {
    triangles: &'a Polygons<'a>,
    places: Places<'a>,
    wedges: Vec<Wedge>,
    /// The place at each edge's far end, and then twice its wedge, plus one if it runs inwards.
    edges: Vec<[u32; 2]>,
    /// A union-find forest of sides: twice a wedge for its front, plus one for its back. A triangle
    /// that is wound against its neighbours joins its back to their fronts.
    parents: Vec<u32>,
    sums: Vec<Vector3>,
    /// For each wedge, the sum that gives its normal, its source and its corner.
    choices: Vec<[u32; 3]>,
    shared: Vec<u32>,
}

impl<'a> Fan<'a> {
    pub(super) fn new(triangles: &'a Polygons, places: Places<'a>) -> Self {
        let (wedges, edges, parents, sums, choices, shared) = Default::default();
        Self { triangles, places, wedges, edges, parents, sums, choices, shared }
    }

    /// Splits the corners at one place into vertices, and gives each with its normal to `emit`.
    pub(super) fn split(&mut self, corners: &[u32], mut emit: impl FnMut(&[u32], [f32; 3])) {
        self.wedges.clear();
        self.wedges.extend(corners.iter().map(|&corner| Wedge::new(self.triangles, corner)));
        let Some(&first) = self.wedges.first() else { return };
        let mean = unit(self.wedges.iter().map(|wedge| wedge.normal * wedge.weight).sum());
        let least = least_cosine(first.group);
        let is_smooth = self.wedges.iter().fold(true, |all, wedge| {
            all & (wedge.group == first.group) & (wedge.normal.dot(mean) >= least)
        });

        self.sums.clear();
        self.choices.clear();
        if is_smooth {
            self.sums.push(mean);
            self.choices.extend(self.wedges.iter().map(|wedge| [0, wedge.source, wedge.corner]));
        } else {
            self.join_across_edges();
            self.choose_normals();
        }
        self.choices.sort_unstable();
        for vertex in self.choices.chunk_by(|a, b| a[..2] == b[..2]) {
            self.shared.clear();
            self.shared.extend(vertex.iter().map(|&[_, _, corner]| corner));
            emit(&self.shared, unit(self.sums[vertex[0][0] as usize]).to_f32());
        }
    }

    fn join_across_edges(&mut self) {
        self.edges.clear();
        for (wedge, at) in self.wedges.iter().zip(0..).filter(|(wedge, _)| wedge.weight > 0.0) {
            let ends = others(wedge.corner).map(|it| self.places.of(self.triangles.corners[it]));
            self.edges.extend([[ends[0], 2 * at], [ends[1], 2 * at + 1]]);
        }
        self.edges.sort_unstable();
        self.parents.clear();
        self.parents.extend(0..2 * self.wedges.len() as u32);
        for (at, &[end, a]) in self.edges.iter().enumerate() {
            let later = self.edges[at + 1..].iter().take(MOST_ON_AN_EDGE - 1);
            for &[_, b] in later.take_while(|edge| edge[0] == end) {
                // Triangles that are wound alike run along their edge in opposite directions.
                let is_turned = a % 2 == b % 2;
                if self.wedges[a as usize / 2].joins(&self.wedges[b as usize / 2], is_turned) {
                    for sides in [[a, b ^ 1], [a ^ 1, b]] {
                        let [a, b] = sides.map(|side| root(&mut self.parents, side));
                        self.parents[a.max(b) as usize] = a.min(b);
                    }
                }
            }
        }
    }

    fn choose_normals(&mut self) {
        self.sums.resize(self.parents.len(), Vector3::ZERO);
        for (wedge, at) in self.wedges.iter().zip(0..) {
            let share = wedge.normal * wedge.weight;
            self.sums[root(&mut self.parents, 2 * at) as usize] += share;
            self.sums[root(&mut self.parents, 2 * at + 1) as usize] -= share;
        }
        let with_area = self.wedges.iter().position(|wedge| wedge.weight > 0.0).unwrap_or(0);
        for (wedge, at) in self.wedges.iter().zip(0..) {
            let at = if wedge.weight > 0.0 { at } else { with_area as u32 };
            let mut sum = root(&mut self.parents, 2 * at);
            // The tip of a cone is one patch, but its mean suits none of its triangles.
            let least = if wedge.group == BY_ANGLE { COS_CREASE } else { 0.0 };
            if wedge.weight > 0.0 && wedge.normal.dot(unit(self.sums[sum as usize])) <= least {
                sum = self.sums.len() as u32;
                self.sums.push(wedge.normal);
            }
            self.choices.push([sum, wedge.source, wedge.corner]);
        }
    }
}

impl Wedge {
    #[inline]
    fn new(triangles: &Polygons, corner: u32) -> Self {
        let tip = triangles.position(corner as usize);
        let [b, c] = others(corner);
        let (out, back) = (triangles.position(b) - tip, triangles.position(c) - tip);
        let (cross, cos) = (out.cross(back), out.dot(back));
        let sin = cross.length_squared().sqrt();
        let normal = if sin > 0.0 { cross * (1.0 / sin) } else { Vector3::ZERO };
        let (weight, group) = (weight(sin, cos), triangles.group(corner as usize / 3));
        Self { corner, source: triangles.corners[corner as usize], group, normal, weight }
    }

    fn joins(&self, other: &Self, is_turned: bool) -> bool {
        let cos = self.normal.dot(other.normal) * if is_turned { -1.0 } else { 1.0 };
        self.group == other.group
            && match self.group {
                FLAT => cos >= COS_PARALLEL,
                BY_ANGLE => cos >= COS_CREASE,
                // Writing a vertex twice is how a file makes an edge sharp within a group.
                _ => cos >= COS_CREASE || self.source == other.source,
            }
    }
}

/// The next corner of a triangle, and the one after.
#[inline]
fn others(corner: u32) -> [usize; 2] {
    let (corner, turn) = (corner as usize, corner as usize % 3);
    [corner - turn + [1, 2, 0][turn], corner - turn + [2, 0, 1][turn]]
}

/// That of a corner, from the length of its sides' cross product and from their dot product.
#[inline]
pub(super) fn weight(sin: f64, cos: f64) -> f64 {
    // The angle in right angles, to within 5°. Two that make a right angle sum to exactly 1.
    if sin > 0.0 { sin * (1.0 - cos / (cos.abs() + sin)) } else { 0.0 }
}

/// A place is one patch if all its normals are this near to their mean.
#[inline]
pub(super) fn least_cosine(group: u32) -> f64 {
    if group == FLAT { COS_PARALLEL } else { COS_HALF_CREASE }
}

#[inline]
pub(super) fn unit(sum: Vector3) -> Vector3 {
    let length = sum.length_squared().sqrt();
    if length > 0.0 { sum * (1.0 / length) } else { ANY_NORMAL }
}

fn root(parents: &mut [u32], mut side: u32) -> u32 {
    while parents[side as usize] != side {
        parents[side as usize] = parents[parents[side as usize] as usize];
        side = parents[side as usize];
    }
    side
}
