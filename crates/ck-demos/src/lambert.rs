//! Two uses of one fact: the dot product of unit vectors is the cosine of the angle between them.
//!
//! A matte surface is as bright as the cosine between its normal and the way to the light. A target
//! is in view when the cosine between the way to it and the line of sight is large enough.

use std::sync::{Arc, LazyLock};

use ck_scene::math::{Affine3, Angle, Bounds2, Point2, Point3, Rigid3, Rotation2, Rotation3};
use ck_scene::math::{Vector2, Vector3, ViewCone2};
use ck_scene::{Beam, Light, Material, Mesh, Scene, Shape, Srgba8};

use crate::Control::{self, Handle, Slider};
use crate::sheet::palette::{AMBER, INK, NOTE, ROSE, RULE, TEAL, wash};
use crate::sheet::{self, Card, Pen, rounded};
use crate::{Built, Demo, Parameters};

const YARD: [[f64; 2]; 2] = [[2.45, -4.05], [7.35, 4.75]];

const ORBIT: Control = Slider { name: "orbit", range: 0.0..=360.0, default: 48.0, plays: true };
const HEIGHT: Control = Slider { name: "height", range: 0.5..=3.0, default: 2.3, plays: false };
const EYE: Control = Handle { name: "eye", default: [3.6, -3.2], within: YARD };
const TARGET: Control = Handle { name: "target", default: [6.8, 0.3], within: YARD };
const HEADING: Control =
    Slider { name: "heading", range: 0.0..=360.0, default: 74.0, plays: false };
const FIELD: Control =
    Slider { name: "field of view", range: 0.0..=360.0, default: 70.0, plays: false };

pub(crate) const DEMO: Demo = Demo {
    name: "lambert",
    caption: "One dot product says how much light a surface catches, and whether a target is in view.",
    controls: &[ORBIT, HEIGHT, EYE, TARGET, HEADING, FIELD],
    scene,
    view: sheet::view,
};

static MESHES: LazyLock<[Arc<Mesh>; 3]> =
    LazyLock::new(|| [Mesh::disc(), Mesh::sphere(), Mesh::torus(0.004)].map(Arc::new));

fn scene(parameters: &Parameters) -> Built<Scene> {
    let mut scene = Scene::new();
    let [orbit, heading, field] =
        [ORBIT, HEADING, FIELD].map(|a| Angle::degrees(parameters.number(&a)));
    let angle = lit(&mut scene, orbit, parameters.number(&HEIGHT))?;
    cosine(angle).add_to(&mut scene)?;

    let ahead = Rotation2::from_angle(heading) * Vector2::X;
    let cone = ViewCone2::new(parameters.point(&EYE), ahead, field)?;
    view_cone(&cone, parameters.point(&TARGET)).add_to(&mut scene)?;
    Ok(scene)
}

/// A sphere on a disc, under a point light. Returns the angle between n and l at one marked point.
fn lit(scene: &mut Scene, orbit: Angle, height: f64) -> Built<Angle> {
    const RADIUS: f64 = 1.25;
    const ORBIT_RADIUS: f64 = 3.3;
    // The stage is tipped towards the camera, and stands before the card.
    let tipped =
        Rigid3::new(Vector3::new(-3.2, 0.85, 4.0), Rotation3::about_x(Angle::degrees(26.0)));
    let bulb = Rotation3::about_y(orbit) * Point3::new(0.0, height, ORBIT_RADIUS);
    let center = Point3::new(0.0, RADIUS, 0.0);

    let [disc, sphere, ring] = MESHES.clone();
    let stage = scene.add(scene.root(), "stage", tipped)?;
    for (name, mesh, material, at, diameter) in [
        ("disc", disc, Material::lambert(Srgba8::opaque(0x9A, 0xB0, 0xF0)), Point3::ORIGIN, 8.4),
        ("sphere", sphere.clone(), Material::lambert(INK), center, 2.0 * RADIUS),
        (
            "orbit",
            ring,
            Material::unlit(wash(AMBER, 0.5)),
            [0.0, height, 0.0].into(),
            2.0 * ORBIT_RADIUS,
        ),
    ] {
        let matrix = Affine3::translation(at.to_vector()) * Affine3::uniform_scale(diameter);
        scene.add(stage, name, Shape::new(mesh, material).with_matrix(matrix))?;
    }
    let lamp = scene.add(stage, "lamp", Rigid3::from_translation(bulb.to_vector()))?;
    scene.add(lamp, "light", Light::new(Beam::Point, 4.4))?;
    let glass = Shape::new(sphere, Material::unlit(AMBER));
    scene.add(lamp, "bulb", glass.with_matrix(Affine3::uniform_scale(0.3)))?;

    let n = Rotation3::about_z(Angle::degrees(-50.0))
        * Rotation3::about_x(Angle::degrees(22.0))
        * Vector3::Y;
    let marked = center + n * RADIUS;
    let l = (bulb - marked).normalized().ok_or("the orbit is clear of the sphere")?;

    let mut card = Card::new("Lambert: light falls off with the cosine", [-8.0, -2.0, 1.6, 6.0]);
    card.raise(8.0);
    let drawn = |point: Point3| Point2::new((tipped * point).x(), (tipped * point).y());
    for (unit, name, color) in [(n, "n", TEAL), (l, "l", ROSE)] {
        card.arrow(drawn(marked), drawn(marked + unit * 1.4), Pen::Bold, color);
        card.label(drawn(marked + unit * 1.5) + Vector2::Y * 0.24, name, color);
    }
    card.dot(drawn(marked), 0.06, TEAL);
    card.footer(&[("n", TEAL), ("·", INK), ("l", ROSE), ("=", INK), (&rounded(n.dot(l), 2), INK)]);
    card.add_to(scene)?;
    Ok(n.angle_to(l).unwrap_or(Angle::ZERO))
}

/// A surface that faces away gets no light, rather than less than none.
fn cosine(angle: Angle) -> Card {
    let mut card = Card::new("max(cos θ, 0)", [-8.0, -6.0, 1.6, -2.2]);
    let at = |degrees: f64, light: f64| Point2::new(-7.0 + degrees / 22.5, -5.2 + light * 1.9);
    let on_curve = |degrees| at(degrees, Angle::degrees(degrees).cos().max(0.0));
    card.grid(Bounds2::new(at(0.0, 0.0), at(180.0, 1.0)), [4, 2], RULE);
    for degrees in [0.0, 45.0, 90.0, 135.0, 180.0] {
        card.label(at(degrees, -0.2), &format!("{degrees}°"), NOTE);
    }
    [0.0, 1.0].into_iter().for_each(|light| card.label(at(-8.0, light), &rounded(light, 0), NOTE));
    let steps = (0..60).map(|step| [step, step + 1].map(|end| on_curve(f64::from(end) * 3.0)));
    card.segments(steps, Pen::Bold, AMBER);
    let degrees = angle.to_degrees();
    card.dashes(at(degrees, 0.0), on_curve(degrees), INK);
    card.dot(on_curve(degrees), 0.1, INK);
    card.text([1.0, -2.72], 0.21, 1.0, &[(&format!("θ = {}°", rounded(degrees, 0)), INK)]);
    card
}

fn view_cone(cone: &ViewCone2, target: Point2) -> Card {
    let mut card = Card::new("View cone", [1.8, -6.0, 8.0, 6.0]);
    let (eye, ahead, half) = (cone.apex(), cone.direction(), cone.field_of_view() / 2.0);
    // A target at the eye is in view, as one straight ahead is.
    let towards = (target - eye).normalized().unwrap_or(ahead);
    let (color, sign, verdict) =
        if cone.contains(target) { (TEAL, "≥", "in view") } else { (ROSE, "<", "out of view") };

    card.within(Bounds2::new([2.1, -4.4].into(), [7.7, 5.1].into()), |card| {
        let rims = [-half, half].map(|turn| Rotation2::from_angle(turn) * ahead * 25.0);
        card.dot(eye, 25.0, wash(NOTE, 0.04));
        card.sector(eye, rims[0], half * 2.0, wash(NOTE, 0.24));
        card.segments(rims.map(|rim| [eye, eye + rim]), Pen::Label, wash(AMBER, 0.7));
        card.dashes(eye, target, color);
        for (unit, name, color) in [(ahead, "a", AMBER), (towards, "t", color)] {
            card.arrow(eye, eye + unit * 1.6, Pen::Bold, color);
            card.label(eye + unit * 1.75 + unit.perpendicular() * 0.28, name, color);
        }
        card.dot(target, 0.32, color);
    });
    card.handle(eye, AMBER);
    card.handle(target, color);

    let product = format!("a · t = {}", rounded(ahead.dot(towards), 2));
    let limit = format!("cos {}° = {}", rounded(half.to_degrees(), 0), rounded(half.cos(), 2));
    card.text([4.9, -5.1], 0.21, 0.5, &[(&product, color), (sign, INK), (&limit, AMBER)]);
    card.footer(&[(verdict, color)]);
    card
}
