//! COLLADA's effects.

use ck_io::{MemoryFiles, Model};
use ck_scene::{AlphaMode, Rgba, Shading};

use crate::files::*;

const BOUND: &str = r##"<node name="n"><instance_geometry url="#g"><bind_material><technique_common>
    <instance_material symbol="m" target="#paint"><bind_vertex_input semantic="UV" input_set="1"/></instance_material>
    </technique_common></bind_material></instance_geometry></node>"##;
const TEXTURE: &str = r#"<diffuse><texture texture="sampler" texcoord="UV"/></diffuse>"#;
const SAMPLER: &str = r#"<newparam sid="surface"><surface><init_from>i</init_from></surface></newparam>
    <newparam sid="sampler"><sampler2D><source>surface</source><wrap_s>CLAMP</wrap_s></sampler2D></newparam>"#;

pub(crate) fn painted(image: &str, parameters: &str, slots: &str) -> String {
    let libraries = format!(
        r##"<library_images><image id="i">{image}</image></library_images>
        <library_materials><material id="paint"><instance_effect url="#paint"/></material></library_materials>
        <library_effects><effect id="paint"><profile_COMMON>{parameters}<technique><phong>{slots}</phong></technique>
        </profile_COMMON></effect></library_effects>"##
    );
    let sets = source("t0", 2, "0 0") + &source("t1", 2, "0.5 1");
    let inputs = r##"<input semantic="TEXCOORD" source="#t0" offset="1" set="0"/>
        <input semantic="TEXCOORD" source="#t1" offset="1" set="1"/><p>0 0 1 0 2 0"##;
    dae(&libraries, &(sets + &TRIANGLE.replace("<p>0 1 2", inputs)), BOUND)
}

pub(crate) fn textured() -> String {
    painted("<init_from>file:///C:/Maps/My%20Wood.PNG</init_from>", SAMPLER, TEXTURE)
}

fn beside_image(text: &str) -> Model {
    load_among("a.dae", text, &MemoryFiles::new().with("maps/my wood.png", png())).unwrap()
}

#[test]
fn a_texture_is_found_in_each_way_that_exporters_name_it() {
    let digits: String = png().iter().map(|byte| format!("{byte:02X} ")).collect();
    let direct =
        r##"<newparam sid="sampler"><sampler2D><instance_image url="#i"/></sampler2D></newparam>"##;
    for text in [
        textured(),
        painted("<init_from><ref>maps/my wood.png</ref></init_from>", direct, TEXTURE),
        painted(&format!("<data>{digits}</data>"), "", &TEXTURE.replace("sampler", "i")),
    ] {
        let model = beside_image(&text);
        assert_eq!(model.warnings, []);
        let paint = material(&model.scene, "n");
        assert_eq!((paint.color, paint.name.as_str()), (Rgba::WHITE, "paint"));
        assert_eq!(paint.color_map.as_ref().unwrap().texture.size(), [3, 2]);
        let uv = shapes(&model.scene)[0].mesh.uvs()[0].get(0).unwrap();
        assert_eq!(uv.to_array(), [0.5, 0.0], "the set that is bound");
    }
}

#[test]
fn what_is_missing_is_named_and_the_rest_is_drawn() {
    assert_warns(&beside_image(&textured().replace("Wood", "Oak")), "My%20Oak.PNG");
    assert_warns(&beside_image(&textured().replace("target=\"#paint", "target=\"#tar")), "#tar");
}

#[test]
fn opacity_follows_the_mode_and_nothing_is_invisible() {
    for (mode, color, amount, opacity) in [
        ("A_ONE", "0 0 0 0.5", 0.5, 0.25),
        ("RGB_ZERO", "0.25 0.25 0.25 1", 1.0, 0.75),
        ("RGB_ZERO", "0 0 0 1", 1.0, 1.0),
        ("RGB_ZERO", "1 1 1 1", 1.0, 1.0),
        ("A_ONE", "1 1 1 1", 0.0, 1.0),
    ] {
        let slots = format!(
            r#"<diffuse><color>1 0.5 0 1</color></diffuse><transparent opaque="{mode}"><color>{color}</color></transparent>
            <transparency><float>{amount}</float></transparency>"#
        );
        let scene = clean("a.dae", painted("", "", &slots)).scene;
        let paint = material(&scene, "n");
        assert_eq!(paint.color, Rgba::new(1.0, 0.5, 0.0, opacity), "{slots}");
        assert_eq!(paint.alpha == AlphaMode::Blend, opacity < 1.0);
    }
}

#[test]
fn a_surface_that_only_glows_is_unlit() {
    let parameter = r#"<newparam sid="glow"><float4>0 1 0 1</float4></newparam>"#;
    let slots =
        r#"<emission><param ref="glow"/></emission><diffuse><color>0 0 0 1</color></diffuse>"#;
    let scene = clean("a.dae", painted("", parameter, slots)).scene;
    let paint = material(&scene, "n");
    assert_eq!((paint.shading, paint.color), (Shading::Unlit, Rgba::opaque(0.0, 1.0, 0.0)));
}

#[test]
fn only_sketchup_faces_are_one_sided() {
    let asset =
        "<asset><contributor><authoring_tool>SketchUp 8</authoring_tool></contributor></asset>";
    for (asset, both) in [(asset, false), ("", true)] {
        let scene = clean("a.dae", dae(asset, TRIANGLE, INSTANCE)).scene;
        assert_eq!(material(&scene, "n").double_sided, both);
    }
}

#[test]
fn shininess_highlights_and_emission_are_read() {
    for shininess in [30.0, 30.0 / 128.0] {
        let slots = format!(
            "<emission><color>0 0.5 0 1</color></emission><diffuse><color>1 0 0 1</color></diffuse>
            <specular><color>0 0 0 1</color></specular><shininess><float>{shininess}</float></shininess>"
        );
        let scene = clean("a.dae", painted("", "", &slots)).scene;
        let paint = material(&scene, "n");
        assert_eq!((paint.shading, paint.roughness), (Shading::Pbr, 0.5));
        assert_eq!(
            (paint.emission, paint.specular.as_ref().unwrap().factor),
            ([0.0, 0.5, 0.0], 0.0)
        );
    }
    let glowing =
        TEXTURE.replace("diffuse", "emission") + "<diffuse><color>1 0 0 1</color></diffuse>";
    let scene = beside_image(&textured().replace(TEXTURE, &glowing)).scene;
    let paint = material(&scene, "n");
    assert!(
        paint.emission == [1.0; 3] && paint.emission_map.is_some() && paint.color_map.is_none()
    );
}
