//! Flat scenes, point clouds, variants, and the light in view files.

use std::sync::Arc;

use ck_scene::math::{Affine3, Angle, Rigid3, Rotation3, Vector3};
use ck_scene::{Framing, Material, Mesh, Rgba, Scene, Shadows, Shape, Srgba8, Topology};
use ck_scene::{Variant, View, ViewFile};

fn scene_of(shape: Shape) -> Scene {
    let mut scene = Scene::new();
    scene.add(scene.root(), "shape", shape).unwrap();
    scene
}

/// The direction from the scene to the camera.
fn seen_from(shape: Shape, framing: Framing, up: Vector3) -> Vector3 {
    framing.eye(&scene_of(shape), &View::new([64, 64]).with_up(up)).unwrap().pose.rotation
        * Vector3::Z
}

#[test]
fn a_flat_scene_is_seen_from_its_front_whichever_way_that_faces() {
    let axes = Vector3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    for front in axes.chain([Vector3::new(-0.6, 0.48, -0.64)]) {
        let flipped = Rotation3::about_x(Angle::HALF_TURN);
        let turn =
            Rigid3::new(Vector3::ZERO, Rotation3::between(Vector3::Y, front).unwrap_or(flipped))
                .to_affine();
        for (mirror, up) in [(1.0, Vector3::Y), (-1.0, Vector3::Z)] {
            let far = Affine3::translation(Vector3::splat(5e6));
            let matrix = far * turn * Affine3::scale([mirror, 1.0, 3.0]);
            let sheet = Shape::new(Mesh::disc(), Material::default()).with_matrix(matrix);
            let found = seen_from(sheet, Framing::default(), up);
            assert!(found.dot(front) > 0.9999, "{found:?} for {front:?}");
        }
    }
}

#[test]
fn a_given_angle_a_solid_and_a_ground_with_relief_keep_the_usual_view() {
    let slab =
        |size| Shape::new(Mesh::cube(), Material::default()).with_matrix(Affine3::scale(size));
    let given = Framing { azimuth: Some(Angle::degrees(30.0)), ..Framing::default() };
    let usual = seen_from(slab([1.0, 1.0, 0.01]), given, Vector3::Y);
    assert!((usual.y() - Angle::degrees(20.0).sin()).abs() < 1e-12);
    for size in [[1.0, 1.0, 0.2], [1.0, 0.03, 1.0], [1.0, 0.01, 0.01]] {
        assert_eq!(seen_from(slab(size), Framing::default(), Vector3::Y), usual, "{size:?}");
    }
    assert!(seen_from(slab([1.0, 1.0, 0.01]), Framing::default(), Vector3::Y).z() > 0.9999);
}

/// The share of a picture that so many points on a sphere cover.
fn coverage(count: u32, side: u32, is_colored: bool) -> f64 {
    let point = |index: u32| {
        let height = (2.0 * f64::from(index) + 1.0) / f64::from(count) - 1.0;
        let (sin, cos) = Angle::degrees(137.507_764 * f64::from(index)).sin_cos();
        let radius = (1.0 - height * height).sqrt();
        Vector3::new(radius * cos, height, radius * sin).to_f32()
    };
    let mut cloud =
        Mesh::new(Topology::Points, (0..count).map(point), Vec::from_iter(0..count)).unwrap();
    if is_colored {
        cloud = cloud.with_colors((0..count).map(|_| Rgba::WHITE)).unwrap();
    }
    let view = View::new([side; 2]).with_background(Srgba8::TRANSPARENT);
    let image = scene_of(Shape::new(cloud, Material::default())).render(&view).unwrap();
    let sum: f64 = image.pixels().iter().map(|pixel| f64::from(pixel.a) / 255.0).sum();
    sum / f64::from(side * side)
}

#[test]
fn points_suit_their_number_and_the_picture() {
    // The sphere's outline is nine tenths of the picture across.
    let disc = 0.81 * std::f64::consts::FRAC_PI_4;
    for side in [300, 1200] {
        assert!(coverage(12, side, false) > 0.001, "a few are large");
        assert!(coverage(40_000, side, true) > 0.98 * disc, "coloured ones close the surface");
        let bare = coverage(200_000, side, false) / disc;
        assert!((0.1..0.6).contains(&bare), "bare ones leave gaps: {bare}");
    }
    assert!(coverage(1_000_000, 128, false) < 0.6 * disc, "even a million in a thumbnail");
}

fn wardrobe() -> Scene {
    let named = |name: &str| {
        let mut material = Material::default();
        material.name = name.into();
        Arc::new(material)
    };
    let mut scene = Scene::new();
    let [a, b] = ["a", "b"]
        .map(|name| scene.add(scene.root(), name, Shape::new(Mesh::cube(), named(name))).unwrap());
    for (name, materials) in [
        ("day", vec![(a, named("x")), (a, named("sun"))]),
        ("night", vec![(b, named("moon"))]),
        ("night", vec![(b, named("stars"))]),
    ] {
        scene.add_variant(Variant { name: name.into(), materials });
    }
    scene
}

fn worn(scene: &Scene) -> Vec<&str> {
    scene.iter().filter_map(|(_, node)| Some(&*node.shape()?.material.name)).collect()
}

#[test]
fn a_variant_changes_its_own_shapes_and_gives_the_others_theirs_back() {
    let mut scene = wardrobe();
    for (choice, names) in [(Some(0), ["sun", "b"]), (Some(1), ["a", "moon"]), (None, ["a", "b"])] {
        scene.set_variant(choice).unwrap();
        assert_eq!((scene.variant(), worn(&scene)), (choice, names.into()));
    }
    assert!(scene.set_variant(Some(3)).is_err());
    assert_eq!(
        scene.find_variant("dusk").unwrap_err().to_string(),
        r#"there is no variant "dusk"; the scene has "day", "night", "night""#
    );
}

#[test]
fn a_view_file_holds_the_light_and_the_variant() {
    let mut view = View::default().with_ground().with_shadows(Shadows::Off);
    (view.shows_environment, view.anisotropy) = (true, 4);
    let (mut scene, mut loaded) = (wardrobe(), wardrobe());
    scene.set_variant(Some(2)).unwrap();
    let mut file = ViewFile::capture(&scene, &loaded, &view).unwrap();
    let folder = tempfile::tempdir().unwrap();
    file.environment = Some(folder.path().join("sky.hdr"));
    let path = folder.path().join("view.json");
    file.save(&path).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().contains(r#""environment": "sky.hdr""#));

    let read = ViewFile::open(&path).unwrap();
    assert_eq!(read, file);
    assert_eq!(read.apply(&mut loaded, &View::default()).unwrap(), view);
    assert_eq!(worn(&loaded), ["a", "stars"]);
    let error = r#"{"anisotropy": 17}"#.parse::<ViewFile>().unwrap_err();
    assert_eq!(error.to_string(), "line 1: anisotropy: expected a whole number from 1 to 16");
}
