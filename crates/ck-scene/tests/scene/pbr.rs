//! The physically based material under direct light, against the specification's formulas in `f64`.

use ck_scene::math::{Affine2, Affine3, Angle, Rotation3, Trs3, Vector2, Vector3};
use ck_scene::raster::Encoding;
use ck_scene::{
    Clearcoat, Image, Lighting, Map, Material, Mesh, Rgba, Shape, Specular, ToneMap, View,
};
use proptest::prelude::*;

use crate::stage::{assert_light, front_view, map_of, middle, scene_of, seeded, sunlit, wall};

/// π times the specular BRDF of Appendix B, times the cosine, for a view along +Z.
fn highlight(normal: Vector3, light: Vector3, roughness: f64) -> f64 {
    let half = (light + Vector3::Z).normalized().unwrap();
    let (squared, cosine) = (libm::pow(roughness, 4.0), normal.dot(light).max(0.0));
    let spread = normal.dot(half) * normal.dot(half) * (squared - 1.0) + 1.0;
    let masking = |cosine: f64| cosine + (squared + (1.0 - squared) * cosine * cosine).sqrt();
    squared / (spread * spread) / (masking(cosine) * masking(normal.z())) * cosine
}

fn appendix_b(normal: Vector3, light: Vector3, color: f64, metallic: f64, roughness: f64) -> f64 {
    let half = (light + Vector3::Z).normalized().unwrap();
    let fresnel = |head_on: f64| head_on + (1.0 - head_on) * libm::pow(1.0 - half.z(), 5.0);
    let (specular, diffuse) =
        (highlight(normal, light, roughness), color * normal.dot(light).max(0.0));
    let dielectric = diffuse + (specular - diffuse) * fresnel(0.04);
    dielectric + (specular * fresnel(color) - dielectric) * metallic
}

fn draw(material: Material, view: &View) -> Image {
    scene_of(Trs3::IDENTITY, wall(material)).render(view).unwrap()
}

fn grey(level: f32) -> Rgba {
    Rgba::opaque(level, level, level)
}

fn unit(x: f64, y: f64, z: f64) -> Vector3 {
    Vector3::new(x, y, z).normalized().unwrap()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn direct_light_follows_appendix_b(
        [x, y] in [-2.0..2.0, -2.0..2.0],
        color in [0f32..1.0, 0f32..1.0, 0f32..1.0],
        metallic in 0f32..1.0,
        roughness in 0.1f32..1.0,
    ) {
        let mut material = Material::dielectric([color[0], color[1], color[2], 1.0], roughness);
        material.metallic = metallic;
        let light = unit(x, y, 1.0);
        let expected =
            color.map(|part| appendix_b(Vector3::Z, light, part.into(), metallic.into(), roughness.into()));
        assert_light(&draw(material, &sunlit(light)), 0.7, |_| Some(expected));
    }
}

#[test]
fn maps_multiply_their_factors_whether_or_not_they_lie_alike() {
    let light = unit(0.3, 0.2, 1.0);
    let view = front_view().with_lighting(Lighting::Sun { towards: light, ambient: 0.25 });
    let packed = [[51, 204, 0, 255], [255, 153, 255, 255]];
    let flipped = Affine2::translation(Vector2::X) * Affine2::scale([-1.0, 1.0]);
    let occlusions = [
        map_of(&packed, Encoding::Linear),
        map_of(&[packed[0], packed[0], packed[1], packed[1]], Encoding::Linear),
        Map { transform: flipped, ..map_of(&[packed[1], packed[0]], Encoding::Linear) },
    ];
    for occlusion in occlusions {
        let mut material = Material::metal(grey(0.5), 0.9).with_emission([0.1, 0.2, 0.0]);
        material.metallic_roughness_map = Some(map_of(&packed, Encoding::Linear));
        (material.occlusion_map, material.occlusion_strength) = (Some(occlusion), 0.5);
        material.emission_map = Some(map_of(&[[255; 4], [0; 4]], Encoding::Srgb));
        assert_light(&draw(material, &view), 0.7, |at| {
            let (metallic, roughness, open, glow) =
                if at.x() < 0.0 { (0.0, 0.8, 0.6, 1.0) } else { (1.0, 0.6, 1.0, 0.0) };
            let lit = appendix_b(Vector3::Z, light, 0.5, metallic, 0.9 * roughness) + 0.125 * open;
            Some([lit + 0.1 * glow, lit + 0.2 * glow, lit])
        });
    }
}

#[test]
fn a_normal_map_tilts_along_u_and_against_v_from_either_side_and_in_a_mirror() {
    let (texel, light) = ([191, 166, 230, 255], unit(0.5, 0.9, 1.0));
    let [x, y, z] = [0, 1, 2].map(|part| f64::from(texel[part]) / 127.5 - 1.0);
    let material = Material::dielectric(grey(0.6), 0.7).with_double_sided();
    let material = material.with_normal_map(map_of(&[texel], Encoding::Linear));
    let plane = Mesh::plane();
    let tangents = vec![[1.0, 0.0, 0.0, 1.0]; plane.primitives().positions().len()];
    let poses = [
        (Affine3::IDENTITY, unit(x, y, z)),
        (Affine3::scale([-1.0, 1.0, 1.0]), unit(-x, y, z)),
        (Affine3::rotation(Rotation3::about_y(Angle::HALF_TURN)), unit(x, -y, z)),
    ];
    for mesh in [plane.clone().with_tangents(tangents).unwrap(), plane] {
        for (pose, normal) in poses {
            let matrix = pose * wall(Material::default()).matrix;
            let shape = Shape::new(mesh.clone(), material.clone()).with_matrix(matrix);
            let image = scene_of(Trs3::IDENTITY, shape).render(&sunlit(light)).unwrap();
            assert_light(&image, 0.7, |_| Some([appendix_b(normal, light, 0.6, 0.0, 0.7); 3]));
        }
    }
}

#[test]
fn the_index_of_refraction_and_the_specular_layer_set_a_dielectrics_reflection() {
    let strength = highlight(Vector3::Z, Vector3::Z, 0.6);
    let mut material = Material::dielectric(grey(0.0), 0.6);
    material.ior = 2.0;
    assert_light(&draw(material.clone(), &sunlit(Vector3::Z)), 0.7, |_| Some([strength / 9.0; 3]));
    material.specular =
        Some(Specular { factor: 0.5, color: [20.0, 1.0, 0.0], ..Specular::default() });
    let expected = [0.5, 0.5 / 9.0, 0.0].map(|share| share * strength);
    assert_light(&draw(material, &sunlit(Vector3::Z)), 0.7, |_| Some(expected));
}

#[test]
fn a_clearcoat_adds_its_highlight_and_dims_all_below_it() {
    let light = unit(0.2, 0.0, 1.0);
    let coat = Clearcoat { factor: 0.75, roughness: 0.3, ..Clearcoat::default() };
    let material = Material::metal(grey(0.3), 0.8).with_emission([0.4; 3]).with_clearcoat(coat);
    let below = appendix_b(Vector3::Z, light, 0.3, 1.0, 0.8) + 0.4;
    let expected = below + (highlight(Vector3::Z, light, 0.3) - below) * 0.03;
    assert_light(&draw(material, &sunlit(light)), 0.6, |_| Some([expected; 3]));
}

#[test]
fn the_neutral_tone_map_follows_its_specification() {
    let view = front_view().with_tone_map(ToneMap::Neutral);
    for light in [[0.5, 0.3, 0.1], [0.6, 0.3, 0.03], [4.0, 1.0, 0.2]] {
        let least: f64 = light[2];
        let lowered =
            light.map(|part| part - if least < 0.08 { least - 6.25 * least * least } else { 0.04 });
        let peak = lowered[0];
        let new_peak = if peak < 0.76 { peak } else { 1.0 - 0.24 * 0.24 / (peak - 0.52) };
        let faded = 1.0 - 1.0 / (0.15 * (peak - new_peak) + 1.0);
        let expected =
            lowered.map(|part| part * new_peak / peak * (1.0 - faded) + new_peak * faded);
        let material = Material::default().with_emission(light.map(|part| part as f32));
        assert_light(&draw(material, &view), 0.6, |_| Some(expected));
    }
}

#[test]
fn a_flat_shaded_model_looks_the_same_at_any_scale() {
    let cube = Mesh::cube().primitives().clone();
    let picture = |size: f64| {
        let shape = Shape::new(Mesh::from(cube.clone()), Material::metal(grey(0.8), 0.4));
        let scene = scene_of(Trs3::IDENTITY, shape.with_matrix(Affine3::uniform_scale(size)));
        middle(&scene.render(&View::new([32, 32])).unwrap())
    };
    assert!(picture(1.0).r > 60, "metal has something to reflect");
    for size in [1e-20, 1e20] {
        assert!(picture(size).r.abs_diff(picture(1.0).r) <= 1, "at {size}");
    }
}
