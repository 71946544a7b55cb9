//! The physically based parts of materials, and variants.

use std::sync::Arc;

use ck_raster::{Footprint, Sampler};
use ck_scene::{Map, Material, Srgba8};
use serde_json::{Value, json};

use crate::fixture::*;

/// A triangle with this material, and one texture of a middle grey with an alpha of 0.8.
fn wearing(material: Value) -> Gltf {
    let mut gltf = Gltf::with_image(&png(Srgba8::new(128, 128, 128, 204)));
    gltf.json["materials"] = json!([material]);
    gltf
}

fn material(material: Value) -> Arc<Material> {
    shape(&wearing(material).scene()).material.clone()
}

/// In hundredths. The grey is 50 as a number, and 22 as a colour.
fn green(map: &Option<Map>) -> f32 {
    let texel = map.as_ref().unwrap().texture.sample_one(Sampler::NEAREST, Footprint::default());
    (texel.rgb.y * 100.0).round()
}

#[test]
fn what_a_file_leaves_out_is_rough_metal() {
    for material in [material(json!({})), shape(&Gltf::new(&TRIANGLE).scene()).material.clone()] {
        assert_eq!((material.metallic, material.roughness, material.ior), (1.0, 1.0, 1.5));
        assert_eq!(material.emission, [0.0; 3]);
        assert!(material.clearcoat.is_none() && material.transmission.is_none());
    }
}

#[test]
fn every_factor_and_map_is_read_and_one_image_serves_as_colour_and_as_numbers() {
    let map = json!({"index": 0, "scale": 2, "strength": 0.75});
    let it = material(json!({
        "pbrMetallicRoughness": {
            "baseColorTexture": map, "metallicRoughnessTexture": map,
            "metallicFactor": 0.1, "roughnessFactor": 0.2,
        },
        "normalTexture": map, "occlusionTexture": map, "emissiveTexture": map,
        "emissiveFactor": [1, 0.5, 0],
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 4},
            "KHR_materials_ior": {"ior": 1.25},
            "KHR_materials_specular": {
                "specularFactor": 0.3, "specularColorFactor": [2, 1, 0],
                "specularTexture": map, "specularColorTexture": map,
            },
            "KHR_materials_clearcoat": {
                "clearcoatFactor": 0.4, "clearcoatRoughnessFactor": 0.5, "clearcoatTexture": map,
                "clearcoatRoughnessTexture": map, "clearcoatNormalTexture": {"index": 0, "scale": 3},
            },
            "KHR_materials_transmission": {"transmissionFactor": 0.6, "transmissionTexture": map},
        },
    }));
    let (specular, coat) = (it.specular.as_ref().unwrap(), it.clearcoat.as_ref().unwrap());
    let glass = it.transmission.as_ref().unwrap();
    assert_eq!(
        [it.metallic, it.roughness, specular.factor, coat.factor, coat.roughness, glass.factor],
        [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    );
    assert_eq!([it.normal_scale, coat.normal_scale, it.occlusion_strength], [2.0, 3.0, 0.75]);
    assert_eq!((it.emission, specular.color, it.ior), ([4.0, 2.0, 0.0], [2.0, 1.0, 0.0], 1.25));
    assert_eq!([&it.color_map, &it.emission_map, &specular.color_map].map(green), [22.0; 3]);
    let numbers = [&it.metallic_roughness_map, &it.normal_map, &it.occlusion_map];
    assert_eq!(numbers.map(green), [50.0; 3]);
    let layers = [&coat.factor_map, &coat.roughness_map, &coat.normal_map, &glass.factor_map];
    assert_eq!(layers.map(green), [50.0; 4]);
    let textures: std::collections::HashSet<_> =
        it.maps().map(|map| Arc::as_ptr(&map.texture)).collect();
    assert_eq!((it.maps().count(), textures.len()), (11, 2));
}

#[test]
fn specular_glossiness_is_a_dielectric_that_reflects_its_specular_colour() {
    let glossy =
        |fields| material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": fields}}));
    let plain = glossy(json!({"specularFactor": [0.5, 0.25, 0], "glossinessFactor": 0.75}));
    assert_eq!((plain.metallic, plain.ior, plain.roughness), (0.0, 0.0, 0.25));
    assert_eq!(plain.specular.as_ref().unwrap().color, [0.5, 0.25, 0.0]);
    let mapped =
        glossy(json!({"glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}));
    assert_eq!((mapped.roughness, green(&mapped.metallic_roughness_map)), (1.0, 60.0));
    assert_eq!(green(&mapped.specular.as_ref().unwrap().color_map), 22.0);
}

#[test]
fn a_lost_emissive_map_is_reported_once_and_leaves_no_glow() {
    let map = json!({"index": 0});
    let mut gltf =
        wearing(json!({"emissiveFactor": [1, 1, 1], "emissiveTexture": map, "normalTexture": map}));
    gltf.json["images"] = json!([{"uri": "gone.png"}]);
    assert_eq!(shape(&gltf.warned().0).material.emission, [0.0; 3]);
}

#[test]
fn a_map_on_a_fifth_set_of_coordinates_is_reported() {
    let on = |set| json!({"index": 0, "texCoord": set});
    let mut gltf = wearing(json!({
        "pbrMetallicRoughness": {"baseColorTexture": on(4), "metallicRoughnessTexture": on(3)},
        "normalTexture": on(2), "occlusionTexture": on(1),
        "emissiveTexture": on(0), "emissiveFactor": [1, 1, 1],
    }));
    (1..5).for_each(|set| gltf.attribute(&format!("TEXCOORD_{set}"), &[[0.0; 2]; 3]));
    assert_says(gltf.warned().1, &["TEXCOORD_0 is left out", "only 4 sets"]);
}

#[test]
fn variants_give_each_instance_their_materials() {
    let mut gltf = wearing(json!({"name": "plain"}));
    gltf.push("materials", json!({"name": "red"}));
    gltf.json["scenes"][0]["nodes"] = json!([0, gltf.push("nodes", json!({"mesh": 0}))]);
    gltf.json["extensionsUsed"] = json!(["KHR_materials_variants"]);
    gltf.json["extensions"] =
        json!({"KHR_materials_variants": {"variants": [{"name": "Same"}, {"name": "Red"}]}});
    let mapping = |variant| json!({"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [variant]}]}});
    gltf.primitive()["extensions"] = mapping(1);
    let mut scene = gltf.scene();
    for (variant, name) in [("Red", "red"), ("Same", "plain")] {
        scene.set_variant(Some(scene.find_variant(variant).unwrap())).unwrap();
        let worn: Vec<_> =
            scene.iter().filter_map(|(_, it)| Some(&it.shape()?.material.name)).collect();
        assert_eq!(worn, [name; 2]);
    }
    gltf.primitive()["extensions"] = mapping(2);
    assert_says(gltf.error(), &["meshes[0].primitives[0]", "variants[2]"]);
}
