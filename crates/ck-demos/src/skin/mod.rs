//! Texture coordinates: each corner of a mesh names a place in an image.
//!
//! The numbers here start at the bottom left, as textbooks have them, and `Vec2::from_bottom_left`
//! turns them into ck's, which start at the top left.

mod character;

use ck_scene::math::{Angle, Bounds2, Point2, Vector2};
use ck_scene::raster::Vec2;
use ck_scene::{Mesh, Scene, Shape, Topology};

use crate::Control::{self, Handle, Slider};
use crate::sheet::palette::{AMBER, INK, NOTE, PAGE, ROSE, RULE, TEAL};
use crate::sheet::{self, Card, Pen, pair, rounded};
use crate::{Built, Demo, Parameters};

/// The bottom left corner of the whole skin on the sheet, and its side.
const CORNER: Point2 = Point2::new(-7.1, -0.1);
const SIDE: f64 = 5.0;

const SKIN: [[f64; 2]; 2] = [on_sheet([0.0; 2]), on_sheet([1.0; 2])];

const FROM: Control = Handle { name: "from", default: on_sheet([0.125, 0.75]), within: SKIN };
const TO: Control = Handle { name: "to", default: on_sheet([0.25, 0.875]), within: SKIN };
const TILES: Control = Slider { name: "repeats", range: 1.0..=8.0, default: 5.0, plays: false };
const TURN: Control = Slider { name: "turn", range: -180.0..=180.0, default: -28.0, plays: true };
const STRIDE: Control = Slider { name: "stride", range: -40.0..=40.0, default: 18.0, plays: false };

pub(crate) const DEMO: Demo = Demo {
    name: "skin",
    caption: "Texture coordinates pick a part of an image, and repeat it beyond 0 to 1.",
    controls: &[FROM, TO, TURN, STRIDE, TILES],
    scene,
    view: || sheet::view().with_lighting(character::LIGHT),
};

const fn on_sheet([u, v]: [f64; 2]) -> [f64; 2] {
    [CORNER.x() + u * SIDE, CORNER.y() + v * SIDE]
}

fn scene(parameters: &Parameters) -> Built<Scene> {
    let mut scene = Scene::new();
    let handles = [FROM, TO].map(|handle| parameters.point(&handle));
    let to_texel = |part: f64| (part * 64.0).round() / 64.0;
    let uvs = handles.map(|at| ((at - CORNER) / SIDE).to_array().map(to_texel));
    whole(&mut scene, handles, uvs)?;
    part(&mut scene, uvs)?;
    repeated(&mut scene, parameters.number(&TILES))?;

    let mut card = Card::new("Six boxes", [3.5, -6.0, 8.0, 6.0]);
    card.footer(&[("36 quads, one skin", NOTE)]);
    let parent = card.add_to(&mut scene)?;
    let [turn, stride] = [TURN, STRIDE].map(|slider| Angle::degrees(parameters.number(&slider)));
    character::add(&mut scene, parent, Point2::new(5.75, 0.0), turn, stride)?;
    Ok(scene)
}

/// Adds a card with a rectangle that shows the skin from `[u0, v0]` at its bottom left to `[u1, v1]`.
fn quad(
    scene: &mut Scene,
    card: Card,
    place: Bounds2,
    [[u0, v0], [u1, v1]]: [[f64; 2]; 2],
) -> Built {
    let ([x0, y0], [x1, y1]) = (place.min().to_f32(), place.max().to_f32());
    let corners = [[x0, y0], [x1, y0], [x1, y1], [x0, y1]].map(|[x, y]| [x, y, -0.05]);
    let uvs = [[u0, v0], [u1, v0], [u1, v1], [u0, v1]];
    let mesh = Mesh::new(Topology::Triangles, corners, [0, 1, 2, 0, 2, 3])?
        .with_uvs(uvs.map(|[u, v]| Vec2::from_bottom_left(u as f32, v as f32)))?;
    let parent = card.add_to(scene)?;
    scene.add(parent, "quad", Shape::new(mesh, character::flat_skin()))?;
    Ok(())
}

fn whole(scene: &mut Scene, handles: [Point2; 2], uvs: [[f64; 2]; 2]) -> Built {
    let mut card = Card::new("The skin, 64 by 64", [-8.0, -0.8, -1.6, 6.0]);
    card.raise(-0.01);
    let place = Bounds2::new(CORNER, CORNER + Vector2::splat(SIDE));
    card.border(place, Pen::Label, RULE);
    for [from, to] in character::faces_in_skin() {
        card.border(
            Bounds2::from_points([from, to].map(|uv| on_sheet(uv).into())),
            Pen::Fine,
            PAGE,
        );
    }
    for (axis, across, name) in [(Vector2::X, Vector2::Y, "u"), (Vector2::Y, Vector2::X, "v")] {
        card.arrow(CORNER, CORNER + axis * (SIDE + 0.28), Pen::Label, NOTE);
        for (share, text) in [(0.0, "0"), (0.5, name), (1.0, "1")] {
            card.label(CORNER + axis * (share * SIDE) - across * 0.32, text, NOTE);
        }
    }
    card.border(Bounds2::from_points(uvs.map(|uv| on_sheet(uv).into())), Pen::Bold, INK);
    card.handle(handles[0], TEAL);
    card.handle(handles[1], ROSE);
    quad(scene, card, place, [[0.0; 2], [1.0; 2]])
}

fn part(scene: &mut Scene, uvs: [[f64; 2]; 2]) -> Built {
    let mut card = Card::new("One quad", [-1.4, -0.8, 3.3, 6.0]);
    card.raise(-0.01);
    let place = Bounds2::new([-0.85, 0.7].into(), [2.75, 4.3].into());
    card.border(place, Pen::Label, INK);
    card.dot(place.min(), 0.09, TEAL);
    card.dot(place.max(), 0.09, ROSE);
    card.text(place.min() - Vector2::Y * 0.45, 0.19, 0.0, &[(&pair(uvs[0], 3), TEAL)]);
    card.text(place.max() + Vector2::Y * 0.27, 0.19, 1.0, &[(&pair(uvs[1], 3), ROSE)]);
    quad(scene, card, place, uvs)
}

/// Only the fraction of a coordinate counts, so the skin starts again at every whole number.
fn repeated(scene: &mut Scene, tiles: f64) -> Built {
    let mut card = Card::new("Beyond 0 to 1 it repeats", [-8.0, -6.0, 3.3, -1.0]);
    card.raise(-0.01);
    let place = Bounds2::new([-7.0, -5.3].into(), [3.0, -1.85].into());
    let (middle, side) = (Point2::new(0.5, 0.5), place.size().x() / tiles);
    let uv = |point: Point2| middle + (point - place.center()) / side;
    let at = |uv: Point2| place.center() + (uv - middle) * side;
    for (axis, whole) in (0..2).flat_map(|axis| (-4..=5).map(move |n| (axis, f64::from(n)))) {
        let mut ends = [place.min(), place.max()];
        ends.iter_mut().for_each(|end| end[axis] = at([whole; 2].into())[axis]);
        if place.contains(ends[0]) {
            card.line(ends[0], ends[1], Pen::Fine, NOTE);
            card.label(ends[0] - Vector2::AXES[1 - axis] * 0.35, &rounded(whole, 0), NOTE);
        }
    }
    let first = Bounds2::new(at(Point2::ORIGIN), at([1.0; 2].into()));
    card.within(place, |card| card.border(first, Pen::Bold, AMBER));
    quad(scene, card, place, [place.min(), place.max()].map(|corner| uv(corner).to_array()))
}
