//! Environments, variants, and what `info` says of materials.

use ck_scene::Srgba8;
use serde_json::{Value, json};

use crate::fixture::{BLUE, Folder, RED, axes, extent, text};

#[test]
fn an_environment_comes_from_a_flag_or_from_beside_the_views_that_name_it() {
    let folder = Folder::new();
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n";
    folder.write("views/blue.hdr", [&header[..], &[0, 0, 128, 129].repeat(2)].concat());
    let json = r#"{"environment": "blue.hdr", "shows_environment": true}"#;
    folder.write("views/v.json", json);
    for flags in ["--env views/blue.hdr --show-env", "--view views/v.json", "--views views/v.json"]
    {
        let name = if flags.starts_with("--views") { "{frame}.png" } else { "0.png" };
        folder.run(&format!("axes.gltf --size 8x8 --tone-map none -o out/{name} {flags}"), 0);
        let image = folder.open(&format!("out/{}", folder.files("out")[0]));
        assert_eq!(image.pixel(0, 0), Some(Srgba8::opaque(0, 0, 255)), "{flags}");
        std::fs::remove_dir_all(folder.path("out")).unwrap();
    }
    folder.says("axes.gltf --env gone.hdr", 1, "gone.hdr: cannot be read");
    folder.says("axes.gltf --anisotropy 0", 2, "1..=16");
}

/// The red cube has a variant in varnished blue.
fn with_variant() -> Folder {
    let (folder, mut model) = (Folder::new(), axes());
    model["extensions"] = json!({"KHR_materials_variants": {"variants": [{"name": "Ice"}]}});
    model["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_materials_variants": {"mappings": [{"material": 3, "variants": [0]}]}});
    model["materials"].as_array_mut().unwrap().push(json!({
        "name": "ice",
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1], "metallicFactor": 0},
        "extensions": {"KHR_materials_clearcoat": {"clearcoatFactor": 0.5}},
    }));
    folder.write("axes.gltf", model.to_string());
    folder
}

#[test]
fn a_variant_is_chosen_by_name_or_index_over_the_view_files() {
    let folder = with_variant();
    folder.write("v.json", r#"{"variant": "Fire"}"#);
    assert!(extent(&folder.picture(""), RED).is_some());
    for flags in ["--variant Ice", "--variant 0 --view v.json"] {
        let image = folder.picture(flags);
        assert!(extent(&image, RED).is_none() && extent(&image, BLUE).is_some());
    }
    folder.says("axes.gltf --variant Fire", 2, r#"no variant "Fire"; the scene has "Ice""#);
    folder.says("axes.gltf --view v.json", 1, r#""v.json": there is no variant "Fire""#);
}

#[test]
fn info_lists_variants_and_the_numbers_of_materials() {
    let folder = with_variant();
    let said = text(&folder.run("info axes.gltf --variant Ice", 0).stdout);
    for line in [
        "  0 Ice",
        "  ice: linear 0 0 1 1, metallic 0, roughness 1, clearcoat 0.5, clearcoat roughness 0, opaque",
    ] {
        assert!(said.lines().any(|it| it == line), "no {line:?} in {said}");
    }
    let output = folder.run("info axes.gltf --variant Ice --json", 0).stdout;
    let json: Value = serde_json::from_slice(&output).unwrap();
    assert_eq!(json["variants"], json!(["Ice"]));
    assert_eq!(json["materials"][0]["clearcoat"], 0.5);
}
