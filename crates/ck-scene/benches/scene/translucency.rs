//! One mesh of translucent cards, about one and nine deep. An item is a card.

use ck_scene::{AlphaMode, Material, Shape, Srgba8};
use divan::Bencher;

use crate::sheet::Sheet;
use crate::stage::{SIDE, plain_view, scene_of, time_frames};

const CARDS: [u32; 2] = [1_000, 10_000];
const CARD_SIZE: f32 = 0.03;

pub(crate) fn veil() -> Material {
    Material::lambert(Srgba8::new(230, 160, 90, 100)).with_alpha(AlphaMode::Blend)
}

/// From far to near.
fn cards(count: u32) -> Sheet {
    let (card, mut random) = (Sheet::new(2), fastrand::Rng::with_seed(1));
    let mut all = Sheet { positions: Vec::new(), triangles: Vec::new() };
    for index in 0..count {
        let [left, up] = [(); 2].map(|()| random.f32() - 0.5);
        let (z, first) = (index as f32 / count as f32, all.positions.len() as u32);
        let placed = |&[x, y, _]: &[f32; 3]| [left + x * CARD_SIZE, up + y * CARD_SIZE, z];
        all.positions.extend(card.positions.iter().map(placed));
        all.triangles.extend(card.triangles.iter().map(|corners| corners.map(|at| first + at)));
    }
    all
}

fn draw(bencher: Bencher, cards: &Sheet) {
    let scene = scene_of([Shape::new(cards.mesh(), veil())]);
    time_frames(bencher, cards.triangles.len() / 2, &scene, &plain_view(SIDE));
}

#[divan::bench(args = CARDS)]
fn in_order(bencher: Bencher, count: u32) {
    draw(bencher, &cards(count));
}

#[divan::bench(args = CARDS)]
fn shuffled(bencher: Bencher, count: u32) {
    draw(bencher, &cards(count).shuffled());
}
