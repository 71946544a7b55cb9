//! Base colours, alpha and the tone map.

use ck_scene::math::{Affine2, Trs3, Vector2, Vector3};
use ck_scene::raster::{Sampler, Texture};
use ck_scene::{
    AlphaMode, Image, Lighting, Map, Material, Rgba, Scene, Shading, Shape, Srgba8, ToneMap, View,
};

use crate::stage::{
    assert_light, at, drawn_box, front_view, middle, place, scene_of, sunlit, wall,
};

/// Red and green above blue and a transparent white.
fn quarters() -> Map {
    let bytes = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 0]];
    let image = Image::from_bytes([2, 2], bytes.concat()).unwrap();
    Map { sampler: Sampler::NEAREST, ..Map::new(Texture::from(image)) }
}

fn quarter_at(right: bool, up: bool) -> [f64; 3] {
    [[[0.0, 0.0, 1.0], [1.0; 3]], [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]][usize::from(up)]
        [usize::from(right)]
}

fn render(shape: Shape, view: &View) -> Image {
    scene_of(Trs3::IDENTITY, shape).render(view).unwrap()
}

#[test]
fn an_unlit_colour_is_kept_exactly_whatever_the_light_and_tone_map() {
    let color = Srgba8::opaque(255, 3, 128);
    let mut view = front_view().with_tone_map(ToneMap::Neutral).with_shading(Shading::Lambert);
    view.exposure = 3.0;
    assert_eq!(middle(&render(wall(Material::unlit(color)), &view)), color);
    let view = view.with_shading(Shading::Unlit);
    assert_eq!(middle(&render(wall(Material::lambert(color)), &view)), color);
}

#[test]
fn the_base_colour_is_the_product_of_factor_texture_and_vertex_colour() {
    for material in [Material::unlit, Material::lambert] {
        let mut shape = wall(material(Rgba::opaque(0.5, 0.8, 1.0)).with_color_map(quarters()));
        let ramp = shape.mesh.uvs()[0].iter().map(|uv| Rgba::opaque(uv.x, uv.x, uv.x));
        shape.mesh = (*shape.mesh).clone().with_colors(ramp).unwrap().into();
        assert_light(&render(shape, &sunlit(Vector3::Z)), 0.7, |point| {
            let texel = quarter_at(point.x() > 0.0, point.y() > 0.0);
            Some(
                [0, 1, 2].map(|part| [0.5, 0.8, 1.0][part] * texel[part] * (point.x() + 1.0) / 2.0),
            )
        });
    }
}

#[test]
fn a_map_has_its_own_set_of_coordinates_and_transform() {
    let shift = Affine2::translation(Vector2::new(0.5, 0.0));
    let map = Map { uv_set: 1, transform: shift, ..quarters() };
    let mut shape = wall(Material::unlit(Rgba::WHITE).with_color_map(map));
    assert_light(&render(shape.clone(), &front_view()), 0.0001, |_| Some([1.0; 3]));

    let flipped = shape.mesh.uvs()[0].iter().map(|uv| [uv.x, 1.0 - uv.y]);
    shape.mesh = (*shape.mesh).clone().with_uvs(flipped).unwrap().into();
    let expected =
        |point: ck_scene::math::Point3| Some(quarter_at(point.x() < 0.0, point.y() < 0.0));
    assert_light(&render(shape, &front_view()), 0.7, expected);
}

#[test]
fn a_mask_makes_holes_below_its_cutoff() {
    let masked = |alpha, cutoff| {
        let material = Material::unlit(Rgba::new(1.0, 1.0, 1.0, alpha)).with_color_map(quarters());
        render(wall(material.with_alpha(AlphaMode::Mask(cutoff))), &front_view())
    };
    let image = masked(0.6, 0.5);
    assert_eq!(image.pixel(4, 4), Some(Srgba8::opaque(255, 0, 0)));
    assert_eq!(image.pixel(28, 28), Some(Srgba8::TRANSPARENT));
    assert_eq!(drawn_box(&masked(0.6, 0.7)), None);
}

#[test]
fn translucent_shapes_blend_from_far_to_near_in_any_order_of_nodes() {
    let glass = |color| wall(Material::unlit(color).with_alpha(AlphaMode::Blend));
    let mut layers = [
        (1.0, glass(Rgba::new(1.0, 0.0, 0.0, 0.5))),
        (0.5, glass(Rgba::new(0.0, 1.0, 0.0, 0.5))),
        (0.0, wall(Material::unlit(Rgba::opaque(0.0, 0.0, 1.0)))),
    ];
    for _ in 0..layers.len() {
        let mut scene = Scene::new();
        for (z, shape) in &layers {
            place(&mut scene, at(0.0, 0.0, *z), shape.clone());
        }
        assert_light(&scene.render(&front_view()).unwrap(), 0.7, |_| Some([0.5, 0.25, 0.25]));
        layers.rotate_left(1);
    }
}

#[test]
fn the_neutral_tone_map_leaves_dim_light_alone_and_rolls_bright_light_off() {
    let pixel = |ambient, tone_map| {
        let view = front_view().with_lighting(Lighting::Scene { ambient }).with_tone_map(tone_map);
        middle(&render(wall(Material::lambert(Rgba::opaque(1.0, 0.5, 0.1))), &view))
    };
    assert_eq!(pixel(0.7, ToneMap::Neutral), pixel(0.7, ToneMap::None));
    assert_eq!(pixel(2.0, ToneMap::None).g, 255);
    let ramp = [0.8, 1.0, 1.3, 2.0].map(|ambient| pixel(ambient, ToneMap::Neutral));
    assert!(ramp.is_sorted_by(|dimmer, brighter| dimmer.r < brighter.r), "{ramp:?}");
    assert!(ramp.iter().all(|pixel| 255 > pixel.r && pixel.r > pixel.g && pixel.g > pixel.b));
}
