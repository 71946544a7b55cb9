//! Poses a URDF arm, lists its joints with a visitor, and draws it to `robot_arm.png`. Its tests pin
//! the picture, which takes ck-snapshot's `raster` feature, and check the visitor against trigonometry.

#![expect(clippy::print_stdout, reason = "the list is the example's result")]

use std::error::Error;

use ck_scene::math::Point3;
use ck_scene::{Scene, Step, View, Visit, Visitor};

/// In radians, and the grip in metres.
const POSE: [(&str, f64); 5] =
    [("waist", -0.3), ("shoulder", 0.4), ("elbow", 1.1), ("wrist", 0.6), ("grip", 0.04)];

fn posed_arm() -> Result<(Scene, View), Box<dyn Error>> {
    let model = ck_io::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/robot_arm/arm.urdf"))?;
    let mut scene = model.scene;
    for (joint, value) in POSE {
        scene.set_joint(scene.find_joint(joint)?, value)?;
    }
    // A model keeps its file's axes, and a URDF file has Z up.
    Ok((scene, View::new([320, 240]).with_up(model.up).with_ground()))
}

/// Finds where each joint is in the world, from the base outwards.
struct JointPlaces<'scene> {
    scene: &'scene Scene,
    found: Vec<(&'scene str, Point3)>,
}

impl<'scene> Visitor<'scene> for JointPlaces<'scene> {
    type Output = ();

    fn enter(&mut self, visit: &Visit<'scene, '_>) -> Step {
        if self.scene.joints().any(|(_, joint)| joint.node == visit.id) {
            self.found.push((&visit.node.name, visit.world.origin()));
        }
        Step::Continue
    }
}

fn joint_places(scene: &Scene) -> Vec<(&str, Point3)> {
    let mut visitor = JointPlaces { scene, found: Vec::new() };
    scene.walk(&mut visitor);
    visitor.found
}

fn main() -> Result<(), Box<dyn Error>> {
    let (scene, view) = posed_arm()?;
    for (name, place) in joint_places(&scene) {
        println!("{name:<12} {:6.3?}", place.to_array());
    }
    Ok(scene.render(&view)?.save_png("robot_arm.png")?)
}

#[cfg(test)]
mod tests {
    use ck_scene::math::Angle;

    use super::*;

    #[test]
    fn the_picture_stays_as_it_is() {
        let (scene, view) = posed_arm().unwrap();
        ck_snapshot::assert_image_snapshot!("posed", scene.render(&view).unwrap());
    }

    #[test]
    fn the_wrist_is_where_the_angles_put_it() {
        let [waist, shoulder, elbow, ..] = POSE.map(|(_, value)| Angle::radians(value));
        let out = 0.4 * shoulder.sin() + 0.3 * (shoulder + elbow).sin();
        let up = 0.2 + 0.4 * shoulder.cos() + 0.3 * (shoulder + elbow).cos();
        let (scene, _) = posed_arm().unwrap();
        let (name, place) = joint_places(&scene)[3];
        assert_eq!(name, "wrist");
        assert!(place.distance(Point3::new(out * waist.cos(), out * waist.sin(), up)) < 1e-9);
    }
}
