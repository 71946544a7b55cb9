//! Shows the robots with their heads turning. Space pauses them.

use ck_viewer::scene::NodeId;
use ck_viewer::scene::math::{Angle, Rotation3};

fn main() -> Result<(), ck_viewer::Error> {
    let scene = ck_demos::ALL[0].scene(&ck_demos::Settings::default());
    let necks = scene.iter().filter(|(_, node)| node.name == "neck");
    let necks: Vec<NodeId> = necks.map(|(id, _)| id).collect();
    ck_viewer::show_with(scene, |scene, seconds| {
        for &neck in &necks {
            if let Some(joint) = scene[neck].transform_mut() {
                joint.rotation = Rotation3::about_y(Angle::degrees(90.0 * seconds));
            }
        }
    })
}
