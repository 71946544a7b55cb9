//! A 2D game's transforms: a tank's turret looks for targets, turns to one, and a click finds its hull.

#![expect(clippy::print_stdout, reason = "the example reports each step")]

use ck_math::{
    Affine2, Angle, Bounds2, Line2, Point2, Rigid2, Rotation2, Trs2, Vector2, ViewCone2,
};

/// How far the turret sees, in metres.
const RANGE: f64 = 10.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A product reads from the world to the part, so a step on the right is along the tank's own axes.
    let start = Rigid2::new(Vector2::new(2.0, 1.0), Rotation2::from_angle(Angle::degrees(90.0)));
    let tank = start * Rigid2::from_translation(Vector2::X * 2.0);
    let turret = tank * Rigid2::from_rotation(Rotation2::from_angle(Angle::degrees(-90.0)));
    let (eye, ahead) = (turret.origin(), turret * Vector2::X);
    println!("the turret is at {eye:.1?}, and looks along {ahead:.1?}");

    let view = ViewCone2::new(eye, ahead, Angle::degrees(100.0))?;
    let wall = Line2::segment(Point2::new(5.0, 0.0), Point2::new(5.0, 3.0)).ok_or("a bad wall")?;
    for target in [[8.0, 6.0], [8.0, 1.0], [0.0, 5.0], [20.0, 9.0]].map(Point2::from_array) {
        let sight = Line2::segment(eye, target).ok_or("a bad target")?;
        if !view.contains(target) {
            println!("{target:?} is out of view");
        } else if eye.distance(target) > RANGE {
            println!("{target:?} is too far away");
        } else if let Some(hit) = sight.intersection(&wall) {
            println!("{target:?} is hidden by the wall at {hit:.1?}");
        } else if let Some(turn) = Rotation2::between(ahead, target - eye) {
            println!("{target:?} is seen, {:.1}° to the left", turn.angle().to_degrees());
        }
    }

    // The hull is a unit square, stretched. The screen has 16 pixels to the metre, and its y runs down.
    let square = Bounds2::new(Point2::new(-0.5, -0.5), Point2::new(0.5, 0.5));
    let camera = Affine2::translation(Vector2::new(320.0, 240.0)) * Affine2::scale([16.0, -16.0]);
    let to_screen = camera * tank * Trs2::IDENTITY.with_scale([3.0, 2.0]);
    println!("the hull covers {:?}", square.transformed(&to_screen));

    let to_hull = to_screen.inverse().ok_or("the hull is flat")?;
    for click in [Point2::new(352.0, 172.0), Point2::new(372.0, 192.0)] {
        let verdict = if square.contains(to_hull * click) { "hits" } else { "misses" };
        println!("a click at {click:?} {verdict} it");
    }
    Ok(())
}
