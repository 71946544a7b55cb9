//! What a viewer relies on in every demo.

use ck_demos::{ALL, Control, Demo, ParameterError, Parameters};
use ck_scene::math::Point3;
use ck_scene::{Image, Scene, Shading, Shadows, View, ViewFile};

fn view(demo: &Demo, size: [u32; 2]) -> View {
    let mut view = demo.view();
    view.size = size;
    view
}

fn picture(demo: &Demo, parameters: &Parameters) -> Image {
    demo.scene(parameters).render(&view(demo, [320, 240])).unwrap()
}

/// Mixes of huge, tiny and ordinary numbers. In the first few, all handles are in one place.
fn trials(demo: &Demo) -> impl Iterator<Item = Parameters> {
    const NUMBERS: [f64; 11] =
        [0.0, f64::MAX, f64::MIN, 5e-324, 1.0, -0.5, 3.0, -4.5, 45.0, 90.0, 180.0];
    (0..NUMBERS.len() * NUMBERS.len()).map(|trial| {
        let (start, stride) = (trial % NUMBERS.len(), trial / NUMBERS.len());
        let mut numbers = NUMBERS.into_iter().cycle().skip(start).step_by(stride + NUMBERS.len());
        demo.controls.iter().fold(Parameters::default(), |parameters, control| {
            let count = if let Control::Slider { .. } = control { 1 } else { 2 };
            parameters.with(control.name(), numbers.by_ref().take(count).collect::<Vec<_>>())
        })
    })
}

#[test]
fn no_parameters_change_the_nodes_or_shift_the_picture() {
    let nodes =
        |scene: &Scene| scene.iter().map(|(id, _)| (id, scene.path(id))).collect::<Vec<_>>();
    for demo in ALL.iter().filter(|demo| !demo.controls.is_empty()) {
        let (plain, view) = (demo.scene(&Parameters::default()), demo.view());
        let corner = |scene: &Scene| {
            view.eye(scene).unwrap().to_screen(Point3::new(8.0, 6.0, 0.0), view.size).unwrap()
        };
        let (expected, at) = (nodes(&plain), corner(&plain));
        for parameters in trials(demo) {
            let scene = demo.scene(&parameters);
            assert_eq!(nodes(&scene), expected, "{parameters:?}");
            let now = corner(&scene);
            assert!((now.x - at.x).abs() + (now.y - at.y).abs() < 1e-3, "{parameters:?}");
        }
    }
}

#[test]
fn a_flat_demo_shows_whole_in_a_picture_of_any_shape() {
    for demo in ALL.iter().filter(|demo| !["robots", "materials"].contains(&demo.name)) {
        let scene = demo.scene(&Parameters::default());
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
        let plain = picture(demo, &Parameters::default());
        for control in demo.controls {
            let numbers = match control {
                Control::Slider { range, .. } => vec![*range.end()],
                Control::Handle { default: [x, y], .. } => vec![x + 0.5, y - 0.5],
            };
            let changed = picture(demo, &Parameters::default().with(control.name(), numbers));
            assert!(changed.pixels() != plain.pixels(), "{}: {}", demo.name, control.name());
        }
    }
}

#[test]
fn parameters_survive_a_view_file() {
    let demo = ck_demos::find("lambert").unwrap();
    let parameters = Parameters::default().with("orbit", [0.1]).with("eye", [3.0, -1.0 / 3.0]);
    let mut file = ViewFile::default();
    file.parameters = parameters.to_stored();
    let read: ViewFile = file.to_json().unwrap().parse().unwrap();
    assert_eq!(Parameters::from_stored(&read.parameters, demo.controls), Ok(parameters));
}

#[test]
fn a_wrong_name_or_shape_is_an_error() {
    let controls = ck_demos::find("trs").unwrap().controls;
    let error =
        |name, numbers: &[f64]| Parameters::default().with(name, numbers).check(controls).err();
    assert_eq!(error("rotation", &[1.0, 2.0]), Some(ParameterError::NotANumber("rotation")));
    assert_eq!(error("rotation", &[f64::NAN]), Some(ParameterError::NotANumber("rotation")));
    assert_eq!(error("position", &[1.0]), Some(ParameterError::NotAPoint("position")));
    assert_eq!(
        error("spin", &[1.0]).unwrap().to_string(),
        r#"the demo has no parameter "spin"; it has "position", "rotation", "scale x", "scale y""#
    );
}

#[test]
fn playing_goes_round_in_eight_seconds_either_way() {
    let controls = ck_demos::find("lambert").unwrap().controls;
    for (seconds, orbit) in [(2.0, 180.0), (7.0, 45.0), (-4.0, 270.0)] {
        let mut parameters = Parameters::default().with("orbit", [90.0]);
        parameters.play(controls, seconds);
        assert_eq!(parameters, Parameters::default().with("orbit", [orbit]));
    }
}

#[test]
fn the_robots_are_cheap_to_light() {
    let demo = ck_demos::find("robots").unwrap();
    let scene = demo.scene(&Parameters::default());
    let mut shapes = scene.iter().filter_map(|(_, node)| node.shape());
    assert!(shapes.all(|shape| shape.material.shading != Shading::Pbr));
    assert_eq!(demo.view().shadows, Shadows::Off);
}
