//! The robots are jointed as their docs say.

use ck_scene::math::{Angle, Rotation3};

#[test]
fn joints_are_rigid_and_a_forearm_follows_its_shoulder() {
    let mut scene = ck_demos::find("robots").unwrap().scene(&Default::default());
    assert!(
        scene.iter().filter_map(|(_, node)| node.transform()).all(|joint| joint.scale == [1.0; 3])
    );
    let [shoulder, forearm, torso] =
        ["left shoulder", "left shoulder/left elbow/left lower arm", "torso"]
            .map(|path| scene.find_path(&format!("amber/waist/{path}")).unwrap());
    let before = [forearm, torso].map(|part| scene.world_transform(part));
    scene[shoulder].transform_mut().unwrap().rotation = Rotation3::about_x(Angle::QUARTER_TURN);
    assert_ne!(scene.world_transform(forearm), before[0]);
    assert_eq!(scene.world_transform(torso), before[1]);
}
