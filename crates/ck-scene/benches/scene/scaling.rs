//! Frames in which one thing grows tenfold, and is the item.

use divan::Bencher;

use crate::sheet::{Sheet, TRIANGLES};
use crate::stage::{SIDE, crowd, matte, plain_view, scene_of, time_frames};

pub(crate) fn time_sheet(bencher: Bencher, sheet: &Sheet) {
    time_frames(
        bencher,
        sheet.triangles.len(),
        &scene_of([matte(sheet.mesh())]),
        &plain_view(SIDE),
    );
}

#[divan::bench(args = TRIANGLES)]
fn triangles(bencher: Bencher, triangles: usize) {
    time_sheet(bencher, &Sheet::new(triangles));
}

#[divan::bench(args = [10_000, 100_000, 1_000_000])]
fn nodes(bencher: Bencher, nodes: usize) {
    let scene = crowd(nodes);
    time_frames(bencher, scene.node_count(), &scene, &plain_view(SIDE));
}

#[divan::bench(args = [400_000, 4_000_000])]
fn pixels(bencher: Bencher, pixels: u32) {
    let (scene, side) = (scene_of([matte(Sheet::new(2_000).mesh())]), pixels.isqrt());
    time_frames(bencher, (side * side) as usize, &scene, &plain_view(side));
}
