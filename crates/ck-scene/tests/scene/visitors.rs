//! Walks, and what is built on them: accumulated transforms and bounds.

use std::ops::ControlFlow;

use ck_scene::math::{Affine3, Angle, Bounds3, Point3, Rotation3, Trs3};
use ck_scene::{Mesh, Scene, Step, Visit, Visitor};

use crate::stage::{at, drawn_box, front_view, place, white};

/// r(a(b c) d(e))
fn letters() -> Scene {
    let mut scene = Scene::new();
    let root = scene.root();
    scene[root].name = "r".into();
    for (parent, name) in [("r", "a"), ("r", "d"), ("a", "b"), ("d", "e"), ("a", "c")] {
        scene.add(scene.find(parent).unwrap(), name, at(1.0, 0.0, 0.0)).unwrap();
    }
    scene
}

/// Writes a name on entering a node, and its capital on leaving it.
#[derive(Default)]
struct Diary {
    text: String,
    skip: char,
    stop: char,
}

impl<'scene> Visitor<'scene> for Diary {
    type Output = usize;

    fn enter(&mut self, visit: &Visit<'scene, '_>) -> Step<usize> {
        self.text += &visit.node.name;
        match self.text.chars().last().unwrap() {
            last if last == self.stop => Step::Stop(visit.depth()),
            last if last == self.skip => Step::SkipChildren,
            _ => Step::Continue,
        }
    }

    fn leave(&mut self, visit: &Visit<'scene, '_>) -> ControlFlow<usize> {
        self.text += &visit.node.name.to_uppercase();
        if self.text.ends_with(self.stop) {
            return ControlFlow::Break(visit.depth());
        }
        ControlFlow::Continue(())
    }
}

#[test]
fn a_visitor_enters_leaves_skips_and_stops() {
    let scene = letters();
    for (top, skip, stop, text, output) in [
        ("r", '-', '-', "rabBcCAdeEDR", None),
        ("r", 'a', '-', "raAdeEDR", None),
        ("r", 'r', '-', "rR", None),
        ("r", '-', 'c', "rabBc", Some(2)),
        ("r", '-', 'A', "rabBcCA", Some(1)),
        ("a", '-', '-', "abBcCA", None),
        ("b", '-', 'B', "bB", Some(2)),
    ] {
        let mut diary = Diary { skip, stop, ..Diary::default() };
        assert_eq!(scene.walk_from(scene.find(top).unwrap(), &mut diary), output);
        assert_eq!(diary.text, text);
    }
}

#[test]
fn only_walk_shown_leaves_out_hidden_nodes() {
    let mut scene = letters();
    let a = scene.find("a").unwrap();
    scene[a].hidden = true;
    let (mut diary, mut shown) = (Diary::default(), String::new());
    scene.walk(&mut diary);
    scene.walk_shown(scene.root(), |visit| shown += &visit.node.name);
    assert_eq!([diary.text, shown], ["rabBcCAdeEDR", "rde"]);
}

#[test]
fn children_inherit_position_rotation_and_scale_but_not_a_shapes_matrix() {
    let mut scene = Scene::new();
    let turn = Rotation3::about_z(Angle::QUARTER_TURN);
    let outer = at(1.0, 2.0, 3.0).with_rotation(turn).with_scale([2.0, 3.0, 4.0]);
    let parent = scene.add(scene.root(), "parent", outer).unwrap();
    let limb = white(Mesh::cube()).with_matrix(at(0.0, 0.0, 1.0).with_scale([9.0; 3]));
    let limb = scene.add(parent, "limb", limb).unwrap();
    let child = scene.add(parent, "child", at(1.0, 1.0, 0.0)).unwrap();

    let origin = |id| scene.world_transform(id).unwrap().origin();
    assert!(origin(child).distance(Point3::new(-2.0, 4.0, 3.0)) < 1e-12);
    assert!(origin(limb).distance(Point3::new(1.0, 2.0, 7.0)) < 1e-12);
}

#[test]
fn the_transform_of_the_nth_ancestor_ends_at_the_root() {
    let scene = letters();
    let x = |levels| Some(scene.ancestor_transform(scene.find("e")?, levels)?.origin().x());
    assert_eq!([0, 1, 2, 3, usize::MAX].map(x), [Some(2.0), Some(1.0), Some(0.0), None, None]);
}

#[test]
fn bounds_hold_the_shown_shapes_in_the_world() {
    let span = |min: [f64; 3], max: [f64; 3]| Bounds3::new(min.into(), max.into());
    let mut scene = Scene::new();
    assert!(scene.bounds().is_empty());
    let long = white(Mesh::cube()).with_matrix(Affine3::scale([4.0, 1.0, 1.0]));
    let long = place(&mut scene, at(10.0, 0.0, 0.0).with_scale([-1.0, 2.0, 2.0]), long);
    place(&mut scene, Trs3::IDENTITY, white(Mesh::cube().with_origin(Point3::new(0.0, 5.0, 0.0))));
    assert_eq!(scene.bounds(), span([-0.5, -1.0, -1.0], [12.0, 5.5, 1.0]));
    assert_eq!(scene.bounds_of(long), span([8.0, -1.0, -1.0], [12.0, 1.0, 1.0]));
    let parent = scene[long].parent().unwrap();
    scene[parent].hidden = true;
    assert_eq!(scene.bounds(), span([-0.5, 4.5, -0.5], [0.5, 5.5, 0.5]));
}

#[test]
fn hiding_a_node_takes_all_below_it_out_of_the_picture() {
    let mut scene = Scene::new();
    place(&mut scene, at(-0.5, 0.5, 0.0), white(Mesh::cube()));
    let right = place(&mut scene, at(0.5, 0.5, 0.0), white(Mesh::cube()));
    assert_eq!(drawn_box(&scene.render(&front_view()).unwrap()), Some([0, 0, 32, 16]));
    let parent = scene[right].parent().unwrap();
    scene[parent].hidden = true;
    assert_eq!(drawn_box(&scene.render(&front_view()).unwrap()), Some([0, 0, 16, 16]));
}
