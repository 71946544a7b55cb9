//! Loading from memory, and reading a model's values back.

use ck_io::scene::{Image, Shape, Srgba8};
use ck_io::{Error, MemoryFiles, Model, Options, load_bytes};

use crate::fixtures::Solid;

pub(crate) type Files<'a> = &'a [(&'a str, &'a [u8])];

pub(crate) fn try_load(name: &str, bytes: impl AsRef<[u8]>, others: Files) -> Result<Model, Error> {
    let files =
        others.iter().fold(MemoryFiles::new(), |files, &(name, bytes)| files.with(name, bytes));
    load_bytes(name, bytes.as_ref(), &files, &Options::default())
}

/// A model that loads with no warning.
#[track_caller]
pub(crate) fn load(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    load_among(name, bytes, &[])
}

#[track_caller]
pub(crate) fn load_among(name: &str, bytes: impl AsRef<[u8]>, others: Files) -> Model {
    let model = try_load(name, bytes, others).unwrap();
    assert_eq!(warnings(&model), [""; 0]);
    model
}

#[track_caller]
pub(crate) fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    try_load(name, bytes, &[]).unwrap_err().to_string()
}

pub(crate) fn warnings(model: &Model) -> Vec<String> {
    model.warnings.iter().map(ToString::to_string).collect()
}

pub(crate) fn shapes(model: &Model) -> Vec<&Shape> {
    model.scene.iter().filter_map(|(_, node)| node.shape()).collect()
}

/// The names on the way to each shape.
pub(crate) fn paths(model: &Model) -> Vec<String> {
    let scene = &model.scene;
    let path = |mut id| {
        let mut names = Vec::new();
        while let Some(parent) = scene.get(id).unwrap().parent() {
            names.insert(0, scene.get(id).unwrap().name.as_str());
            id = parent;
        }
        names.join("/")
    };
    scene.iter().filter(|(_, node)| node.shape().is_some()).map(|(id, _)| path(id)).collect()
}

/// A value for each corner of each shape.
fn each_corner<T>(model: &Model, value: impl Fn(&Shape, usize) -> Option<T>) -> Vec<T> {
    let mut values = Vec::new();
    for shape in shapes(model) {
        let indices = shape.mesh.primitives().indices().iter();
        values.extend(indices.map(|&index| value(shape, index as usize).unwrap()));
    }
    values
}

pub(crate) fn positions(model: &Model) -> Vec<[f32; 3]> {
    each_corner(model, |shape, at| Some(shape.mesh.position(at)?.to_f32()))
}

pub(crate) fn normals(model: &Model) -> Vec<[f32; 3]> {
    each_corner(model, |shape, at| Some(shape.mesh.normals()?.get(at)?.to_array()))
}

pub(crate) fn uvs(model: &Model) -> Vec<[f32; 2]> {
    each_corner(model, |shape, at| Some(shape.mesh.uvs().first()?.get(at)?.to_array()))
}

#[track_caller]
pub(crate) fn assert_colors(model: &Model, expected: &[Srgba8]) {
    let expected: Vec<_> = expected.iter().map(|color| color.to_linear()).collect();
    assert_eq!(each_corner(model, |shape, at| shape.mesh.colors()?.get(at)), expected);
}

#[track_caller]
pub(crate) fn assert_is(model: &Model, solid: &Solid) {
    assert!(positions(model) == solid.corners().flatten().collect::<Vec<_>>());
}

/// A cube from −1 to 1, wound outwards.
pub(crate) fn cube() -> Solid {
    let positions = (0..8).map(|at| [4, 2, 1].map(|bit| if at & bit == 0 { -1.0 } else { 1.0 }));
    let quads =
        [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Solid { positions: positions.collect(), triangles: triangles.collect() }
}

pub(crate) fn png(size: [u32; 2], pixel: impl FnMut(u32, u32) -> Srgba8) -> Vec<u8> {
    let mut file = Vec::new();
    Image::from_fn(size, pixel).unwrap().write_png(&mut file).unwrap();
    file
}

/// A text as editors, shells and other locales save it. Its numbers must have no exponents.
pub(crate) fn respellings(clean: &[u8]) -> Vec<Vec<u8>> {
    let text = str::from_utf8(clean).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let texts = [
        format!("\u{feff}{text}"),
        format!("\n\n{text}\n\n\x1a"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \r\r\n"),
        text.replace('\n', " # a note\n  "),
        text.replace(' ', "\t "),
        text.replace('.', ","),
        text.replace('-', "−"),
        text.trim_end().into(),
        text.to_uppercase(),
    ];
    texts
        .map(Vec::from)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}
