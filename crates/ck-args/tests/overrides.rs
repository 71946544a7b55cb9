//! Flags change only their own part of the view that a scene comes with.

use ck_args::{CameraFlags, Error, ImageFlags, LightFlags, Stage};
use ck_scene::math::{Angle, Point3, Vector3};
use ck_scene::{Camera, Eye, Framing, Lens, Lighting, Samples, Scene, Shading, View, Viewpoint};

#[derive(clap::Parser)]
struct Command {
    #[command(flatten)]
    image: ImageFlags,
    #[command(flatten)]
    light: LightFlags,
    #[command(flatten)]
    camera: CameraFlags,
}

fn apply(flags: &str, base: &View) -> Result<View, Error> {
    let command: Command =
        ck_args::parse_from(["test"].into_iter().chain(flags.split_whitespace())).unwrap();
    let mut stage = Stage::new(Scene::new(), base.clone());
    command.image.apply(&mut stage);
    command.light.apply(&mut stage);
    command.camera.apply(&mut stage)?;
    Ok(stage.view)
}

/// From (1, 3, 4), five units from the target at (1, 0, 0).
fn placed() -> View {
    let eye = Eye::looking_at(Point3::new(1.0, 3.0, 4.0), Point3::new(1.0, 0.0, 0.0), Vector3::Y);
    let camera =
        Camera { lens: Lens::Perspective(Angle::degrees(60.0)), near: Some(0.5), far: Some(9.0) };
    View::new([30, 20])
        .with_viewpoint(eye.unwrap().with_camera(camera))
        .with_samples(Samples::One)
        .with_shading(Shading::Unlit)
        .with_lighting(Lighting::Studio)
}

fn eye(flags: &str) -> Eye {
    apply(flags, &placed()).unwrap().eye(&Scene::new()).unwrap()
}

#[test]
fn no_flags_change_nothing() {
    for base in [View::default(), placed()] {
        assert_eq!(apply("", &base).unwrap(), base);
    }
}

#[test]
fn a_framed_view_stays_framed() {
    let base = Framing { zoom: 2.0, up: Vector3::Z, ..Framing::default() };
    let view =
        apply("--azimuth 5 --zoom 3 --ortho", &View::default().with_viewpoint(base)).unwrap();
    let expected = Framing { azimuth: Angle::degrees(5.0), zoom: 6.0, fov: None, ..base };
    assert_eq!(view.viewpoint, Viewpoint::Framed(expected));
}

#[test]
fn a_placed_eye_keeps_what_is_not_given() {
    for (flags, position, target) in [
        ("--azimuth 90", [5.0, 3.0, 0.0], [1.0, 0.0, 0.0]),
        ("--elevation 0", [1.0, 0.0, 5.0], [1.0, 0.0, 0.0]),
        ("--elevation 0 --up z", [1.0, 5.0, 0.0], [1.0, 0.0, 0.0]),
        ("--target 7,8,9", [1.0, 3.0, 4.0], [7.0, 8.0, 9.0]),
        ("--eye 7,8,9", [7.0, 8.0, 9.0], [0.0, 0.0, 0.0]),
    ] {
        let found = eye(flags);
        assert!(found.pose.origin().distance(Point3::from_array(position)) < 1e-9, "{flags}");
        assert!(found.target().distance(Point3::from_array(target)) < 1e-9, "{flags}");
        assert_eq!(found.camera, eye("").camera, "{flags}");
    }
    assert_eq!(eye("--near 2").camera, Camera { near: Some(2.0), ..eye("").camera });
}

#[test]
fn flags_are_checked_together_with_the_view() {
    assert!(matches!(apply("--near 10", &placed()), Err(Error::Camera(_))));
    assert!(matches!(apply("--target 1,3,4", &placed()), Err(Error::EyeAtTarget)));
    assert!(matches!(apply("--camera 0", &placed()), Err(Error::NoCameras)));
}
