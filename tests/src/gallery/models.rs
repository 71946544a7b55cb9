//! Model files, and the image decoders behind them.

use ck_io::{MemoryFiles, Options};
use ck_scene::{Renderer, Shading};

use super::stage::{SUN, shoot, view};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[picture("gltf-png-and-jpeg", cards)];

/// Three cards, unlit and large enough that every decoded texel shows.
fn cards(renderer: &mut Renderer) -> Drawn {
    let files = MemoryFiles::new()
        .with("truecolor.png", include_bytes!("../../fixtures/truecolor.png"))
        .with("baseline-420.jpg", include_bytes!("../../fixtures/baseline-420.jpg"))
        .with("progressive-444.jpg", include_bytes!("../../fixtures/progressive-444.jpg"));
    let gltf = include_bytes!("../../fixtures/cards.gltf");
    let options = Options { strict: true, ..Options::default() };
    let model = ck_io::load_bytes("cards.gltf", gltf, &files, &options)?;
    let mut view = view(SUN)?.with_shading(Shading::Unlit);
    view.size = [160, 120];
    shoot(renderer, &model.scene, &view)
}
