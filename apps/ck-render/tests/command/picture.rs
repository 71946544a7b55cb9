//! The flags for the image, the light and the engine.

use ck_raster::SimdLevel;
use ck_scene::{Image, Srgba8};

use crate::fixture::{Folder, RED, assert_at, extent};

#[test]
fn size_and_background_are_as_given() {
    let folder = Folder::new();
    let image = folder.picture("--size 33x17 --background #102030");
    assert_eq!((image.size(), image.pixel(0, 0)), ([33, 17], Some(Srgba8::opaque(16, 32, 48))));
    let clear = folder.picture("--background transparent");
    assert_eq!(clear.pixel(0, 0), Some(Srgba8::TRANSPARENT));
    assert!(extent(&clear, RED).is_some());
}

#[test]
fn four_samples_smooth_edges() {
    let folder = Folder::new();
    let is_smooth = |image: Image| image.pixels().iter().any(|p| (1..255).contains(&p.r));
    assert!(is_smooth(folder.picture("--samples 4")));
    assert!(!is_smooth(folder.picture("--samples 1")));
}

#[test]
fn light_follows_lamberts_law() {
    let folder = Folder::new();
    let blue = |flags: &str| {
        let view = "--camera front --shading lambert --tone-map none";
        folder.picture(&format!("{view} {flags}")).pixel(100, 50).unwrap().b
    };
    // In sRGB, 0.2 is 124, 0.4 is 170, 0.6 is 203 and 0.8 is 231.
    assert_eq!(blue("--ambient 0.2"), 124);
    assert_eq!(blue("--ambient 0.2 --exposure 1"), 170);
    assert_eq!(blue("--ambient 0.8 --exposure -1"), 170);
    assert_eq!(blue("--sun 0,4,3"), 203);
    assert_eq!(blue("--sun 0,4,3 --ambient 0.2"), 231);
    assert_eq!(blue("--sun 0,0,-1"), 0);
    assert_eq!(blue("--sun 0,0,1"), 255);
    assert!((200..255).contains(&blue("--sun 0,0,1 --tone-map neutral")));
}

#[test]
fn threads_and_simd_change_no_pixel() {
    let folder = Folder::new();
    let view = "--size 300x200 --samples 4 --shading lambert";
    let expected = folder.picture(view);
    let levels = SimdLevel::available().map(|level| format!("--simd {level}"));
    for flags in levels.chain([1, 2, 7].map(|count| format!("--simd auto --threads {count}"))) {
        assert!(folder.picture(&format!("{view} {flags}")) == expected, "{flags}");
    }
}

#[test]
fn every_way_to_write_a_value_gives_one_picture() {
    let folder = Folder::new();
    let expected = folder.picture("--eye=-0.5,-10,-2 --target=-1,0,0 --up=-z --fov=90");
    assert_at(&expected, RED, [80.0, 50.0]);
    for eye in [
        "--eye -0.5,-10,-2",
        "--eye -.5,-1e1,-2.0",
        "--eye -0.5,~-10,~-2",
        "--eye -0.5, -10, -2",
        "--eye=-0.5, -10, -2",
        "--eye -0.5~-10~-2",
        "--eye [-0.5,~-10,~-2]",
        "--eye 9,9,9 --eye -0.5,-10,-2",
    ] {
        let found = folder.picture(&format!("{eye} --target -1,0,0 --up -Z --fov 90"));
        assert!(found == expected, "{eye}");
    }
}

#[test]
fn a_demo_is_drawn_from_its_own_view() {
    let folder = Folder::new();
    folder.run("--demo robots --size 160x120", 0);
    let demo = ck_demos::find("robots").unwrap();
    let (scene, mut view) = (demo.scene(&ck_demos::Parameters::default()), demo.view());
    view.size = [160, 120];
    assert!(folder.open("robots.png") == scene.render(&view).unwrap());
}
