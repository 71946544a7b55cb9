//! Frames with costlier light.

use ck_scene::math::{Affine3, Vector3};
use ck_scene::{Material, Shadows};
use divan::Bencher;

use crate::sheet::Sheet;
use crate::stage::{
    PAINT, SIDE, crowd, matte, painted_crowd, plain_view, studio_view, time_frames,
};

const NODES: [usize; 2] = [2_000, 20_000];

/// Cubes before a wall. An item is a node.
fn before_a_wall(bencher: Bencher, nodes: usize, shadows: Shadows) {
    let mut scene = crowd(nodes);
    let wall = matte(Sheet::new(2).mesh()).with_matrix(Affine3::translation(Vector3::Z * -0.05));
    scene.add(scene.root(), "wall", wall).unwrap();
    time_frames(bencher, scene.node_count(), &scene, &plain_view(SIDE).with_shadows(shadows));
}

#[divan::bench(args = NODES)]
fn shadows_off(bencher: Bencher, nodes: usize) {
    before_a_wall(bencher, nodes, Shadows::Off);
}

#[divan::bench(args = NODES)]
fn shadows_on(bencher: Bencher, nodes: usize) {
    before_a_wall(bencher, nodes, Shadows::On);
}

/// Physically based shading in the studio, at four samples. An item is a pixel.
#[divan::bench(args = [100_000, 1_000_000])]
fn default_looks(bencher: Bencher, pixels: u32) {
    let scene = painted_crowd(100, &[Material::dielectric(PAINT, 0.4).into()]);
    let side = pixels.isqrt();
    time_frames(bencher, (side * side) as usize, &scene, &studio_view(side));
}
