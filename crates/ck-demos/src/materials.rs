//! A few numbers describe most real surfaces.
//!
//! A metal reflects in its own colour. Anything else reflects a little white light, and scatters the
//! rest in its colour. Roughness blurs the reflection of either. The two back rows run through it,
//! and each sphere of the front row adds one thing more.

use std::sync::{Arc, LazyLock};

use ck_scene::math::{Affine3, Angle, Trs3, Vector2, Vector3};
use ck_scene::raster::{Encoding, Texture};
use ck_scene::{Clearcoat, Framing, Image, Map, Material, Mesh, Rgba, Scene, Shape, Srgba8};
use ck_scene::{Transmission, View};

use crate::Control::{self, Slider};
use crate::{Built, Demo, Parameters};

const HUE: Control = Slider { name: "hue", range: 0.0..=360.0, default: 5.0, plays: true };
const METALLIC: Control = share("metallic", 0.0);
const COAT: Control = share("clearcoat", 0.9);
const FROST: Control = share("frost", 0.4);
const GLOW: Control = Slider { name: "glow", range: 0.0..=4.0, default: 1.5, plays: false };
const DENTS: Control = Slider { name: "dents", range: 0.0..=2.0, default: 1.0, plays: false };

const fn share(name: &'static str, default: f64) -> Control {
    Slider { name, range: 0.0..=1.0, default, plays: false }
}

pub(crate) const DEMO: Demo = Demo {
    name: "materials",
    caption: "Metal and paint from smooth to rough, then varnish, glass, a glow and a normal map.",
    controls: &[HUE, METALLIC, COAT, FROST, GLOW, DENTS],
    scene,
    view,
};

/// From one sphere to the next. Each is one unit across.
const PITCH: f64 = 1.25;

const GOLD: Rgba = Rgba::opaque(1.0, 0.71, 0.29);
const STEEL: Rgba = Rgba::opaque(0.75, 0.77, 0.8);

static MESHES: LazyLock<[Arc<Mesh>; 2]> =
    LazyLock::new(|| [Mesh::sphere(), Mesh::cube()].map(Arc::new));
static TILES: LazyLock<Map> = LazyLock::new(|| map([640, 128], Encoding::Srgb, tile));
static DIMPLES: LazyLock<Map> = LazyLock::new(|| map([512, 256], Encoding::Linear, dimple));

fn scene(parameters: &Parameters) -> Built<Scene> {
    let [metallic, coat, frost, glow, dents] =
        [METALLIC, COAT, FROST, GLOW, DENTS].map(|slider| parameters.number(&slider) as f32);
    let hue = |turn: f64| rainbow(Angle::degrees(parameters.number(&HUE) + turn));
    let by_roughness = |material: Material| {
        [0.05, 0.2, 0.35, 0.55, 0.9].map(|roughness| {
            let mut material = material.clone();
            material.roughness = roughness;
            (format!("roughness {roughness}"), material)
        })
    };
    let mut paint = Material::dielectric(hue(0.0), 0.0);
    paint.metallic = metallic;

    let glass = |tint, roughness| {
        Material::dielectric(tint, roughness).with_transmission(Transmission::default())
    };
    let varnish = Clearcoat { factor: coat, ..Clearcoat::default() };
    let light = hue(25.0).rgb.to_array().map(|part| part * glow);
    let mut hammered = Material::metal(STEEL, 0.25).with_normal_map(DIMPLES.clone());
    hammered.normal_scale = dents;
    let extras = [
        ("clearcoat", Material::metal(hue(220.0), 0.55).with_clearcoat(varnish)),
        ("tinted glass", glass(Rgba::opaque(0.45, 0.9, 0.75), 0.0)),
        ("frosted glass", glass(Rgba::WHITE, frost)),
        ("emission", Material::dielectric(Srgba8::BLACK, 0.3).with_emission(light)),
        ("normal map", hammered),
    ];

    let mut scene = Scene::new();
    let [sphere, cube] = MESHES.clone();
    let tiled = Arc::new(Material::dielectric(Rgba::WHITE, 0.7).with_color_map(TILES.clone()));
    let rows = [
        ("extras", extras.map(|(name, material)| (name.to_owned(), material))),
        ("paint", by_roughness(paint)),
        ("metal", by_roughness(Material::metal(GOLD, 0.0))),
    ];
    // Each row stands a step higher than the one before it.
    for ((name, materials), step) in rows.into_iter().zip([0.0, 1.0, 2.0]) {
        let height = 0.15 + step * 0.7;
        let top = Vector3::new(0.0, height, -step * PITCH);
        let row = scene.add(scene.root(), name, Trs3::from_translation(top))?;
        let block = Affine3::translation(Vector3::Y * (-height / 2.0))
            * Affine3::scale([5.0 * PITCH, height, PITCH]);
        scene.add(row, "step", Shape::new(cube.clone(), tiled.clone()).with_matrix(block))?;
        for ((name, material), column) in materials.into_iter().zip(-2..) {
            let at = Affine3::translation(Vector3::new(f64::from(column) * PITCH, 0.5, 0.0));
            scene.add(row, name, Shape::new(sphere.clone(), material).with_matrix(at))?;
        }
    }
    Ok(scene)
}

fn view() -> View {
    let [azimuth, elevation, fov] = [12.0, 22.0, 18.0].map(|degrees| Some(Angle::degrees(degrees)));
    View::default()
        .with_viewpoint(Framing { azimuth, elevation, fov, ..Framing::default() })
        .with_ground()
}

fn rainbow(hue: Angle) -> Rgba {
    let [r, g, b] = [0.0, 120.0, 240.0].map(|peak| {
        let nearness = 0.5 + 0.5 * (hue - Angle::degrees(peak)).cos();
        (0.02 + 0.75 * nearness * nearness * nearness) as f32
    });
    Rgba::opaque(r, g, b)
}

/// A map from a texel at each place, where a place is measured in the image's heights.
fn map(size: [u32; 2], encoding: Encoding, texel: fn(Vector2) -> Srgba8) -> Map {
    let along = |at: u32| (f64::from(at) + 0.5) / f64::from(size[1]);
    let image = Image::from_fn(size, |x, y| texel(Vector2::new(along(x), along(y))));
    Map::new(Texture::new(image.expect("the sizes are constants"), encoding))
}

/// Checks, for the glass to tint and to blur.
fn tile(at: Vector2) -> Srgba8 {
    let is_light = ((at.x() * 4.0) as u32 + (at.y() * 4.0) as u32).is_multiple_of(2);
    if is_light { Srgba8::opaque(0xC4, 0xC6, 0xCC) } else { Srgba8::opaque(0x8C, 0x91, 0x9E) }
}

/// A normal map holds a direction in each texel: red to the right, green upwards and blue outwards.
/// In a dimple it leans towards the middle.
fn dimple(at: Vector2) -> Srgba8 {
    let [x, y] = at.to_array().map(|along| (along * 10.0).fract() * 2.0 - 1.0);
    let lean = if x * x + y * y < 0.7 { 0.45 } else { 0.0 };
    let normal = Vector3::new(-x * lean, y * lean, 1.0);
    let [r, g, b] = (normal / normal.length()).to_array().map(|part| (part * 127.5 + 128.0) as u8);
    Srgba8::opaque(r, g, b)
}
