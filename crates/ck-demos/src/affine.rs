//! How points add, and how a matrix can move them.
//!
//! A sum of weighted points names a place only if the weights sum to one. Written with one more
//! coordinate, a point has w = 1 and a vector has w = 0, so that rule just says that the sum stays on
//! the plane w = 1. A shear slides that plane and leaves w = 0 alone: it moves points, but no vector.

use ck_scene::Scene;
use ck_scene::math::{Affine2, Affine3, Point2, Point3, Vector2, Vector3};

use crate::Control::{self, Handle, Slider};
use crate::sheet::palette::{AMBER, INK, NOTE, ROSE, RULE, TEAL, wash};
use crate::sheet::{self, Card, Pen, rounded};
use crate::{Built, Demo, Parameters};

const ABOVE: [[f64; 2]; 2] = [[-7.7, 2.45], [-0.4, 4.85]];
const BELOW: [[f64; 2]; 2] = [[-7.7, -4.75], [-0.4, -0.1]];

const A: Control = Handle { name: "A", default: [-5.8, 3.0], within: ABOVE };
const B: Control = Handle { name: "B", default: [-2.4, 4.2], within: ABOVE };
const T: Control = Slider { name: "weight of B", range: -0.5..=1.5, default: 0.7, plays: true };
const P: Control = Handle { name: "P", default: [-6.9, -4.2], within: BELOW };
const Q: Control = Handle { name: "Q", default: [-1.2, -3.5], within: BELOW };
const R: Control = Handle { name: "R", default: [-4.7, -0.5], within: BELOW };
const U: Control = Slider { name: "weight of Q", range: -0.5..=1.5, default: 0.3, plays: false };
const V: Control = Slider { name: "weight of R", range: -0.5..=1.5, default: 0.45, plays: false };
const X: Control = Slider { name: "move x", range: -1.0..=1.0, default: 0.9, plays: false };
const Y: Control = Slider { name: "move y", range: -1.0..=1.0, default: -0.3, plays: false };

pub(crate) const DEMO: Demo = Demo {
    name: "affine",
    caption: "Points add only with weights that sum to 1, and a translation is a shear of the plane w = 1.",
    controls: &[A, B, T, P, Q, R, U, V, X, Y],
    scene,
    view: sheet::view,
};

fn scene(parameters: &Parameters) -> Built<Scene> {
    let mut scene = Scene::new();
    let [a, b, p, q, r] = [A, B, P, Q, R].map(|handle| parameters.point(&handle));
    let [t, u, v, x, y] = [T, U, V, X, Y].map(|slider| parameters.number(&slider));

    let mut card = Card::new("Two points span a line", [-8.0, 1.3, -0.1, 6.0]);
    card.dashes(a.lerp(b, -0.5), a.lerp(b, 1.5), NOTE);
    combination(&mut card, &[("A", 1.0 - t, a), ("B", t, b)])?;
    card.add_to(&mut scene)?;

    let mut card = Card::new("Three points span a plane", [-8.0, -6.0, -0.1, 1.1]);
    combination(&mut card, &[("P", 1.0 - u - v, p), ("Q", u, q), ("R", v, r)])?;
    card.add_to(&mut scene)?;

    shear(Vector2::new(x, y)).add_to(&mut scene)?;
    Ok(scene)
}

/// Each point's weight is the share of the segment or triangle that lies opposite it.
fn combination(card: &mut Card, terms: &[(&str, f64, Point2)]) -> Built {
    let sum = Point2::combine(terms.iter().map(|&(_, weight, point)| (weight, point)))?;
    let points: Vec<Point2> = terms.iter().map(|&(.., point)| point).collect();
    let colors = [AMBER, TEAL, ROSE];
    let is_inside = terms.iter().all(|&(_, weight, _)| weight >= 0.0);

    for (index, color) in colors.into_iter().enumerate().take(terms.len()) {
        let mut share = points.clone();
        share[index] = sum;
        match share[..] {
            [from, to] if is_inside => card.line(from, to, Pen::Bold, color),
            _ if is_inside => card.fill(&share, wash(color, 0.4)),
            _ => card.dashes(points[index], sum, color),
        }
    }
    if terms.len() == 3 || !is_inside {
        card.outline(&points, Pen::Label, NOTE);
    }
    let mut formula = vec![("X =".to_owned(), INK)];
    for (&(name, weight, point), color) in terms.iter().zip(colors) {
        let side = if terms.len() == 3 && point.y() < sum.y() { -0.42 } else { 0.42 };
        card.label(point + Vector2::Y * side, name, color);
        card.handle(point, color);
        let sign = if weight < 0.0 {
            "- "
        } else if formula.len() > 1 {
            "+ "
        } else {
            ""
        };
        formula.push((format!("{sign}{} {name}", rounded(weight.abs(), 2)), color));
    }
    card.dot(sum, 0.1, INK);
    card.label(sum + Vector2::new(0.1, -0.38), "X", INK);
    card.footer(&formula.iter().map(|(text, color)| (&text[..], *color)).collect::<Vec<_>>());
    Ok(())
}

fn shear(step: Vector2) -> Card {
    const HOUSE: [[f64; 2]; 5] = [[-0.3, -0.4], [0.3, -0.4], [0.3, 0.2], [0.0, 0.6], [-0.3, 0.2]];
    let mut card = Card::new("Translation is a shear", [0.1, -6.0, 8.0, 6.0]);
    // The third coordinate is w: everything slides by `step` times its w.
    let shear = Affine3::shear(Vector3::new(step.x(), step.y(), 0.0), Vector3::Z);
    let drawn = |p: Point3| {
        Point2::new(4.05 + 1.85 * p.x() + 0.62 * p.y(), -0.75 + 0.8 * p.y() + 3.9 * p.z())
    };
    let still = |[x, y]: [f64; 2], w| drawn(Point3::new(x, y, w));
    let moved = |[x, y]: [f64; 2], w| drawn(shear * Point3::new(x, y, w));

    for (w, note) in [(0.0, "w = 0: vectors stay"), (1.0, "w = 1: points move")] {
        let plane = [[-1.5, -1.5], [1.5, -1.5], [1.5, 1.6], [-1.5, 1.6]].map(|at| still(at, w));
        card.fill(&plane, wash(RULE, 0.55));
        card.text(plane[0] + Vector2::new(0.35, 0.16), 0.19, 0.0, &[(note, NOTE)]);
        card.fill(&HOUSE.map(|corner| still(corner, w)), wash(NOTE, 0.35));
    }
    card.arrow(still([0.0; 2], 0.0), still([0.0; 2], 1.42), Pen::Fine, NOTE);
    card.label(still([0.14, 0.0], 1.42), "w", NOTE);
    for corner in [HOUSE[0], HOUSE[1]] {
        card.dashes(moved(corner, 0.0), moved(corner, 1.0), AMBER);
    }
    card.fill(&HOUSE.map(|corner| moved(corner, 1.0)), wash(AMBER, 0.55));
    card.outline(&HOUSE.map(|corner| moved(corner, 1.0)), Pen::Label, AMBER);
    card.line(moved([0.0; 2], 0.0), moved([0.0; 2], 1.0), Pen::Label, INK);
    card.arrow(still([0.0; 2], 1.0), moved([0.0; 2], 1.0), Pen::Bold, TEAL);
    for (axis, name) in [([1.0, 0.0], "x"), ([0.0, 1.0], "y")] {
        card.arrow(moved([0.0; 2], 0.0), moved(axis, 0.0), Pen::Bold, ROSE);
        card.label(moved(axis, 0.0) + Vector2::new(0.42, 0.03), name, ROSE);
    }
    matrix(&mut card, Affine2::translation(step));
    card
}

/// The matrix of the shear in space is that of the translation in the plane.
fn matrix(card: &mut Card, translation: Affine2) {
    let [first, second] = translation.to_rows();
    let sums = [0, 1].map(|axis| {
        let step = translation.origin()[axis];
        let sign = if step < 0.0 { '-' } else { '+' };
        format!("{} {sign} {} w", ["x", "y"][axis], rounded(step.abs(), 2))
    });
    let rows = [(first, "x", &sums[0][..]), (second, "y", &sums[1]), ([0.0, 0.0, 1.0], "w", "w")];
    for (([a, b, c], name, sum), y) in rows.into_iter().zip([-3.4, -4.0, -4.6]) {
        let (places, color) = if name == "w" { (0, INK) } else { (2, TEAL) };
        card.label([1.3, y], &rounded(a, 0), INK);
        card.label([1.9, y], &rounded(b, 0), INK);
        card.label([2.7, y], &rounded(c, places), color);
        card.label([3.85, y], name, INK);
        card.label([6.1, y], sum, AMBER);
    }
    card.label([4.6, -4.0], "=", INK);
    for (x, lip) in [(0.95, 0.1), (3.25, -0.1), (3.5, 0.1), (4.2, -0.1), (5.0, 0.1), (7.2, -0.1)] {
        let [a, b, c, d] = [[x + lip, -3.05], [x, -3.05], [x, -4.95], [x + lip, -4.95]];
        card.segments(
            [[a, b], [b, c], [c, d]].map(|ends| ends.map(Point2::from)),
            Pen::Label,
            NOTE,
        );
    }
    card.footer(&[("Each level slides in proportion to its w", NOTE)]);
}
