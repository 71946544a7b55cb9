//! A folder with a model in it, and the command run there.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use ck_scene::{Image, Srgba8};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const RED: Srgba8 = Srgba8::opaque(255, 0, 0);
pub(crate) const GREEN: Srgba8 = Srgba8::opaque(0, 255, 0);
pub(crate) const BLUE: Srgba8 = Srgba8::opaque(0, 0, 255);

/// Flags under which a pixel is one of the model's colours, or black.
pub(crate) const FLAT: &str = "--size 200x100 --samples 1 --shading unlit --background #000";

pub(crate) struct Folder(TempDir);

impl Folder {
    /// Holds [`axes`] as `axes.gltf`, with its `cube.bin`.
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let corners =
            (0..8).flat_map(|corner| [1, 2, 4].map(|bit| f32::from(corner & bit != 0) - 0.5));
        let faces =
            [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];
        let indices = faces.into_iter().flat_map(|[a, b, c, d]: [u8; 4]| [a, b, c, a, c, d]);
        folder.write(
            "cube.bin",
            corners.flat_map(f32::to_le_bytes).chain(indices).collect::<Vec<_>>(),
        );
        folder.write("axes.gltf", axes().to_string());
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn open(&self, name: &str) -> Image {
        Image::open_png(self.path(name)).unwrap()
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub(crate) fn json_lines(&self, name: &str) -> Vec<Value> {
        text(&self.read(name)).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Every file in and below a folder, hidden ones too, by its path from there.
    pub(crate) fn tree(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path(name)).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
            let path = entry.path().strip_prefix(self.path(name)).unwrap().to_string_lossy();
            (path.replace('\\', "/"), fs::read(entry.path()).unwrap())
        });
        files.collect()
    }

    pub(crate) fn files(&self, name: &str) -> Vec<String> {
        self.tree(name).into_keys().collect()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Spaces part the words of `line`, and `~` stands for a space within one.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ck-render"));
        let words = line.split(' ').filter(|word| !word.is_empty());
        command.current_dir(self.0.path()).args(words.map(|word| word.replace('~', " ")));
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {}", text(&output.stderr));
        output
    }

    /// Runs it with `input` on its standard input, and checks that it succeeds.
    #[track_caller]
    pub(crate) fn feed(&self, line: &str, input: impl AsRef<[u8]>) {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        assert!(child.wait().unwrap().success(), "{line}");
    }

    /// Runs a script in bash, with the command on its path, and with the Python that `CK_PYTHON`
    /// names as `python3`. Checks that it succeeds, and returns what it prints.
    #[track_caller]
    pub(crate) fn shell(&self, script: &str) -> String {
        let start = r#"set -euo pipefail; PATH=$(dirname "$0"):$PATH
            python3() { command "${CK_PYTHON:-python3}" "$@"; }"#;
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("{start}\n{script}"), env!("CARGO_BIN_EXE_ck-render")]);
        let output = bash.current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", text(&output.stderr));
        text(&output.stdout)
    }

    /// Checks the status, and that standard error holds `words`.
    #[track_caller]
    pub(crate) fn says(&self, line: &str, status: i32, words: &str) {
        let output = self.run(line, status);
        let message = text(&output.stderr);
        assert!(message.contains(words), "{line}: no {words:?} in {message}");
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
        assert_eq!(text(&output.stdout), "", "{line}");
    }

    /// The picture of `axes.gltf` under [`FLAT`] and then `flags`.
    #[track_caller]
    pub(crate) fn picture(&self, flags: &str) -> Image {
        Image::from_png(&self.run(&format!("axes.gltf -o - {FLAT} {flags}"), 0).stdout).unwrap()
    }
}

/// Unit cubes three units out: red on +X, green on +Y and blue on +Z. The middle is (1.5, 1.5, 1.5).
/// Two cameras with a field of view of 90° look down −Z, from (0, 0, 10) and (3, 0, 10).
pub(crate) fn axes() -> Value {
    let along = |axis: usize, length: f64| [0, 1, 2].map(|i| if i == axis { length } else { 0.0 });
    let material = |axis| {
        let [r, g, b] = along(axis, 1.0);
        json!({"pbrMetallicRoughness": {"baseColorFactor": [r, g, b, 1.0]}})
    };
    let mesh = |axis| json!({"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": axis}]});
    let cube = |axis| json!({"mesh": axis, "translation": along(axis, 3.0)});
    let camera = |name| json!({"name": name, "type": "perspective", "perspective": {"yfov": 90_f64.to_radians(), "znear": 0.1}});
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2, 3, 4]}],
        "nodes": [
            cube(0), cube(1), cube(2),
            {"camera": 0, "translation": [0, 0, 10]},
            {"camera": 1, "translation": [3, 0, 10], "name": "tripod"},
        ],
        "cameras": [camera("front"), camera("aside")],
        "meshes": [mesh(0), mesh(1), mesh(2)],
        "materials": [material(0), material(1), material(2)],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3",
             "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5]},
            {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
        "buffers": [{"uri": "cube.bin", "byteLength": 132}],
    })
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The left, top, right and bottom edges of the pixels of a colour.
pub(crate) fn extent(image: &Image, color: Srgba8) -> Option<[u32; 4]> {
    let places = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    places
        .filter(|&(x, y)| image.pixel(x, y) == Some(color))
        .map(|(x, y)| [x, y, x + 1, y + 1])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// Checks that the pixels of a colour are centred within a pixel of `expected`.
#[track_caller]
pub(crate) fn assert_at(image: &Image, color: Srgba8, expected: [f64; 2]) {
    let [left, top, right, bottom] = extent(image, color).expect("the colour shows").map(f64::from);
    let found = [left.midpoint(right), top.midpoint(bottom)];
    assert!((0..2).all(|i| (found[i] - expected[i]).abs() <= 1.0), "{color:?} is at {found:?}");
}
