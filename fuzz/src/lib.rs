//! What the fuzz targets share. An input may load or be refused, but not panic, hang or use memory
//! that ck-io's limits do not account for.

use std::alloc::System;
use std::hint::black_box;
use std::sync::Once;

use cap::Cap;
use ck_io::{MemoryFiles, Options};

/// libFuzzer sees single allocations only through a sanitizer. This is several times what a model
/// can need within the limits, which ck-io lowers when it is built for fuzzing.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 512 << 20);

/// Comes before the name of each further file in an input. The file starts on the next line.
const SEPARATOR: &[u8] = b"\n#file ";

/// Loads an input that holds a model and then the files that it names.
pub fn model(name: &str, input: &[u8]) {
    let (model, mut rest) = split(input, SEPARATOR);
    let mut files = MemoryFiles::new().with(name, model);
    while !rest.is_empty() {
        let part;
        (part, rest) = split(rest, SEPARATOR);
        let (name, bytes) = split(part, b"\n");
        files = files.with(&*String::from_utf8_lossy(name), bytes);
    }
    load(name, model, &files);
}

/// Loads a model, then plays and measures it.
pub fn load(name: &str, bytes: &[u8], files: &MemoryFiles) {
    use_one_thread();
    match ck_io::load_bytes(name, bytes, files, &Options::default()) {
        Ok(mut model) => {
            for animation in 0..model.scene.animations().len() {
                model.scene.animate(animation, 0.7).unwrap();
            }
            black_box(model.scene.bounds());
            black_box(model.warnings.iter().map(ToString::to_string).collect::<Vec<_>>());
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// Loads a panorama.
pub fn environment(bytes: &[u8]) {
    use_one_thread();
    if let Err(error) = black_box(ck_io::load_environment_bytes("sky.hdr", bytes)) {
        assert!(!error.to_string().is_empty());
    }
}

/// Other threads would make the coverage of an input vary.
fn use_one_thread() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    });
}

/// What comes before and after the first `separator`.
fn split<'a>(bytes: &'a [u8], separator: &[u8]) -> (&'a [u8], &'a [u8]) {
    memchr::memmem::find(bytes, separator)
        .map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + separator.len()..]))
}
