//! Picking, dragging, undo, and the question about unsaved poses.

use ck_viewer::egui::PointerButton::{Middle, Primary, Secondary};
use ck_viewer::egui::{Event, Key, Modifiers, RawInput, pos2, vec2};

use crate::desk::{Desk, FOREARM, SHOULDER, TORSO, UPPER_ARM, drag};

#[test]
fn a_turned_arm_takes_its_forearm_along_and_leaves_the_torso() {
    let mut desk = Desk::start(&[]);
    let [shoulder, forearm, torso] = [SHOULDER, FOREARM, TORSO].map(|path| desk.world(path));
    desk.pose_arm();
    assert_eq!(desk.viewer.selection(), Some(desk.node(SHOULDER)));
    assert!(desk.world(FOREARM).origin().distance(forearm.origin()) > 0.05);
    assert_eq!((desk.world(SHOULDER).origin(), desk.world(TORSO)), (shoulder.origin(), torso));
}

#[test]
fn undo_and_redo_bring_back_the_very_pixels() {
    let mut desk = Desk::start(&[]);
    desk.click(desk.place_of_shape(UPPER_ARM));
    let before = desk.picture();
    desk.pose_arm();
    let after = desk.picture();
    assert!(before != after && desk.viewer.title().starts_with('*'));
    desk.key_with(Modifiers::COMMAND, Key::Z);
    assert!(desk.picture() == before && !desk.viewer.title().starts_with('*'));
    desk.key_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(desk.picture() == after && desk.viewer.title().starts_with('*'));
}

#[test]
fn a_click_and_a_drag_in_one_slow_frame_do_the_same() {
    let (mut quick, mut slow) = (Desk::start(&[]), Desk::start(&[]));
    quick.pose_arm();
    let arm = slow.place_of_shape(UPPER_ARM);
    let events =
        [vec2(0.0, 0.0), vec2(-70.0, 40.0)].map(|by| drag(Primary, Modifiers::NONE, arm, by));
    slow.frame(RawInput { events: events.concat(), ..RawInput::default() });
    assert_eq!(slow.world(FOREARM), quick.world(FOREARM));
}

#[test]
fn the_other_buttons_move_a_part_across_and_in_depth_at_any_scale() {
    let mut desk = Desk::start(&[]);
    (desk.size, desk.scale) = ([1500, 960], 1.5);
    desk.settle();
    let eye = desk.viewer.view().eye(desk.viewer.scene()).unwrap().pose.inverse();
    let depth = |desk: &Desk| -(eye * desk.world(UPPER_ARM).origin()).z();
    let (arm, before) = (desk.place_of_shape(UPPER_ARM), depth(&desk));
    desk.click(arm);
    desk.drag(Secondary, Modifiers::NONE, arm, vec2(-50.0, -30.0));
    let moved = desk.place_of_shape(UPPER_ARM);
    assert!((moved - arm - vec2(-50.0, -30.0)).length() < 1.5, "{arm} went to {moved}");
    assert!((depth(&desk) - before).abs() < 1e-9);
    desk.drag(Middle, Modifiers::NONE, moved, vec2(0.0, -30.0));
    assert!(depth(&desk) > before + 0.1);
}

#[test]
fn alt_moves_the_camera_and_not_the_part() {
    let mut desk = Desk::start(&[]);
    let (arm, forearm, view) =
        (desk.place_of_shape(UPPER_ARM), desk.world(FOREARM), desk.viewer.view().clone());
    desk.click(arm);
    desk.drag(Primary, Modifiers::ALT, arm, vec2(60.0, 0.0));
    assert_eq!(desk.world(FOREARM), forearm);
    assert_ne!(desk.viewer.view().viewpoint, view.viewpoint);
}

#[test]
fn escape_cancels_a_drag_and_then_lets_go() {
    let mut desk = Desk::start(&[]);
    let (arm, forearm) = (desk.place_of_shape(UPPER_ARM), desk.world(FOREARM));
    desk.click(arm);
    let [unfinished @ .., release] = drag(Primary, Modifiers::NONE, arm, vec2(-70.0, 40.0));
    desk.send(unfinished);
    assert_ne!(desk.world(FOREARM), forearm);
    desk.key(Key::Escape);
    desk.send([release]);
    assert_eq!(
        (desk.world(FOREARM), desk.viewer.selection()),
        (forearm, Some(desk.node(SHOULDER)))
    );
    assert!(!desk.viewer.title().starts_with('*'));
    desk.key(Key::Escape);
    assert_eq!(desk.viewer.selection(), None);
}

#[test]
fn p_picks_with_the_press_that_starts_a_drag_and_the_sky_lets_go() {
    let mut desk = Desk::start(&[]);
    let forearm = desk.world(FOREARM);
    desk.key(Key::P);
    desk.drag(Primary, Modifiers::NONE, desk.place_of_shape(UPPER_ARM), vec2(-70.0, 40.0));
    assert_ne!(desk.world(FOREARM), forearm);
    desk.click(pos2(980.0, 60.0));
    assert_eq!(desk.viewer.selection(), None);
}

#[test]
fn leaving_with_unsaved_poses_asks_first() {
    let mut desk = Desk::start(&[]);
    desk.pose_arm();
    let posed = desk.world(FOREARM);
    desk.key(Key::ArrowRight);
    assert!(desk.says("Save the poses before opening"));
    desk.press("Cancel");
    assert_eq!(desk.world(FOREARM), posed);

    desk.key_with(Modifiers::COMMAND, Key::Q);
    assert!(desk.says("Save the poses before quitting") && !desk.viewer.is_closed());
    desk.press("Save");
    assert!(desk.viewer.is_closed());
    let again = Desk::start(&["--view", desk.saved("robots-1.view.json").to_str().unwrap()]);
    assert_eq!(again.world(FOREARM), posed);
}

#[test]
fn a_save_that_fails_loses_nothing_and_discarding_writes_nothing() {
    let mut desk = Desk::start(&[]);
    desk.pose_arm();
    std::fs::remove_dir(desk.saved("")).unwrap();
    desk.viewer.request_close();
    desk.key(Key::Enter);
    assert!(!desk.viewer.is_closed() && desk.says("robots-1.view.json"));
    std::fs::create_dir(desk.saved("")).unwrap();
    desk.viewer.request_close();
    desk.send([Event::PointerGone]);
    desk.press("Discard");
    assert!(desk.viewer.is_closed());
    assert_eq!(std::fs::read_dir(desk.saved("")).unwrap().count(), 0);
}
