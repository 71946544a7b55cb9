//! glTF and GLB, with Draco, meshopt and embedded images.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| ck_fuzz::model("model.gltf", input));
