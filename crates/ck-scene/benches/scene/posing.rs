//! Picking, where an item is a pick, and skinning, where it is a vertex.

use ck_scene::math::{Affine3, ScreenPoint, Trs3, Vector3};
use ck_scene::{Deformer, Influence, Material, Renderer, Rig, Scene, Shape, Shot, SkinJoint};
use divan::{Bencher, black_box};

use crate::sheet::{Sheet, TRIANGLES};
use crate::stage::{SIDE, crowd, matte, plain_view, scene_of};

const JOINTS: u32 = 64;

/// Picks from a shot that is already taken, as a tool does while the pointer moves.
fn pick(bencher: Bencher, scene: &Scene) {
    let (shot, mut renderer) = (Shot::new(scene, &plain_view(SIDE)).unwrap(), Renderer::new());
    let mut random = fastrand::Rng::with_seed(1);
    let pointers =
        [(); 32].map(|()| ScreenPoint::pixel_center(random.u32(..SIDE), random.u32(..SIDE)));
    let mut hits =
        || pointers.iter().filter_map(|&at| black_box(shot.pick(&mut renderer, at))).count();
    assert!(hits() > 0, "nothing was picked");
    bencher.counter(pointers.len()).bench_local(hits);
}

#[divan::bench(args = TRIANGLES)]
fn pick_among_triangles(bencher: Bencher, triangles: usize) {
    pick(bencher, &scene_of([matte(Sheet::new(triangles).mesh())]));
}

#[divan::bench(args = [10_000, 100_000])]
fn pick_among_nodes(bencher: Bencher, nodes: usize) {
    pick(bencher, &crowd(nodes));
}

/// Each vertex follows four joints of a chain, all of which move for each pose.
#[divan::bench(args = TRIANGLES)]
fn skin(bencher: Bencher, triangles: usize) {
    let (sheet, mut scene) = (Sheet::new(triangles), Scene::new());
    let influences = sheet.positions.iter().flat_map(|[_, y, _]| {
        let first = ((y + 0.5) * (JOINTS - 4) as f32) as u32;
        (first..first + 4).map(|joint| Influence { joint, weight: 0.25 })
    });
    let rig = Rig::new(sheet.mesh()).with_influences(influences.collect::<Vec<_>>()).unwrap();
    let shape = Shape::new(rig.mesh().clone(), Material::default());
    let shape = scene.add(scene.root(), "skin", shape).unwrap();
    let (mut bones, mut node) = (Vec::new(), scene.root());
    for _ in 0..JOINTS {
        node = scene.add(node, "joint", Trs3::IDENTITY).unwrap();
        bones.push(SkinJoint { node, inverse_bind: Affine3::IDENTITY });
    }
    let first = bones[0].node;
    scene.set_deformer(shape, Deformer::new(rig).with_skin(bones).unwrap()).unwrap();
    bencher.counter(sheet.positions.len()).bench_local(|| {
        scene[first].transform_mut().unwrap().translation += Vector3::Z * 0.01;
        black_box(&mut scene).deform();
    });
}
