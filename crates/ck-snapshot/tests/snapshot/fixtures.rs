//! Images and files to test with.

use std::fs;
use std::path::Path;

use ck_snapshot::Image;

pub(crate) fn painted(width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let pixels = (0..width * height).flat_map(|i| paint(i % width, i / width));
    Image::from_rgba([width, height], Vec::from_iter(pixels)).unwrap()
}

/// An 8×6 gradient, with `step` added to the green of its first `count` pixels from (3, 2) on.
pub(crate) fn gradient(count: u32, step: u8) -> Image {
    painted(8, 6, |x, y| {
        let step = if (19..19 + count).contains(&(y * 8 + x)) { step } else { 0 };
        [x as u8 * 30, y as u8 * 20 + step, 7, 255]
    })
}

/// A PNG of the given kind, from its packed rows.
pub(crate) fn png_file(
    (width, height): (u32, u32),
    color: png::ColorType,
    bits: u8,
    data: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(png::BitDepth::from_u8(bits).unwrap());
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// The same opaque pixels as another encoder might store them: RGB, uncompressed.
pub(crate) fn reencoded(file: &[u8]) -> Vec<u8> {
    let image = Image::from_png(file).unwrap();
    let [width, height] = image.size();
    let rgb: Vec<u8> = (0..width * height)
        .flat_map(|i| image.pixel(i % width, i / width).unwrap().into_iter().take(3))
        .map(|channel| channel as u8)
        .collect();
    png_file((width, height), png::ColorType::Rgb, 8, &rgb, |encoder| {
        encoder.set_compression(png::Compression::NoCompression);
    })
}

pub(crate) fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

pub(crate) fn read_png(path: impl AsRef<Path>) -> Image {
    Image::from_png(&fs::read(path).unwrap()).unwrap()
}

pub(crate) fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// A command that inherits nothing which would change how insta behaves.
pub(crate) fn command(program: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
    let mut command = std::process::Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name == "CI" || name == "TF_BUILD" || name.to_string_lossy().starts_with("INSTA_") {
            command.env_remove(name);
        }
    }
    command
}

/// Runs a command, and gives whether it succeeded and all that it printed.
pub(crate) fn run(command: &mut std::process::Command) -> (bool, String) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.success(), text)
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
