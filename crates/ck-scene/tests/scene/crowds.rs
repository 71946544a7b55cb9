//! Scenes with shapes enough that threads share the walk.

use ck_scene::math::{Affine3, ScreenPoint, Vector3};
use ck_scene::{
    AlphaMode, Material, Mesh, Overlays, Renderer, Rgba, Scene, Shape, Shot, Transmission, View,
    ViewShading,
};

use crate::stage::{at, place};

const SIDE: usize = 64;

/// Opaque, blended and frosted cubes in turn, each touching the next.
fn crowd() -> Scene {
    let shapes = [
        Material::lambert(Rgba::opaque(0.9, 0.2, 0.1)),
        Material::lambert(Rgba::new(0.1, 0.9, 0.2, 0.6)).with_alpha(AlphaMode::Blend),
        Material::default().with_transmission(Transmission::default()),
    ];
    let shapes = shapes.map(|it| Shape::new(Mesh::cube(), it));
    let mut scene = Scene::new();
    for index in 0..SIDE * SIDE {
        let height = Affine3::translation(Vector3::Y * (index % 7) as f64);
        let cell = at((index % SIDE) as f64, 0.0, (index / SIDE) as f64);
        place(&mut scene, cell, shapes[index % 3].clone().with_matrix(height));
    }
    scene
}

#[test]
fn shapes_come_in_the_order_of_the_walk_with_the_translucent_last() {
    let (scene, mut expected) = (crowd(), Vec::new());
    scene.walk_shown(scene.root(), |visit| expected.extend(visit.node.shape().map(|_| visit.id)));
    let mut expected: Vec<_> = expected.into_iter().enumerate().collect();
    expected.sort_by_key(|(index, _)| index % 3 != 0);
    let shot = Shot::new(&scene, &View::new([64, 48])).unwrap();
    assert!(shot.shapes().eq(expected.into_iter().map(|(_, id)| id)));
}

#[test]
fn the_number_of_threads_changes_no_picture_and_no_pick() {
    let overlays = Overlays { edges: true, grid: true, axes: true };
    let mut view = View::new([96, 64]).with_ground().with_overlays(overlays);
    view.shows_environment = true;
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let (scene, mut renderer) = (crowd(), Renderer::new());
            [ViewShading::Pbr, ViewShading::Wireframe].map(|shading| {
                let shot = Shot::new(&scene, &view.clone().with_shading(shading)).unwrap();
                let pick = shot.pick(&mut renderer, ScreenPoint::pixel_center(48, 32)).unwrap();
                (shot.render(&mut renderer).unwrap(), pick)
            })
        })
    };
    assert!(on_threads(1) == on_threads(3));
}
