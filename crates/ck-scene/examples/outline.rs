//! A visitor that prints a scene as a nested outline, with each node's place in the world.

#![expect(clippy::print_stdout, reason = "the outline is the example's result")]

use std::ops::ControlFlow;

use ck_scene::math::{Rigid3, Vector3};
use ck_scene::{Error, Material, Mesh, Scene, Shape, Step, Visit, Visitor};

struct Outline;

impl Visitor<'_> for Outline {
    type Output = ();

    fn enter(&mut self, visit: &Visit) -> Step {
        let opening = if visit.node.transform().is_some() { " {" } else { "" };
        let indent = "  ".repeat(visit.depth());
        println!("{indent}{:?} at {:?}{opening}", visit.node.name, visit.world.origin());
        Step::Continue
    }

    fn leave(&mut self, visit: &Visit) -> ControlFlow<()> {
        if visit.node.transform().is_some() {
            println!("{}}}", "  ".repeat(visit.depth()));
        }
        ControlFlow::Continue(())
    }
}

fn main() -> Result<(), Error> {
    let (mut scene, ball) = (Scene::new(), Shape::new(Mesh::sphere(), Material::default()));
    let mut parent = scene.root();
    for (name, distance) in [("sun", 0.0), ("earth", 10.0), ("moon", 1.0)] {
        parent = scene.add(parent, name, Rigid3::from_translation(Vector3::X * distance))?;
        scene.add(parent, "ball", ball.clone())?;
    }
    scene.walk(&mut Outline);
    Ok(())
}
