//! Cutting up outlines: those on a coarse grid, which are full of ties, and those that cross themselves.

use std::collections::{BTreeMap, BTreeSet};

use ck_math::Vector2;
use fastrand::Rng;

use super::ears::Clipper;
use super::holes::cut_around_holes;

/// Twice the area. Triangles that cover too much, or each other, make it too large.
fn covered(points: &[Vector2], corners: &[u32]) -> f64 {
    let triangles = corners.as_chunks::<3>().0.iter().map(|it| it.map(|at| points[at as usize]));
    triangles.map(|[a, b, c]| (b - a).cross(c - a).abs()).sum()
}

/// The rings round some cells, with the cells on their left.
fn rings(cells: &BTreeSet<[i32; 2]>) -> Vec<Vec<Vector2>> {
    let mut sides = BTreeMap::new();
    for &[x, y] in cells {
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        for (at, beyond) in [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]].iter().enumerate() {
            if !cells.contains(beyond) {
                sides.insert(corners[at], corners[(at + 1) % 4]);
            }
        }
    }
    let mut rings = Vec::new();
    while let Some((&start, _)) = sides.first_key_value() {
        let ring = std::iter::successors(Some(start), |at| sides.remove(at)).skip(1);
        rings.push(ring.map(|at| at.map(f64::from).into()).collect());
    }
    rings
}

#[test]
fn mazes_with_holes_are_covered_once() {
    let mut holes_seen = 0;
    for seed in 0..500 {
        // A walk in steps of two cells, so that no two cells meet only at a corner.
        let (mut random, mut at) = (Rng::with_seed(seed), [0, 0]);
        let mut cells = BTreeSet::from([at]);
        for _ in 0..random.u32(1..80) {
            let (axis, step) = (random.usize(..2), if random.bool() { 1 } else { -1 });
            for _ in 0..2 {
                at[axis] += step;
                cells.insert(at);
            }
        }
        let (shear, mut points, mut ranges) =
            (f64::from(random.i8(-1..=1)), Vec::new(), Vec::new());
        for mut ring in rings(&cells) {
            if !ranges.is_empty() && random.bool() {
                ring.reverse();
            }
            let start = points.len() as u32;
            for point in ring {
                let point = Vector2::new(point[0], point[1] + shear * point[0]);
                points.extend(std::iter::repeat_n(point, 1 + usize::from(random.u8(..20) == 0)));
            }
            ranges.push(start..points.len() as u32);
        }
        holes_seen += ranges.len() - 1;
        let corners = cut_around_holes(&points, ranges[0].clone(), &ranges[1..]).unwrap();
        assert_eq!(covered(&points, &corners), 2.0 * cells.len() as f64, "seed {seed}");
    }
    assert!(holes_seen > 500);
}

fn clip(outline: &[Vector2]) -> Vec<u32> {
    let mut corners = Vec::new();
    Clipper::default().clip(outline, |ear| corners.extend(ear)).unwrap();
    assert_eq!(corners.len(), 3 * (outline.len() - 2));
    corners
}

/// The clipper refuses an outline on which it has to search for long.
#[test]
fn large_outlines_stay_within_the_steps_allowed_whether_or_not_they_cross() {
    const SIZE: u32 = 20_000;
    let outlines: [fn(f64, &mut Rng) -> [f64; 2]; 4] = [
        |_, random| [random.f64(), random.f64()],
        |_, random| [random.u8(..3).into(), random.u8(..3).into()],
        |turn, _| [libm::sin(turn), libm::sin(2.0 * turn)],
        |turn, random| {
            let radius = random.f64() + 0.01;
            [radius * libm::cos(turn), radius * libm::sin(turn)]
        },
    ];
    for outline in outlines {
        let mut random = Rng::with_seed(1);
        let turns = (0..SIZE).map(|at| f64::from(at) / f64::from(SIZE) * std::f64::consts::TAU);
        clip(&Vec::from_iter(turns.map(|turn| outline(turn, &mut random).into())));
    }
}

#[test]
fn a_small_loop_does_no_harm_beyond_itself() {
    let horseshoe = [[0, 0], [301, 0], [300, -1], [300, 300], [200, 300], [200, 100], [100, 100]];
    let outline = horseshoe.into_iter().chain([[100, 300], [0, 300]]);
    let outline = Vec::from_iter(outline.map(|at| Vector2::from(at.map(f64::from))));
    let area = covered(&outline, &clip(&outline)) / 2.0;
    assert!((area - 70_000.0).abs() < 400.0, "{area}");
}
