//! Times loading generated OBJ, STL and PLY files from disk, with their normals.
//!
//! `cargo bench -p ck-io --bench load [-- MILLIONS...]` prints the best of several runs for each
//! size, 1 and 10 million triangles by default, and fails if a target is missed.
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

#[path = "../tests/meshes/fixtures.rs"]
mod fixtures;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use fixtures::Solid;

/// How much longer than in proportion a larger file may take.
const SCALING: f64 = 1.2;

struct Case {
    name: &'static str,
    write: fn(&Solid) -> Vec<u8>,
    /// Milliseconds for a million triangles on two cores.
    target: Option<f64>,
}

const CASES: [Case; 6] = [
    Case { name: "binary.stl", write: Solid::binary_stl, target: Some(120.0) },
    Case { name: "binary.ply", write: |it| it.ply("binary_little_endian"), target: Some(120.0) },
    Case { name: "plain.obj", write: Solid::obj, target: Some(200.0) },
    Case { name: "with-vn.obj", write: obj_with_normals, target: Some(200.0) },
    Case { name: "text.ply", write: |it| it.ply("ascii"), target: None },
    Case { name: "text.stl", write: Solid::text_stl, target: None },
];

fn obj_with_normals(solid: &Solid) -> Vec<u8> {
    let mut normals = vec![ck_math::Vector3::ZERO; solid.positions.len()];
    for (triangle, corners) in solid.triangles.iter().zip(solid.corners()) {
        let [a, b, c] = corners.map(ck_math::Point3::from);
        triangle.iter().for_each(|&at| normals[at as usize] += (b - a).cross(c - a));
    }
    let mut file = Vec::new();
    for ([x, y, z], normal) in solid.positions.iter().zip(normals) {
        let [i, j, k] = normal.normalized().unwrap().to_array();
        writeln!(file, "v {x:.6} {y:.6} {z:.6}\nvn {i:.4} {j:.4} {k:.4}").unwrap();
    }
    for [a, b, c] in solid.triangles.iter().map(|triangle| triangle.map(|at| at + 1)) {
        writeln!(file, "f {a}//{a} {b}//{b} {c}//{c}").unwrap();
    }
    file
}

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
        let mesh = &model.scene.iter().find_map(|(_, node)| node.shape()).unwrap().mesh;
        assert!(mesh.primitives().primitive_count() == triangles && mesh.normals().is_some());
        times
    };
    (0..5).map(once).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap()
}

fn main() -> ExitCode {
    let sizes: Vec<f64> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let sizes = if sizes.is_empty() { vec![1.0, 10.0] } else { sizes };
    let (folder, mut for_a_million, mut missed) = (tempfile::tempdir().unwrap(), [None; 6], false);
    println!("{} threads", rayon::current_num_threads());
    println!("file          triangles       MB  time, ms   CPU, ms  limit, ms");
    for millions in sizes {
        let solid = Solid::ring((millions * 5e5).sqrt().ceil() as u32);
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
            println!(
                "{name:12} {count:10} {megabytes:8.0} {clock:9.0} {cpu:9.0} {limit:>10}{verdict}"
            );
        }
    }
    ExitCode::from(u8::from(missed))
}
