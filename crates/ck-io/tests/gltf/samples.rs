//! Other people's models, from the folder that `CK_MODELS` names.

use std::path::PathBuf;

use ck_scene::{Image, View};

use crate::fixture::Gltf;
use crate::mutation::{damage, survive};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CK_MODELS").expect("CK_MODELS names the models' folder"))
        .join(name)
}

fn picture(name: &str) -> Image {
    let mut scene = ck_io::load(path(name)).unwrap().scene;
    if !scene.animations().is_empty() {
        scene.animate(0, 1.3).unwrap();
    }
    scene.render(&View::new([256, 256])).unwrap()
}

#[test]
#[ignore = "needs the Khronos sample models"]
fn compressed_models_draw_as_their_plain_twins() {
    let variants = [
        ("Box", "Draco"),
        ("Box", "Embedded"),
        ("Duck", "Draco"),
        ("Duck", "Quantized"),
        ("CesiumMan", "Draco"),
        ("AnimatedMorphCube", "Quantized"),
    ];
    let twins =
        variants.map(|(it, variant)| (it, format!("khronos/{it}/glTF-{variant}/{it}.gltf")));
    for (model, twin) in twins.into_iter().chain([("Box", "compressed/BoxMeshopt.glb".into())]) {
        let plain = picture(&format!("khronos/{model}/glTF-Binary/{model}.glb"));
        let packed = picture(&twin);
        let differing = plain
            .as_bytes()
            .iter()
            .zip(packed.as_bytes())
            .filter(|(a, b)| a.abs_diff(**b) > 8)
            .count();
        assert!(differing < plain.as_bytes().len() / 200, "{twin}: {differing} bytes differ");
    }
}

#[test]
#[ignore = "needs the Khronos sample models"]
fn damaged_real_streams() {
    let drawn = ["Duck", "CesiumMan", "Box"].map(|model| {
        let file = path(&format!("khronos/{model}/glTF-Draco/{model}.gltf"));
        let mut json: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let buffer = file.with_file_name(json["buffers"][0]["uri"].take().as_str().unwrap());
        Gltf { json, binary: std::fs::read(buffer).unwrap() }
    });
    survive(drawn.into(), |gltf, random| {
        Gltf { binary: damage(&gltf.binary, random), json: gltf.json.clone() }.glb()
    });

    let folder = std::fs::read_dir(path("khronos/StainedGlassLamp/glTF-KTX-BasisU")).unwrap();
    let files = folder
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|kind| kind == "ktx2"));
    let mut images: Vec<_> = files.map(|file| std::fs::read(file).unwrap()).collect();
    images.sort_by_key(Vec::len);
    images.truncate(2);
    survive(images, |image, random| Gltf::with_image(&damage(image, random)).glb());
}
