//! The real command, in a real window or with none to be had.

use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use ck_viewer::egui::Key;
use ck_viewer::scene::{Image, ViewFile};

use crate::desk::{Desk, FOREARM, SHOULDER, TORSO, UPPER_ARM};
use crate::files::write_model;
use crate::xvfb::{Server, command_without_display, wait_for};

/// A viewer without a window, which says what the real one should show and where.
fn twin(words: &[&str]) -> Desk {
    let mut twin = Desk::start(words);
    twin.size = [1280, 800];
    twin.settle();
    twin
}

fn wait_to_show(server: &Server, twin: &Desk, what: &str) {
    let wanted = twin.picture();
    wait_for(what, || (server.pixels(twin.viewer.picture()) == wanted).then_some(()));
}

/// Clicks the upper arm, and drags it.
fn pose_arm(server: &Server, twin: &mut Desk) {
    let arm = twin.place_of_shape(UPPER_ARM).round();
    server.input(&format!("mousemove {} {} click 1", arm.x, arm.y));
    twin.click(arm);
    wait_to_show(server, twin, "the highlight");
    let step = "mousemove_relative -- -35 20";
    ["mousedown 1", step, step, "mouseup 1"].into_iter().for_each(|words| _ = server.input(words));
}

fn assert_refused(output: Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(cause) && message.contains("ck-render"), "{message}");
    assert!(!message.contains(".rs"), "{message}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_arm_is_posed_and_restored_the_eye_changes_and_the_window_resizes() {
    let (mut server, mut twin) = (Server::start(), twin(&[]));
    let window = server.open(&[]);
    wait_to_show(&server, &twin, "the robots");
    pose_arm(&server, &mut twin);
    server.input("key ctrl+s");
    let path = server.file("robots-1.view.json");
    let file = wait_for("the saved view", || ViewFile::open(&path).ok());
    assert_eq!(Vec::from_iter(file.poses.keys()), [SHOULDER]);

    let mut posed = self::twin(&["--view", path.to_str().unwrap()]);
    assert!(posed.world(FOREARM).origin().distance(twin.world(FOREARM).origin()) > 0.05);
    assert_eq!(posed.world(TORSO), twin.world(TORSO));
    posed.click(posed.place_of_shape(UPPER_ARM));
    assert!(posed.picture() != twin.picture());
    wait_to_show(&server, &posed, "the posed arm");

    server.input("key ctrl+z");
    wait_to_show(&server, &twin, "the undo");

    let before = twin.picture();
    server.input("key v");
    twin.key(Key::V);
    assert!(twin.picture() != before);
    wait_to_show(&server, &twin, "the robot's eye");

    for size in [[900, 600], [1390, 870]] {
        server.input(&format!("windowsize {window} {} {}", size[0], size[1]));
        twin.size = size;
        twin.settle();
        wait_to_show(&server, &twin, "the resized picture");
    }

    server.input("key ctrl+q");
    let is_asking = || (server.pixels(twin.viewer.picture()) != twin.picture()).then_some(());
    wait_for("the question", is_asking);
    assert_eq!(server.exit_status(), None);
    server.input("key d");
    assert!(wait_for("the end", || server.exit_status()).success());
}

#[test]
#[ignore = "needs Xvfb and xdotool, and ck-render built beside ck-viewer"]
fn ck_render_draws_a_saved_view_as_the_screenshot() {
    let render = Path::new(env!("CARGO_BIN_EXE_ck-viewer")).with_file_name("ck-render");
    assert!(
        render.is_file(),
        "{render:?} is missing: run `cargo build -p ck-render` in this profile"
    );
    let (mut server, mut twin) = (Server::start(), twin(&[]));
    server.open(&[]);
    wait_to_show(&server, &twin, "the robots");
    pose_arm(&server, &mut twin);
    let orbit = "keydown alt mousedown 1 mousemove_relative 90 25 mouseup 1 keyup alt";
    server.input(&format!("{orbit} click 4 key g e ctrl+s F12"));
    let screenshot =
        wait_for("the screenshot", || Image::open_png(server.file("robots-1.png")).ok());

    let (view, output) = (server.file("robots-1.view.json"), server.file("rendered.png"));
    let file = ViewFile::open(&view).unwrap();
    assert!(file.camera.position.is_some() && file.poses.len() == 1);
    let status = Command::new(render).arg("--view").arg(view).arg("-o").arg(&output).status();
    assert!(status.unwrap().success());
    assert_eq!(screenshot.size(), twin.viewer.view().size);
    assert!(Image::open_png(output).unwrap().pixels() == screenshot.pixels());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_idle_window_sleeps_until_its_file_changes() {
    let mut server = Server::start();
    let model = write_model(&server.file(""), "m.gltf", &["a", "b"]);
    let mut twin = twin(&[&model]);
    server.open(&[&model]);
    wait_to_show(&server, &twin, "the model");
    wait_for("two seconds in which no thread runs", || {
        let before = server.activity();
        std::thread::sleep(Duration::from_secs(2));
        let is_asleep = before.iter().all(|thread| thread.contains("sleeping"));
        (is_asleep && server.activity() == before).then_some(())
    });
    let before = twin.picture();
    write_model(&server.file(""), "m.gltf", &["c"]);
    twin.wait_for("the reload", |twin| twin.says("Select c"));
    twin.wait_for("the remark to go", |twin| !twin.says("Reloaded"));
    assert!(twin.picture() != before);
    wait_to_show(&server, &twin, "the changed model");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_library_is_named() {
    let server = Server::start();
    // The loader stops at the first file of the right name, and these are no libraries.
    for name in ["libxkbcommon-x11.so", "libxkbcommon-x11.so.0"] {
        std::fs::write(server.file(name), "").unwrap();
    }
    let output = server.command().env("LD_LIBRARY_PATH", server.file("")).output();
    assert_refused(output.unwrap(), "libxkbcommon-x11");
}

#[test]
fn having_no_display_is_explained() {
    assert_refused(command_without_display().output().unwrap(), "no display");
}
