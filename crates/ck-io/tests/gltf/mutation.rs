//! Damaged files load or are refused: no panic, hang or runaway allocation, here or in a decoder.
//!
//! `CK_MUTATIONS` sets the number of mutants of each file, for a longer search.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::{accessors, compression, materials, motion, nodes};

/// Thousands of times what a mutant takes.
const HANG: Duration = Duration::from_secs(60);

/// Loads mutants of each seed, and plays those that load.
pub(crate) fn survive<T: Send + 'static>(seeds: Vec<T>, mutate: fn(&T, &mut Rng) -> Vec<u8>) {
    let mutants: u64 = std::env::var("CK_MUTATIONS").map_or(300, |count| count.parse().unwrap());
    let (sender, progress) = channel();
    let worker = std::thread::spawn(move || {
        let mut noticed = 0;
        for (index, seed) in seeds.iter().enumerate() {
            for mutant in 0..mutants {
                sender.send((index, mutant)).unwrap();
                match load(mutate(seed, &mut Rng::with_seed(mutant))) {
                    Ok(mut model) => {
                        noticed += model.warnings.len();
                        (0..model.scene.animations().len())
                            .for_each(|i| model.scene.animate(i, 1.5).unwrap());
                    }
                    Err(error) => {
                        noticed += 1;
                        assert_says(error, &["model.glb: "]);
                    }
                }
            }
        }
        noticed
    });
    let mut last = (0, 0);
    loop {
        match progress.recv_timeout(HANG) {
            Ok(next) => last = next,
            Err(RecvTimeoutError::Timeout) => panic!("(file, mutant) {last:?} hangs"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let noticed = worker.join().unwrap_or_else(|_| panic!("(file, mutant) {last:?} panics"));
    assert!(noticed > 0, "the mutations do no damage");
}

pub(crate) fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        // Headers hold the sizes, so they get half of the damage.
        let reach = if random.bool() { bytes.len().min(200) } else { bytes.len() };
        let at = random.usize(..reach);
        match random.u8(..8) {
            0..3 => bytes[at] ^= 1 << random.u8(..8),
            3..6 => bytes[at] = random.u8(..),
            6 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 255),
            _ => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0),
        }
    }
    bytes
}

/// Replaces one value somewhere below `value`.
fn garble(value: &mut Value, random: &mut Rng) {
    let children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    let is_leaf = children.is_empty();
    if let Some(child) = random.choice(children).filter(|_| random.u8(..12) > 0) {
        return garble(child, random);
    }
    *value = match random.u8(..if is_leaf { 12 } else { 2 }) {
        0 => json!([]),
        1 => json!({}),
        2 => Value::Null,
        3 => json!(random.choice([-1.0, 0.5, 1e-300, 1e300, 4_294_967_295.0, 9e7, 65536.0])),
        4 => {
            json!(random.choice(["SCALAR", "VEC2", "VEC4", "MAT3", "weights", "rotation", "STEP"]))
        }
        5 => json!(random.u32(5120..5127)),
        _ => json!(random.u32(..8)),
    };
}

fn models() -> Vec<Gltf> {
    vec![
        accessors::sparse(),
        materials::mapped(),
        nodes::instanced(),
        nodes::studio(),
        motion::skinned(),
        motion::morphed("CUBICSPLINE"),
        compression::draco(0),
        compression::draco(7),
        compression::draco(10),
        compression::meshopt("EXT_meshopt_compression", "TRIANGLES"),
        compression::meshopt("KHR_meshopt_compression", "INDICES"),
    ]
}

#[test]
fn damaged_json() {
    survive(models(), |gltf, random| {
        let mut json = gltf.json.clone();
        (0..random.u8(1..3)).for_each(|_| garble(&mut json, random));
        Gltf { json, binary: gltf.binary.clone() }.glb()
    });
}

#[test]
fn damaged_buffers() {
    survive(models(), |gltf, random| {
        Gltf { binary: damage(&gltf.binary, random), json: gltf.json.clone() }.glb()
    });
}

#[test]
fn damaged_containers() {
    let gltf = motion::skinned();
    survive(vec![gltf.glb(), gltf.embedded().into()], |bytes, random| damage(bytes, random));
}

#[test]
fn damaged_images() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/images")).unwrap();
    let mut images: Vec<_> =
        folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    images.sort_unstable();
    images.extend([false, true].map(compression::ktx2));
    survive(images, |image, random| Gltf::with_image(&damage(image, random)).glb());
}
