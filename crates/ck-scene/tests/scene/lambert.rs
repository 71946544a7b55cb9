//! Lit pixels, against the formulas.

use ck_scene::math::{Affine3, Angle, Point3, Rigid3, Rotation3, Trs3, Vector3};
use ck_scene::{Beam, Image, Light, Lighting, Material, Mesh, Rgba, Scene, Shape, Topology};

use crate::stage::{
    assert_light, at, eye_at, front_view, middle, place, scene_of, sunlit, wall, white,
};

const PAINT: [f32; 3] = [0.9, 0.6, 0.3];
const TINT: [f32; 3] = [0.5, 1.0, 0.8];
const AMBIENT: f32 = 0.05;
const LAMP: Point3 = Point3::new(0.4, 0.3, 0.8);
const SUN: Vector3 = Vector3::new(0.48, 0.6, 0.64);

/// Rounding to 8 bits, and a little for the encoder.
const ROUNDING: f64 = 0.7;

/// Checks a painted wall under lights at [`LAMP`] that aim at the origin. `arriving` is the
/// light at a point, given the unit vector to the lamp and the distance.
#[track_caller]
fn assert_wall(lights: &[Light], arriving: impl Fn(Vector3, f64) -> f64) {
    let [r, g, b] = PAINT;
    let mut scene = scene_of(Trs3::IDENTITY, wall(Material::lambert(Rgba::opaque(r, g, b))));
    for &light in lights {
        let aim = Trs3::from(Rigid3::look_at(LAMP, Point3::ORIGIN, Vector3::Y).unwrap());
        // A scale above a light changes neither its strength nor its range.
        place(&mut scene, aim.with_scale([3.0; 3]), Light { color: TINT, ..light });
    }
    let image = scene.render(&front_view().with_lighting(Lighting::Scene { ambient: AMBIENT }));
    assert_light(&image.unwrap(), ROUNDING, |point| {
        let light = arriving((LAMP - point).normalized()?, LAMP.distance(point)) as f32;
        Some([0, 1, 2].map(|part| f64::from(PAINT[part] * (AMBIENT + TINT[part] * light))))
    });
}

fn axis() -> Vector3 {
    LAMP.to_vector().normalized().unwrap()
}

#[test]
fn a_directional_light_gives_the_cosine_everywhere() {
    assert_wall(&[Light::new(Beam::Directional, 0.8)], |_, _| 0.8 * axis().z());
}

#[test]
fn a_point_light_fades_with_the_square_of_the_distance() {
    assert_wall(&[Light::new(Beam::Point, 0.6)], |l, d| 0.6 * l.z() / (d * d));
}

#[test]
fn a_range_fades_a_light_to_nothing() {
    assert_wall(&[Light { range: Some(1.4), ..Light::new(Beam::Point, 0.6) }], |l, d| {
        0.6 * l.z() / (d * d) * (1.0 - libm::pow(d / 1.4, 4.0)).max(0.0)
    });
}

#[test]
fn a_spot_light_fades_between_its_cones() {
    let [inner, outer] = [15.0, 35.0].map(Angle::degrees);
    assert_wall(&[Light::new(Beam::Spot { inner, outer }, 0.6)], |l, d| {
        let share = ((l.dot(axis()) - outer.cos()) / (inner.cos() - outer.cos())).clamp(0.0, 1.0);
        0.6 * l.z() / (d * d) * share * share
    });
}

#[test]
fn lights_add() {
    let lights = [Light::new(Beam::Directional, 0.2), Light::new(Beam::Point, 0.4)];
    assert_wall(&lights, |l, d| 0.2 * axis().z() + 0.4 * l.z() / (d * d));
}

#[test]
fn light_from_behind_takes_nothing_away() {
    let view = front_view().with_lighting(Lighting::Sun { towards: -SUN, ambient: 0.25 });
    let image =
        scene_of(Trs3::IDENTITY, wall(Material::lambert(Rgba::WHITE))).render(&view).unwrap();
    assert_light(&image, ROUNDING, |_| Some([0.25; 3]));
}

#[test]
fn a_stop_of_exposure_doubles_the_light() {
    let mut view = sunlit(SUN);
    view.exposure = -1.0;
    let image =
        scene_of(Trs3::IDENTITY, wall(Material::lambert(Rgba::WHITE))).render(&view).unwrap();
    assert_light(&image, ROUNDING, |_| Some([SUN.z() / 2.0; 3]));
}

#[test]
fn a_triangle_without_normals_is_flat_from_any_eye_and_at_any_size() {
    let normal = Vector3::new(0.25, 0.5, 1.0).normalized().unwrap();
    let corners = [[-4.0, -2.0, 2.0], [4.0, -2.0, 0.0], [0.0, 4.0, -2.0]];
    let triangle = Mesh::new(Topology::Triangles, corners, [0, 1, 2]).unwrap();
    for size in [1e-9, 1.0, 1e9] {
        let scene = scene_of(Trs3::IDENTITY.with_scale([size; 3]), white(triangle.clone()));
        for from in [Vector3::Z * 3.0, Vector3::new(1.0, 1.0, 2.0)] {
            let view = sunlit(SUN).with_viewpoint(eye_at((from * size).to_point()));
            assert_light(&scene.render(&view).unwrap(), ROUNDING, |_| Some([normal.dot(SUN); 3]));
        }
    }
}

#[test]
fn a_stretched_or_mirrored_sphere_has_the_normals_of_an_ellipsoid() {
    for [a, b, c] in [[1.0, 1.0, 1.0], [1.0, 0.6, 0.3], [-1.0, 0.6, 0.9], [-0.7, -1.0, -0.5]] {
        let (stretch, sphere) = ([2.0 * a, 2.0 * b, 2.0 * c], white(Mesh::sphere()));
        let in_parent = scene_of(Trs3::IDENTITY.with_scale(stretch), sphere.clone());
        let in_shape = scene_of(Trs3::IDENTITY, sphere.with_matrix(Affine3::scale(stretch)));
        for scene in [in_parent, in_shape] {
            assert_light(&scene.render(&sunlit(SUN)).unwrap(), 2.0, |point| {
                let (x, y) = (point.x() / a, point.y() / b);
                let z = Some(1.0 - x * x - y * y).filter(|&squared| squared > 0.3)?.sqrt();
                let cosine = Vector3::new(x / a, y / b, z / c.abs()).normalized()?.dot(SUN);
                (cosine > 0.2).then_some([cosine; 3])
            });
        }
    }
}

#[test]
fn a_mirrored_transform_keeps_the_front_face() {
    let render = |scale| {
        scene_of(Trs3::IDENTITY.with_scale(scale), wall(Material::lambert(Rgba::WHITE)))
            .render(&sunlit(SUN))
    };
    for scale in [[-1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [-1.0, -1.0, 1.0]] {
        assert_light(&render(scale).unwrap(), ROUNDING, |_| Some([SUN.z(); 3]));
    }
    assert_eq!(middle(&render([1.0, 1.0, -1.0]).unwrap()).a, 0);
}

#[test]
fn a_back_shows_only_if_double_sided_and_is_lit_as_a_front() {
    let turned = Trs3::IDENTITY.with_rotation(Rotation3::about_y(Angle::HALF_TURN));
    let render = |transform, shape: Shape| -> Image {
        scene_of(transform, shape).render(&sunlit(SUN)).unwrap()
    };
    assert_eq!(middle(&render(turned, wall(Material::lambert(Rgba::WHITE)))).a, 0);
    let smooth = wall(Material::lambert(Rgba::WHITE).with_double_sided());
    let flat =
        Shape { mesh: Mesh::from(smooth.mesh.primitives().clone()).into(), ..smooth.clone() };
    for transform in [turned, turned.with_scale([-1.0, 1.0, 1.0])] {
        for shape in [&smooth, &flat] {
            assert_light(&render(transform, shape.clone()), ROUNDING, |_| Some([SUN.z(); 3]));
        }
    }
}

#[test]
fn automatic_lighting_halves_the_studio_beside_a_light_that_is_shown() {
    let mut scene = scene_of(Trs3::IDENTITY, white(Mesh::sphere()));
    let light = place(&mut scene, at(1.0, 0.0, 1.0), Light::new(Beam::Point, 1.0));
    let render =
        |scene: &Scene, lighting| scene.render(&front_view().with_lighting(lighting)).unwrap();
    let [both, own, studio] =
        [Lighting::Automatic, Lighting::Scene { ambient: 0.0 }, Lighting::Studio]
            .map(|lighting| middle(&render(&scene, lighting)).to_linear().rgb.y);
    assert!(own > 0.1 && (both - (own + studio / 2.0)).abs() < 0.01, "{both}, {own}, {studio}");
    scene[light].hidden = true;
    assert_eq!(render(&scene, Lighting::Automatic), render(&scene, Lighting::Studio));
}
