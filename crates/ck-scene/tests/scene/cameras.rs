//! Lenses, camera nodes and eyes.

use ck_scene::math::{Angle, Intrinsics, Point3, Rigid3, Trs3, Vector3};
use ck_scene::{Camera, Eye, Lens, Material, Mesh, Renderer, Scene, Shot, Srgba8};

use crate::stage::{
    at, drawn_box, eye_at, front_view, middle, place, scene_of, sunlit, wall, white,
};

/// Where a wall 2 across is drawn, 4 before a camera, in a picture of 64×32.
fn wall_through(camera: Camera) -> Option<[u32; 4]> {
    let mut scene = scene_of(Trs3::IDENTITY, wall(Material::default()));
    let mut view = front_view().with_viewpoint(place(&mut scene, at(0.0, 0.0, 4.0), camera));
    view.size = [64, 32];
    drawn_box(&scene.render(&view).unwrap())
}

const LENSES: [Lens; 3] = [
    Lens::Perspective(Angle::QUARTER_TURN),
    Lens::Orthographic(4.0),
    Lens::Pinhole(Intrinsics { fx: 40.0, fy: 20.0, cx: 19.5, cy: 9.5 }),
];

#[test]
fn each_lens_puts_a_wall_where_its_formula_says() {
    let expected = [[28, 12, 36, 20], [24, 8, 40, 24], [10, 5, 30, 15]];
    assert_eq!(LENSES.map(|lens| wall_through(Camera::new(lens))), expected.map(Some));
}

#[test]
fn near_and_far_cut_the_scene_off() {
    for lens in LENSES {
        let shows = |near, far| wall_through(Camera { lens, near, far }).is_some();
        assert!(shows(Some(3.9), Some(4.1)) && shows(Some(3.9), None) && shows(None, Some(4.1)));
        assert!(!shows(Some(4.1), None) && !shows(None, Some(3.9)));
    }
}

#[test]
fn a_camera_node_follows_its_parents_but_not_their_scale() {
    let position = Point3::new(1.0, 2.0, 3.0);
    let pose = Trs3::from(Rigid3::look_at(position, Point3::ORIGIN, Vector3::Y).unwrap());
    let mut scene = scene_of(Trs3::IDENTITY, white(Mesh::cube()));
    let view = sunlit(Vector3::new(1.0, 2.0, 3.0));
    let expected = scene.render(&view.clone().with_viewpoint(eye_at(position))).unwrap();
    assert!(drawn_box(&expected).is_some());
    for scale in [[1.0; 3], [0.01, 5.0, 2.0], [-1.0, 1.0, 1.0]] {
        let camera = place(&mut scene, pose.with_scale(scale), Camera::default());
        assert_eq!(scene.render(&view.clone().with_viewpoint(camera)).unwrap(), expected);
    }
}

#[test]
fn an_eye_may_look_straight_down() {
    let eye = eye_at(Point3::new(0.0, 5.0, 0.0)).with_camera(Camera::new(Lens::Orthographic(2.0)));
    let scene = scene_of(at(0.5, 0.0, -0.5), white(Mesh::plane()));
    let image = scene.render(&front_view().with_viewpoint(eye)).unwrap();
    assert_eq!(drawn_box(&image), Some([16, 0, 32, 16]));
}

#[test]
fn an_orbit_keeps_its_target() {
    let target = Point3::new(1.0, 1.0, 1.0);
    let eye = Eye::looking_at(target + Vector3::Z * 2.0, target, Vector3::Y).unwrap();
    let eye = eye.orbited(Vector3::Y, Angle::QUARTER_TURN);
    assert!(eye.pose.origin().distance(target + Vector3::X * 2.0) < 1e-12);
    assert!(eye.target().distance(target) < 1e-12);
}

#[test]
fn the_fitted_depth_range_holds_what_is_near_and_tells_far_things_apart() {
    let colors = [[255, 0, 0], [0, 255, 0], [0, 0, 255]].map(|[r, g, b]| Srgba8::opaque(r, g, b));
    let mut scene = Scene::new();
    let view = front_view().with_viewpoint(place(&mut scene, Trs3::IDENTITY, Camera::default()));
    let walls = [0, 1, 2].map(|index| {
        let distance = [0.1, 10_000.0, 10_000.1][index];
        let transform = at(0.0, 0.0, -distance).with_scale([distance; 3]);
        place(&mut scene, transform, wall(Material::unlit(colors[index])))
    });
    for (wall, color) in walls.into_iter().zip(colors) {
        assert_eq!(middle(&scene.render(&view).unwrap()), color);
        scene[wall].hidden = true;
    }
}

#[test]
fn a_shot_draws_the_same_picture_into_a_used_image() {
    let (mut renderer, view) = (Renderer::new(), sunlit(Vector3::Z));
    let [first, second] =
        [Mesh::cube(), Mesh::cone()].map(|mesh| scene_of(Trs3::IDENTITY, white(mesh)));
    let mut image = Shot::new(&first, &view).unwrap().render(&mut renderer).unwrap();
    Shot::new(&second, &view).unwrap().render_into(&mut renderer, &mut image).unwrap();
    assert_eq!(image, second.render(&view).unwrap());
}
