//! Times loading a generated file of each format from disk, with its normals.
//!
//! `cargo bench -p ck-io --bench load [-- MILLIONS...]` prints the best of several runs for each
//! size, 0.1 and 1 million triangles by default, and fails if a target is missed. With `-- 1 10`,
//! the second size has a target too.
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

#[path = "../../tests/meshes/fixtures.rs"]
mod fixtures;
mod writers;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use fixtures::Solid;
use writers::{PER_LINK, collada, glb, obj_with_normals, urdf};

/// How much longer than in proportion a larger file may take.
const SCALING: f64 = 1.2;

struct Case {
    name: &'static str,
    write: fn(&Solid) -> Vec<u8>,
    /// Milliseconds for a million triangles on two cores.
    target: Option<f64>,
}

const CASES: [Case; 9] = [
    Case { name: "binary.stl", write: Solid::binary_stl, target: Some(120.0) },
    Case { name: "binary.ply", write: |it| it.ply("binary_little_endian"), target: Some(120.0) },
    Case { name: "plain.obj", write: Solid::obj, target: Some(200.0) },
    Case { name: "with-vn.obj", write: obj_with_normals, target: Some(200.0) },
    Case { name: "text.ply", write: |it| it.ply("ascii"), target: None },
    Case { name: "text.stl", write: Solid::text_stl, target: None },
    Case { name: "binary.glb", write: glb, target: None },
    Case { name: "mesh.dae", write: collada, target: None },
    Case { name: "boxes.urdf", write: urdf, target: None },
];

/// The milliseconds that all threads have run for, where Linux tells.
fn cpu_time() -> f64 {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let nanoseconds = threads.filter_map(|thread| {
        let counts = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        counts.split(' ').next()?.parse::<f64>().ok()
    });
    nanoseconds.reduce(|a, b| a + b).unwrap_or(f64::NAN) / 1e6
}

/// The least time on the clock, and the least on the processors.
fn time(path: &Path, triangles: usize) -> [f64; 2] {
    let once = |_| {
        let (cpu, start) = (cpu_time(), Instant::now());
        let model = ck_io::load(path).unwrap();
        let times = [start.elapsed().as_secs_f64() * 1e3, cpu_time() - cpu];
        let meshes = model.scene.iter().filter_map(|(_, node)| Some(&node.shape()?.mesh));
        let with_normals = meshes.filter(|mesh| mesh.normals().is_some());
        let found: usize = with_normals.map(|mesh| mesh.primitives().primitive_count()).sum();
        assert_eq!(found, triangles, "the triangles with normals in {}", path.display());
        times
    };
    (0..5).map(once).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap()
}

fn main() -> ExitCode {
    let sizes: Vec<f64> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let sizes = if sizes.is_empty() { vec![0.1, 1.0] } else { sizes };
    let (folder, mut for_a_million, mut missed) =
        (tempfile::tempdir().unwrap(), [None; CASES.len()], false);
    println!("{} threads", rayon::current_num_threads());
    println!("file          triangles       MB  time, ms   CPU, ms  million/s  limit, ms");
    for millions in sizes {
        // So that the triangles make a whole number of links.
        let side = ((millions * 5e5).sqrt().ceil() as u32).next_multiple_of(PER_LINK as u32 / 2);
        let solid = Solid::ring(side);
        for (case, for_a_million) in CASES.iter().zip(&mut for_a_million) {
            if case.target.is_none() && millions > 1.0 {
                continue;
            }
            let (path, count) = (folder.path().join(case.name), solid.triangles.len());
            std::fs::write(&path, (case.write)(&solid)).unwrap();
            let megabytes = path.metadata().unwrap().len() as f64 / 1e6;
            let [clock, cpu] = time(&path, count);
            std::fs::remove_file(path).unwrap();
            let limit = if millions == 1.0 {
                *for_a_million = Some(clock);
                case.target
            } else {
                for_a_million.map(|time| time * millions * SCALING)
            };
            let is_over = limit.is_some_and(|limit| clock > limit);
            missed |= is_over;
            let limit = limit.map(|limit| format!("{limit:.0}")).unwrap_or_default();
            let (name, verdict) = (case.name, if is_over { "  missed" } else { "" });
            let rate = count as f64 / clock / 1e3;
            println!(
                "{name:12} {count:10} {megabytes:8.0} {clock:9.0} {cpu:9.0} {rate:10.1} {limit:>10}{verdict}"
            );
        }
    }
    ExitCode::from(u8::from(missed))
}
