use ck_io::scene::{AlphaMode, Srgba8, Topology};
use ck_io::{ErrorKind, Limit};

use crate::fixtures::Solid;
use crate::inspect::*;

const SQUARE: [[f32; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
const RED: Srgba8 = Srgba8::opaque(255, 0, 0);

/// The corners of a square, and then more elements. A semicolon starts a property.
fn square(header: &str, body: &str) -> String {
    let header = format!("element vertex 4;float x;float y;float z\n{header}");
    let header = header.replace(';', "\nproperty ");
    format!("ply\nformat ascii 1.0\n{header}\nend_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n{body}")
}

fn point(properties: &str, values: &str) -> String {
    let properties = format!(";float x;float y;float z;{properties}").replace(';', "\nproperty ");
    format!("ply\nformat ascii 1.0\nelement vertex 1{properties}\nend_header\n1 2 3 {values}\n")
}

#[test]
fn text_reads_the_same_however_it_is_saved() {
    let ring = Solid::ring(4);
    let clean = String::from_utf8(ring.ply("ascii")).unwrap();
    let (header, body) = clean.split_once("end_header\n").unwrap();
    let more = [
        [header.as_bytes(), b"comment M\xfcller\nMade by hand\nend_header\n", body.as_bytes()]
            .concat(),
        format!("{header}end_header\n{}", body.replace('\n', " ")).into(),
        format!("{header}end_header\n{}", body.replace(' ', "\n")).into(),
        clean
            .replace("float", "float64")
            .replace("uchar int vertex_indices", "int8 uint32 vertex_index")
            .into(),
    ];
    for file in respellings(clean.as_bytes()).into_iter().chain(more) {
        assert_is(&load("a.ply", file), &ring);
    }
}

#[test]
fn binary_properties_have_any_type_and_order() {
    let header = "ply\r\nformat binary_big_endian 1.0\r\nelement face 1\r\n\
        property list ushort double other\r\nproperty list uint short vertex_indices\r\n\
        element vertex 3\r\nproperty char z\r\nproperty uint flags\r\nproperty double x\r\n\
        property short y\r\nend_header\r\n";
    let mut file = [header.as_bytes(), &[0, 1], &[7; 8], &[0, 0, 0, 3, 0, 2, 0, 0, 0, 1]].concat();
    for (x, y) in [(0.5_f64, -2_i16), (1.0, 300), (2.0, 0)] {
        file.extend([[0xFF; 5].as_slice(), &x.to_be_bytes(), &y.to_be_bytes()].concat());
    }
    let expected = [[2.0, 0.0, -1.0], [0.5, -2.0, -1.0], [1.0, 300.0, -1.0]];
    assert_eq!(positions(&load("a.ply", file)), expected);
}

#[test]
fn a_body_may_start_with_the_byte_of_a_line_feed() {
    let mut cube = cube();
    cube.positions[0][0] = f32::from_le_bytes([b'\n', 0, 0x80, 0xBF]);
    assert_is(&load("a.ply", cube.ply("binary_little_endian")), &cube);
}

#[test]
fn strips_and_edges_are_unrolled() {
    let strips = square("element tristrips 1;list int int vertex_indices", "9 0 1 3 2 -1 1 1 2 3");
    assert_eq!(positions(&load("a.ply", strips)), [0, 1, 3, 3, 1, 2, 2, 1, 3].map(|at| SQUARE[at]));
    let edges = load("a.ply", square("element edge 2;int vertex1;int vertex2", "0 2\n3 1"));
    assert_eq!(shapes(&edges)[0].mesh.primitives().topology(), Topology::Lines);
    assert_eq!(positions(&edges), [0, 2, 3, 1].map(|at| SQUARE[at]));
}

#[test]
fn colors_have_any_name_and_scale() {
    for (properties, values) in [
        ("uchar red;uchar green;uchar blue", "255 0 0"),
        ("uchar diffuse_blue;uchar diffuse_green;uchar diffuse_red", "0 0 255"),
        ("float r;float g;float b;float alpha", "1 0 0 1"),
        ("float red;float green;float blue", "255 0 0"),
        ("ushort red;ushort green;ushort blue", "65535 0 0"),
        ("uchar red;uchar green;uchar blue;uchar alpha", "255 0 0 0"),
    ] {
        assert_colors(&load("a.ply", point(properties, values)), &[RED]);
    }
    let faint = load("a.ply", point("uchar r;uchar g;uchar b;uchar a", "1 1 1 128"));
    assert_colors(&faint, &[Srgba8::new(1, 1, 1, 128)]);
    assert_eq!(shapes(&faint)[0].material.alpha, AlphaMode::Blend);
}

#[test]
fn faces_have_colors_and_textures() {
    let face = "element face 2;list uchar int vertex_indices";
    let header = format!("{face};uchar red;uchar green;uchar blue");
    let model = load("a.ply", square(&header, "4 0 1 2 3 255 0 0\n3 0 1 2 0 0 0"));
    assert_colors(&model, &[[RED; 6].as_slice(), &[Srgba8::BLACK; 3]].concat());

    let comments = "comment TextureFile a b.png\ncomment TextureFile c.png";
    let header = format!("{face};list uchar float texcoord;int texnumber\n{comments}");
    let file = square(&header, "3 0 1 2 6 0 0 1 0 1 0.25 1\n3 0 2 3 0 0");
    let [small, large] = [1, 2].map(|side| png([side; 2], |_, _| RED));
    let model = load_among("a.ply", file, &[("a b.png", &small), ("c.png", &large)]);
    assert_eq!(uvs(&model)[3..], [[0.0, 1.0], [1.0, 1.0], [1.0, 0.75]]);
    let size = |at: usize| shapes(&model)[at].material.color_map.as_ref().unwrap().texture.size();
    assert_eq!([size(0), size(1)], [[1; 2], [2; 2]]);
}

#[test]
fn a_cloud_loses_only_the_points_that_are_not_finite() {
    let file =
        square("element face 0;list uchar int vertex_indices", "").replace("1 1 0", "nan nan nan");
    let model = try_load("a.ply", file, &[]).unwrap();
    assert_eq!(positions(&model), [0, 1, 3].map(|at| SQUARE[at]));
    assert_eq!(warnings(&model), ["a.ply: the points that are not finite are left out: 1 of 4"]);
}

#[test]
fn elements_that_are_left_out_are_named() {
    let header = "element camera 1;float x\nelement vertex 1;float x\nelement cell 1;int size";
    let model = try_load("a.ply", square(header, "1\n2\n3"), &[]).unwrap();
    assert_eq!(positions(&model), SQUARE);
    let warning = |line: usize, name: &str| {
        format!(
            "a.ply: line {line}: the element \"{name}\" is left out: it is unknown, or a repeat"
        )
    };
    assert_eq!(warnings(&model), [warning(9, "vertex"), warning(11, "cell")]);
}

#[test]
fn an_empty_element_does_not_hide_the_next_of_its_kind() {
    let ring = Solid::ring(4);
    let clean = String::from_utf8(ring.ply("ascii")).unwrap();
    let file = clean.replace("element vertex", "element point 0\nelement vertex");
    assert_is(&load("a.ply", file), &ring);
}

#[test]
fn an_edge_needs_both_of_its_ends() {
    let message = refusal("a.ply", square("element edge 1;int vertex1", "0"));
    assert!(message.ends_with("the element \"edge\" needs vertex1 and vertex2"), "{message}");
}

#[test]
fn damage_is_refused_with_its_place() {
    let faces = |body| square("element face 2;list uchar int vertex_indices", body);
    for (body, message) in [
        ("3 0 1 2\n3 0 1 4", "line 15: vertex index 4 is out of range: the file has 4"),
        ("3 0 1 2\n3 0 1\n", "line 15: the text ends where a number should be"),
        ("3 0 1 2\n3 0 1 2\n3 0 1 2", "line 16: the file has more records than its header counts"),
        (
            "3 0 1 2\n",
            "line 14: the file is cut short: the header counts 2 of \"face\", but it ends after 1",
        ),
    ] {
        assert_eq!(refusal("a.ply", faces(body)), format!("a.ply: {message}"));
    }
    let binary = cube().ply("binary_little_endian");
    assert!(refusal("a.ply", &binary[..binary.len() - 14]).ends_with("but it ends after 10"));
    let huge = square("", "").replace("vertex 4", "vertex 4000000000");
    assert_eq!(
        try_load("a.ply", huge, &[]).unwrap_err().kind(),
        ErrorKind::TooLarge(Limit::Vertices)
    );
}
