//! `ck-render bench`.

use ck_raster::SimdLevel;
use ck_scene::Image;
use serde_json::Value;

use crate::fixture::{FLAT, Folder, GREEN, RED, assert_at, text};

fn last_frame(folder: &Folder, flags: &str) -> Image {
    folder.run(&format!("bench axes.gltf {FLAT} -o last.png {flags}"), 0);
    folder.open("last.png")
}

#[test]
fn it_reports_as_json_or_a_line() {
    let folder = Folder::new();
    let simd = SimdLevel::available().next().unwrap().name();
    let line = &format!("bench axes.gltf --size=32x32 --frames=5 --threads=3 --simd={simd}");
    let report: Value =
        serde_json::from_slice(&folder.run(&format!("{line} --json"), 0).stdout).unwrap();
    assert!(report["frames"] == 5 && report["threads"] == 3 && report["simd"] == simd, "{report}");
    let [min, median, max] =
        ["min_ms", "median_ms", "max_ms"].map(|key| report[key].as_f64().unwrap());
    assert!(0.0 < min && min <= median && median <= max, "{report}");

    let plain = text(&folder.run(line, 0).stdout);
    assert!(
        plain.starts_with("median ")
            && plain.ends_with(&format!("(frames: 5, threads: 3, simd: {simd})\n"))
    );
    assert_eq!(folder.names(), ["axes.gltf", "cube.bin"]);
}

#[test]
fn its_first_frame_is_the_plain_picture() {
    let folder = Folder::new();
    let view = "--shading lambert --samples 4";
    assert_eq!(last_frame(&folder, &format!("{view} --frames 1 --orbit 40")), folder.picture(view));
    assert_eq!(last_frame(&folder, &format!("{view} --frames 3")), folder.picture(view));
}

#[test]
fn the_eye_orbits_by_the_right_hand_rule() {
    let folder = Folder::new();
    let view = "--target 0,0,0 --fov 90 --frames 4";
    // Three steps of 30° take the eye from +Z to +X about +Y, and from +X to +Y about +Z.
    assert_at(&last_frame(&folder, &format!("{view} --eye 0,0,10 --orbit 30")), RED, [100.0, 50.0]);
    let about_z = last_frame(&folder, &format!("{view} --eye 10,0,0 --up z --orbit 30"));
    assert_at(&about_z, GREEN, [100.0, 50.0]);
    assert_at(&about_z, RED, [85.0, 50.0]);
    let back = last_frame(&folder, &format!("{view} --eye 10,0,0 --orbit -30"));
    assert_at(&back, RED, [115.0, 50.0]);
}

#[test]
fn a_files_camera_orbits_the_scene_and_not_itself() {
    // The target is (0, 0, 1.5), so the eye ends at (0, 0, −7).
    let behind = last_frame(&Folder::new(), "--camera front --frames 2 --orbit 180");
    assert_at(&behind, RED, [100.0 - 150.0 / 7.0, 50.0]);
}
