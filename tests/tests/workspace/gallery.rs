//! Every way of drawing the gallery gives the stored images.

use std::io::{BufRead, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Stdio};

use ck_raster::{Image, Renderer, SimdLevel};
use ck_snapshot::assert_image_snapshot;
use ck_tests::gallery;

/// The smallest usual stack: that of the main thread on Windows.
const STACK: usize = 1 << 20;

/// The pictures that differ from their snapshots, and how each was drawn.
#[derive(Default)]
struct Failures(Vec<(String, String)>);

impl Failures {
    /// Goes on after a failure, so that one run leaves every changed picture for review. A picture
    /// that has failed is not asserted again, since a pass would delete its pending files.
    fn check(&mut self, name: &str, how: &str, image: &Image) {
        if self.0.iter().all(|(failed, _)| failed != name)
            && catch_unwind(AssertUnwindSafe(|| assert_image_snapshot!(name, image))).is_err()
        {
            self.0.push((name.to_owned(), how.to_owned()));
        }
    }

    fn assert_none(self) {
        assert!(self.0.is_empty(), "pictures differ from their snapshots: {:?}", self.0);
    }
}

#[test]
fn every_simd_level_and_thread_count_draws_the_stored_pixels() {
    let mut failures = Failures::default();
    // Each level and each count at least once. Threads share out the same work on any level.
    let (levels, counts): (Vec<_>, _) = (SimdLevel::available().collect(), [7, 2, 1]);
    for run in 0..levels.len().max(counts.len()) {
        let (level, threads) = (levels[run % levels.len()], counts[run % counts.len()]);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build().unwrap();
        // One renderer for all pictures, so that anything it wrongly keeps between frames shows.
        let mut renderer = Renderer::with_simd(level).unwrap();
        for picture in gallery::all() {
            let image = pool.install(|| (picture.draw)(&mut renderer)).expect(picture.name);
            failures.check(picture.name, &format!("{level}, {threads} threads"), &image);
        }
    }
    failures.assert_none();
}

/// Runs the example `gallery_in_memory`, and prints what it leaves.
const HOST: &str = "
    const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
    const { main, memory } = new WebAssembly.Instance(module).exports;
    if (main() !== 0) throw new Error('a picture could not be drawn');
    const bytes = Buffer.from(memory.buffer), start = bytes.indexOf('GALLERY:') + 12;
    process.stdout.write(bytes.subarray(start, start + bytes.readUInt32LE(start - 4)));
";

#[test]
#[ignore = "needs Node.js and a WebAssembly build: run `.ci/full wasm`"]
fn webassembly_draws_the_stored_pixels() {
    let [module, levels] =
        ["CK_WASM_MODULE", "CK_WASM_LEVELS"].map(|name| std::env::var(name).expect(name));
    let node =
        Command::new("node").args(["-e", HOST, &module]).stderr(Stdio::inherit()).output().unwrap();
    assert!(node.status.success());

    let (mut bundle, mut failures) = (node.stdout.as_slice(), Failures::default());
    for level in levels.split(',') {
        for picture in gallery::all() {
            let mut line = String::new();
            bundle.read_line(&mut line).unwrap();
            let words: Vec<&str> = line.split_whitespace().collect();
            assert_eq!(words.get(..2), Some([level, picture.name].as_slice()));
            let size = [words[2], words[3]].map(|side| side.parse::<u32>().unwrap());
            let mut rgba = vec![0; (size[0] * size[1] * 4) as usize];
            bundle.read_exact(&mut rgba).unwrap();
            failures.check(picture.name, level, &Image::from_bytes(size, rgba).unwrap());
        }
    }
    assert!(bundle.is_empty(), "the module has more levels than {levels}");
    failures.assert_none();
}
