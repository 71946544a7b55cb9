//! The tree, the fields, the menus and the help.

use std::sync::Arc;

use ck_viewer::Viewer;
use ck_viewer::egui::PointerButton::Primary;
use ck_viewer::egui::{Event, Key, Modifiers, vec2};
use ck_viewer::scene::math::{Trs3, Vector3};
use ck_viewer::scene::{Material, Mesh, Scene, Shape, ViewShading};

use crate::desk::{Desk, FOREARM, SHOULDER, UPPER_ARM};

#[test]
fn the_tree_follows_picking_and_picks() {
    let mut desk = Desk::start(&[]);
    assert!(!desk.says("right shoulder"));
    desk.click(desk.place_of_shape(UPPER_ARM));
    assert!(desk.says("Select right shoulder"));
    desk.press("Select neck");
    assert_eq!(desk.viewer.selection(), Some(desk.node("amber/waist/neck")));
}

#[test]
fn a_hidden_node_leaves_the_picture_until_that_is_undone() {
    let mut desk = Desk::start(&[]);
    let before = desk.picture();
    desk.press("Hide amber");
    assert!(desk.viewer.scene()[desk.node("amber")].hidden && desk.picture() != before);
    assert_eq!(desk.viewer.selection(), None);
    desk.key_with(Modifiers::COMMAND, Key::Z);
    assert!(desk.picture() == before);
}

#[test]
fn the_size_is_that_of_what_shows_now() {
    let mut scene = Scene::new();
    for (name, x) in [("near", 0.0), ("far", 6.0)] {
        let part = scene.add(scene.root(), name, Trs3::from_translation(Vector3::X * x)).unwrap();
        scene.add(part, "box", Shape::new(Mesh::cube(), Material::default())).unwrap();
    }
    let mut desk = Desk::new(Viewer::new(scene));
    assert!(desk.says("7 × 1 × 1"));
    desk.press("Hide far");
    assert!(desk.says("1 × 1 × 1"));
}

#[test]
fn a_field_takes_a_typed_number_and_a_drag_as_one_step_each() {
    let mut desk = Desk::start(&[]);
    desk.click(desk.place_of_shape(UPPER_ARM));
    let pose = |desk: &Desk| *desk.viewer.scene()[desk.node(SHOULDER)].transform().unwrap();
    let (rest, view) = (pose(&desk), desk.viewer.view().clone());
    desk.press("Rotation x");
    desk.key(Key::Enter);
    assert_eq!(pose(&desk), rest);

    desk.press("Position y");
    desk.key(Key::Num1);
    desk.send([Event::Text("1.5".into())]);
    desk.key(Key::Enter);
    let typed = pose(&desk);
    assert_eq!((typed.translation.y(), typed.rotation), (1.5, rest.rotation));
    assert_eq!(*desk.viewer.view(), view, "keys that are typed are no shortcuts");

    desk.drag(Primary, Modifiers::NONE, desk.widget("Rotation z"), vec2(40.0, 0.0));
    assert_ne!(pose(&desk).rotation, rest.rotation);
    desk.key_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(pose(&desk), typed);
    desk.press("Reset");
    assert_eq!(pose(&desk), rest);
}

#[test]
fn what_covers_the_picture_takes_the_pointer() {
    let mut desk = Desk::start(&[]);
    let (arm, forearm) = (desk.place_of_shape(UPPER_ARM), desk.world(FOREARM));
    desk.key(Key::H);
    assert!(desk.says("Frame the selection"));
    desk.click(arm);
    desk.key(Key::Escape);
    assert!(!desk.says("Frame the selection"));
    assert_eq!((desk.viewer.selection(), desk.world(FOREARM)), (None, forearm));
}

#[test]
fn buttons_and_menus_do_what_the_keys_do() {
    let mut desk = Desk::start(&[]);
    desk.press("Normals");
    assert_eq!(desk.viewer.view().shading, ViewShading::Normals);
    desk.press("File");
    desk.press("lines demo");
    assert!(desk.viewer.title().starts_with("lines"));
}

#[test]
fn a_still_scene_asks_for_no_frame() {
    let mut desk = Desk::start(&[]);
    desk.key(Key::Z);
    desk.pose_arm();
    desk.send([Event::PointerGone]);
    desk.send([]);
    assert!(desk.says(" ms"));
    assert_eq!(desk.next_frame, None);
}

#[test]
fn of_a_hundred_thousand_nodes_only_those_in_sight_are_laid_out() {
    let (mut scene, shape) =
        (Scene::new(), Shape::new(Mesh::cube(), Arc::new(Material::default())));
    let mut parent = scene.root();
    for index in 0..100_000 {
        // The first half are siblings, and the second a chain.
        let pose = Trs3::from_translation(Vector3::X * f64::from(index == 99_999) * 3.0);
        let node = scene.add(parent, format!("node {index}"), pose).unwrap();
        parent = if index < 50_000 { parent } else { node };
    }
    scene.add(parent, "box", shape).unwrap();
    let mut desk = Desk::new(Viewer::new(scene));
    assert!(desk.says("100,001") && desk.says("Select node 0"));
    let middle = desk.viewer.scene().bounds().center();
    desk.click(desk.place_of(middle));
    assert!(desk.says("Select node 99999") && !desk.says("Select node 0"));
    assert!(desk.labels().count() < 150);

    desk.click(desk.widget("Nodes") + vec2(170.0, 0.0));
    desk.send([Event::Text("NODE 4242".into())]);
    assert_eq!(desk.labels().filter(|label| label.starts_with("Select ")).count(), 11);
}
