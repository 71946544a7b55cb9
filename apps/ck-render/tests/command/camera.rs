//! The camera's flags. With a field of view of 90° and 100 rows, a unit at distance d takes 50/d pixels.

use crate::fixture::{BLUE, Folder, GREEN, RED, assert_at, extent};

const FRONT: &str = "--eye 0,0,10 --target 0,0,0 --fov 90";

#[test]
fn an_eye_looks_at_its_target() {
    let image = Folder::new().picture(FRONT);
    assert_at(&image, RED, [115.0, 50.0]);
    assert_at(&image, GREEN, [100.0, 35.0]);
    assert_eq!(extent(&image, BLUE), Some([96, 46, 104, 54]));
}

#[test]
fn an_eye_alone_looks_at_the_middle() {
    let folder = Folder::new();
    assert_eq!(folder.picture("--eye 9,7,12"), folder.picture("--eye 9,7,12 --target 1.5,1.5,1.5"));
}

#[test]
fn a_target_alone_is_centred() {
    let folder = Folder::new();
    for flags in ["", "--ortho", "--zoom 3 --azimuth 100 --fov 5"] {
        assert_at(&folder.picture(&format!("--target 3,0,0 {flags}")), RED, [100.0, 50.0]);
    }
}

#[test]
fn framing_fills_the_picture_from_the_given_side() {
    let folder = Folder::new();
    // Four units fill 90 of the 100 rows, so the cubes are 33.75 pixels from the middle.
    for (flags, red, green) in [
        ("--azimuth 0 --elevation 0", [133.75, 83.75], [66.25, 16.25]),
        ("--azimuth 90 --elevation 0", [133.75, 83.75], [133.75, 16.25]),
        ("--azimuth -180 --elevation 0", [66.25, 83.75], [133.75, 16.25]),
        ("--azimuth 0 --elevation 90", [133.75, 16.25], [66.25, 16.25]),
        ("--azimuth 0 --elevation 0 --up z", [133.75, 83.75], [66.25, 83.75]),
        ("--azimuth 0 --elevation 0 --up -z", [133.75, 16.25], [66.25, 16.25]),
        ("--azimuth 0 --elevation 0 --zoom 0.5", [116.9, 66.9], [83.1, 33.1]),
    ] {
        let image = folder.picture(&format!("--ortho {flags}"));
        assert_at(&image, RED, red);
        assert_at(&image, GREEN, green);
    }
}

#[test]
fn up_orients_a_given_eye() {
    assert_at(&Folder::new().picture(&format!("{FRONT} --up x")), RED, [100.0, 35.0]);
}

#[test]
fn zoom_magnifies_from_a_given_eye() {
    assert_at(&Folder::new().picture(&format!("{FRONT} --zoom 2")), RED, [130.0, 50.0]);
}

#[test]
fn ortho_keeps_the_size_of_what_is_at_the_target() {
    let folder = Folder::new();
    let flat = folder.picture("--eye 0,0,20 --target 0,0,0 --ortho");
    // 3 × 50 / (20 × tan 17.5°)
    assert_at(&flat, RED, [123.8, 50.0]);
    assert_eq!(extent(&flat, BLUE), Some([96, 46, 104, 54]));
    assert_at(&folder.picture("--camera front --ortho"), RED, [100.0 + 150.0 / 8.5, 50.0]);
}

#[test]
fn near_and_far_cut() {
    let folder = Folder::new();
    let shown = |flags: &str| [RED, BLUE].map(|c| extent(&folder.picture(flags), c).is_some());
    assert_eq!(shown(&format!("{FRONT} --near 8")), [true, false]);
    assert_eq!(shown(&format!("{FRONT} --far 8")), [false, true]);
    assert_eq!(shown("--far 0.5"), [false, false]);
}

#[test]
fn a_calibrated_camera_follows_opencv() {
    let folder = Folder::new();
    let pose = "--extrinsics 1,0,0,0,0,-1,0,0,0,0,-1,10";
    let centred = "--intrinsics 50,50,99.5,49.5";
    assert_eq!(folder.picture(&format!("{pose} {centred}")), folder.picture(FRONT));
    assert_eq!(folder.picture(&format!("{pose},0,0,0,1 {centred}")), folder.picture(FRONT));
    let shifted = folder.picture(&format!("{pose} --intrinsics 100,50,59.5,69.5"));
    assert_at(&shifted, RED, [90.0, 70.0]);
    assert_at(&shifted, GREEN, [60.0, 55.0]);
}

#[test]
fn a_calibrated_lens_alone_sees_everything() {
    let image = Folder::new().picture("--intrinsics 300,400,60,40");
    for color in [RED, GREEN, BLUE] {
        let [left, top, right, bottom] = extent(&image, color).unwrap();
        assert!(left > 0 && top > 0 && right < 200 && bottom < 100 && bottom - top > 10);
    }
}

#[test]
fn a_camera_is_chosen_by_name_node_or_index() {
    let folder = Folder::new();
    assert_eq!(folder.picture("--camera front"), folder.picture(FRONT));
    for wanted in ["aside", "tripod", "tripod/aside", "1"] {
        assert_at(&folder.picture(&format!("--camera {wanted}")), RED, [100.0, 50.0]);
    }
    assert_at(&folder.picture("--camera 0 --fov 53.13"), RED, [130.0, 50.0]);
    folder.says("axes.gltf --camera 2", 2, r#"0 or "front", 1 or "aside""#);
}

#[test]
fn looking_away_gets_a_warning() {
    Folder::new().says(
        "axes.gltf --eye 0,0,10 --target 0,0,20",
        0,
        "warning: \"axes.gltf\": nothing is in view",
    );
}
