//! Lights and tone maps.

use ck_raster::math::{Angle, Point3, Rigid3, Vector3};
use ck_scene::{Beam, Light, Lighting, Material, Mesh, Renderer, Shape, Srgba8, ToneMap};

use super::stage::{at, scene, shoot, view};
use super::{Drawn, Picture, picture};

pub(super) const PICTURES: &[Picture] = &[
    picture("light-directional", |renderer| {
        lit(renderer, Light::new(Beam::Directional, 0.9), ToneMap::None)
    }),
    picture("light-point", |renderer| lit(renderer, Light::new(Beam::Point, 1.3), ToneMap::None)),
    picture("light-range", |renderer| {
        lit(renderer, Light { range: Some(2.0), ..Light::new(Beam::Point, 1.3) }, ToneMap::None)
    }),
    picture("light-spot", |renderer| lit(renderer, Light::new(SPOT, 2.5), ToneMap::None)),
    picture("tone-map-none", |renderer| lit(renderer, Light::new(Beam::Point, 7.0), ToneMap::None)),
    picture("tone-map-neutral", |renderer| {
        lit(renderer, Light::new(Beam::Point, 7.0), ToneMap::Neutral)
    }),
];

const SPOT: Beam = Beam::Spot { inner: Angle::degrees(20.0), outer: Angle::degrees(32.0) };

/// A ball on a floor, with the light above them and to the left.
fn lit(renderer: &mut Renderer, light: Light, tone_map: ToneMap) -> Drawn {
    let floor = Shape::new(Mesh::plane(), Material::lambert(Srgba8::opaque(200, 205, 215)));
    let ball = Shape::new(Mesh::sphere(), Material::lambert(Srgba8::opaque(240, 120, 50)));
    let mut scene =
        scene([(at(0.0, -0.4, 0.0).with_scale([3.2; 3]), floor), (at(0.3, 0.1, 0.0), ball)])?;
    let aim =
        Rigid3::look_at(Point3::new(-0.7, 1.0, 0.8), Point3::new(0.0, -0.4, 0.2), Vector3::Y)?;
    let stand = scene.add(scene.root(), "stand", aim)?;
    scene.add(stand, "light", light)?;
    shoot(renderer, &scene, &view(Lighting::Scene { ambient: 0.03 })?.with_tone_map(tone_map))
}
