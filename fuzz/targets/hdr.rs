//! Radiance panoramas, with the blurring that makes an environment of one.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| ck_fuzz::environment(input));
