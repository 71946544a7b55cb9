//! Automatic framing.

use ck_scene::math::{Angle, Point3, Trs3, Vector3};
use ck_scene::{Framing, Image, Material, Mesh, Scene, Shape, Srgba8, Topology, View};

use crate::stage::{at, drawn_box, middle, pixels, place, scene_of, white};

fn render(scene: &Scene, framing: Framing, size: [u32; 2]) -> Image {
    render_about(Vector3::Y, scene, framing, size)
}

fn render_about(up: Vector3, scene: &Scene, framing: Framing, size: [u32; 2]) -> Image {
    let view = View::new(size).with_up(up).with_viewpoint(framing);
    scene.render(&view.with_background(Srgba8::TRANSPARENT)).unwrap()
}

fn both_lenses(framing: Framing) -> [Framing; 2] {
    [framing, Framing { fov: None, ..framing }]
}

#[track_caller]
fn assert_fills(scene: &Scene, framing: Framing) {
    assert_fills_about(Vector3::Y, scene, framing);
}

/// The scene is within the middle nine tenths, and reaches across them one way or the other.
#[track_caller]
fn assert_fills_about(up: Vector3, scene: &Scene, framing: Framing) {
    for framing in both_lenses(framing) {
        for size in [[160, 120], [60, 200], [300, 40]] {
            let edges =
                drawn_box(&render_about(up, scene, framing, size)).expect("nothing is drawn");
            // How far beyond the twentieth each margin is, in pixels.
            let spare = [0, 1].map(|axis| {
                [edges[axis], size[axis] - edges[axis + 2]]
                    .map(|margin| f64::from(margin) - f64::from(size[axis]) / 20.0)
            });
            let is_inside = spare.as_flattened().iter().all(|&pixels| pixels >= -1.0);
            let is_tight = spare.iter().any(|pair| pair.iter().all(|&pixels| pixels <= 2.0));
            assert!(is_inside && is_tight, "{edges:?} in {size:?} with {framing:?}");
        }
    }
}

fn up_axes() -> impl Iterator<Item = Vector3> {
    Vector3::AXES.into_iter().flat_map(|axis| [axis, -axis])
}

fn brick(transform: Trs3) -> Scene {
    scene_of(transform, white(Mesh::cube()).with_matrix(Trs3::IDENTITY.with_scale([3.0, 1.0, 2.0])))
}

#[test]
fn a_scene_fills_the_picture_for_each_up_axis_and_direction() {
    for up in up_axes() {
        for [azimuth, elevation] in [[30.0, 20.0], [0.0, 0.0], [200.0, 90.0], [-70.0, -90.0]] {
            let [azimuth, elevation] = [azimuth, elevation].map(Angle::degrees).map(Some);
            assert_fills_about(
                up,
                &brick(at(1.0, 2.0, 3.0)),
                Framing { azimuth, elevation, ..Framing::default() },
            );
        }
    }
}

#[test]
fn the_up_axis_points_up_in_the_picture() {
    for up in up_axes() {
        let mut scene = scene_of(Trs3::IDENTITY, white(Mesh::sphere()));
        let red = Srgba8::opaque(255, 0, 0);
        place(
            &mut scene,
            Trs3::from_translation(up * 2.0),
            Shape::new(Mesh::sphere(), Material::unlit(red)),
        );
        let image = render_about(up, &scene, Framing::default(), [64, 64]);
        assert_eq!(image.pixel(32, 12), Some(red), "{up:?}");
    }
}

#[test]
fn tiny_and_huge_scenes_fill_the_picture_and_are_lit_alike() {
    let usual = middle(&render(&brick(Trs3::IDENTITY), Framing::default(), [64, 64]));
    for size in [1e-15, 1e-6, 1e6, 1e15] {
        let scaled = brick(Trs3::IDENTITY.with_scale([size; 3]));
        // The size is in the vertices, and there are no normals.
        let cube = Mesh::cube();
        let corners = cube.primitives().positions().iter();
        let corners = corners.map(|p| [3.0 * p.x, p.y, 2.0 * p.z].map(|part| part * size as f32));
        let baked = Mesh::new(Topology::Triangles, corners, cube.primitives().indices()).unwrap();
        for scene in [scaled, scene_of(Trs3::IDENTITY, white(baked))] {
            assert_fills(&scene, Framing::default());
            assert_eq!(middle(&render(&scene, Framing::default(), [64, 64])), usual, "{size}");
        }
    }
}

#[test]
fn a_flat_scene_fills_the_picture() {
    let scene = scene_of(Trs3::IDENTITY, white(Mesh::disc()));
    assert_fills(&scene, Framing::default());
    assert_fills(&scene, Framing { elevation: Some(Angle::degrees(20.0)), ..Framing::default() });
}

#[test]
fn a_scene_at_survey_coordinates_looks_as_it_does_at_the_origin() {
    let (far, sphere) = (Vector3::new(512_345.678, 321.5, -5_432_109.876), Mesh::sphere());
    let points: Vec<Point3> =
        (0..).map_while(|index| Some(sphere.position(index)? + far)).collect();
    let moved = Mesh::from_points(Topology::Triangles, &points, sphere.primitives().indices());
    let moved = moved.unwrap().with_normals(sphere.normals().unwrap().iter()).unwrap();
    let picture =
        |transform, mesh| render(&scene_of(transform, white(mesh)), Framing::default(), [64, 64]);
    let near = picture(Trs3::IDENTITY, sphere.clone());
    for far in [picture(Trs3::from_translation(far), sphere), picture(Trs3::IDENTITY, moved)] {
        let changed = pixels(&near).zip(pixels(&far)).filter(|(near, far)| near != far).count();
        assert!(changed <= 4, "{changed} pixels differ");
    }
    assert_fills(&brick(Trs3::from_translation(far)), Framing::default());
}

#[test]
fn hidden_shapes_and_unused_vertices_take_no_room() {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0], [99.0; 3]];
    let square = Mesh::new(Topology::Triangles, corners, [0, 1, 2, 0, 2, 3]).unwrap();
    let mut scene = scene_of(Trs3::IDENTITY, white(square));
    let hidden = place(&mut scene, at(-50.0, 0.0, 0.0), white(Mesh::cube()));
    scene[hidden].hidden = true;
    assert_fills(&scene, Framing::default());
}

#[test]
fn zoom_scales_the_picture() {
    let scene = scene_of(Trs3::IDENTITY, white(Mesh::sphere()));
    for framing in both_lenses(Framing { zoom: 0.5, ..Framing::default() }) {
        assert_eq!(drawn_box(&render(&scene, framing, [80, 80])), Some([22, 22, 58, 58]));
    }
}

#[test]
fn a_scene_with_no_size_still_has_a_picture() {
    let point = Mesh::new(Topology::Points, [[7.0; 3]], [0]).unwrap();
    let point = scene_of(Trs3::IDENTITY, Shape::new(point, Material::default().with_width(2.0)));
    for framing in both_lenses(Framing::default()) {
        assert_eq!(drawn_box(&render(&Scene::new(), framing, [16, 16])), None);
        assert_eq!(drawn_box(&render(&point, framing, [16, 16])), Some([7, 7, 9, 9]));
    }
}
