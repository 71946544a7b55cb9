//! Materials, samplers and textures.

use ck_math::Point2;
use ck_raster::{Filter, Sampler, Wrap};
use ck_scene::{AlphaMode, Rgba, Shading, Srgba8};
use serde_json::json;

use crate::fixture::*;

pub(crate) const TEAL: Srgba8 = Srgba8::opaque(10, 150, 160);

#[test]
fn an_embedded_image_is_drawn_whatever_its_type_is_called() {
    assert!(shows(&Gltf::with_image(&png(TEAL)).scene(), TEAL));
    let gltf = Gltf::textured(|_| json!({"uri": data_uri(&png(TEAL)), "mimeType": "image/jpeg"}));
    assert!(shows(&gltf.scene(), TEAL));
}

#[test]
fn images_that_are_not_drawn_are_not_opened() {
    let mut gltf = Gltf::with_image(&png(TEAL));
    gltf.push("images", json!({"uri": "missing.png"}));
    gltf.push("textures", json!({"source": 1}));
    gltf.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}}));
    gltf.json["materials"][0]["normalTexture"] = json!({"index": 1});
    assert!(shows(&gltf.scene(), TEAL));
}

#[test]
fn a_damaged_image_leaves_the_rest_drawn() {
    let (scene, warning) = Gltf::with_image(&png(TEAL)[..45]).warned();
    assert_says(warning, &["model.glb", "images[0]", "PNG"]);
    assert!(shows(&scene, Srgba8::WHITE));
}

#[test]
fn alpha_sides_and_colour_are_read() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.primitive()["material"] = json!(0);
    let modes = [
        (json!({"alphaCutoff": 0.2}), AlphaMode::Opaque),
        (json!({"alphaMode": "MASK"}), AlphaMode::Mask(0.5)),
        (json!({"alphaMode": "MASK", "alphaCutoff": 0.2}), AlphaMode::Mask(0.2)),
        (json!({"alphaMode": "BLEND"}), AlphaMode::Blend),
    ];
    for (material, alpha) in modes {
        gltf.json["materials"] = json!([material]);
        assert_eq!(shape(&gltf.scene()).material.alpha, alpha);
    }
    gltf.json["materials"] = json!([{
        "name": "old",
        "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
        "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 0.5]}},
    }]);
    let material = shape(&gltf.scene()).material.clone();
    assert_eq!((material.name.as_str(), material.double_sided), ("old", true));
    assert_eq!((material.color, material.shading), (Rgba::new(0.0, 1.0, 0.0, 0.5), Shading::Pbr));
}

#[test]
fn translucent_nodes_draw_alike_in_either_order() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.primitive()["material"] = json!(0);
    gltf.push("meshes", json!({"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}));
    gltf.push("nodes", json!({"mesh": 1, "translation": [0, 0, 0.1]}));
    gltf.json["materials"] = json!([[1.0, 0.0, 0.0, 0.5], [0.0, 0.0, 1.0, 0.5]].map(|color| {
        json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": color}})
    }));
    let [alone, forwards, backwards] = [json!([1]), json!([0, 1]), json!([1, 0])].map(|nodes| {
        gltf.json["scenes"][0]["nodes"] = nodes;
        picture(&gltf.scene())
    });
    assert_eq!(forwards, backwards);
    assert_ne!(forwards, alone);
}

pub(crate) fn mapped() -> Gltf {
    let mut gltf = Gltf::with_image(&png(TEAL));
    gltf.attribute("TEXCOORD_1", &[[0.5; 2]; 3]);
    gltf.json["textures"][0]["sampler"] = json!(0);
    gltf.json["samplers"] =
        json!([{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}]);
    let transform = json!({"offset": [10, 20], "rotation": std::f64::consts::FRAC_PI_2, "scale": [2, 3], "texCoord": 1});
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": transform});
    gltf
}

#[test]
fn a_map_has_its_sampler_set_and_transform() {
    let map = shape(&mapped().scene()).material.color_map.clone().unwrap();
    let (magnify, minify, mipmap) = (Filter::Nearest, Filter::Linear, Some(Filter::Nearest));
    let wrap = [Wrap::Clamp, Wrap::Mirror];
    assert_eq!(map.sampler, Sampler { magnify, minify, mipmap, wrap, ..map.sampler });
    assert_eq!(map.uv_set, 1);
    // Scaled to (2, 3), then turned anticlockwise as seen with v down.
    assert!((map.transform * Point2::new(1.0, 1.0)).distance(Point2::new(13.0, 18.0)) < 1e-12);
}

#[test]
fn a_map_without_its_coordinates_is_reported() {
    let mut gltf = Gltf::with_image(&png(TEAL));
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = json!(1);
    assert_says(gltf.warned().1, &["meshes[0].primitives[0]", "TEXCOORD_1"]);
}

#[test]
fn an_extension_that_is_not_drawn_is_named() {
    let mut gltf = Gltf::new(&TRIANGLE);
    gltf.json["extensionsUsed"] = json!(["KHR_materials_unlit", "KHR_materials_sheen"]);
    gltf.json["extensionsRequired"] = json!(["KHR_materials_sheen"]);
    assert_says(gltf.warned().1, &["KHR_materials_sheen", "not drawn"]);
}
