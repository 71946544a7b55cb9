//! Alpha: blending, the alpha test and a transparent background.

use ck_raster::{Blend, Draw, Frame, Image, Renderer, Rgba, Sampler, Samples, Srgba8, Topology};

use super::paint::{BLUE, GREEN, Paint, RED, colored, frame, in_perspective, in_pixels, quad};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("blend-in-order", |renderer| panes(renderer, frame(Samples::One), Blend::InOrder)),
    picture("blend-by-depth", |renderer| panes(renderer, frame(Samples::One), Blend::ByDepth)),
    picture("transparent-background", |renderer| {
        panes(renderer, frame(Samples::Four).with_background(Srgba8::TRANSPARENT), Blend::ByDepth)
    }),
    picture("alpha-test", alpha_test),
];

/// Three panes, each of which passes through the others and through an opaque bar.
fn panes(renderer: &mut Renderer, frame: Frame, blend: Blend) -> Drawn {
    let panes = [
        ([[6.0, 6.0, 0.9], [14.0, 80.0, 0.9], [120.0, 44.0, 0.1]], RED),
        ([[124.0, 6.0, 0.9], [116.0, 80.0, 0.9], [10.0, 44.0, 0.1]], GREEN),
        ([[24.0, 94.0, 0.9], [106.0, 90.0, 0.9], [65.0, 4.0, 0.1]], BLUE),
    ];
    let panes = panes
        .into_iter()
        .flat_map(|(corners, color)| corners.map(|at| (at, Rgba { alpha: 0.7, ..color })));
    let (panes, paint) = (colored(Topology::Triangles, panes), Paint::default());
    let bar = quad(
        [[0.0, 58.0, 0.7], [130.0, 52.0, 0.7], [130.0, 58.0, 0.7], [0.0, 64.0, 0.7]],
        [0.0, 1.0],
    );
    let draws = [Draw::new(&bar, &paint), Draw::new(&panes, &paint).with_blend(blend)];
    Ok(renderer.render(&frame, &draws.map(|draw| draw.with_transform(in_pixels())))?)
}

/// The floor is drawn second, so it shows through the holes only if they wrote no depth.
fn alpha_test(renderer: &mut Renderer) -> Drawn {
    let holes = Image::from_fn([8, 8], |x, y| {
        let from_middle = (2 * x).abs_diff(7).pow(2) + (2 * y).abs_diff(7).pow(2);
        Srgba8::new(240, 180, 40, (from_middle * 4).min(255) as u8)
    })?;
    let sieve = Paint { cutoff: Some(0.5), ..Paint::textured(holes, Sampler::BILINEAR) };
    let wall = quad(
        [[-1.0, 1.0, 0.3], [1.2, 1.0, -0.6], [1.2, -0.5, -0.6], [-1.0, -0.5, 0.3]],
        [0.0, 4.0],
    );
    let floor = [([-2.0, 0.0, 0.6], RED), ([2.0, 0.0, 0.6], GREEN), ([0.0, 0.0, -9.0], BLUE)];
    let (floor, plain) = (colored(Topology::Triangles, floor), Paint::default());
    let draws = [Draw::new(&wall, &sieve), Draw::new(&floor, &plain)];
    Ok(renderer.render(
        &frame(Samples::Four),
        &draws.map(|draw| draw.with_transform(in_perspective(0.1, 20.0))),
    )?)
}
