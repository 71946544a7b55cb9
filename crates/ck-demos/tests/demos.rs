//! What a viewer relies on in every demo.

use ck_demos::{ALL, Control, Demo, SettingError, Settings};
use ck_scene::math::Point3;
use ck_scene::{Image, Scene, Shading, Shadows, View, ViewFile};

fn view(demo: &Demo, size: [u32; 2]) -> View {
    let mut view = demo.view();
    view.size = size;
    view
}

fn picture(demo: &Demo, settings: &Settings) -> Image {
    demo.scene(settings).render(&view(demo, [320, 240])).unwrap()
}

/// Mixes of huge, tiny and ordinary numbers. In the first few, all handles are in one place.
fn trials(demo: &Demo) -> impl Iterator<Item = Settings> {
    const NUMBERS: [f64; 11] =
        [0.0, f64::MAX, f64::MIN, 5e-324, 1.0, -0.5, 3.0, -4.5, 45.0, 90.0, 180.0];
    (0..NUMBERS.len() * NUMBERS.len()).map(|trial| {
        let (start, stride) = (trial % NUMBERS.len(), trial / NUMBERS.len());
        let mut numbers = NUMBERS.into_iter().cycle().skip(start).step_by(stride + NUMBERS.len());
        demo.controls.iter().fold(Settings::default(), |settings, control| {
            let count = if let Control::Slider { .. } = control { 1 } else { 2 };
            settings.with(control.name(), numbers.by_ref().take(count).collect::<Vec<_>>())
        })
    })
}

#[test]
fn no_settings_change_the_nodes_or_shift_the_picture() {
    let nodes =
        |scene: &Scene| scene.iter().map(|(id, _)| (id, scene.path(id))).collect::<Vec<_>>();
    for demo in ALL.iter().filter(|demo| !demo.controls.is_empty()) {
        let (plain, view) = (demo.scene(&Settings::default()), demo.view());
        let corner = |scene: &Scene| {
            view.eye(scene).unwrap().to_screen(Point3::new(8.0, 6.0, 0.0), view.size).unwrap()
        };
        let (expected, at) = (nodes(&plain), corner(&plain));
        for settings in trials(demo) {
            let scene = demo.scene(&settings);
            assert_eq!(nodes(&scene), expected, "{settings:?}");
            let now = corner(&scene);
            assert!((now.x - at.x).abs() + (now.y - at.y).abs() < 1e-3, "{settings:?}");
        }
    }
}

#[test]
fn a_flat_demo_shows_whole_in_a_picture_of_any_shape() {
    for demo in ALL.iter().filter(|demo| !["robots", "materials"].contains(&demo.name)) {
        let scene = demo.scene(&Settings::default());
        for size in [[400, 300], [640, 360], [300, 300], [200, 400]] {
            let eye = view(demo, size).eye(&scene).unwrap();
            for corner in scene.bounds().corners() {
                let pixel = eye.to_screen(corner, size).and_then(|at| at.to_pixel(size));
                assert!(pixel.is_some(), "{} at {size:?}", demo.name);
            }
        }
    }
}

#[test]
fn every_control_changes_the_picture() {
    for demo in ALL {
        let plain = picture(demo, &Settings::default());
        for control in demo.controls {
            let numbers = match control {
                Control::Slider { range, .. } => vec![*range.end()],
                Control::Handle { default: [x, y], .. } => vec![x + 0.5, y - 0.5],
            };
            let changed = picture(demo, &Settings::default().with(control.name(), numbers));
            assert!(changed.pixels() != plain.pixels(), "{}: {}", demo.name, control.name());
        }
    }
}

#[test]
fn settings_survive_a_view_file() {
    let demo = ck_demos::find("lambert").unwrap();
    let settings = Settings::default().with("orbit", [0.1]).with("eye", [3.0, -1.0 / 3.0]);
    let mut file = ViewFile::default();
    file.parameters = settings.to_parameters();
    let read: ViewFile = file.to_json().unwrap().parse().unwrap();
    assert_eq!(Settings::from_parameters(&read.parameters, demo.controls), Ok(settings));
}

#[test]
fn a_wrong_name_or_shape_is_an_error() {
    let controls = ck_demos::find("trs").unwrap().controls;
    let error =
        |name, numbers: &[f64]| Settings::default().with(name, numbers).check(controls).err();
    assert_eq!(error("rotation", &[1.0, 2.0]), Some(SettingError::NotANumber("rotation")));
    assert_eq!(error("rotation", &[f64::NAN]), Some(SettingError::NotANumber("rotation")));
    assert_eq!(error("position", &[1.0]), Some(SettingError::NotAPoint("position")));
    assert_eq!(
        error("spin", &[1.0]).unwrap().to_string(),
        r#"the demo has no parameter "spin"; it has "position", "rotation", "scale x", "scale y""#
    );
}

#[test]
fn playing_goes_round_in_eight_seconds_either_way() {
    let controls = ck_demos::find("lambert").unwrap().controls;
    for (seconds, orbit) in [(2.0, 180.0), (7.0, 45.0), (-4.0, 270.0)] {
        let mut settings = Settings::default().with("orbit", [90.0]);
        settings.play(controls, seconds);
        assert_eq!(settings, Settings::default().with("orbit", [orbit]));
    }
}

#[test]
fn the_robots_are_cheap_to_light() {
    let demo = ck_demos::find("robots").unwrap();
    let scene = demo.scene(&Settings::default());
    let mut shapes = scene.iter().filter_map(|(_, node)| node.shape());
    assert!(shapes.all(|shape| shape.material.shading != Shading::Pbr));
    assert_eq!(demo.view().shadows, Shadows::Off);
}
