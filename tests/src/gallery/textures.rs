//! Filters, wrapping and encodings.

use ck_raster::{Draw, Encoding, Filter, Image, Renderer, Sampler, Samples, Srgba8, Texture, Wrap};

use super::paint::{Paint, frame, in_perspective, in_pixels, letter, quad};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("magnify-nearest", |renderer| magnified(renderer, Sampler::NEAREST, Encoding::Srgb)),
    picture("magnify-bilinear", |renderer| magnified(renderer, Sampler::BILINEAR, Encoding::Srgb)),
    picture("linear-encoding", |renderer| magnified(renderer, Sampler::BILINEAR, Encoding::Linear)),
    picture("minify-nearest", |renderer| receding(renderer, Sampler::NEAREST)),
    picture("minify-bilinear", |renderer| receding(renderer, Sampler::BILINEAR)),
    picture("minify-nearest-mip", |renderer| receding(renderer, NEAREST_MIP)),
    picture("minify-trilinear", |renderer| receding(renderer, Sampler::TRILINEAR)),
    picture("wrap-repeat", |renderer| wrapped(renderer, Wrap::Repeat)),
    picture("wrap-mirror", |renderer| wrapped(renderer, Wrap::Mirror)),
    picture("wrap-clamp", |renderer| wrapped(renderer, Wrap::Clamp)),
];

const NEAREST_MIP: Sampler = Sampler { mipmap: Some(Filter::Nearest), ..Sampler::BILINEAR };

fn magnified(renderer: &mut Renderer, sampler: Sampler, encoding: Encoding) -> Drawn {
    let texture = Some((Texture::new(letter(), encoding), sampler.with_wrap(Wrap::Clamp)));
    facing(renderer, &Paint { texture, cutoff: None }, [0.0, 1.0])
}

fn wrapped(renderer: &mut Renderer, wrap: Wrap) -> Drawn {
    facing(renderer, &Paint::textured(letter(), Sampler::BILINEAR.with_wrap(wrap)), [-1.0, 2.0])
}

fn facing(renderer: &mut Renderer, paint: &Paint, uvs: [f32; 2]) -> Drawn {
    let mesh =
        quad([[20.0, 4.0, 0.5], [110.0, 4.0, 0.5], [110.0, 94.0, 0.5], [20.0, 94.0, 0.5]], uvs);
    Ok(renderer
        .render(&frame(Samples::One), &[Draw::new(&mesh, paint).with_transform(in_pixels())])?)
}

/// A checkerboard that runs to the horizon.
fn receding(renderer: &mut Renderer, sampler: Sampler) -> Drawn {
    let colors = [Srgba8::opaque(250, 240, 220), Srgba8::opaque(20, 50, 120)];
    let checks = Image::from_fn([32, 32], |x, y| colors[(x / 8 + y / 8) as usize % 2])?;
    let corners = [[-30.0, 0.0, -50.0], [30.0, 0.0, -50.0], [30.0, 0.0, 10.0], [-30.0, 0.0, 10.0]];
    let (mesh, paint) = (quad(corners, [-30.0, 30.0]), Paint::textured(checks, sampler));
    let draw = Draw::new(&mesh, &paint).with_transform(in_perspective(0.1, 100.0));
    Ok(renderer.render(&frame(Samples::One), &[draw])?)
}
