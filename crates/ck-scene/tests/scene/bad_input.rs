//! What cannot be drawn is refused or left out, and harms nothing else.

use ck_scene::math::{Angle, Point3, Trs3, Vector3};
use ck_scene::{
    Beam, Camera, Error, Eye, Framing, Light, Lighting, Material, Mesh, Rgba, Scene, Srgba8,
    Topology, View,
};

use crate::stage::{assert_light, at, drawn_box, front_view, place, scene_of, sunlit, wall, white};

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

fn cube() -> Scene {
    scene_of(Trs3::IDENTITY, white(Mesh::cube()))
}

#[test]
fn a_shape_that_is_not_finite_changes_neither_bounds_nor_framing_nor_picture() {
    let view = View::new([48, 48]);
    for bad in NOT_FINITE {
        let mut scene = cube();
        place(&mut scene, at(bad, 9.0, 0.0), white(Mesh::cube()));
        place(&mut scene, at(9.0, 0.0, 0.0).with_scale([1.0, bad, 1.0]), white(Mesh::cube()));
        let corners = [[0.0; 3], [0.1, 0.0, 0.0], [9.0, bad as f32, 9.0]];
        let triangle = Mesh::new(Topology::Triangles, corners, [0, 1, 2]).unwrap();
        place(&mut scene, Trs3::IDENTITY, white(triangle));
        assert_eq!(scene.bounds(), cube().bounds());
        assert_eq!(scene.render(&view).unwrap(), cube().render(&view).unwrap());
    }
}

#[test]
fn a_shape_that_is_scaled_to_a_line_or_a_point_draws_nothing() {
    for scale in [[0.0; 3], [1.0, 0.0, 0.0]] {
        let scene = scene_of(Trs3::IDENTITY.with_scale(scale), white(Mesh::sphere()));
        for view in [front_view(), View::new([32, 32]).with_background(Srgba8::TRANSPARENT)] {
            assert_eq!(drawn_box(&scene.render(&view).unwrap()), None);
        }
    }
}

#[test]
fn a_flattened_shape_is_drawn_and_lit_flat() {
    for mesh in [Mesh::cube(), Mesh::sphere()] {
        let scene = scene_of(Trs3::IDENTITY.with_scale([4.0, 4.0, 0.0]), white(mesh));
        let image = scene.render(&sunlit(Vector3::new(0.6, 0.0, 0.8))).unwrap();
        assert_light(&image, 0.7, |_| Some([0.8; 3]));
    }
}

#[test]
fn a_light_that_is_not_finite_is_left_out() {
    let mut scene = scene_of(Trs3::IDENTITY, wall(Material::lambert(Rgba::WHITE)));
    place(&mut scene, Trs3::IDENTITY, Light::new(Beam::Directional, 0.5));
    for bad in NOT_FINITE {
        let spot = Beam::Spot { inner: Angle::ZERO, outer: Angle::radians(bad) };
        place(&mut scene, at(0.0, bad, 1.0), Light::new(Beam::Point, 1.0));
        place(&mut scene, at(0.0, 0.0, 1.0), Light::new(Beam::Point, bad as f32));
        place(&mut scene, at(0.0, 0.0, 1.0), Light::new(spot, 1.0));
    }
    place(&mut scene, Trs3::IDENTITY.with_scale([0.0; 3]), Light::new(Beam::Directional, 1.0));
    assert_light(&scene.render(&front_view()).unwrap(), 0.7, |_| Some([0.5; 3]));
}

#[test]
fn a_viewpoint_that_is_no_usable_camera_is_refused() {
    let mut scene = cube();
    let [flat, lost, removed] =
        [Trs3::IDENTITY.with_scale([0.0; 3]), at(f64::NAN, 0.0, 0.0), Trs3::IDENTITY]
            .map(|transform| place(&mut scene, transform, Camera::default()));
    let inverted = Camera { near: Some(2.0), far: Some(1.0), ..Camera::default() };
    let inverted = place(&mut scene, Trs3::IDENTITY, inverted);
    scene.remove(removed).unwrap();
    let error = |camera| scene.render(&front_view().with_viewpoint(camera)).unwrap_err();
    assert!(matches!(error(flat), Error::Placement(_)));
    assert!(matches!(error(lost), Error::View("eye")));
    assert!(matches!(error(removed), Error::NoSuchNode));
    assert!(matches!(error(inverted), Error::Projection(_)));
    assert_eq!(error(scene.find("leaf").unwrap()).to_string(), r#""place/leaf" is not a camera"#);
    assert!(Eye::looking_at(Point3::ORIGIN, Point3::ORIGIN, Vector3::Y).is_err());
}

#[test]
fn a_view_with_a_number_out_of_range_is_refused() {
    let (usual, nan) = (Framing::default(), Angle::radians(f64::NAN));
    let framed = |framing: Framing| front_view().with_viewpoint(framing);
    let mut overexposed = front_view();
    overexposed.exposure = f32::NAN;
    for (view, cause) in [
        (View::new([0, 10]), "0×10"),
        (View::new([u32::MAX; 2]), "4294967295"),
        (framed(Framing { zoom: 0.0, ..usual }), "zoom"),
        (framed(Framing { azimuth: Some(nan), ..usual }), "azimuth"),
        (framed(usual).with_up(Vector3::ZERO), "upward"),
        (framed(Framing { fov: Some(Angle::HALF_TURN), ..usual }), "field of view"),
        (sunlit(Vector3::splat(f64::NAN)), "sun"),
        (front_view().with_lighting(Lighting::Scene { ambient: -1.0 }), "ambient"),
        (overexposed, "exposure"),
    ] {
        let message = cube().render(&view).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mesh_with_a_bad_index_or_too_few_attributes_is_refused() {
    let triangle = |indices: &[u32]| Mesh::new(Topology::Triangles, [[0.0; 3]; 3], indices);
    assert!(triangle(&[0, 1, 3]).is_err() && triangle(&[0, 1]).is_err());
    let mesh = || triangle(&[0, 1, 2]).unwrap();
    assert!(mesh().with_normals([[0.0; 3]; 2]).is_err());
    assert!(mesh().with_uvs([[0.0; 2]; 4]).is_err());
    assert!(mesh().with_colors([Srgba8::WHITE]).is_err());
}
