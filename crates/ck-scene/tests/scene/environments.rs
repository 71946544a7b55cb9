//! Light from all around.

use std::f64::consts::{PI, TAU};

use ck_scene::math::{Point3, Trs3, Vector3};
use ck_scene::{
    Camera, Environment, Error, Eye, Lens, Material, Mesh, Rgba, Scene, Shape, Srgba8, ToneMap,
    View,
};

use crate::stage::{assert_light, eye_at, front_view, middle, pixels, scene_of, wall};

/// A panorama whose light depends on the direction.
fn panorama(light: impl Fn(Vector3) -> [f64; 3]) -> Environment {
    let texel = |index: u32| {
        let (sine, up) = libm::sincos(PI * (f64::from(index / 64) + 0.5) / 32.0);
        let (z, x) = libm::sincos(TAU * ((f64::from(index % 64) + 0.5) / 64.0 - 0.5));
        light(Vector3::new(x * sine, up, z * sine)).map(|part| part as f32)
    };
    Environment::new([64, 32], &(0..64 * 32).map(texel).collect::<Vec<_>>()).unwrap()
}

fn ramps(direction: Vector3) -> [f64; 3] {
    direction.to_array().map(|part| 0.5 + 0.4 * part)
}

fn ball(material: Material) -> Scene {
    scene_of(Trs3::IDENTITY, Shape::new(Mesh::sphere(), material))
}

#[test]
fn a_white_surface_in_even_light_neither_gains_nor_loses_any() {
    let view = View::new([32, 32]).with_environment(Environment::uniform([0.5; 3]));
    let view = view.with_tone_map(ToneMap::None).with_background(Srgba8::TRANSPARENT);
    for roughness in (0..=10).map(|step| step as f32 / 10.0) {
        for make in [Material::metal, Material::dielectric] {
            let image = ball(make(Rgba::WHITE, roughness)).render(&view).unwrap();
            let drawn: Vec<_> = pixels(&image).filter(|(.., pixel)| pixel.a > 0).collect();
            assert!(drawn.len() > 500);
            for (x, y, pixel) in drawn {
                let share = pixel.to_linear().rgb.y / 0.5;
                assert!((share - 1.0).abs() < 0.02, "{share} at ({x}, {y}), roughness {roughness}");
            }
        }
    }
}

#[test]
fn a_mirror_shows_the_environment_and_a_matte_surface_its_mean_under_the_cosine() {
    let view = front_view().with_environment(panorama(ramps));
    let draw = |material| scene_of(Trs3::IDENTITY, wall(material)).render(&view).unwrap();
    assert_light(&draw(Material::metal(Rgba::WHITE, 0.0)), 1.0, |_| Some([0.5, 0.5, 0.9]));
    let matte = [0.5, 0.5, 0.5 + 0.4 * 2.0 / 3.0];
    assert_light(&draw(Material::lambert(Rgba::WHITE)), 1.0, |_| Some(matte));
    assert_light(&draw(Material::metal(Rgba::WHITE, 1.0)), 1.0, |_| Some(matte));
}

#[test]
fn a_sun_of_one_texel_keeps_its_light() {
    let mut texels = vec![[0.0; 3]; 1024 * 512];
    // On the horizon, towards +Z.
    texels[256 * 1024 + 768] = [(0.5 * PI / (TAU / 1024.0 * PI / 512.0)) as f32; 3];
    let view = front_view().with_environment(Environment::new([1024, 512], &texels).unwrap());
    let image =
        scene_of(Trs3::IDENTITY, wall(Material::lambert(Rgba::WHITE))).render(&view).unwrap();
    assert_light(&image, 1.5, |_| Some([0.5; 3]));
}

#[test]
fn the_background_shows_what_lies_ahead_with_the_scenes_up_on_top() {
    let mut view = front_view().with_environment(panorama(ramps));
    view.shows_environment = true;
    let narrow = Camera::new(Lens::Perspective(ck_scene::math::Angle::degrees(0.1)));
    for ahead in
        [[1.0, 0.0, 0.0], [-0.6, 0.0, -0.8], [0.0, 0.6, 0.8], [-0.8, -0.6, 0.0]].map(Vector3::from)
    {
        let view = view.clone().with_viewpoint(eye_at((-ahead).to_point()).with_camera(narrow));
        assert_light(&Scene::new().render(&view).unwrap(), 1.0, |_| Some(ramps(ahead)));
    }
    let upwards = Eye::looking_at(Point3::ORIGIN, Point3::new(0.0, 0.0, 1.0), Vector3::X).unwrap();
    let view = view.with_viewpoint(upwards.with_camera(narrow)).with_up(Vector3::Z);
    assert!(middle(&Scene::new().render(&view).unwrap()).to_linear().rgb.y > 0.88);
}

#[test]
fn a_metal_ball_in_the_studio_is_about_as_bright_at_any_roughness() {
    let view = View::new([32, 32]).with_tone_map(ToneMap::None).with_background(Srgba8::BLACK);
    let total = |material| {
        let mut view = view.clone();
        view.exposure = -4.0;
        pixels(&ball(material).render(&view).unwrap())
            .map(|(.., it)| it.to_linear().rgb.y)
            .sum::<f32>()
    };
    // A ball mirrors all directions evenly, so its light is the room's mean at any roughness.
    let mirror = total(Material::metal(Rgba::WHITE, 0.0));
    for roughness in [0.25, 0.5, 0.75, 1.0] {
        let share = total(Material::metal(Rgba::WHITE, roughness)) / mirror;
        assert!((0.85..1.15).contains(&share), "{share} at roughness {roughness}");
    }
}

#[test]
fn bad_panoramas_are_refused_or_tamed() {
    assert!(matches!(Environment::new([2, 1], &[[0.0; 3]]), Err(Error::EnvironmentSize { .. })));
    assert!(matches!(Environment::new([0, 0], &[]), Err(Error::EnvironmentSize { .. })));
    let view = front_view().with_environment(Environment::uniform([f32::NAN, -1.0, f32::INFINITY]));
    let image = scene_of(Trs3::IDENTITY, wall(Material::default())).render(&view).unwrap();
    assert_light(&image, 0.1, |_| Some([0.0, 0.0, 1.0]));
}
