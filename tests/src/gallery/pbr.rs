//! Physically based materials, environments and shadows.

use ck_raster::math::{Affine2, Point3, Vector3};
use ck_raster::{Encoding, Image, Texture};
use ck_scene::{
    Clearcoat, Environment, Eye, Lighting, Map, Material, Mesh, Renderer, Rgba, Shading, Shape,
    Srgba8, ToneMap, Transmission, View,
};

use super::stage::{at, scene, shoot, view};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("pbr-roughness", |renderer| {
        balls(
            renderer,
            [0.0, 0.35, 0.8].map(|roughness| Material::metal(GOLD, roughness)),
            studio()?,
        )
    }),
    picture("pbr-layers", |renderer| {
        let coated = Material::metal(RED, 0.6).with_clearcoat(Clearcoat::default());
        let bumpy = Material::dielectric(RED, 0.3).with_normal_map(ridges()?);
        balls(
            renderer,
            [coated, bumpy, Material::dielectric(RED, 0.4).with_emission([0.0, 0.3, 0.6])],
            studio()?,
        )
    }),
    picture("pbr-glass", |renderer| {
        let glass = |color: Srgba8, roughness| {
            Material::dielectric(color, roughness).with_transmission(Transmission::default())
        };
        balls(
            renderer,
            [glass(Srgba8::WHITE, 0.0), glass(GOLD, 0.0), glass(Srgba8::WHITE, 0.6)],
            studio()?,
        )
    }),
    picture("pbr-environment", |renderer| {
        let mut view = studio()?.with_environment(dusk()?);
        view.shows_environment = true;
        let white = Srgba8::WHITE;
        balls(
            renderer,
            [Material::metal(white, 0.0), Material::metal(white, 0.4), Material::lambert(white)],
            view,
        )
    }),
    picture("shadow-ground", |renderer| {
        let ring = Shape::new(Mesh::torus(0.3), Material::dielectric(RED, 0.4));
        let ball = Shape::new(Mesh::sphere(), Material::dielectric(GOLD, 0.4));
        let scene =
            scene([(at(-0.5, 0.5, 0.0).with_scale([1.4; 3]), ring), (at(0.7, 0.0, 0.4), ball)])?;
        shoot(renderer, &scene, &studio()?.with_ground().with_background(Srgba8::WHITE))
    }),
    picture("texture-anisotropic", |renderer| {
        let eye = Eye::looking_at(Point3::new(0.0, 0.25, 2.4), Point3::ORIGIN, Vector3::Y)?;
        let mut view = studio()?.with_viewpoint(eye).with_shading(Shading::Unlit);
        view.anisotropy = 16;
        shoot(renderer, &scene([(at(0.0, 0.0, 0.0).with_scale([4.0; 3]), floor(24.0)?)])?, &view)
    }),
];

const GOLD: Srgba8 = Srgba8::opaque(255, 210, 120);
const RED: Srgba8 = Srgba8::opaque(210, 50, 40);

fn studio() -> Result<View, ck_scene::Error> {
    Ok(view(Lighting::Studio)?.with_shading(Shading::Pbr).with_tone_map(ToneMap::Neutral))
}

/// Three balls on a chequered floor.
fn balls(renderer: &mut Renderer, materials: [Material; 3], view: View) -> Drawn {
    let balls = [-1.05, 0.0, 1.05].into_iter().zip(materials);
    let balls = balls.map(|(x, material)| (at(x, 0.0, 0.0), Shape::new(Mesh::sphere(), material)));
    let floor = (at(0.0, -0.5, -0.6).with_scale([3.4; 3]), floor(5.0)?);
    shoot(renderer, &scene(balls.chain([floor]))?, &view)
}

fn floor(repeats: f64) -> Result<Shape, ck_raster::Error> {
    let greys = [Srgba8::opaque(220, 220, 220), Srgba8::opaque(80, 90, 110)];
    let image = Image::from_fn([32, 32], |x, y| greys[((x / 16 + y / 16) % 2) as usize])?;
    let map = Map { transform: Affine2::uniform_scale(repeats), ..Map::new(Texture::from(image)) };
    Ok(Shape::new(Mesh::plane(), Material::lambert(Rgba::WHITE).with_color_map(map)))
}

/// Grooves along v.
fn ridges() -> Result<Map, ck_raster::Error> {
    let image =
        Image::from_fn([64, 1], |x, _| Srgba8::opaque(if x % 8 < 4 { 70 } else { 185 }, 128, 240))?;
    Ok(Map::new(Texture::new(image, Encoding::Linear)))
}

/// A blue sky that is orange at the horizon, over striped ground, with a small sun.
fn dusk() -> Result<Environment, ck_scene::Error> {
    let light = |index: u16| match (index % 64, index / 64) {
        (54, 10) => [150.0, 120.0, 80.0],
        (_, y @ ..16) => [f32::from(y) / 14.0, 0.45, 1.0 - f32::from(y) / 20.0],
        (x, _) if x % 4 < 2 => [0.1, 0.2, 0.08],
        _ => [0.2, 0.16, 0.1],
    };
    Environment::new([64, 32], &(0..64 * 32).map(light).collect::<Vec<_>>())
}
