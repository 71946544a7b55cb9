//! Nothing but the frame and its draws decides a pixel.

use ck_raster::math::{Affine3, Angle, Projection};
use ck_raster::{Blend, Draw, Frame, Renderer};

use crate::levels::{assert_close, data, data_from, frames, picture, renderers};
use crate::random::Random;
use crate::sketch::{Sketch, soup};

const SIZE: [u32; 2] = [150, 100];

/// Every kind of primitive, with sloping depths and colours, and enough of them for many chunks.
fn scene(random: &mut Random) -> Vec<Sketch> {
    fn roughened<const K: usize>(random: &mut Random, count: usize) -> Sketch {
        let mut primitives = soup::<K>(random, SIZE, count, &[0.6, 0.6, 2.0, 2.0, 4.0, 14.0]);
        for corner in primitives.iter_mut().flat_map(|(corners, _)| corners) {
            corner.z += random.real(-0.1..0.1);
        }
        let sketch = Sketch::new(&primitives);
        let mesh = sketch.mesh.with_attributes((0..count * K).map(|_| random.color())).unwrap();
        Sketch { mesh, width: random.pick(&[1.0, 1.0, 2.5]), ..sketch }
    }
    let mut sketches = vec![roughened::<3>(random, 5000)];
    for _ in 0..4 {
        let kinds = [
            roughened::<3>(random, 1500),
            roughened::<2>(random, 400),
            roughened::<1>(random, 400),
        ];
        sketches.extend(kinds.map(|sketch| sketch.in_any_state(random, SIZE)));
    }
    sketches
        .extend([(); 2].map(|()| Sketch { blend: Blend::ByDepth, ..roughened::<3>(random, 1500) }));
    sketches
}

/// The sketches in perspective, with some primitives across the near plane.
fn in_perspective(sketches: &[Sketch]) -> Vec<Draw<'_>> {
    let projection = Projection::perspective(Angle::degrees(80.0), 1.5, 1.0, 2.9).unwrap();
    let rows = [[0.03, 0.0, 0.0, -2.2], [0.0, 0.03, 0.0, -1.5], [0.0, 0.0, 2.0, -3.0]];
    let transform = projection * Affine3::from_rows(rows);
    sketches.iter().map(|sketch| sketch.draw(SIZE).with_transform(transform)).collect()
}

#[test]
fn threads_and_the_bin_budget_change_no_pixel() {
    let sketches = scene(&mut Random(1));
    let draws = in_perspective(&sketches);
    for frame in frames(SIZE) {
        let (expected, expected_data) = (picture(&frame, &draws), data(&frame, &draws));
        for (threads, budget) in [(1, 0), (1, usize::MAX), (2, 100_000), (7, 0), (7, 256 << 20)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            for mut renderer in renderers() {
                let case = format!("{renderer:?}, {threads} threads, {budget} bytes");
                renderer.set_bin_budget(budget);
                pool.install(|| {
                    assert_close(&renderer.render(&frame, &draws).unwrap(), &expected, 0, &case);
                    assert!(data_from(&mut renderer, &frame, &draws) == expected_data, "{case}");
                });
            }
        }
    }
}

#[test]
fn what_a_renderer_drew_before_changes_no_pixel() {
    let random = &mut Random(2);
    let sketches = scene(random);
    let draws = in_perspective(&sketches);
    for mut renderer in renderers() {
        for round in 0..12 {
            let size = random.pick(&[SIZE, [31, 200], [5, 5]]);
            let frame: Frame = random.pick(&frames(size));
            let frame = [frame, frame.with_crop(random.rect(size))][round % 2];
            let first = random.int(0..draws.len() as i32) as usize;
            let draws = &draws[first..draws.len().min(first + 4)];
            renderer.set_bin_budget(random.pick(&[0, 1 << 28]));
            let expected = Renderer::new().render(&frame, draws).unwrap();
            assert_close(&renderer.render(&frame, draws).unwrap(), &expected, 0, "reused");
            let expected = data_from(&mut Renderer::new(), &frame, draws);
            assert!(data_from(&mut renderer, &frame, draws) == expected);
        }
    }
}
