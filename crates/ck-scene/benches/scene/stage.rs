//! The view that the benchmarks share, the scenes that fill it, and the timing of a frame.

use std::sync::Arc;

use ck_scene::math::{Affine3, Angle, Point3, Rigid3, Rotation3, Vector3};
use ck_scene::{
    Camera, Eye, Image, Lens, Lighting, Material, Mesh, Renderer, Samples, Scene, Shape, Shot,
    Srgba8, View,
};
use divan::{Bencher, black_box};

/// The width and height of a picture, unless a benchmark has a reason for another.
pub(crate) const SIDE: u32 = 1024;
pub(crate) const PAINT: Srgba8 = Srgba8::opaque(230, 160, 90);
const BACKGROUND: Srgba8 = Srgba8::opaque(0, 0, 0);

/// Default looks, down −Z. The square from −0.5 to 0.5 fills the picture at any depth.
pub(crate) fn studio_view(side: u32) -> View {
    let camera = Camera { lens: Lens::Orthographic(1.0), near: Some(1.0), far: Some(5.0) };
    let eye = Eye::looking_at(Point3::new(0.0, 0.0, 3.0), Point3::ORIGIN, Vector3::Y).unwrap();
    View::new([side; 2]).with_viewpoint(eye.with_camera(camera)).with_background(BACKGROUND)
}

/// The same at one sample under one light, so that shading hides little of any other cost.
pub(crate) fn plain_view(side: u32) -> View {
    let sun = Lighting::Sun { towards: Vector3::new(0.3, 0.5, 0.8), ambient: 0.2 };
    studio_view(side).with_samples(Samples::One).with_lighting(sun)
}

pub(crate) fn matte(mesh: Mesh) -> Shape {
    Shape::new(mesh, Material::lambert(PAINT))
}

pub(crate) fn scene_of(shapes: impl IntoIterator<Item = Shape>) -> Scene {
    let mut scene = Scene::new();
    for shape in shapes {
        scene.add(scene.root(), "shape", shape).unwrap();
    }
    scene
}

/// About this many nodes: rows of cubes that fill the view, each below a transform of its own.
pub(crate) fn crowd(nodes: usize) -> Scene {
    painted_crowd(nodes / 2, &[Material::lambert(PAINT).into()])
}

/// The cubes take the materials in turn.
pub(crate) fn painted_crowd(cubes: usize, materials: &[Arc<Material>]) -> Scene {
    let (mut scene, cube, side) = (Scene::new(), Arc::new(Mesh::cube()), cubes.isqrt());
    let offset = |index: usize| (index as f64 + 0.5) / side as f64 - 0.5;
    let tilt = Rotation3::from_axis_angle(Vector3::new(1.0, 1.0, 0.0), Angle::degrees(30.0));
    let size = Affine3::scale([0.6 / side as f64; 3]);
    for (row, y) in (0..side).map(offset).enumerate() {
        let parent = scene.add(scene.root(), "row", Rigid3::from_translation(Vector3::Y * y));
        let parent = parent.unwrap();
        for (column, x) in (0..side).map(offset).enumerate() {
            let place = scene.add(parent, "place", Rigid3::new(Vector3::X * x, tilt)).unwrap();
            let material = materials[(row * side + column) % materials.len()].clone();
            scene.add(place, "cube", Shape::new(cube.clone(), material).with_matrix(size)).unwrap();
        }
    }
    scene
}

/// Times whole frames, the walk included. An untimed one prepares the meshes, and shows that the
/// scene is in sight.
pub(crate) fn time_frames(bencher: Bencher, items: usize, scene: &Scene, view: &View) {
    let (mut renderer, mut image) = (Renderer::new(), Image::new(view.size).unwrap());
    let mut draw = |image: &mut Image| {
        Shot::new(scene, view).unwrap().render_into(&mut renderer, image).unwrap();
    };
    draw(&mut image);
    let covered = image.pixels().iter().filter(|&&pixel| pixel != BACKGROUND).count();
    assert!(covered > image.pixels().len() / 50, "the scene covers only {covered} pixels");
    bencher.counter(items).bench_local(|| draw(black_box(&mut image)));
}
