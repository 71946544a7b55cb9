//! The cost of the graph itself, in trees of up to 100,000 shapes.

use ck_scene::math::{Rigid3, Vector3};
use ck_scene::{Material, Mesh, Renderer, Scene, Shape, Shot, Step, View, Visit};
use divan::Bencher;

const SHAPES: [usize; 2] = [1_000, 100_000];

fn main() {
    divan::main();
}

/// Rows of a hundred cubes, each cube below a transform of its own.
fn crowd(shapes: usize) -> Scene {
    let (mut scene, cube) = (Scene::new(), Shape::new(Mesh::cube(), Material::default()));
    let step = |axis: Vector3, index: usize| Rigid3::from_translation(axis * (2 * index) as f64);
    for row in 0..shapes / 100 {
        let row = scene.add(scene.root(), "row", step(Vector3::Z, row)).unwrap();
        for column in 0..100 {
            let place = scene.add(row, "place", step(Vector3::X, column)).unwrap();
            scene.add(place, "cube", cube.clone()).unwrap();
        }
    }
    scene
}

#[divan::bench(args = SHAPES)]
fn build(shapes: usize) -> Scene {
    crowd(shapes)
}

#[divan::bench(args = SHAPES)]
fn walk(bencher: Bencher, shapes: usize) {
    let scene = crowd(shapes);
    bencher.bench(|| {
        scene.walk(&mut |visit: &Visit| {
            divan::black_box(visit.world);
            Step::<()>::Continue
        })
    });
}

#[divan::bench(args = SHAPES)]
fn frame_the_scene(bencher: Bencher, shapes: usize) {
    let scene = crowd(shapes);
    bencher.bench(|| View::default().eye(&scene).unwrap());
}

#[divan::bench(args = SHAPES)]
fn draw(bencher: Bencher, shapes: usize) {
    let (scene, mut renderer) = (crowd(shapes), Renderer::new());
    let view = View::default().with_viewpoint(View::default().eye(&scene).unwrap());
    bencher.bench_local(|| Shot::new(&scene, &view).unwrap().render(&mut renderer).unwrap());
}
