//! Flags change only their own part of the view that a scene comes with.

use ck_args::{CameraFlags, Error, ImageFlags, LightFlags, Stage};
use ck_scene::math::{Angle, Point3, Vector3};
use ck_scene::{
    Camera, Eye, Framing, Lens, Lighting, Samples, Scene, Shading, Shadows, View, ViewShading,
    Viewpoint,
};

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
    staged(flags, Stage::new(Scene::new(), base.clone())).map(|stage| stage.view)
}

fn staged(flags: &str, mut stage: Stage) -> Result<Stage, Error> {
    let command: Command =
        ck_args::parse_from(["test"].into_iter().chain(flags.split_whitespace())).unwrap();
    command.image.apply(&mut stage);
    command.light.apply(&mut stage)?;
    command.camera.apply(&mut stage)?;
    Ok(stage)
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
    let base = Framing { zoom: 2.0, ..Framing::default() };
    let view =
        apply("--azimuth 5 --zoom 3 --ortho", &View::default().with_viewpoint(base)).unwrap();
    let expected = Framing { azimuth: Some(Angle::degrees(5.0)), zoom: 6.0, fov: None, ..base };
    assert_eq!(view.viewpoint, Viewpoint::Framed(expected));
}

#[test]
fn a_camera_node_stays_the_viewpoint_until_a_flag_changes_what_it_sees() {
    let mut scene = Scene::new();
    let [first, twin] =
        ["first", "twin"].map(|name| scene.add(scene.root(), name, Camera::default()).unwrap());
    let stage = Stage::new(scene, View::default().with_viewpoint(first));
    let viewpoint = |flags| staged(flags, stage.clone()).unwrap().view.viewpoint;
    assert_eq!(viewpoint("--size 9x9"), first.into());
    assert_eq!(viewpoint("--camera twin --up x"), twin.into());
    for flags in [
        "--azimuth 5",
        "--elevation 5",
        "--up x",
        "--target 1,2,3",
        "--eye 1,2,3",
        "--extrinsics 1,0,0,0,0,1,0,0,0,0,1,0",
        "--zoom 2",
        "--ortho",
        "--fov 9",
        "--near 1",
        "--far 9",
        "--intrinsics 9,9,4,4",
    ] {
        assert!(matches!(viewpoint(flags), Viewpoint::Eye(_)), "{flags}");
    }
    assert_eq!(stage.eye().unwrap().target(), Point3::new(0.0, 0.0, -1.0));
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
    assert!(matches!(apply("--camera 0", &placed()), Err(Error::Flag { name: "camera", .. })));
}

/// A cube that the first animation slides along x, and the second, which is named "0", along y.
fn animated(flags: &str, file: &str) -> Result<Point3, Error> {
    use ck_scene::math::Trs3;
    use ck_scene::{Animation, Channel, Curve, Interpolation, Material, Mesh, Property, Shape};

    #[derive(clap::Parser)]
    struct Command {
        #[command(flatten)]
        flags: ck_args::SceneFlags,
    }
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), "cube", Trs3::from_translation(Vector3::Z))?;
    scene.add(node, "shape", Shape::new(Mesh::cube(), Material::default()))?;
    for (name, [x, y]) in [("slide", [8.0, 0.0]), ("0", [0.0, 8.0])] {
        let curve = Curve::new(Interpolation::Linear, [0.0, 2.0], [0.0, 0.0, 0.0, x, y, 0.0]);
        let channel = Channel { node, property: Property::Position, curve: curve.unwrap().into() };
        scene.add_animation(Animation::new(name, vec![channel]).unwrap());
    }
    let mut stage = Stage::new(scene, View::default());
    stage.view_file = file.parse()?;
    let words = ["test", "--ortho"].into_iter().chain(flags.split_whitespace());
    ck_args::parse_from::<Command>(words).unwrap().flags.apply(&mut stage)?;
    Ok(stage.view.eye(&stage.scene)?.target())
}

#[test]
fn the_camera_frames_the_chosen_animation_at_the_chosen_time() {
    for (flags, file, middle) in [
        ("", "{}", [0.0, 0.0, 1.0]),
        ("--animation slide", "{}", [0.0; 3]),
        ("--time 1", "{}", [4.0, 0.0, 0.0]),
        ("--time 9 --animation 1", "{}", [0.0, 8.0, 0.0]),
        ("--time 1 --animation 0", "{}", [0.0, 4.0, 0.0]),
        ("", r#"{"animation": 0, "time": 1}"#, [4.0, 0.0, 0.0]),
        ("--time 0.5", r#"{"animation": 1, "time": 1}"#, [0.0, 2.0, 0.0]),
        ("--animation slide", r#"{"animation": 1, "time": 1}"#, [4.0, 0.0, 0.0]),
    ] {
        let target = animated(flags, file).unwrap();
        assert!(target.distance(middle.into()) < 1e-6, "{flags} {file}: {target:?}");
    }
    assert_eq!(
        animated("--animation 2", "{}").unwrap_err().to_string(),
        r#"--animation: the scene has no animation "2"; give one of these: 0 or "slide", 1 or "0""#
    );
}

#[test]
fn the_flags_for_light_set_their_fields_and_the_last_word_on_shadows_counts() {
    let base = View::default().with_shading(Shading::Unlit);
    let view = apply("--shading PBR --show-env --ground --anisotropy 8", &base).unwrap();
    assert_eq!((view.shading, view.shadows), (ViewShading::Pbr, Shadows::Automatic));
    assert_eq!((view.shows_environment, view.ground, view.anisotropy), (true, true, 8));
    for (flags, shadows) in
        [("--no-shadows --shadows", Shadows::On), ("--shadows --no-shadows", Shadows::Off)]
    {
        assert_eq!(apply(flags, &base).unwrap().shadows, shadows);
    }
}
