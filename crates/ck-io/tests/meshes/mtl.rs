use ck_io::Model;
use ck_io::scene::math::Point2;
use ck_io::scene::raster::{Footprint, Sampler, Vec2, Wrap};
use ck_io::scene::{AlphaMode, Material, Rgba, Srgba8};

use crate::inspect::*;

const FACE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
const RED: Rgba = Rgba::opaque(1.0, 0.0, 0.0);

fn painted(statements: &str) -> Model {
    let library = format!("newmtl paint\n{statements}\n");
    let red = png([1, 1], |_, _| Srgba8::opaque(255, 0, 0));
    let mask = png([2, 1], |x, _| [Srgba8::BLACK, Srgba8::WHITE][x as usize]);
    let files: Files = &[
        ("a.mtl", library.as_bytes()),
        ("maps/red.png", &red),
        ("2 red #1.png", &red),
        ("mask.png", &mask),
    ];
    try_load("a.obj", format!("mtllib a.mtl\nusemtl paint\n{FACE}"), files).unwrap()
}

fn material(model: &Model) -> &Material {
    &shapes(model)[0].material
}

fn texel(model: &Model, u: f32) -> Rgba {
    let at = Footprint { uv: Vec2::new(u, 0.5), ..Footprint::default() };
    material(model).color_map.as_ref().unwrap().texture.sample_one(Sampler::NEAREST, at)
}

#[test]
fn colors_have_one_number_or_three() {
    assert_eq!(material(&painted("Kd 0.5")).color, Rgba::opaque(0.5, 0.5, 0.5));
    for red in ["Kd 1 0 0", "\tKD 1,0 0,0 0,0 # red", "Kd 255 0 0"] {
        assert_eq!(material(&painted(red)).color, RED);
    }
    let model = painted("Kd 1 0 0\nKd spectral a.rfl");
    let cause = "the statement is skipped: expected a number, but found \"spectral\"";
    assert_eq!(warnings(&model), [format!("a.mtl: line 3: {cause}")]);
    assert_eq!(material(&model).color, RED);
}

#[test]
fn opacity_comes_from_d_and_then_from_tr() {
    for (statements, opacity) in [
        ("Tr 1.0", 1.0),
        ("Tr 0", 1.0),
        ("Tr 0.25", 0.75),
        ("d 0.25\nTr 0.5", 0.25),
        ("Tr 0.5\nd -halo 0.25", 0.25),
    ] {
        let model = painted(statements);
        assert_eq!(material(&model).color.alpha, opacity);
        assert_eq!(material(&model).alpha == AlphaMode::Blend, opacity < 1.0);
    }
}

#[test]
fn textures_are_found_however_they_are_named() {
    for name in [
        "maps\\red.png",
        "C:\\Old Scenes\\red.png",
        "MAPS/RED.PNG",
        "\"maps/red.png\"",
        "maps/red.png #note",
        "2 red #1.png",
        "-blendu on -mm 0 1 -s 1 1 1 2 red #1.png -bm 2",
    ] {
        let model = painted(&format!("Kd 0 0 0\nmap_Kd {name}"));
        assert_eq!(warnings(&model), [""; 0]);
        assert_eq!((material(&model).color, texel(&model, 0.5)), (Rgba::WHITE, RED), "{name}");
    }
}

#[test]
fn texture_options_act_from_the_bottom_left() {
    let model = painted("map_Kd -s 2 4 1 -o 0.5 0.25 -clamp on maps/red.png");
    let map = material(&model).color_map.as_ref().unwrap();
    let flipped = |u: f64, v: f64| Point2::new(u, 1.0 - v);
    assert_eq!(map.transform * flipped(1.0, 2.0), flipped(2.5, 8.25));
    assert_eq!(map.sampler.wrap, [Wrap::Clamp; 2]);
}

#[test]
fn an_opacity_map_becomes_the_textures_alpha() {
    let model = painted("map_Kd maps/red.png\nmap_d mask.png");
    assert_eq!([texel(&model, 0.25), texel(&model, 0.75)], [Rgba { alpha: 0.0, ..RED }, RED]);
    assert_eq!(material(&model).alpha, AlphaMode::Blend);
    assert_eq!(texel(&painted("map_Kd maps/red.png\nmap_d gone.png"), 0.25), RED);
    assert_eq!(texel(&painted("map_d mask.png"), 0.25), Rgba { alpha: 0.0, ..Rgba::WHITE });
}

#[test]
fn libraries_and_materials_are_found_however_they_are_named() {
    let library = b"newmtl Material #2\nKd 0 1 0\nnewmtl Material #25 \nKd 1 0 0";
    let files: Files = &[("my file.mtl", library), ("b.mtl", b"")];
    for (model, start) in [
        ("a.obj", "mtllib my file.mtl\nusemtl Material #25"),
        ("a.obj", "usemtl  material_#25 # note\nmtllib b.mtl my file.mtl"),
        ("a.obj", "mtllib \"b.mtl\" \".\\My File.MTL\"\nusemtl Material #25"),
        ("a.obj", "mtllib b.mtl my\\ file.mtl\nusemtl Material #25"),
        ("my file.obj", "usemtl Material #25"),
    ] {
        let model = load_among(model, format!("{start}\n{FACE}"), files);
        assert_eq!(material(&model).color, RED, "{start}");
    }
}

#[test]
fn what_is_missing_is_named_and_the_rest_is_drawn() {
    let warning =
        |start: &str| warnings(&try_load("a.obj", format!("{start}\n{FACE}"), &[]).unwrap());
    assert_eq!(
        warning("mtllib gone.mtl\nusemtl paint"),
        ["a.obj: line 1: a material library is left out: \"gone.mtl\" was not found"]
    );
    assert_eq!(
        warning("usemtl paint"),
        ["a.obj: line 1: no library defines the material \"paint\", so it is drawn plain"]
    );
    let model = painted("Kd 1 0 0\nmap_Kd gone.png");
    assert_eq!(
        warnings(&model),
        ["a.mtl: line 3: a texture is left out: \"gone.png\" was not found"]
    );
    assert_eq!(material(&model).color, RED);
}

#[test]
fn highlights_become_roughness_and_a_share_of_the_reflection() {
    let model = painted("Ns 30\nKs 0.25 0.125 0\nKe 17 12 4");
    let (it, specular) = (material(&model), material(&model).specular.as_ref().unwrap());
    assert_eq!((it.roughness, it.metallic, it.emission), (0.5, 0.0, [17.0, 12.0, 4.0]));
    assert_eq!((specular.factor, specular.color), (0.5, [1.0, 0.5, 0.0]));
    let model = painted("Pr 0.25\nNs 30\nPm 1\nKs 0.5\nPc 0.75\nPcr 0.125");
    let (it, coat) = (material(&model), material(&model).clearcoat.as_ref().unwrap());
    assert_eq!([it.roughness, it.metallic, coat.factor, coat.roughness], [0.25, 1.0, 0.75, 0.125]);
    assert!(it.specular.is_none() && it.double_sided);
}

#[test]
fn maps_of_roughness_metal_normals_and_emission_are_drawn() {
    let model = painted(
        "Pm 0\nmap_Pr mask.png\nmap_Pm -imfchan r maps/red.png\nnorm -bm 2 mask.png\n\
         Ke 0 0 0\nmap_Ke maps/red.png\nbump gone.png",
    );
    assert_eq!(warnings(&model), [""; 0]);
    let it = material(&model);
    assert_eq!(
        (it.roughness, it.metallic, it.normal_scale, it.emission),
        (1.0, 1.0, 2.0, [1.0; 3])
    );
    assert!(it.normal_map.is_some() && it.emission_map.is_some());
    let both = &it.metallic_roughness_map.as_ref().unwrap().texture;
    let at = |u| Footprint { uv: Vec2::new(u, 0.5), ..Footprint::default() };
    let texels = [0.25, 0.75].map(|u| both.sample_one(Sampler::NEAREST, at(u)).rgb);
    assert_eq!(texels.map(|texel| [texel.y, texel.z]), [[0.0, 1.0], [1.0, 1.0]]);
    assert_eq!(material(&painted("Ke 1 1 1\nmap_Ke gone.png")).emission, [0.0; 3]);
}
