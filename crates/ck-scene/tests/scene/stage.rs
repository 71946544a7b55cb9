//! Small scenes to test with, and measures of their pictures.

use ck_scene::math::{Affine3, Angle, Point3, Rotation3, Trs3, Vector3};
use ck_scene::raster::{Encoding, Sampler, Texture};
use ck_scene::{
    Camera, Eye, Image, Lens, Lighting, Map, Material, Mesh, NodeId, NodeKind, Rgba, Samples,
    Scene, Shape, Srgba8, ToneMap, View,
};
use proptest::test_runner::{Config, RngSeed};

pub(crate) const SIDE: u32 = 32;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn at(x: f64, y: f64, z: f64) -> Trs3 {
    Trs3::from_translation(Vector3::new(x, y, z))
}

/// Adds a leaf below a transform of its own, and gives the leaf.
pub(crate) fn place(
    scene: &mut Scene,
    transform: impl Into<Trs3>,
    leaf: impl Into<NodeKind>,
) -> NodeId {
    let parent = scene.add(scene.root(), "place", transform.into()).unwrap();
    scene.add(parent, "leaf", leaf).unwrap()
}

pub(crate) fn scene_of(transform: Trs3, shape: Shape) -> Scene {
    let mut scene = Scene::new();
    place(&mut scene, transform, shape);
    scene
}

pub(crate) fn white(mesh: Mesh) -> Shape {
    Shape::new(mesh, Material::lambert(Rgba::WHITE))
}

/// A square that faces +Z and just fills the [`front_view`].
pub(crate) fn wall(material: Material) -> Shape {
    let upright = Affine3::rotation(Rotation3::about_x(Angle::QUARTER_TURN));
    Shape::new(Mesh::plane(), material).with_matrix(upright * Affine3::uniform_scale(2.0))
}

/// A map of these texels in one row, each read as it is.
pub(crate) fn map_of(texels: &[[u8; 4]], encoding: Encoding) -> Map {
    let image = Image::from_fn([texels.len() as u32, 1], |x, _| {
        let [r, g, b, a] = texels[x as usize];
        Srgba8::new(r, g, b, a)
    });
    Map { sampler: Sampler::NEAREST, ..Map::new(Texture::new(image.unwrap(), encoding)) }
}

pub(crate) fn eye_at(position: Point3) -> Eye {
    Eye::looking_at(position, Point3::ORIGIN, Vector3::Y).unwrap()
}

/// An orthographic view of x and y from −1 to 1, whose pixels are the plain light that they see.
pub(crate) fn front_view() -> View {
    let eye = eye_at(Point3::new(0.0, 0.0, 5.0)).with_camera(Camera::new(Lens::Orthographic(2.0)));
    View::new([SIDE; 2])
        .with_viewpoint(eye)
        .with_samples(Samples::One)
        .with_background(Srgba8::TRANSPARENT)
        .with_tone_map(ToneMap::None)
        .with_lighting(Lighting::Scene { ambient: 0.0 })
}

pub(crate) fn sunlit(towards: Vector3) -> View {
    front_view().with_lighting(Lighting::Sun { towards, ambient: 0.0 })
}

/// Checks each pixel of a [`front_view`] to within `steps`. `light` gives the linear colour
/// at a point of the plane z = 0, or nothing where it is not to be checked.
#[track_caller]
pub(crate) fn assert_light(image: &Image, steps: f64, light: impl Fn(Point3) -> Option<[f64; 3]>) {
    let mut checked = 0;
    for (x, y, pixel) in pixels(image) {
        let [right, down] = [x, y].map(|at| (f64::from(at) + 0.5) / f64::from(SIDE) * 2.0 - 1.0);
        let Some(expected) = light(Point3::new(right, -down, 0.0)) else { continue };
        let (found, expected) = ([pixel.r, pixel.g, pixel.b].map(f64::from), expected.map(encoded));
        let is_close = (0..3).all(|part| (found[part] - expected[part]).abs() <= steps);
        assert!(is_close && pixel.a == 255, "({x}, {y}) is {pixel:?}, not {expected:?}");
        checked += 1;
    }
    assert!(checked >= 50, "only {checked} pixels were checked");
}

fn encoded(light: f64) -> f64 {
    255.0
        * match light.clamp(0.0, 1.0) {
            low @ ..=0.003_130_8 => 12.92 * low,
            high => 1.055 * libm::pow(high, 1.0 / 2.4) - 0.055,
        }
}

pub(crate) fn pixels(image: &Image) -> impl Iterator<Item = (u32, u32, Srgba8)> {
    (0..).zip(image.pixels()).map(|(at, &pixel)| (at % image.width(), at / image.width(), pixel))
}

/// The left, top, right and bottom edges of what is drawn on a transparent background.
pub(crate) fn drawn_box(image: &Image) -> Option<[u32; 4]> {
    let drawn =
        pixels(image).filter(|(.., pixel)| pixel.a > 0).map(|(x, y, _)| [x, y, x + 1, y + 1]);
    drawn.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

pub(crate) fn middle(image: &Image) -> Srgba8 {
    image.pixel(image.width() / 2, image.height() / 2).unwrap()
}
