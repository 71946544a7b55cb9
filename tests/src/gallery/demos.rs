//! The demos, each with its default parameters.

use ck_demos::Parameters;
use ck_raster::math::Vector3;
use ck_scene::{Lighting, Renderer, Samples, Shading, Srgba8, ToneMap};

use super::stage::shoot;
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("demo-robots", |renderer| demo(renderer, "robots", Lighting::Scene { ambient: 0.3 })),
    picture("demo-affine", |renderer| demo(renderer, "affine", OWN)),
    picture("demo-lines", |renderer| demo(renderer, "lines", OWN)),
    picture("demo-trs", |renderer| demo(renderer, "trs", OWN)),
    picture("demo-skin", |renderer| demo(renderer, "skin", SUN)),
    picture("demo-lambert", |renderer| demo(renderer, "lambert", OWN)),
    picture("demo-materials", materials),
];

const OWN: Lighting = Lighting::Scene { ambient: 0.05 };
const SUN: Lighting = Lighting::Sun { towards: Vector3::new(-0.4, 0.6, 0.7), ambient: 0.3 };

fn materials(renderer: &mut Renderer) -> Drawn {
    let demo = ck_demos::find("materials").ok_or("no such demo")?;
    let mut view = demo.view();
    view.size = [560, 420];
    shoot(renderer, &demo.scene(&Parameters::default()), &view)
}

/// From the demo's own camera, and just large enough for its labels to be read.
fn demo(renderer: &mut Renderer, name: &str, lighting: Lighting) -> Drawn {
    let demo = ck_demos::find(name).ok_or("no such demo")?;
    let mut view = (demo.view())
        .with_samples(Samples::Four)
        .with_background(Srgba8::opaque(24, 26, 34))
        .with_shading(Shading::Lambert)
        .with_tone_map(ToneMap::None)
        .with_lighting(lighting);
    (view.size, view.exposure) = ([560, 420], 0.0);
    shoot(renderer, &demo.scene(&Parameters::default()), &view)
}
