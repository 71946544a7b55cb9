//! Other people's models, from the folder that `CK_MODELS` names.

use std::path::Path;

use crate::kinematics::{check, set};

#[test]
#[ignore = "needs the KUKA iiwa model"]
fn the_kuka_arm_places_its_links() {
    let models = std::env::var_os("CK_MODELS").expect("CK_MODELS names the models' folder");
    let path = Path::new(&models).join("urdf/kuka_iiwa/model.urdf");
    let (mut model, text) = (ck_io::load(&path).unwrap(), std::fs::read_to_string(&path).unwrap());
    assert_eq!((model.warnings.len(), model.scene.joints().count()), (0, 7));
    for pose in
        [[0.0; 7], [0.5, -0.8, 1.1, -1.4, 0.3, 1.2, -2.0], [-2.9, 2.0, -2.9, 2.0, 2.9, -2.0, 3.0]]
    {
        let values = (1..).map(|i| format!("lbr_iiwa_joint_{i}")).zip(pose).collect();
        set(&mut model.scene, &values);
        assert_eq!(check(&model.scene, &text, &values), 7);
    }
}
