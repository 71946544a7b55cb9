//! The camera's mouse and keys, and the ways to show a scene.

use ck_viewer::egui::PointerButton::{Middle, Primary, Secondary};
use ck_viewer::egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, pos2, vec2,
};
use ck_viewer::scene::math::Vector3;
use ck_viewer::scene::{Eye, Lens, Overlays, Samples, ViewShading, Viewpoint};

use crate::desk::{Desk, UPPER_ARM, packed};

fn eye(desk: &Desk) -> Eye {
    desk.viewer.view().eye(desk.viewer.scene()).unwrap()
}

#[test]
fn the_mouse_orbits_pans_and_zooms_and_enter_resets() {
    let mut desk = Desk::start(&[]);
    let (home, from) = (desk.viewer.view().clone(), pos2(600.0, 300.0));
    desk.key(Key::Num9);
    let start = eye(&desk);
    desk.drag(Primary, Modifiers::NONE, from, vec2(80.0, 20.0));
    assert!(eye(&desk).target().distance(start.target()) < 1e-9);
    assert!(eye(&desk).pose.rotation.angle_to(start.pose.rotation).to_degrees() > 10.0);

    for (button, held) in [(Middle, Modifiers::NONE), (Primary, Modifiers::SHIFT)] {
        let target = eye(&desk).target();
        let before = desk.place_of(target);
        desk.drag(button, held, from, vec2(40.0, -10.0));
        assert!((desk.place_of(target) - before - vec2(40.0, -10.0)).length() < 0.01);
    }

    desk.drag(Secondary, Modifiers::NONE, from, vec2(0.0, -40.0));
    let nearer = eye(&desk).distance;
    assert!(nearer < start.distance * 0.9);
    desk.send([Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, -1.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    }]);
    assert!(eye(&desk).distance > nearer * 1.1);
    desk.key(Key::Enter);
    assert_eq!(*desk.viewer.view(), home);
}

#[test]
fn the_digits_choose_a_side_and_a_lens() {
    let mut desk = Desk::start(&[]);
    let diagonal = Vector3::new(1.0, 1.0, 1.0) / 3_f64.sqrt();
    for (key, back) in [
        (Key::Num1, Vector3::Z),
        (Key::Num3, Vector3::X),
        (Key::Num7, Vector3::Y),
        (Key::Num9, diagonal),
    ] {
        desk.key(key);
        assert!((eye(&desk).pose.rotation * Vector3::Z).dot(back) > 1.0 - 1e-12, "{key:?}");
    }
    let lens = eye(&desk).camera.lens;
    desk.key(Key::Num5);
    assert!(matches!(eye(&desk).camera.lens, Lens::Orthographic(_)));
    desk.key(Key::Num5);
    assert_eq!(eye(&desk).camera.lens, lens);
}

#[test]
fn f_comes_close_to_the_selection_without_turning() {
    let mut desk = Desk::start(&[]);
    desk.drag(Primary, Modifiers::NONE, pos2(600.0, 300.0), vec2(30.0, 10.0));
    desk.click(desk.place_of_shape(UPPER_ARM));
    let (before, arm) = (eye(&desk), desk.world(UPPER_ARM).origin());
    desk.key(Key::F);
    assert!(eye(&desk).pose.origin().distance(arm) < before.pose.origin().distance(arm) / 2.0);
    assert!(eye(&desk).pose.rotation.angle_to(before.pose.rotation).to_degrees() < 1e-5);
}

#[test]
fn v_goes_round_the_cameras() {
    let mut desk = Desk::start(&[]);
    for name in ["sky camera", "amber camera", "teal camera", "sky camera"] {
        let camera = desk.viewer.scene().find(name).unwrap();
        assert_eq!(desk.viewer.view().viewpoint, Viewpoint::Node(camera), "{name}");
        desk.key(Key::V);
    }
}

#[test]
fn the_window_shows_the_librarys_own_picture_in_every_mode() {
    use ViewShading::{Depth, Normals, Pbr, Wireframe};
    let mut desk = Desk::start(&[]);
    [Key::E, Key::G, Key::X, Key::A].into_iter().for_each(|key| desk.key(key));
    let overlays = Overlays { edges: true, grid: true, axes: true };
    assert_eq!((desk.viewer.view().overlays, desk.viewer.view().samples), (overlays, Samples::One));
    for (key, mode) in [(Key::F2, Wireframe), (Key::F3, Depth), (Key::F4, Normals), (Key::F1, Pbr)]
    {
        desk.key(key);
        assert_eq!(desk.viewer.view().shading, mode);
        assert!(desk.picture() == packed(&desk.viewer.scene().render(desk.viewer.view()).unwrap()));
    }
}

#[test]
fn the_picture_fits_any_window() {
    let mut desk = Desk::start(&[]);
    for size in [[1, 1], [200, 60], [300, 200], [700, 900]] {
        desk.size = size;
        desk.settle();
    }
    assert_eq!(desk.viewer.picture().right, 700);
    assert_eq!(desk.viewer.view().size, desk.viewer.picture().size());
}
