//! Small files, and ways to look at what they load as.

use ck_io::{Error, MemoryFiles, Model, Options};
use ck_math::{Point3, Vector3};
use ck_scene::{Image, Material, Scene, Shape};

pub(crate) const TRIANGLE: &str = r##"<triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>"##;
pub(crate) const INSTANCE: &str = r##"<node name="n"><instance_geometry url="#g"/></node>"##;

/// A triangle with corners at the origin and one unit along X and Y.
pub(crate) const STL: &str = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n\
                              vertex 0 1 0\nendloop\nendfacet\nendsolid\n";

pub(crate) fn source(id: &str, stride: usize, numbers: &str) -> String {
    format!(
        r##"<source id="{id}"><float_array id="{id}-a">{numbers}</float_array><technique_common><accessor source="#{id}-a" stride="{stride}"/></technique_common></source>"##
    )
}

/// The geometry `g` has the corners of a square of side 4, then those of a square of side 1 inside
/// it. Its primitives are on line 4, and the nodes on line 6.
pub(crate) fn dae(libraries: &str, primitives: &str, nodes: &str) -> String {
    let positions = source("p", 3, "0 0 0 4 0 0 4 4 0 0 4 0 1 1 0 2 1 0 2 2 0 1 2 0");
    format!(
        r##"<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">{libraries}
<library_geometries><geometry id="g" name="square"><mesh>{positions}<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
{primitives}
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
{nodes}
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"##
    )
}

/// The body starts on line 2.
pub(crate) fn robot(body: &str) -> String {
    format!("<robot name=\"r\" xmlns:xacro=\"http://ros.org/wiki/xacro\">\n{body}\n</robot>")
}

pub(crate) fn link(name: &str, form: &str, more: &str) -> String {
    format!(r#"<link name="{name}"><visual><geometry>{form}</geometry>{more}</visual></link>"#)
}

pub(crate) fn ball(name: &str) -> String {
    link(name, r#"<sphere radius="0.1"/>"#, "")
}

pub(crate) fn joint(name: &str, kind: &str, [parent, child]: [&str; 2], more: &str) -> String {
    format!(
        r#"<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>{more}</joint>"#
    )
}

pub(crate) fn png() -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("image.png");
    Image::new([3, 2]).unwrap().save_png(&path).unwrap();
    std::fs::read(path).unwrap()
}

pub(crate) fn load_among(
    name: &str,
    text: impl AsRef<[u8]>,
    files: &MemoryFiles,
) -> Result<Model, Error> {
    ck_io::load_bytes(name, text.as_ref(), files, &Options::default())
}

/// A model that has no warnings.
#[track_caller]
pub(crate) fn clean(name: &str, text: impl AsRef<[u8]>) -> Model {
    let model = load_among(name, text, &MemoryFiles::new()).unwrap();
    assert_eq!(model.warnings, []);
    model
}

#[track_caller]
pub(crate) fn assert_refused(name: &str, text: &str, words: &str) {
    let message = load_among(name, text, &MemoryFiles::new()).unwrap_err().to_string();
    assert!(message.contains(words), "no {words:?} in {message:?}");
}

#[track_caller]
pub(crate) fn assert_warns(model: &Model, words: &str) {
    let messages: Vec<_> = model.warnings.iter().map(ToString::to_string).collect();
    assert!(
        matches!(&messages[..], [only] if only.contains(words)),
        "no {words:?} in {messages:?}"
    );
}

pub(crate) fn shapes(scene: &Scene) -> Vec<&Shape> {
    scene.iter().filter_map(|(_, node)| node.shape()).collect()
}

/// That of the first shape below the node with this name.
pub(crate) fn material<'a>(scene: &'a Scene, name: &str) -> &'a Material {
    let mut children = scene.children(scene.find(name).unwrap());
    &children.find_map(|id| scene[id].shape()).unwrap().material
}

/// The area of the triangles as seen from +Z. One that faces away counts against it.
pub(crate) fn area(scene: &Scene) -> f64 {
    let of_shape = |shape: &Shape| -> f64 {
        let triangles = shape.mesh.primitives().indices().as_chunks::<3>().0.iter();
        let corners = triangles.map(|it| it.map(|i| shape.mesh.position(i as usize).unwrap()));
        corners.map(|[a, b, c]| (b - a).cross(c - a).dot(Vector3::Z) / 2.0).sum()
    };
    shapes(scene).into_iter().map(of_shape).sum()
}

#[track_caller]
pub(crate) fn assert_near(found: Point3, expected: [f64; 3]) {
    assert!(found.distance(expected.into()) < 1e-6, "{found:?} is not {expected:?}");
}

#[track_caller]
pub(crate) fn assert_bounds(scene: &Scene, min: [f64; 3], max: [f64; 3]) {
    assert_near(scene.bounds().min(), min);
    assert_near(scene.bounds().max(), max);
}
