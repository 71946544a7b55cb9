//! Coverage, clipping, depth and interpolation.

use ck_raster::{
    Blend, Cull, Draw, Pixel, PixelShader, Rect, Renderer, Rgba, Sampler, Samples, Srgba8, Topology,
};

use super::paint::{
    BLUE, Corner, GREEN, Paint, RED, colored, frame, in_perspective, in_pixels, letter, quad,
};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("fill-rule", fill_rule),
    picture("clipping", clipping),
    picture("perspective-correction", perspective_correction),
    picture("depth-test", |renderer| crossing(renderer, |draw| draw)),
    picture("back-face-culling", |renderer| crossing(renderer, |draw| draw.with_cull(Cull::Back))),
    picture("scissor", |renderer| {
        crossing(renderer, |draw| draw.with_scissor(Rect::new([31, 22], [70, 51])))
    }),
    picture("one-sample", |renderer| slivers(renderer, Samples::One)),
    picture("four-samples", |renderer| slivers(renderer, Samples::Four)),
    picture("pixel-shader", pixel_shader),
];

/// Half-opaque triangles whose edges all pass through pixel centres. A gap would be dark, and a
/// pixel drawn twice would be bright.
fn fill_rule(renderer: &mut Renderer) -> Drawn {
    let rim = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];
    let place = |[x, y]: [i8; 2]| [64.5 + 40.0 * f32::from(x), 48.5 + 40.0 * f32::from(y), 0.5];
    let fan = (0..8).flat_map(|side| {
        let color = Rgba { alpha: 0.5, ..[RED, GREEN][side % 2] };
        [[0, 0], rim[side], rim[(side + 1) % 8]].map(|corner| (place(corner), color))
    });
    let (mesh, paint) = (colored(Topology::Triangles, fan), Paint::default());
    let draw = Draw::new(&mesh, &paint).with_transform(in_pixels()).with_blend(Blend::InOrder);
    Ok(renderer.render(&frame(Samples::One), &[draw])?)
}

/// A floor that starts behind the camera, and passes the near plane, the far plane and the guard band.
fn clipping(renderer: &mut Renderer) -> Drawn {
    let corners =
        [([-3.0, 0.0, -9.0], RED), ([0.2, 0.0, 6.0], GREEN), ([900.0, 0.0, -300.0], BLUE)];
    let (mesh, paint) = (colored(Topology::Triangles, corners), Paint::default());
    let draw = Draw::new(&mesh, &paint).with_transform(in_perspective(1.4, 6.0));
    Ok(renderer.render(&frame(Samples::One), &[draw])?)
}

/// Without correction, the letter would kink along the quad's diagonal.
fn perspective_correction(renderer: &mut Renderer) -> Drawn {
    let corners = [[-1.0, 0.0, -3.0], [1.0, 0.0, -3.0], [1.0, 0.0, 0.8], [-1.0, 0.0, 0.8]];
    let (mesh, paint) = (quad(corners, [0.0, 1.0]), Paint::textured(letter(), Sampler::NEAREST));
    let draw = Draw::new(&mesh, &paint).with_transform(in_perspective(0.1, 10.0));
    Ok(renderer.render(&frame(Samples::One), &[draw])?)
}

/// Two triangles that pass through each other. The blue one faces away.
fn crossing(renderer: &mut Renderer, state: fn(Draw) -> Draw) -> Drawn {
    let red = [[8.0, 8.0, 0.9], [8.0, 90.0, 0.9], [122.0, 49.0, 0.1]].map(|at| (at, RED));
    let blue = [[122.0, 8.0, 0.9], [122.0, 90.0, 0.7], [8.0, 49.0, 0.1]].map(|at| (at, BLUE));
    let (mesh, paint) = (colored(Topology::Triangles, [red, blue].concat()), Paint::default());
    Ok(renderer.render(
        &frame(Samples::One),
        &[state(Draw::new(&mesh, &paint).with_transform(in_pixels()))],
    )?)
}

/// Rays that start thinner than a pixel.
fn slivers(renderer: &mut Renderer, samples: Samples) -> Drawn {
    let rays = (0..12_u8).flat_map(|ray| {
        let (x, y) = (126.0 - f32::from(ray * ray) * 0.9, 4.0 + f32::from(ray) * 8.0);
        [[3.0, 3.0, 0.5], [x, y, 0.5], [x - 2.5, y + 3.0, 0.5]].map(|at| (at, Rgba::WHITE))
    });
    let (mesh, paint) = (colored(Topology::Triangles, rays), Paint::default());
    Ok(renderer.render(&frame(samples), &[Draw::new(&mesh, &paint).with_transform(in_pixels())])?)
}

/// Rings from a closure.
fn pixel_shader(renderer: &mut Renderer) -> Drawn {
    let corners = [[-1.2, 0.0, -1.4], [1.2, 0.0, -1.4], [1.2, 0.0, 0.8], [-1.2, 0.0, 0.8]];
    let mesh = quad(corners, [-3.0, 3.0]);
    let rings = PixelShader::new(|pixel: Pixel<Corner>| {
        let uv = pixel.attributes.uv;
        let ring = uv.dot(uv).sqrt().fract();
        Rgba::opaque(ring, 0.3, 1.0 - ring)
    });
    let draw = Draw::new(&mesh, &rings).with_transform(in_perspective(0.1, 10.0));
    Ok(renderer.render(&frame(Samples::One).with_background(Srgba8::BLACK), &[draw])?)
}
