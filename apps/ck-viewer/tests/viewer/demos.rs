//! Demos' handles and sliders, playing, and a scene that its program animates.

use ck_demos::{Control, Parameters};
use ck_viewer::Viewer;
use ck_viewer::egui::PointerButton::Primary;
use ck_viewer::egui::{Key, Modifiers, vec2};
use ck_viewer::scene::ViewFile;
use ck_viewer::scene::math::{Point3, Vector3};
use ck_viewer::scene::view_file::Parameter;

use crate::desk::{Desk, packed};

fn parameter(desk: &mut Desk, demo: &str, name: &str) -> Parameter {
    desk.key_with(Modifiers::COMMAND, Key::S);
    let file = ViewFile::open(desk.saved(&format!("{demo}-1.view.json"))).unwrap();
    file.parameters[name].clone()
}

#[test]
fn the_arrows_go_round_the_demos_and_each_has_its_caption_and_picture() {
    let mut desk = Desk::start(&[]);
    for demo in ck_demos::ALL {
        assert!(desk.viewer.title().starts_with(demo.name) && desk.says(demo.caption));
        let mut view = demo.view();
        view.size = desk.viewer.view().size;
        assert!(
            desk.picture() == packed(&demo.scene(&Parameters::default()).render(&view).unwrap())
        );
        desk.key(Key::ArrowRight);
    }
    desk.key(Key::ArrowLeft);
    assert!(desk.viewer.title().starts_with(ck_demos::ALL.last().unwrap().name));
}

#[test]
fn a_handle_follows_the_pointer_in_one_step_and_the_camera_stays() {
    let mut desk = Desk::start(&["--demo", "trs"]);
    let Control::Handle { name, default: [x, y], .. } = ck_demos::find("trs").unwrap().controls[0]
    else {
        panic!("the first control is a handle");
    };
    let (view, before) = (desk.viewer.view().clone(), desk.picture());
    let [from, to] =
        [[x, y], [x - 0.5, y - 0.25]].map(|[x, y]| desk.place_of(Point3::new(x, y, 0.0)));
    desk.drag(Primary, Modifiers::NONE, from + vec2(3.0, 3.0), to - from);
    assert!(*desk.viewer.view() == view && desk.picture() != before);
    desk.key_with(Modifiers::COMMAND, Key::Z);
    assert!(desk.picture() == before);
    desk.key_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    let Parameter::List(place) = parameter(&mut desk, "trs", name) else { panic!("not a point") };
    assert!((place[0] - x + 0.5).abs() < 1e-4 && (place[1] - y + 0.25).abs() < 1e-4, "{place:?}");
}

#[test]
fn a_slider_is_set_by_the_pointer_and_wraps_round_as_it_plays() {
    let mut desk = Desk::start(&["--demo", "trs"]);
    let rail = desk.widget("rotation") + vec2(0.0, 19.0);
    desk.drag(Primary, Modifiers::NONE, rail, vec2(900.0, 0.0));
    assert_eq!(parameter(&mut desk, "trs", "rotation"), Parameter::Number(180.0));
    desk.key(Key::Space);
    assert!(desk.next_frame.is_some());
    desk.time += 2.0;
    desk.settle();
    desk.key(Key::Space);
    assert_eq!(parameter(&mut desk, "trs", "rotation"), Parameter::Number(-90.0));
}

#[test]
fn an_update_gets_the_seconds_played() {
    let scene = ck_demos::ALL[0].scene(&Parameters::default());
    let mut desk = Desk::new(Viewer::new(scene).with_update(|scene, seconds| {
        let root = scene.root();
        scene[root].transform_mut().unwrap().translation = Vector3::X * seconds;
    }));
    let before = desk.picture();
    desk.time += 0.5;
    desk.settle();
    assert!(desk.picture() != before);
    desk.key(Key::Space);
    desk.time += 10.0;
    desk.key(Key::Space);
    assert_eq!(desk.world("").origin().x(), 0.5);
}

#[test]
fn a_scene_of_ones_own_starts_in_its_view_and_under_its_name() {
    let robots = ck_demos::find("robots").unwrap();
    let viewer = Viewer::new(robots.scene(&Parameters::default()));
    let mut desk = Desk::new(viewer.with_view(robots.view()).with_name("Ours"));
    assert!(desk.viewer.title().starts_with("Ours") && desk.says("Ours"));
    let start = desk.picture();
    assert!(start == Desk::start(&[]).picture());
    desk.key(Key::Num7);
    assert!(desk.picture() != start);
    desk.key(Key::Enter);
    assert!(desk.picture() == start);
}
