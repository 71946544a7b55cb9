//! Why a model matrix is T·R·S.
//!
//! The factor on the right acts first. A scale stretches along the axes that it finds, so after a
//! rotation it shears. A rotation or a scale acts about the origin, so after a translation it moves
//! the object. Only scaling, then turning, then moving keeps both the shape and the place.

use ck_scene::math::{Affine2, Angle, Bounds2, Point2, Rotation2, Rotation3, Trs2, Trs3};
use ck_scene::math::{Vector2, Vector3};
use ck_scene::{Material, Mesh, Scene, Shape, Srgba8, Topology};

use crate::Control::{self, Handle, Slider};
use crate::sheet::palette::{AMBER, INK, NOTE, ROSE, RULE, TEAL, wash};
use crate::sheet::{self, Card, Pen, pair, rounded};
use crate::{Built, Demo, Parameters};

const FIGURE: [[f64; 2]; 2] = [[-7.0, -0.5], [-3.8, 1.7]];

const POSITION: Control = Handle { name: "position", default: [-4.3, 0.45], within: FIGURE };
const TURN: Control =
    Slider { name: "rotation", range: -180.0..=180.0, default: 35.0, plays: true };
const WIDTH: Control = Slider { name: "scale x", range: 0.25..=2.0, default: 1.5, plays: false };
const HEIGHT: Control = Slider { name: "scale y", range: 0.25..=2.0, default: 0.75, plays: false };

pub(crate) const DEMO: Demo = Demo {
    name: "trs",
    caption: "Scale, then rotate, then translate: every other order shears the object or misplaces it.",
    controls: &[POSITION, TURN, WIDTH, HEIGHT],
    scene,
    view: sheet::view,
};

/// Outlines that run counter-clockwise. All of each can be seen from its first corner.
const HOUSE: &[[f64; 2]] =
    &[[0.0, 1.0], [-0.72, 0.3], [-0.5, 0.3], [-0.5, -0.5], [0.5, -0.5], [0.5, 0.3], [0.72, 0.3]];
const DOOR: &[[f64; 2]] = &[[-0.35, -0.5], [-0.05, -0.5], [-0.05, 0.0], [-0.35, 0.0]];
const KITE: &[[f64; 2]] = &[[0.0, -0.8], [0.45, 0.15], [0.0, 0.55], [-0.45, 0.15]];
const DART: &[[f64; 2]] = &[[0.6, 0.0], [-0.5, 0.45], [-0.25, 0.0], [-0.5, -0.45]];

/// The length of 1 in the six small figures.
const UNIT: f64 = 0.8;

fn scene(parameters: &Parameters) -> Built<Scene> {
    let mut scene = Scene::new();
    let turn = Angle::degrees(parameters.number(&TURN));
    objects(&mut scene, turn)?;

    // The handle is in the first figure.
    let handle = parameters.point(&POSITION);
    let trs = Trs2::from_translation((handle - origin(0)) / UNIT)
        .with_rotation(Rotation2::from_angle(turn))
        .with_scale([WIDTH, HEIGHT].map(|slider| parameters.number(&slider)));
    let t = ("T", Affine2::translation(trs.translation));
    let r = ("R", Affine2::rotation(trs.rotation));
    let s = ("S", Affine2::scale(trs.scale));
    let orders = [[t, r, s], [r, t, s], [r, s, t], [t, s, r], [s, t, r], [s, r, t]];
    for (index, [last, second, first]) in orders.into_iter().enumerate() {
        let title = [last.0, second.0, first.0].join("·");
        let mut card = order(index, &title, last.1 * second.1 * first.1, trs.to_affine());
        if index == 0 {
            card.handle(handle, TEAL);
        }
        card.add_to(&mut scene)?;
    }
    Ok(scene)
}

/// Each object is a named node of the scene, and the figure is drawn from what the nodes hold.
fn objects(scene: &mut Scene, turn: Angle) -> Built {
    let mut card = Card::new("Named objects", [-8.0, 2.6, 8.0, 6.0]);
    for (name, corners, color, x, turn, [width, height]) in [
        ("house", HOUSE, TEAL, -6.5, turn, [1.1, 0.8]),
        ("kite", KITE, AMBER, -1.3, -turn, [1.0, 1.2]),
        ("dart", DART, ROSE, 4.0, turn * 2.0, [1.3, 1.3]),
    ] {
        let trs = Trs3::from_translation(Vector3::new(x, 4.0, 0.0))
            .with_rotation(Rotation3::about_z(turn))
            .with_scale([width, height, 1.0]);
        let node = scene.add(scene.root(), name, trs)?;
        scene.add(node, "shape", flat(corners, wash(color, 0.6))?)?;

        card.raise(0.01);
        let at = Point2::new(x, 4.0);
        let [right, up, _] = trs.local_axes().map(|axis| Vector2::new(axis.x(), axis.y()));
        for (axis, letter) in [(right, "x"), (up, "y")] {
            card.arrow(at, at + axis * 0.95, Pen::Label, INK);
            card.label(at + axis * 1.12, letter, INK);
        }
        card.text([x + 1.35, 4.55], 0.24, 0.0, &[(&scene[node].name, color)]);
        let degrees = rounded(Angle::atan2(right.y(), right.x()).to_degrees(), 0) + "°";
        let facts = [("T", pair(at, 1)), ("R", degrees), ("S", pair([width, height], 1))];
        for ((letter, value), y) in facts.into_iter().zip([4.08, 3.68, 3.28]) {
            card.text([x + 1.35, y], 0.19, 0.0, &[(letter, INK), (&value, NOTE)]);
        }
    }
    card.add_to(scene)?;
    Ok(())
}

fn flat(corners: &[[f64; 2]], color: Srgba8) -> Built<Shape> {
    let count = corners.len() as u32;
    let points = corners.iter().map(|&[x, y]| [x as f32, y as f32, 0.0]);
    let fan: Vec<u32> = (2..count).flat_map(|at| [0, at - 1, at]).collect();
    Ok(Shape::new(Mesh::new(Topology::Triangles, points, fan)?, Material::unlit(color)))
}

/// The origin of one of the six figures, which stand in two rows.
fn origin(index: usize) -> Point2 {
    Point2::new(-5.4 + 5.4 * (index % 3) as f64, 0.6 - 4.3 * (index / 3) as f64)
}

/// A house after `product`, over the outline of where it was meant to be.
fn order(index: usize, title: &str, product: Affine2, meant: Affine2) -> Card {
    let origin = origin(index);
    let [x, y] = origin.to_array();
    let mut card = Card::new(title, [x - 2.6, y - 2.3, x + 2.6, y + 1.8]);
    let to_sheet = Affine2::translation(origin.to_vector()) * Affine2::uniform_scale(UNIT);
    let placed = |matrix: Affine2, corners: &[[f64; 2]]| -> Vec<Point2> {
        corners.iter().map(|&corner| to_sheet * (matrix * Point2::from(corner))).collect()
    };
    let is_near = |a: Vector2, b: Vector2| (a - b).length() < 1e-9;
    let keeps_shape = (0..2).all(|axis| is_near(product.axes()[axis], meant.axes()[axis]));
    let keeps_place = is_near(product.origin().to_vector(), meant.origin().to_vector());
    let color = |is_kept| if is_kept { TEAL } else { ROSE };

    let paper = Bounds2::new([x - 2.6, y - 1.7].into(), [x + 2.6, y + 1.8].into());
    card.within(paper, |card| {
        card.arrow(origin - Vector2::X * 2.3, origin + Vector2::X * 2.3, Pen::Fine, RULE);
        card.arrow(origin - Vector2::Y * 1.5, origin + Vector2::Y * 1.6, Pen::Fine, RULE);
        let color = color(keeps_shape && keeps_place);
        card.fill(&placed(product, HOUSE), wash(color, 0.4));
        card.fill(&placed(product, DOOR), color);
        card.outline(&placed(meant, HOUSE), Pen::Fine, NOTE);
        card.outline(&placed(product, HOUSE), Pen::Label, color);
        card.dot(to_sheet * meant.origin(), 0.05, NOTE);
        card.dot(to_sheet * product.origin(), 0.06, color);
    });
    card.footer(&[
        (if keeps_shape { "shape kept," } else { "distorted," }, color(keeps_shape)),
        (if keeps_place { "place kept" } else { "misplaced" }, color(keeps_place)),
    ]);
    card
}
