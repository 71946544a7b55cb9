//! A model's timeline, and a robot's joints.

use std::sync::Arc;

use ck_viewer::Viewer;
use ck_viewer::egui::PointerButton::Primary;
use ck_viewer::egui::{Key, Modifiers, vec2};
use ck_viewer::scene::math::{Affine3, Point3, Trs3, Vector3};
use ck_viewer::scene::view_file::AnimationChoice;
use ck_viewer::scene::{
    Animation, Channel, Curve, Deformer, Influence, Interpolation, Joint, JointKind, Material,
    Mesh, Property, Rig, Scene, Shape, SkinJoint, Topology, ViewFile,
};

use crate::desk::Desk;

/// A box on a hinge, on a cart whose animation moves it along x by a unit a second.
fn cart() -> Desk {
    let mut scene = Scene::new();
    let cart = scene.add(scene.root(), "cart", Trs3::IDENTITY).unwrap();
    let arm = scene.add(cart, "arm", Trs3::IDENTITY).unwrap();
    let shape = Shape::new(Mesh::cube(), Material::default());
    scene.add(arm, "box", shape.with_matrix(Affine3::translation(Vector3::X * 2.0))).unwrap();
    let hinge = Joint::new("hinge", JointKind::Revolute, arm, Vector3::Z);
    scene.add_joint(hinge.with_limits(-0.05, 0.05)).unwrap();
    let curve = Curve::new(Interpolation::Linear, [0.0, 2.0], [0.0, 0.0, 0.0, 2.0, 0.0, 0.0]);
    let drive =
        Channel { node: cart, property: Property::Position, curve: Arc::new(curve.unwrap()) };
    scene.add_animation(Animation::new("drive", vec![drive]).unwrap());
    Desk::new(Viewer::new(scene))
}

fn saved(desk: &mut Desk) -> ViewFile {
    desk.key_with(Modifiers::COMMAND, Key::S);
    ViewFile::open(desk.saved("scene-1.view.json")).unwrap()
}

#[test]
fn space_plays_in_a_loop_and_a_saved_view_has_the_time_and_no_poses() {
    let mut desk = cart();
    desk.key(Key::Space);
    desk.time += 2.5;
    desk.settle();
    desk.key(Key::Space);
    assert_eq!(desk.world("cart").origin().x(), 0.5);
    let file = saved(&mut desk);
    assert_eq!((file.animation, file.time), (Some(AnimationChoice::Index(0)), Some(0.5)));
    assert!(file.poses.is_empty());

    desk.drag(Primary, Modifiers::NONE, desk.widget("Time"), vec2(400.0, 0.0));
    assert_eq!(desk.world("cart").origin().x(), 2.0);
    desk.press("drive");
    desk.press("At rest");
    assert_eq!(desk.world("cart").origin(), Point3::ORIGIN);
}

#[test]
fn a_joint_is_dragged_and_slid_within_its_limits() {
    let mut desk = cart();
    let link = desk.place_of_shape("cart/arm/box");
    desk.click(link);
    desk.drag(Primary, Modifiers::NONE, link, vec2(0.0, -200.0));
    assert!(desk.viewer.title().starts_with('*'));
    let file = saved(&mut desk);
    assert!(file.joints["hinge"] == 0.05 && file.poses.is_empty());

    desk.drag(Primary, Modifiers::NONE, desk.widget("hinge") + vec2(40.0, 19.0), vec2(-100.0, 0.0));
    assert_eq!(saved(&mut desk).joints["hinge"], -0.05);
    (0..2).for_each(|_| desk.key_with(Modifiers::COMMAND, Key::Z));
    assert!(saved(&mut desk).joints.is_empty());
}

#[test]
fn a_click_on_a_skin_picks_the_joint_that_weighs_most_there_and_a_drag_bends_the_skin() {
    // One triangle, whose base follows the shoulder and whose tip follows the elbow.
    let corners = [[0.0, -1.0, 0.0], [4.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let mesh = Arc::new(Mesh::new(Topology::Triangles, corners, [0, 1, 2]).unwrap());
    let mut scene = Scene::new();
    let [unused, shoulder] =
        ["unused", "shoulder"].map(|name| scene.add(scene.root(), name, Trs3::IDENTITY).unwrap());
    let elbow = scene.add(shoulder, "elbow", Trs3::IDENTITY).unwrap();
    let skin = scene.add(unused, "skin", Shape::new(mesh.clone(), Material::default())).unwrap();
    let rig =
        Rig::new(mesh).with_influences([1, 2, 1].map(|joint| Influence { joint, weight: 1.0 }));
    let bones =
        [unused, shoulder, elbow].map(|node| SkinJoint { node, inverse_bind: Affine3::IDENTITY });
    scene.set_deformer(skin, Deformer::new(rig.unwrap()).with_skin(bones).unwrap()).unwrap();
    scene.deform();

    let mut desk = Desk::new(Viewer::new(scene));
    for (x, joint) in [(1.8, shoulder), (2.2, elbow)] {
        desk.click(desk.place_of(Point3::new(x, 0.0, 0.0)));
        assert_eq!(desk.viewer.selection(), Some(joint));
    }
    desk.drag(
        Primary,
        Modifiers::NONE,
        desk.place_of(Point3::new(3.0, 0.0, 0.0)),
        vec2(0.0, -100.0),
    );
    let mesh = &desk.viewer.scene()[skin].shape().unwrap().mesh;
    assert_eq!(mesh.position(0), Some(corners[0].into()));
    assert!(mesh.position(1).unwrap().y() > 0.5, "{:?}", mesh.position(1));
}
