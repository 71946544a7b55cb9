//! Robot joints: setting, dragging and saving them.

use std::f64::consts::{FRAC_PI_2, TAU};

use ck_scene::math::{Point3, Trs3, Vector3};
use ck_scene::{Eye, Joint, JointDrag, JointId, JointKind, Mimic, Scene, View, ViewFile};

/// A joint `main` at the origin with a node `tip` below it, and `twin`, which moves twice as far.
fn rig(kind: JointKind, axis: Vector3, reach: f64) -> (Scene, [JointId; 2]) {
    let mut scene = Scene::new();
    let [main, twin] =
        ["main", "twin"].map(|it| scene.add(scene.root(), it, Trs3::IDENTITY).unwrap());
    scene.add(main, "tip", Trs3::from_translation(Vector3::X)).unwrap();
    let leader =
        scene.add_joint(Joint::new("main", kind, main, axis).with_limits(-reach, reach)).unwrap();
    let mimic = Mimic { leader, multiplier: 2.0, offset: 0.0 };
    let twin = scene.add_joint(Joint::new("twin", kind, twin, axis).with_mimic(mimic)).unwrap();
    (scene, [leader, twin])
}

fn value(scene: &Scene, id: JointId) -> f64 {
    scene.joint(id).unwrap().value()
}

/// Holds the first point and takes the pointer over the others, as seen from `eye`.
fn drag(scene: &mut Scene, joint: JointId, eye: [f64; 3], way: &[[f64; 3]]) -> f64 {
    let eye = Eye::looking_at(eye.into(), Point3::ORIGIN, Vector3::Y).unwrap();
    let view = View::default().with_viewpoint(eye);
    let pointer = |point: [f64; 3]| eye.to_screen(point.into(), view.size).unwrap();
    let mut drag =
        JointDrag::new(scene, &view, joint, pointer(way[0])).unwrap().holding(way[0].into());
    way.iter().for_each(|&point| drag.update(scene, pointer(point)).unwrap());
    value(scene, joint)
}

#[test]
fn a_joint_turns_its_node_and_its_mimic_follows() {
    let (mut scene, [main, twin]) = rig(JointKind::Revolute, Vector3::Z * 3.0, 2.0);
    let tip = scene.find("tip").unwrap();
    assert_eq!((scene.joint_above(tip), scene.joint_above(scene.root())), (Some(main), None));
    scene.set_joint(main, FRAC_PI_2).unwrap();
    assert!(scene.world_transform(tip).unwrap().origin().distance([0.0, 1.0, 0.0].into()) < 1e-12);
    assert_eq!(value(&scene, twin), 2.0 * FRAC_PI_2);
}

#[test]
fn refusals_say_why_and_change_nothing() {
    let (mut scene, [main, twin]) = rig(JointKind::Prismatic, Vector3::Z, 2.0);
    for (id, value, message) in [
        (main, 2.5, r#"joint "main": 2.5 is beyond its limits of -2 to 2 metres"#),
        (main, f64::NAN, r#"joint "main": NaN is not a finite number"#),
        (twin, 1.0, r#"joint "twin": it mimics "main"; set that one instead"#),
    ] {
        assert_eq!(scene.set_joint(id, value).unwrap_err().to_string(), message);
    }
    assert_eq!([main, twin].map(|id| value(&scene, id)), [0.0; 2]);
    scene.remove(scene.find("twin").unwrap()).unwrap();
    let message = scene.find_joint("twin").unwrap_err().to_string();
    assert_eq!(message, r#"there is no joint "twin"; the joints are "main""#);
}

#[test]
fn the_held_point_follows_the_pointer_round_and_up_to_the_limit() {
    let circle =
        [[1.0, 0.0, 0.5], [0.0, 1.0, 0.5], [-1.0, 0.0, 0.5], [0.0, -1.0, 0.5], [1.0, 0.0, 0.5]];
    for eye in [[2.0, 3.0, 8.0], [2.0, 3.0, -8.0]] {
        for (reach, expected) in [(10.0, TAU), (1.0, 1.0)] {
            let (mut scene, [main, _]) = rig(JointKind::Revolute, Vector3::Z, reach);
            assert!((drag(&mut scene, main, eye, &circle) - expected).abs() < 1e-9);
        }
    }
}

#[test]
fn a_circle_seen_edge_on_rolls_on_either_side() {
    for (z, expected) in [(1.0, 0.25), (-1.0, -0.25)] {
        let (mut scene, [main, _]) = rig(JointKind::Revolute, Vector3::Y, 2.0);
        let found = drag(&mut scene, main, [0.0, 0.0, 8.0], &[[0.0, 0.0, z], [0.25, 0.0, z]]);
        assert!((found - expected).abs() < 1e-9, "{found}");
    }
}

#[test]
fn dragging_a_mimic_along_its_rail_drives_its_leader() {
    let (mut scene, [main, twin]) = rig(JointKind::Prismatic, Vector3::X, 2.0);
    let found = drag(&mut scene, twin, [4.0, 3.0, 8.0], &[[0.0, 1.0, 0.0], [1.5, 1.0, 0.0]]);
    assert!((found - 1.5).abs() < 1e-9 && (value(&scene, main) - 0.75).abs() < 1e-9);

    let (mut scene, [main, _]) = rig(JointKind::Prismatic, Vector3::Z, 2.0);
    let pushed = drag(&mut scene, main, [0.0, 0.0, 8.0], &[[0.0; 3], [0.0, 0.5, 0.0]]);
    assert!((pushed + 0.5).abs() < 1e-9, "{pushed}");
}

#[test]
fn view_files_hold_values_and_are_applied_whole_or_not_at_all() {
    let (loaded, [main, twin]) = rig(JointKind::Revolute, Vector3::Z, 2.0);
    let (mut posed, view) = (loaded.clone(), View::default());
    posed.set_joint(main, 0.5).unwrap();
    let mut file = ViewFile::capture(&posed, &loaded, &view).unwrap();
    assert_eq!((&file.joints, file.poses.len()), (&[("main".into(), 0.5)].into(), 0));

    let mut scene = loaded.clone();
    file.apply(&mut scene, &view).unwrap();
    assert_eq!(value(&scene, twin), 1.0);
    file.joints = [("main".into(), 0.25), ("other".into(), 0.0)].into();
    assert!(file.apply(&mut scene, &view).is_err());
    let tip = scene.find("tip").unwrap();
    assert_eq!(
        (value(&scene, twin), scene.world_transform(tip)),
        (1.0, posed.world_transform(tip))
    );
}
