//! PNG, JPEG, WebP, KTX2, BMP and TGA, as the texture of a triangle.

#![no_main]

use ck_io::MemoryFiles;

const TRIANGLE: &[u8] = b"mtllib m\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = MemoryFiles::new().with("m", "newmtl m\nmap_Kd image\n").with("image", input);
    ck_fuzz::load("model.obj", TRIANGLE, &files);
});
