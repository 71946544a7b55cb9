use ck_scene::math::{Angle, Point3, Vector3};
use ck_scene::{Eye, Framing, Scene, Turntable, View};

use crate::arm::{SIZE, arm, at, eyes, turn, view};

/// How near the picture's edge the farthest vertex comes: 0 in the middle, and 1 at the edge.
fn reach(scene: &Scene, eye: Eye) -> f64 {
    let mut most: f64 = 0.0;
    scene.walk_shown(scene.root(), |visit| {
        let Some(shape) = visit.node.shape() else { return };
        for corner in shape.mesh.bounds().corners() {
            let seen = eye.to_screen(*visit.world * corner, SIZE).unwrap();
            let [x, y] =
                [(seen.x, SIZE[0]), (seen.y, SIZE[1])].map(|(at, side)| at / f64::from(side));
            most = most.max((2.0 * x - 1.0).abs()).max((2.0 * y - 1.0).abs());
        }
    });
    most
}

/// An arm that swings as it moves along, far from the origin.
fn poses() -> Vec<Scene> {
    let pose = |step: i32| {
        let (mut arm, step) = (arm([1.0; 3]), f64::from(step));
        *arm.scene[arm.body].transform_mut().unwrap() = at(1e5 + step, 0.0, -step / 3.0);
        arm.scene[arm.upper].transform_mut().unwrap().rotation = turn([0.0, 0.0, 1.0], step * 40.0);
        arm.scene
    };
    (0..6).map(pose).collect()
}

fn framings() -> [(Framing, View); 4] {
    let usual = Framing::default();
    let framings = [
        (usual, Vector3::Y),
        (Framing { fov: None, ..usual }, Vector3::Z),
        (Framing { elevation: Some(Angle::degrees(90.0)), ..usual }, Vector3::Y),
        (Framing { fov: Some(Angle::degrees(100.0)), ..usual }, -Vector3::X),
    ];
    framings.map(|(framing, up)| (framing, View::new(SIZE).with_up(up)))
}

#[track_caller]
fn assert_fits(reaches: impl Iterator<Item = f64>) {
    let most = reaches.fold(0.0, f64::max);
    assert!((0.8..0.98).contains(&most), "the scene reaches {most} of the way to the edge");
}

#[test]
fn one_eye_just_fits_every_pose() {
    let poses = poses();
    for (framing, view) in framings() {
        let eye = framing.steady_eye(&poses, &view).unwrap();
        assert_fits(poses.iter().map(|pose| reach(pose, eye)));
    }
}

#[test]
fn a_turntable_just_fits_every_pose_all_the_way_round() {
    let poses = poses();
    for (framing, view) in framings() {
        for poses in [&poses[..1], &poses] {
            let table = Turntable::framing(&framing, poses, &view).unwrap();
            let eyes = (0..90).map(|frame| table.eye(frame, 90));
            assert_fits(eyes.flat_map(|eye| poses.iter().map(move |pose| reach(pose, eye))));
            let pivots =
                [0, 20, 50].map(|it| table.eye(it, 90).to_screen(table.pivot, SIZE).unwrap());
            for pivot in pivots {
                assert!(
                    (pivot.x - f64::from(SIZE[0]) / 2.0).abs() + (pivot.y - pivots[0].y).abs()
                        < 1e-3
                );
            }
        }
    }
}

#[test]
fn a_given_eye_goes_round_its_target_and_comes_back() {
    let table = Turntable::new(&arm([1.0; 3]).scene, &view(eyes()[0])).unwrap();
    assert_eq!([table.eye(0, 4), table.eye(4, 4)], [eyes()[0]; 2]);
    assert!(table.eye(1, 4).pose.origin().distance(Point3::new(6.0, 3.0, -2.0)) < 1e-9);
}

#[test]
fn an_empty_scene_has_a_turntable() {
    let (scene, view) = (Scene::new(), View::new(SIZE));
    let eye = Turntable::new(&scene, &view).unwrap().eye(1, 3);
    assert_eq!(scene.render(&view.with_viewpoint(eye)).unwrap().size(), SIZE);
}
