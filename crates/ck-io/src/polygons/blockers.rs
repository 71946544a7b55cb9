//! The corners of an outline that can lie within an ear, in a k-d tree.

use ck_math::Vector2;

/// A range of `nodes` is a subtree, whose top is in its middle.
#[derive(Default)]
pub(super) struct Blockers {
    nodes: Vec<Node>,
    /// The node of each corner.
    places: Vec<usize>,
    /// How many nodes the searches have looked at.
    pub(super) steps: usize,
}

#[derive(Clone, Copy)]
struct Node {
    corner: u32,
    point: Vector2,
    blocks: bool,
    /// The least and greatest coordinates in its subtree, and how many corners block there.
    bounds: [[f64; 2]; 2],
    count: u32,
}

impl Blockers {
    /// Starts on an outline, none of whose corners blocks yet.
    pub(super) fn reset(&mut self, points: impl Iterator<Item = Vector2>) {
        let node = |(point, corner)| Node {
            corner,
            point,
            blocks: false,
            bounds: [[0.0; 2]; 2],
            count: 0,
        };
        self.nodes.clear();
        self.nodes.extend(points.zip(0..).map(node));
        arrange(&mut self.nodes);
        self.places.resize(self.nodes.len(), 0);
        for (place, node) in self.nodes.iter().enumerate() {
            self.places[node.corner as usize] = place;
        }
        self.steps = 0;
    }

    pub(super) fn set(&mut self, corner: usize, blocks: bool) {
        let (place, mut range) = (self.places[corner], 0..self.nodes.len());
        if std::mem::replace(&mut self.nodes[place].blocks, blocks) == blocks {
            return;
        }
        while range.contains(&place) {
            let top = range.start + range.len() / 2;
            let count = &mut self.nodes[top].count;
            *count = if blocks { *count + 1 } else { *count - 1 };
            range = if place < top { range.start..top } else { top + 1..range.end };
        }
    }

    /// Whether one is in or on a counter-clockwise triangle, other than at its corners.
    pub(super) fn any_within(&mut self, triangle: [Vector2; 3]) -> bool {
        search(&self.nodes, &triangle, bounds(triangle.into_iter()), &mut self.steps)
    }
}

fn bounds(points: impl Iterator<Item = Vector2>) -> [[f64; 2]; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], point| {
        [[0, 1].map(|it| low[it].min(point[it])), [0, 1].map(|it| high[it].max(point[it]))]
    })
}

fn arrange(nodes: &mut [Node]) {
    if nodes.is_empty() {
        return;
    }
    let bounds @ [low, high] = bounds(nodes.iter().map(|node| node.point));
    let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
    let (before, top, after) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        let along = |axis: usize| a.point[axis].total_cmp(&b.point[axis]);
        along(axis).then_with(|| along(1 - axis))
    });
    top.bounds = bounds;
    arrange(before);
    arrange(after);
}

fn search(
    nodes: &[Node],
    triangle: &[Vector2; 3],
    around: [[f64; 2]; 2],
    steps: &mut usize,
) -> bool {
    let middle = nodes.len() / 2;
    let Some(top) = nodes.get(middle).filter(|top| top.count > 0) else { return false };
    *steps += 1;
    let reaches = |[low, high]: [[f64; 2]; 2]| {
        let is_left_of = |side: usize| {
            let (from, along) = (triangle[side], triangle[(side + 1) % 3] - triangle[side]);
            let x = if along[1] > 0.0 { low[0] } else { high[0] };
            let y = if along[0] > 0.0 { high[1] } else { low[1] };
            along.cross(Vector2::new(x, y) - from) >= 0.0
        };
        (0..2).all(|axis| low[axis] <= around[1][axis] && high[axis] >= around[0][axis])
            && (0..3).all(is_left_of)
            && !(low == high && triangle.contains(&low.into()))
    };
    reaches(top.bounds)
        && (top.blocks && reaches([top.point.to_array(); 2])
            || search(&nodes[..middle], triangle, around, steps)
            || search(&nodes[middle + 1..], triangle, around, steps))
}
