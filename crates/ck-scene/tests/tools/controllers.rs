use ck_scene::math::{Angle, Point3, ScreenPoint, Vector3};
use ck_scene::{Arcball, Drag, Gesture, Orbit, View};

use crate::arm::{Arm, SIZE, arm, assert_same, eyes, turn, view};

const FROM: ScreenPoint = ScreenPoint::new(30.0, 40.0);
const ORBIT: Orbit = Orbit { up: Vector3::Y, size: SIZE };

fn shifted(point: ScreenPoint, x: f64, y: f64) -> ScreenPoint {
    ScreenPoint::new(point.x + x, point.y + y)
}

#[track_caller]
fn assert_at(found: Option<ScreenPoint>, expected: ScreenPoint) {
    let found = found.unwrap();
    assert!((found.x - expected.x).abs() + (found.y - expected.y).abs() < 1e-7, "{found:?}");
}

#[test]
fn the_arcball_tumbles_inside_and_rolls_outside() {
    let ball = Arcball { center: FROM, radius: 10.0 };
    for (from, to, expected) in [
        ([0.0, 0.0], [5.0, 0.0], turn([0.0, 1.0, 0.0], 30.0)),
        ([0.0, 0.0], [0.0, 5.0], turn([1.0, 0.0, 0.0], 30.0)),
        ([50.0, 0.0], [0.0, -20.0], turn([0.0, 0.0, 1.0], 90.0)),
    ] {
        let [from, to] = [from, to].map(|[x, y]| shifted(FROM, x, y));
        assert!(ball.rotation(from, to).angle_to(expected).to_radians() < 1e-12);
    }
}

#[test]
fn orbits_keep_the_target_and_the_horizon_and_stop_at_the_poles() {
    let scene = arm([1.0; 3]).scene;
    for up in [Vector3::Y, Vector3::Z, -Vector3::X, Vector3::new(0.6, 0.0, -0.8)] {
        let start = View::new(SIZE).with_up(up).eye(&scene).unwrap();
        let (orbit, mut eye) = (Orbit { up, size: SIZE }, start);
        for step in (0..3000).map(f64::from) {
            let to = shifted(FROM, 9.0 * libm::sin(step), 20.0 * libm::sin(step / 7.0));
            eye = orbit.turn(eye, FROM, to);
            let [right, top, _] = eye.pose.rotation.axes();
            assert!(right.dot(up).abs() < 1e-9 && top.dot(up) > -1e-9);
        }
        assert!(eye.target().distance(start.target()) < 1e-9);
        let above = orbit.turn(eye, FROM, shifted(FROM, 0.0, 1000.0));
        assert!((above.pose.rotation.axes()[2] - up).length() < 1e-9);
    }
}

#[test]
fn the_near_side_of_the_scene_follows_an_orbit() {
    let eye = eyes()[0];
    let near = eye.target().lerp(eye.pose.origin(), 0.2);
    let seen = ORBIT.turn(eye, FROM, shifted(FROM, 3.0, 3.0)).to_screen(near, SIZE).unwrap();
    assert!(seen.x > 49.0 && seen.y > 37.0, "{seen:?}");
}

#[test]
fn panning_and_zooming_keep_a_point_under_the_pointer() {
    for eye in eyes() {
        let point = eye.pose * Point3::new(0.7, -0.4, -eye.distance);
        let [from, middle] = [point, eye.target()].map(|it| eye.to_screen(it, SIZE).unwrap());
        assert_at(ORBIT.pan(eye, from, FROM).to_screen(point, SIZE), FROM);
        let zoomed = ORBIT.zoom_at(eye, 3.0, from);
        assert_at(zoomed.to_screen(point, SIZE), from);
        let magnified = shifted(from, 3.0 * (middle.x - from.x), 3.0 * (middle.y - from.y));
        assert_at(zoomed.to_screen(eye.target(), SIZE), magnified);
    }
}

#[test]
fn endless_zooming_and_bad_numbers_leave_a_usable_eye() {
    let scene = arm([1.0; 3]).scene;
    for eye in eyes() {
        for factor in [10.0, 0.1] {
            let end = (0..400).fold(eye, |eye, _| ORBIT.zoom(eye, factor));
            scene.render(&view(end)).unwrap();
            assert_ne!(ORBIT.zoom(end, 1.0 / factor), end);
        }
        let nowhere = ScreenPoint::new(0.0, f64::NAN);
        assert_eq!([ORBIT.turn(eye, FROM, nowhere), ORBIT.pan(eye, FROM, nowhere)], [eye; 2]);
        assert_eq!([0.0, -1.0, f64::NAN].map(|factor| ORBIT.zoom(eye, factor)), [eye; 3]);
    }
}

#[test]
fn changing_the_projection_keeps_the_size_at_the_target() {
    let eye = eyes()[0];
    let point = eye.pose * Point3::new(0.7, -0.4, -eye.distance);
    let flat = eye.to_orthographic(SIZE);
    for other in [flat, flat.to_perspective(Angle::degrees(70.0))] {
        assert_ne!(other.camera, eye.camera);
        assert_at(other.to_screen(point, SIZE), eye.to_screen(point, SIZE).unwrap());
    }
}

#[test]
fn a_held_point_stays_under_the_pointer_or_on_its_line_of_sight() {
    for (eye, scale) in eyes().into_iter().zip([[1.0; 3], [-2.0, 0.5, 1.0], [0.5; 3]]) {
        let (Arm { mut scene, upper, lower, .. }, view) = (arm(scale), view(eye));
        let held = |scene: &ck_scene::Scene| scene.world_transform(lower).unwrap().origin();
        let (point, loaded) = (held(&scene), scene.clone());
        let from = eye.to_screen(point, SIZE).unwrap();
        let drag =
            |gesture| Drag::new(&loaded, &view, upper, gesture, from).unwrap().holding(point);

        drag(Gesture::Slide).update(&mut scene, FROM).unwrap();
        assert_at(eye.to_screen(held(&scene), SIZE), FROM);

        drag(Gesture::Push).update(&mut scene, shifted(from, 5.0, -10.0)).unwrap();
        assert_at(eye.to_screen(held(&scene), SIZE), from);
        assert!(eye.focused_on(held(&scene)).distance > eye.focused_on(point).distance + 0.5);

        let turning = drag(Gesture::Turn);
        turning.update(&mut scene, FROM).unwrap();
        assert!(held(&scene).distance(point) > 0.05);
        assert_eq!(scene[upper].transform().unwrap().translation, turning.start().translation);
        turning.update(&mut scene, from).unwrap();
        assert_eq!(scene[upper].transform(), loaded[upper].transform());
    }
}

#[test]
fn turning_the_part_that_carries_the_eye_drags_the_scene() {
    let Arm { mut scene, body, camera, .. } = arm([1.0; 3]);
    let view = View::new(SIZE).with_viewpoint(camera);
    let before = view.eye(&scene).unwrap();
    let point = before.pose * Point3::new(1.0, 0.5, -9.0);
    let from = before.to_screen(point, SIZE).unwrap();
    Drag::new(&scene, &view, body, Gesture::Turn, from).unwrap().update(&mut scene, FROM).unwrap();
    let after = view.eye(&scene).unwrap();
    assert_at(after.to_screen(point, SIZE), FROM);
    let [before, after] = [before, after].map(|eye| eye.pose.translation_factor().to_affine());
    assert_same(before, after);
}
