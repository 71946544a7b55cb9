//! The cost of the graph itself, in trees of up to a million nodes. An item is a node that is made,
//! visited or changed.

use ck_scene::math::Vector3;
use ck_scene::{NodeId, Scene, Step, View, Visit};
use divan::{Bencher, black_box};

use crate::stage::crowd;

const NODES: [usize; 2] = [100_000, 1_000_000];

fn rows(scene: &Scene) -> Vec<NodeId> {
    scene.children(scene.root()).collect()
}

/// The transforms that hold a cube each.
fn places(scene: &Scene) -> Vec<NodeId> {
    scene.children(scene.root()).flat_map(|row| scene.children(row)).collect()
}

#[divan::bench(args = NODES)]
fn build(bencher: Bencher, nodes: usize) {
    bencher.counter(nodes).bench_local(|| crowd(nodes));
}

/// A million nodes, in trees of each size. An allocator builds a lone small tree in the pages of the
/// last one and a large tree in fresh pages, so only here do the two sizes get the same memory.
#[divan::bench(args = NODES)]
fn build_a_million(bencher: Bencher, nodes: usize) {
    let trees = NODES[1] / nodes;
    bencher.counter(NODES[1]).bench_local(|| Vec::from_iter((0..trees).map(|_| crowd(nodes))));
}

#[divan::bench(args = NODES)]
fn walk(bencher: Bencher, nodes: usize) {
    let scene = crowd(nodes);
    bencher.counter(scene.node_count()).bench_local(|| {
        scene.walk(&mut |visit: &Visit| {
            black_box(visit.world);
            Step::<()>::Continue
        })
    });
}

#[divan::bench(args = NODES)]
fn frame_the_scene(bencher: Bencher, nodes: usize) {
    let scene = crowd(nodes);
    bencher.counter(scene.node_count()).bench_local(|| View::default().eye(&scene).unwrap());
}

#[divan::bench(args = NODES)]
fn transform(bencher: Bencher, nodes: usize) {
    let mut scene = crowd(nodes);
    let places = places(&scene);
    bencher.counter(places.len()).bench_local(|| {
        let scene = black_box(&mut scene);
        for &place in &places {
            scene[place].transform_mut().unwrap().translation += Vector3::Z;
        }
    });
}

/// Every place goes to another row than it was in.
#[divan::bench(args = NODES)]
fn reparent(bencher: Bencher, nodes: usize) {
    let mut scene = crowd(nodes);
    let (mut rows, places) = (rows(&scene), places(&scene));
    bencher.counter(places.len()).bench_local(|| {
        rows.rotate_left(1);
        for (places, &row) in places.chunks(rows.len()).zip(&rows) {
            places.iter().for_each(|&place| scene.reparent(place, row).unwrap());
        }
    });
}

/// One call for each place and its cube.
#[divan::bench(args = NODES)]
fn remove(bencher: Bencher, nodes: usize) {
    let input = || {
        let scene = crowd(nodes);
        (places(&scene), scene)
    };
    bencher.counter(nodes).with_inputs(input).bench_local_refs(|(places, scene)| {
        places.iter().for_each(|&place| scene.remove(place).unwrap());
    });
}
