//! A round, tiled stage, and the soft patch of shade that a robot stands in.

use ck_scene::math::{Affine3, Vector2, Vector3};
use ck_scene::raster::Texture;
use ck_scene::{AlphaMode, Error, Image, Map, Material, Mesh, Scene, Shape, Srgba8};

const DIAMETER: f64 = 4.5;
const THICKNESS: f64 = 0.16;

pub(super) fn add(scene: &mut Scene) -> Result<(), Error> {
    let tiles = Material::lambert(Srgba8::WHITE).with_color_map(round_map(1024, tile_color)?);
    let top = Shape::new(Mesh::disc(), tiles).with_matrix(Affine3::uniform_scale(DIAMETER));
    scene.add(scene.root(), "ground", top)?;

    let below = Affine3::translation(Vector3::Y * (-THICKNESS / 2.0 - 0.002));
    let base = Shape::new(Mesh::cylinder(), Material::lambert(Srgba8::opaque(0x66, 0x73, 0x9C)))
        .with_matrix(below * Affine3::scale([DIAMETER, THICKNESS, DIAMETER]));
    scene.add(scene.root(), "base", base).map(drop)
}

/// It is less than half opaque, so picking sees the ground through it.
pub(super) fn shade() -> Result<Shape, Error> {
    let fading = round_map(64, |at| {
        let depth = (1.0 - at.length_squared()).max(0.0);
        Srgba8::new(0x14, 0x18, 0x30, (depth * depth * 126.0) as u8)
    })?;
    let material =
        Material::unlit(Srgba8::WHITE).with_color_map(fading).with_alpha(AlphaMode::Blend);
    let place = Affine3::translation(Vector3::Y * 0.004) * Affine3::scale([1.5, 1.0, 1.2]);
    Ok(Shape::new(Mesh::disc(), material).with_matrix(place))
}

/// A map for a disc, from a colour at each place in the unit circle.
fn round_map(side: u32, color: impl Fn(Vector2) -> Srgba8) -> Result<Map, Error> {
    let centred = |texel| (f64::from(texel) + 0.5) / f64::from(side) * 2.0 - 1.0;
    let image = Image::from_fn([side; 2], |x, y| color(Vector2::new(centred(x), centred(y))))?;
    Ok(Map::new(Texture::from(image)))
}

/// A diagonal checkerboard within a striped border.
fn tile_color(at: Vector2) -> Srgba8 {
    let [a, b] = [at.x() + at.y(), at.x() - at.y()].map(|along| (along * 3.5).floor() as i32);
    match at.length() {
        0.95.. => Srgba8::opaque(0xEE, 0xE9, 0xDF),
        0.92.. => Srgba8::opaque(0x66, 0x73, 0x9C),
        _ if (a + b) % 2 == 0 => Srgba8::opaque(0xDD, 0xDB, 0xD8),
        _ => Srgba8::opaque(0xB2, 0xBB, 0xD0),
    }
}
