use ck_scene::math::{Affine3, Rigid3, Vector3};
use ck_scene::{Error, View};

use crate::arm::{Arm, SIZE, arm, assert_same, eyes, turn, view};

const SIMILAR: [[f64; 3]; 5] = [[1.0; 3], [2.5; 3], [-1.0, 1.0, 1.0], [-0.4; 3], [-3.0, -3.0, 3.0]];
const STRETCHED: [[f64; 3]; 2] = [[3.0, 0.5, 1.0], [0.7, -2.0, 1.3]];

fn motions() -> impl Iterator<Item = Rigid3> {
    (0..).map(|i| {
        let [x, y, z, angle] = [1.3, 2.1, 3.7, 0.9].map(|rate| libm::sin(f64::from(i + 1) * rate));
        Rigid3::new(Vector3::new(z, x, y), turn([x, y, z], angle * 179.0))
    })
}

#[test]
fn the_frame_has_the_joints_position_and_the_eyes_rotation() {
    let (Arm { scene, upper, .. }, eye) = (arm([2.0, -1.0, 0.5]), eyes()[0]);
    let frame = scene.auxiliary_frame(upper, &view(eye)).unwrap();
    assert_eq!(frame.origin(), scene.world_transform(upper).unwrap().origin());
    assert_eq!(frame.rotation, eye.pose.rotation);
}

#[test]
fn below_uniform_and_mirrored_parents_it_is_the_matrix_product() {
    for (scale, motion) in SIMILAR.into_iter().cycle().zip(motions()).take(50) {
        let Arm { mut scene, body, upper, lower, .. } = arm(scale);
        scene[upper].transform_mut().unwrap().scale = [1.0, -2.0, 0.5];
        let (before, frame) = (scene.clone(), scene.auxiliary_frame(upper, &view(eyes()[0])));
        let frame = frame.unwrap();
        scene.move_part(upper, frame, motion).unwrap();

        let a = before.world_transform(body).unwrap().inverse().unwrap() * frame.to_affine();
        let local = a * motion.to_affine() * a.inverse().unwrap() * before[upper].local().unwrap();
        assert_same(scene[upper].local().unwrap(), local);
        let in_world = (frame * motion * frame.inverse()).to_affine();
        let child = in_world * before.world_transform(lower).unwrap();
        assert_same(scene.world_transform(lower).unwrap(), child);
        assert_eq!(scene[body].transform(), before[body].transform());
    }
}

#[test]
fn below_a_stretch_the_axis_and_the_step_are_kept_and_so_is_the_scale() {
    for (scale, motion) in STRETCHED.into_iter().cycle().zip(motions()).take(20) {
        let Arm { mut scene, upper, .. } = arm(scale);
        let (old, was) =
            (*scene[upper].transform().unwrap(), scene.world_transform(upper).unwrap());
        let frame = scene.auxiliary_frame(upper, &view(eyes()[0])).unwrap();
        scene.move_part(upper, frame, motion).unwrap();

        let (new, is) = (scene[upper].transform().unwrap(), scene.world_transform(upper).unwrap());
        let (axis, angle) = motion.rotation.to_axis_angle();
        let (axis, moved) = (frame.rotation * axis, is * was.inverse().unwrap());
        assert!((moved * axis - axis).length() < 1e-9);
        assert!(is.origin().distance(was.origin() + frame.rotation * motion.translation) < 1e-9);
        assert!((old.rotation.angle_to(new.rotation) - angle).to_radians().abs() < 1e-9);
        assert_eq!(new.scale, old.scale);
    }
}

#[test]
fn a_part_that_carries_the_eye_moves_in_the_eyes_own_frame() {
    for (scale, motion) in SIMILAR.into_iter().zip(motions()) {
        let Arm { mut scene, body, upper, camera, .. } = arm(scale);
        let view = View::new(SIZE).with_viewpoint(camera);
        let eye = view.eye(&scene).unwrap().pose;
        assert_ne!(scene.auxiliary_frame(upper, &view).unwrap(), eye);
        assert_eq!(scene.auxiliary_frame(body, &view).unwrap(), eye);
        scene.move_part(body, eye, motion).unwrap();
        assert_same(view.eye(&scene).unwrap().pose.to_affine(), (eye * motion).to_affine());
    }
}

#[test]
fn nothing_drifts_over_thousands_of_turns() {
    for scale in SIMILAR.into_iter().chain(STRETCHED) {
        let Arm { mut scene, upper, .. } = arm(scale);
        let (start, view) = (*scene[upper].transform().unwrap(), view(eyes()[0]));
        let turns: Vec<Rigid3> = motions().map(|it| it.rotation_factor()).take(3000).collect();
        for motion in turns.iter().copied().chain(turns.iter().rev().map(Rigid3::inverse)) {
            scene.move_part(upper, scene.auxiliary_frame(upper, &view).unwrap(), motion).unwrap();
        }
        let end = scene[upper].transform().unwrap();
        assert_eq!((end.translation, end.scale), (start.translation, start.scale));
        assert!(end.rotation.angle_to(start.rotation).to_radians() < 1e-11);
        let turned = Affine3::rotation(end.rotation);
        assert!((turned.determinant() - 1.0).abs() < 1e-14);
    }
}

#[test]
fn what_cannot_move_is_refused_and_left_alone() {
    let Arm { mut scene, body, upper, camera, .. } = arm([1.0, 0.0, 1.0]);
    let (before, step) = (scene.clone(), Rigid3::from_translation(Vector3::X));
    let nan = Rigid3::from_translation(Vector3::splat(f64::NAN));
    assert!(matches!(scene.move_part(upper, step, step), Err(Error::Immovable(_))));
    assert!(matches!(scene.move_part(body, step, nan), Err(Error::Immovable(_))));
    assert!(matches!(scene.move_part(camera, step, step), Err(Error::NotATransform(_))));
    assert!(scene.iter().all(|(id, node)| node.transform() == before[id].transform()));
}
