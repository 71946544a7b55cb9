//! Transmission, and the order of translucent layers.

use ck_scene::math::{ScreenPoint, Trs3};
use ck_scene::raster::Encoding;
use ck_scene::{
    AlphaMode, Image, Material, Mesh, Renderer, Rgba, Samples, Scene, Shading, Shape, Shot,
    Topology, Transmission,
};
use proptest::prelude::*;

use crate::stage::{assert_light, at, front_view, map_of, middle, place, seeded, wall};

fn glass(color: Rgba, roughness: f32) -> Material {
    Material::dielectric(color, roughness).with_transmission(Transmission::default())
}

/// Panes before a wall that is white on the left and black on the right.
fn through(panes: &[Material]) -> Image {
    let mut scene = Scene::new();
    for (index, pane) in panes.iter().enumerate() {
        place(&mut scene, at(0.0, 0.0, 1.0 + index as f64), wall(pane.clone()));
    }
    let halves = map_of(&[[255; 4], [0, 0, 0, 255]], Encoding::Srgb);
    place(&mut scene, Trs3::IDENTITY, wall(Material::unlit(Rgba::WHITE).with_color_map(halves)));
    scene.render(&front_view()).unwrap()
}

#[test]
fn each_pane_passes_what_it_does_not_reflect_in_its_own_colour() {
    let left = |x: f64| if x < 0.0 { 0.96 } else { 0.0 };
    let clear = glass(Rgba::WHITE, 0.0);
    assert_light(&through(&[clear.clone(), clear]), 0.7, |at| Some([left(at.x()) * 0.96; 3]));
    let amber = through(&[glass(Rgba::opaque(1.0, 0.5, 0.1), 0.0)]);
    assert_light(&amber, 0.7, |at| Some([1.0, 0.5, 0.1].map(|part| part * left(at.x()))));
}

#[test]
fn rougher_glass_blurs_more() {
    let blurred = |roughness| {
        let image = through(&[glass(Rgba::WHITE, roughness)]);
        (0..32).filter(|&x| (20..230).contains(&image.pixel(x, 16).unwrap().r)).count()
    };
    assert!(blurred(0.0) == 0 && 0 < blurred(0.6) && blurred(0.6) < blurred(0.9));
}

#[test]
fn clear_glass_leaves_a_transparent_background_transparent_and_is_still_picked() {
    let mut scene = Scene::new();
    let pane = place(&mut scene, Trs3::IDENTITY, wall(glass(Rgba::WHITE, 0.0)));
    assert_eq!(middle(&scene.render(&front_view()).unwrap()).a, 10);
    let shot = Shot::new(&scene, &front_view()).unwrap();
    let pick = shot.pick(&mut Renderer::new(), ScreenPoint::pixel_center(9, 9));
    assert_eq!(pick.map(|pick| pick.shape), Some(pane));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn shuffling_translucent_triangles_changes_no_pixel(
        corners in prop::collection::vec(prop::array::uniform6(-1f32..1.0), 24),
        order in Just((0..24).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        let draw = |order: &[usize]| {
            let mut scene = Scene::new();
            for &index in order {
                let ([a, b, c, d, e, f], z) = (corners[index], index as f32 / 8.0);
                let mesh = Mesh::new(Topology::Triangles, [[a, b, z], [c, d, z], [e, f, z]], [0, 1, 2]);
                let material = Material::dielectric(Rgba::new(a.abs(), c.abs(), e.abs(), 0.4), 0.5);
                let material = material.with_alpha(AlphaMode::Blend).with_double_sided();
                place(&mut scene, Trs3::IDENTITY, Shape::new(mesh.unwrap(), material));
            }
            let view = front_view().with_samples(Samples::Four).with_lighting(ck_scene::Lighting::Studio);
            scene.render(&view).unwrap()
        };
        let sorted = draw(&(0..24).collect::<Vec<_>>());
        prop_assert!(sorted.pixels().iter().any(|pixel| pixel.a > 200) && draw(&order) == sorted);
    }
}

#[test]
fn a_layer_in_front_of_glass_is_drawn_once_and_under_any_shading() {
    let veil = Material::unlit(Rgba::new(0.0, 1.0, 0.0, 0.25)).with_alpha(AlphaMode::Blend);
    let mut scene = Scene::new();
    place(&mut scene, at(0.0, 0.0, 2.0), wall(veil));
    place(&mut scene, at(0.0, 0.0, 1.0), wall(glass(Rgba::opaque(1.0, 0.9, 0.9), 0.5)));
    place(&mut scene, Trs3::IDENTITY, wall(Material::unlit(Rgba::opaque(0.0, 0.0, 0.0))));
    for shading in [Shading::Pbr, Shading::Lambert] {
        let image = scene.render(&front_view().with_shading(shading)).unwrap();
        assert_light(&image, 0.7, |_| Some([0.0, 0.25, 0.0]));
    }
}

#[test]
fn a_wall_that_passes_almost_nothing_shows_through_frosted_glass() {
    let faint = Transmission { factor: 0.01, ..Transmission::default() };
    let red = Material::default().with_transmission(faint).with_emission([0.5, 0.0, 0.0]);
    let pixel = middle(&through(&[red, glass(Rgba::WHITE, 0.4)]));
    assert!(pixel.r > 170 && pixel.g < 40, "{pixel:?}");
}

#[test]
fn a_highlight_on_clear_glass_outlasts_a_transparent_background() {
    let mut scene = Scene::new();
    place(&mut scene, Trs3::IDENTITY, wall(glass(Rgba::WHITE, 0.0).with_emission([0.5; 3])));
    let light = middle(&scene.render(&front_view()).unwrap()).to_linear().premultiplied();
    assert!((light.rgb.y - 0.5).abs() < 0.01);
}

#[test]
fn asking_for_an_environment_that_is_not_there_leaves_glass_as_it_is() {
    let mut scene = Scene::new();
    place(&mut scene, Trs3::IDENTITY, wall(glass(Rgba::WHITE, 0.0).with_emission([0.5; 3])));
    let mut view = front_view();
    view.shows_environment = true;
    assert_eq!(
        middle(&scene.render(&view).unwrap()),
        middle(&scene.render(&front_view()).unwrap())
    );
}
