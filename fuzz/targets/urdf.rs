//! URDF, with its meshes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| ck_fuzz::model("model.urdf", input));
