//! Which pixels a line lights, and which part of it a window shows.
//!
//! Bresenham's line lights one pixel for each step along its longer axis: the one nearest to the
//! true line. Cohen and Sutherland give each end one bit for each side of the window that it lies
//! beyond, which settles most segments without any arithmetic.

use ck_scene::math::{Angle, Bounds2, Point2, Rotation2, Vector2};
use ck_scene::raster::{Bresenham, LastPixel, Outcode, Rect, clip_segment};
use ck_scene::{Scene, Srgba8};

use crate::Control::{self, Handle, Slider};
use crate::sheet::palette::{AMBER, INK, NOTE, ROSE, RULE, TEAL, wash};
use crate::sheet::{self, Card, Pen};
use crate::{Built, Demo, Parameters};

const GRID: [[f64; 2]; 2] = [[-7.25, 1.7], [-0.85, 4.9]];
const REGIONS: [[f64; 2]; 2] = [[0.55, -4.25], [7.55, 4.95]];

const START: Control = Handle { name: "start", default: [-6.85, 2.1], within: GRID };
const END: Control = Handle { name: "end", default: [-1.25, 4.5], within: GRID };
const SLOPE: Control = Slider { name: "angle", range: 0.0..=45.0, default: 22.0, plays: true };
const A: Control = Handle { name: "A", default: [1.2, -0.8], within: REGIONS };
const B: Control = Handle { name: "B", default: [7.0, 3.3], within: REGIONS };

pub(crate) const DEMO: Demo = Demo {
    name: "lines",
    caption: "Bresenham lights the nearest pixel at each step; outcodes say what a window cuts off.",
    controls: &[START, END, SLOPE, A, B],
    scene,
    view: sheet::view,
};

fn scene(parameters: &Parameters) -> Built<Scene> {
    let mut scene = Scene::new();
    bresenham([START, END].map(|end| parameters.point(&end))).add_to(&mut scene)?;
    octants(Angle::degrees(parameters.number(&SLOPE))).add_to(&mut scene)?;
    clipping([A, B].map(|end| parameters.point(&end))).add_to(&mut scene)?;
    Ok(scene)
}

/// Pixels under a magnifying glass, numbered from the one in the middle with y up.
struct Pixels {
    middle: Point2,
    side: f64,
    reach: [i32; 2],
}

impl Pixels {
    fn center(&self, [x, y]: [i32; 2]) -> Point2 {
        self.middle + Vector2::new(x.into(), y.into()) * self.side
    }

    fn under(&self, point: Point2) -> [i32; 2] {
        ((point - self.middle) / self.side).to_array().map(|steps| steps.round() as i32)
    }

    fn between(&self, low: [i32; 2], high: [i32; 2]) -> Bounds2 {
        let half = Vector2::splat(self.side / 2.0);
        Bounds2::new(self.center(low) - half, self.center(high) + half)
    }

    fn rect(&self) -> Rect {
        Rect::new(self.reach.map(|reach| -reach), self.reach.map(|reach| 2 * reach as u32 + 1))
    }

    fn light(&self, card: &mut Card, [start, end]: [[i32; 2]; 2], color: Srgba8) {
        for pixel in Bresenham::new(start, end, LastPixel::Included).clipped(self.rect()) {
            card.rectangle(self.between(pixel, pixel), color);
        }
    }

    fn rule(&self, card: &mut Card) {
        let all = self.between(self.reach.map(|reach| -reach), self.reach);
        card.grid(all, self.rect().size(), RULE);
    }
}

fn bresenham(handles: [Point2; 2]) -> Card {
    let mut card = Card::new("Bresenham", [-8.0, 0.6, -0.1, 6.0]);
    let pixels = Pixels { middle: Point2::new(-4.05, 3.3), side: 0.4, reach: [8, 4] };
    let [start, end] = handles.map(|handle| pixels.under(handle));
    pixels.light(&mut card, [start, end], wash(AMBER, 0.75));
    pixels.rule(&mut card);
    card.line(pixels.center(start), pixels.center(end), Pen::Label, INK);
    handles.into_iter().for_each(|handle| card.handle(handle, AMBER));

    let [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    let rule =
        if dy.abs() > dx.abs() { "one pixel in each row" } else { "one pixel in each column" };
    card.footer(&[(&format!("dx = {dx}, dy = {dy}:"), AMBER), (rule, NOTE)]);
    card
}

/// Swapping x and y and changing their signs takes a line of the first octant to all the others.
fn octants(angle: Angle) -> Card {
    let mut card = Card::new("Eight octants, one loop", [-8.0, -6.0, -0.1, 0.4]);
    let pixels = Pixels { middle: Point2::new(-4.05, -2.8), side: 0.2, reach: [11, 11] };
    let (x, y) = (11, (11.0 * angle.tan()).round() as i32);
    let ends = [[x, y], [y, x], [-y, x], [-x, y], [-x, -y], [-y, -x], [y, -x], [x, -y]];
    for end in ends {
        let is_steep = end[1].abs() > end[0].abs();
        pixels.light(&mut card, [[0, 0], end], wash(if is_steep { TEAL } else { AMBER }, 0.75));
    }
    pixels.light(&mut card, [[0, 0]; 2], INK);
    pixels.rule(&mut card);
    for octant in 0..8 {
        let border = Rotation2::from_angle(Angle::degrees(45.0) * f64::from(octant)) * Vector2::X;
        let to_edge = 2.3 / border.x().abs().max(border.y().abs());
        card.dashes(pixels.middle + border * 0.4, pixels.middle + border * to_edge, NOTE);
    }
    card.footer(&[("steps along x", AMBER), ("  steps along y", TEAL)]);
    card
}

fn clipping(ends: [Point2; 2]) -> Card {
    let mut card = Card::new("Cohen-Sutherland", [0.1, -6.0, 8.0, 6.0]);
    let (xs, ys) = ([0.4, 2.6, 5.5, 7.7], [-4.4, -1.5, 2.1, 5.1]);
    let region =
        |x: usize, y: usize| Bounds2::new([xs[x], ys[y]].into(), [xs[x + 1], ys[y + 1]].into());
    let window = region(1, 1);
    let [a, b] = ends.map(|end| Outcode::of_point(end, &window));

    for region in (0..9).map(|index| region(index % 3, index / 3)) {
        let code = Outcode::of_point(region.center(), &window);
        let color = if code == a {
            AMBER
        } else if code == b {
            ROSE
        } else {
            NOTE
        };
        card.rectangle(region, wash(color, if color == NOTE { 0.04 } else { 0.13 }));
        card.border(region, Pen::Fine, RULE);
        card.label([region.center().x(), region.max().y() - 0.35], &code.to_string(), color);
    }
    card.border(window, Pen::Label, INK);
    card.dashes(ends[0], ends[1], INK);
    let shown = clip_segment(ends, &window);
    if let Some([from, to]) = shown {
        card.line(from, to, Pen::Bold, TEAL);
        [from, to].into_iter().for_each(|end| card.dot(end, 0.08, TEAL));
    }
    for (end, name, color) in [(ends[0], "A", AMBER), (ends[1], "B", ROSE)] {
        card.label(end - Vector2::Y * 0.42, name, color);
        card.handle(end, color);
    }

    let verdict = match shown {
        _ if a | b == Outcode::INSIDE => "No bit is set: all of it shows",
        _ if a & b != Outcode::INSIDE => "They share a bit: none of it shows",
        Some(_) => "No bit is shared: cut at each side crossed",
        None => "No bit is shared, but cutting leaves nothing",
    };
    let [a, b, both] = [a, b, a & b].map(|code| code.to_string());
    let sum = [(&a[..], AMBER), ("and", NOTE), (&b, ROSE), ("=", NOTE), (&both, INK)];
    card.text([4.05, -5.1], 0.24, 0.5, &sum);
    card.footer(&[(verdict, NOTE)]);
    card
}
