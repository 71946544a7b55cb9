//! Frustum culling.

use ck_scene::math::{Angle, Point3, Rotation3, Trs3, Vector3};
use ck_scene::{Camera, Lens, Material, Mesh, Samples, Scene, Shape, Shot, Srgba8, Topology};
use proptest::prelude::*;

use crate::stage::{at, drawn_box, eye_at, front_view, place, scene_of, seeded, sunlit, white};

/// A cube, with a triangle of no area that stretches its box to `reach` in all directions.
fn cube(reach: f32) -> Mesh {
    let cube = Mesh::cube();
    let (positions, indices) = (cube.primitives().positions(), cube.primitives().indices());
    let ends = [[-reach; 3].into(), [reach; 3].into()];
    let first = positions.len() as u32;
    let indices = [indices, &[first, first, first + 1]].concat();
    Mesh::new(Topology::Triangles, positions.iter().chain(ends), indices).unwrap()
}

fn transform() -> impl Strategy<Value = Trs3> {
    let three = |limit: f64| prop::array::uniform3(-limit..limit);
    (three(8.0), three(1.0), 0.0..360.0, three(3.0)).prop_map(|(position, axis, degrees, scale)| {
        let turn = Rotation3::from_axis_angle(axis.into(), Angle::degrees(degrees));
        Trs3::from_translation(position.into()).with_rotation(turn).with_scale(scale)
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn culling_changes_no_pixel(
        transforms in prop::collection::vec(transform(), 80),
        is_orthographic: bool,
    ) {
        let lens = if is_orthographic { Lens::Orthographic(6.0) } else { Camera::default().lens };
        let camera = Camera { lens, near: Some(2.0), far: Some(10.0) };
        let eye = eye_at(Point3::new(1.0, 2.0, 5.0)).with_camera(camera);
        let view = sunlit(Vector3::splat(1.0)).with_viewpoint(eye).with_samples(Samples::Four);
        let [culled, whole] = [0.5, 1e6].map(|reach| {
            let (mut scene, shape) = (Scene::new(), white(cube(reach)));
            for &transform in &transforms {
                place(&mut scene, transform, shape.clone());
            }
            (Shot::new(&scene, &view).unwrap().shapes().len(), scene.render(&view).unwrap())
        });
        prop_assert!(culled.0 < 50 && whole.0 == 80);
        prop_assert_eq!(culled.1, whole.1);
    }
}

#[test]
fn a_wide_point_shows_from_outside_the_frustum() {
    let point = Mesh::new(Topology::Points, [[0.0; 3]], [0]).unwrap();
    let point = Shape::new(point, Material::unlit(Srgba8::WHITE).with_width(8.0));
    let image = scene_of(at(1.125, 0.0, 0.0), point).render(&front_view()).unwrap();
    assert_eq!(drawn_box(&image), Some([30, 12, 32, 20]));
}
