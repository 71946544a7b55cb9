//! Shadows fall where geometry says.

use std::sync::Arc;

use ck_scene::math::{Affine3, Angle, Point3, Rotation3, Trs3, Vector3};
use ck_scene::raster::Encoding;
use ck_scene::{
    AlphaMode, Beam, Camera, Image, Lens, Light, Material, Mesh, NodeId, Rgba, Scene, Shading,
    Shadows, Shape, Srgba8, Topology, Transmission, View,
};

use crate::stage::{
    assert_light, at, eye_at, front_view, map_of, pixels, place, sunlit, wall, white,
};

const SUN: Vector3 = Vector3::new(0.75, 0.0, 1.0);

fn matte() -> Material {
    Material::lambert(Rgba::WHITE)
}

/// A wall, and a square half a unit wide that hangs one unit before it, beside the view.
fn wall_and_card(card: Material) -> (Scene, NodeId) {
    let (mut scene, card) = (Scene::new(), wall(card));
    place(&mut scene, Trs3::IDENTITY, wall(matte()));
    let matrix = Affine3::uniform_scale(0.25) * card.matrix;
    let card = place(&mut scene, at(1.25, 0.0, 1.0), card.with_matrix(matrix));
    (scene, card)
}

/// Checks that a wall has `light`, except in a box of x and y, and is not checked near that box's edge.
#[track_caller]
fn assert_shadow(image: &Image, [low, high]: [[f64; 2]; 2], light: impl Fn(Point3) -> f64) {
    let inside = |at: Point3| {
        (0..2).map(|axis| (at[axis] - low[axis]).min(high[axis] - at[axis])).fold(9.0, f64::min)
    };
    assert_light(image, 0.6, |at| {
        (inside(at).abs() > 0.05).then(|| [if inside(at) > 0.0 { 0.0 } else { light(at) }; 3])
    });
}

fn shadowed() -> View {
    sunlit(SUN).with_shadows(Shadows::On)
}

#[test]
fn the_suns_shadow_falls_where_its_rays_do_at_any_scale_and_place() {
    for (size, offset) in [(1.0, 0.0), (1e-9, 0.0), (1e12, 0.0), (1.0, 5e6)] {
        let (mut scene, _) = wall_and_card(matte());
        let (root, position) = (scene.root(), Vector3::new(offset, -offset, offset));
        *scene[root].transform_mut().unwrap() =
            Trs3 { scale: [size; 3], ..Trs3::from_translation(position) };
        let mut eye = eye_at(Point3::new(0.0, 0.0, 5.0 * size));
        eye.pose.translation += position;
        let view =
            shadowed().with_viewpoint(eye.with_camera(Camera::new(Lens::Orthographic(2.0 * size))));
        assert_shadow(&scene.render(&view).unwrap(), [[0.25, -0.25], [0.75, 0.25]], |_| 0.8);
    }
}

#[test]
fn a_given_sun_casts_none_unless_asked() {
    let (scene, _) = wall_and_card(matte());
    assert_light(&scene.render(&sunlit(SUN)).unwrap(), 0.6, |_| Some([0.8; 3]));
}

#[test]
fn a_spot_lights_shadow_spreads() {
    let (mut scene, _) = wall_and_card(matte());
    let (lamp, edge) = (Point3::new(2.5, 0.0, 2.0), Angle::degrees(50.0));
    let turned = Trs3 { rotation: Rotation3::about_y(Angle::degrees(50.0)), ..at(2.5, 0.0, 2.0) };
    place(&mut scene, turned, Light::new(Beam::Spot { inner: edge, outer: edge }, 5.0));
    let light = |at: Point3| 5.0 * 2.0 / libm::pow(at.distance(lamp), 3.0);
    assert_shadow(&scene.render(&front_view()).unwrap(), [[-0.5, -0.5], [0.5, 0.5]], light);
    let off = front_view().with_shadows(Shadows::Off);
    assert_light(&scene.render(&off).unwrap(), 0.6, |at| Some([light(at); 3]));
}

#[test]
fn light_passes_through_holes() {
    let holed = matte().with_color_map(map_of(&[[255; 4], [0; 4]], Encoding::Srgb));
    for alpha in [AlphaMode::Mask(0.5), AlphaMode::Blend] {
        let (scene, _) = wall_and_card(holed.clone().with_alpha(alpha));
        assert_shadow(&scene.render(&shadowed()).unwrap(), [[0.25, -0.25], [0.5, 0.25]], |_| 0.8);
    }
}

#[test]
fn no_surface_shades_itself_at_any_slant() {
    let mut scene = Scene::new();
    place(&mut scene, Trs3::IDENTITY, wall(matte()));
    for degrees in [0.0, 20.0, 45.0, 70.0, 85.0, 89.0] {
        let (sine, cosine) = Angle::degrees(degrees).sin_cos();
        let view = sunlit(Vector3::new(0.6 * sine, 0.8 * sine, cosine)).with_shadows(Shadows::On);
        assert_light(&scene.render(&view).unwrap(), 1.5, |_| Some([cosine; 3]));
    }
}

#[test]
fn a_shadow_starts_at_the_foot_of_what_casts_it() {
    let mut scene = Scene::new();
    place(&mut scene, Trs3::IDENTITY, wall(matte()));
    // A sheet with no thickness that stands on the wall along x = 0.
    let edge_on = Affine3::rotation(Rotation3::about_z(Angle::QUARTER_TURN));
    place(&mut scene, at(0.0, 0.0, 0.5), white(Mesh::plane()).with_matrix(edge_on));
    let mut view = shadowed();
    view.size = [256; 2];
    let image = scene.render(&view).unwrap();
    let row = |x| image.pixel(x, 128).unwrap().r;
    assert!((35..126).all(|x| row(x) == 0), "{:?}", (35..126).map(row).collect::<Vec<_>>());
    assert!(row(130) > 200 && row(28) > 200);
}

#[test]
fn a_kept_map_gives_the_pixels_of_a_fresh_one_after_any_change() {
    let (mut scene, card) = wall_and_card(matte());
    let changes: [&dyn Fn(&mut Scene); 4] = [
        &|scene| scene[card].shape_mut().unwrap().matrix *= Affine3::uniform_scale(0.7),
        &|scene| scene[card].shape_mut().unwrap().mesh = Mesh::disc().into(),
        &|scene| scene[card].shape_mut().unwrap().matrix *= Affine3::uniform_scale(1.3),
        &|scene| {
            Arc::make_mut(&mut scene[card].shape_mut().unwrap().material).alpha =
                AlphaMode::Mask(2.0)
        },
    ];
    let moved = shadowed().with_viewpoint(eye_at(Point3::new(1.0, 2.0, 3.0)));
    let mut before = scene.render(&shadowed()).unwrap();
    for change in changes {
        change(&mut scene);
        let kept = [&shadowed(), &moved].map(|view| scene.render(view).unwrap());
        let fresh = [&moved, &shadowed()].map(|view| {
            // Another light's map takes the place of this one's.
            scene.render(&sunlit(Vector3::Z).with_shadows(Shadows::On)).unwrap();
            scene.render(view).unwrap()
        });
        assert!(kept[0] != before && kept.iter().eq(fresh.iter().rev()));
        before = kept[0].clone();
    }
}

#[test]
fn a_kept_map_follows_each_edit_of_the_tree_in_a_scene_and_its_clone() {
    let (mut scene, card) = wall_and_card(matte());
    let (root, holder) = (scene.root(), scene[card].parent().unwrap());
    let shape = scene[card].shape().unwrap().clone();
    let aside = scene.add(root, "aside", at(9.0, 0.0, 1.0)).unwrap();
    let is_lit = |scene: &Scene| scene.render(&shadowed()).unwrap().pixel(24, 16).unwrap().r > 0;
    let edits: [&dyn Fn(&mut Scene); 4] = [
        &|scene| scene[holder].hidden = true,
        &|scene| scene.get_mut(card).unwrap().hidden = true,
        &|scene| scene.reparent(card, aside).unwrap(),
        &|scene| scene.remove(card).unwrap(),
    ];
    for edit in edits {
        assert!(!is_lit(&scene));
        let mut clone = scene.clone();
        edit(&mut clone);
        assert!(is_lit(&clone));
    }
    scene.remove(card).unwrap();
    assert!(is_lit(&scene));
    scene.add(holder, "card", shape).unwrap();
    assert!(!is_lit(&scene));
}

#[test]
fn the_ground_shows_only_shadows_and_touches_the_lowest_vertex() {
    // Turned, so that its box reaches lower than it does.
    let turned = Trs3 {
        rotation: Rotation3::about_y(Angle::HALF_TURN) * Rotation3::about_x(Angle::degrees(45.0)),
        ..at(0.0, 0.0, 0.0)
    };
    let mut scene = Scene::new();
    place(&mut scene, turned, Shape::new(Mesh::sphere(), matte()));
    let view = sunlit(Vector3::new(0.75, 0.0, 1.0)).with_up(Vector3::Z).with_ground();
    let image = scene.render(&view).unwrap();
    // The ball's middle is 0.5 above the ground, and its shadow an ellipse 1.25 long.
    for (x, y, pixel) in pixels(&image) {
        let [x, y] = [x, y].map(|at| (f64::from(at) + 0.5) / 16.0 - 1.0);
        let (ball, shadow) = (libm::hypot(x, y), libm::hypot((x + 0.375) / 1.25, y));
        if ball > 0.52 && shadow < 0.47 && x > -0.9 {
            assert_eq!(pixel, Srgba8::BLACK, "at ({x}, {y})");
        } else if ball > 0.52 && shadow > 0.53 {
            assert_eq!(pixel, Srgba8::TRANSPARENT, "at ({x}, {y})");
        }
    }
}

#[test]
fn only_glass_that_light_really_passes_casts_none() {
    let glass = |material: Material| material.with_transmission(Transmission::default());
    let clear = glass(Material::dielectric(Rgba::WHITE, 0.0));
    let is_lit = |card: Material, shading| {
        let image = wall_and_card(card).0.render(&shadowed().with_shading(shading)).unwrap();
        image.pixel(24, 16).unwrap().r > 0
    };
    assert!(is_lit(clear.clone(), Shading::Pbr) && !is_lit(clear, Shading::Lambert));
    assert!(!is_lit(glass(Material::metal(Rgba::WHITE, 0.0)), Shading::Pbr));
    assert!(!is_lit(glass(Material::dielectric(Srgba8::BLACK, 0.0)), Shading::Pbr));
}

#[test]
fn a_coarse_smooth_ball_has_no_teeth_where_its_shadow_begins() {
    let corners = [
        [1.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [-1.0, 0.0, 0.0],
        [0.0, -1.0, 0.0],
        [0.0, 0.0, 1.0],
        [0.0, 0.0, -1.0],
    ];
    let indices: Vec<u32> =
        (0..4).flat_map(|at| [at, (at + 1) % 4, 4, (at + 1) % 4, at, 5]).collect();
    let ball =
        Mesh::new(Topology::Triangles, corners, indices).unwrap().with_normals(corners).unwrap();
    let mut scene = Scene::new();
    place(&mut scene, Trs3::IDENTITY, white(ball));
    let [with, without] = [Shadows::On, Shadows::Off].map(|shadows| {
        scene.render(&sunlit(Vector3::new(1.0, 0.3, 0.2)).with_shadows(shadows)).unwrap()
    });
    let lost =
        pixels(&with).zip(without.pixels()).filter(|((.., a), b)| a.r.abs_diff(b.r) > 40).count();
    assert!(lost <= 8, "{lost} pixels lost their light");
}
