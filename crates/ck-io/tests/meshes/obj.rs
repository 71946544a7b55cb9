use ck_io::scene::{Srgba8, Topology};
use ck_io::{ErrorKind, Place};

use crate::fixtures::Solid;
use crate::inspect::*;

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const TRIANGLE: [[f32; 3]; 3] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[test]
fn text_reads_the_same_however_it_is_saved() {
    let ring = Solid::ring(4);
    let clean = String::from_utf8(ring.obj()).unwrap();
    let more = [
        [b"# W\xfcrfel in C:\\models\\\n", clean.as_bytes()].concat(),
        clean.replace(' ', " \\\n").into(),
        clean.replace(' ', "\\ \r\n").into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.replace('\n', "#note\n").into(),
    ];
    for file in respellings(clean.as_bytes()).into_iter().chain(more) {
        assert_is(&load("a.obj", file), &ring);
    }
    assert_is(&load("no extension", clean), &ring);
}

#[test]
fn numbers_have_many_spellings() {
    let spellings =
        ["+.25", "25.e-2", "2.5E-001", "2.5D-01", "2,5e-1", "2.5-001", "2.5-e1", "0.25,"];
    for quarter in spellings {
        let model = load("a.obj", format!("v {quarter} 0 0"));
        assert_eq!(positions(&model), [[0.25, 0.0, 0.0]], "{quarter}");
    }
}

#[test]
fn negative_indices_count_back_from_their_line() {
    let model = load("a.obj", format!("{CORNERS}f -3 -2 -1\nv 5 5 5\nf -1 -3 -2"));
    assert_eq!(positions(&model), [TRIANGLE, [[5.0; 3], TRIANGLE[1], TRIANGLE[2]]].concat());
    assert_eq!(positions(&load("a.obj", format!("f 1 2 3\n{CORNERS}"))), TRIANGLE);
}

#[test]
fn indices_and_line_numbers_carry_across_a_long_file() {
    let (ring, mut text) = (Solid::ring(90), String::new());
    for corners in ring.corners() {
        text.extend(corners.map(|[x, y, z]| format!("v {x} {y} \\\r\n{z}\r\n")));
        text += "f -3 -2 -1\r\n";
    }
    assert!(text.len() > 1 << 20);
    assert_is(&load("a.obj", &text), &ring);
    let error = try_load("a.obj", text + "f 1 2 999999\n", &[]).unwrap_err();
    assert_eq!(*error.place(), Place::Line(7 * ring.triangles.len() + 1));
}

#[test]
fn damage_is_refused_with_its_line() {
    for (line, cause) in [
        ("f 1 2 9\n", "vertex index 9 is out of range: the file has 3"),
        ("f 0 1 2\n", "vertex index 0 is out of range: indices count from 1"),
        ("f 1 2 -4\n", "vertex index -4 is out of range: only 3 come before it"),
        ("f 1 2 4294967297\n", "vertex index 4294967297 is out of range: the file has 3"),
        ("f 1/2 2/1 3/1\nvt 0 0", "texture coordinate index 2 is out of range: the file has 1"),
        ("f 1 2 3x\n", "expected a vertex's index, but found \"3x\""),
        ("f 1 2", "the file is cut short: it ends within a face"),
        ("v 1 2\nf 1 2 3", "the line ends where a number should be"),
        ("v 1,2,3\n", "expected a number, but found \"1,2,3\""),
        ("v 1 nan 2\n", "the vertex is at [1.0, NaN, 2.0], which is not finite"),
    ] {
        assert_eq!(refusal("a.obj", format!("{CORNERS}{line}")), format!("a.obj: line 4: {cause}"));
    }
    for nothing in ["", "# only a comment\n", "v 0 0 0\nv 1 2 3\nv 2 4 6\nf 1 2 3"] {
        assert_eq!(try_load("a.obj", nothing, &[]).unwrap_err().kind(), ErrorKind::Empty);
    }
}

#[test]
fn what_is_left_out_is_named() {
    let text = format!("{CORNERS}f 1 2\nf 1//1 2//2 3//3\nvw 0 1\nvw 1 1\n");
    let model = try_load("a.obj", text, &[]).unwrap();
    let expected = [
        "a.obj: line 4: faces with fewer than three corners are left out",
        "a.obj: line 6: \"vw\" is not supported, and its lines are skipped",
        "a.obj: its faces name normals, but it has none",
    ];
    assert_eq!(warnings(&model), expected);
    assert_eq!((positions(&model), normals(&model)), (TRIANGLE.into(), vec![[0.0, 0.0, 1.0]; 3]));
    assert!(refusal("a.obj", format!("{CORNERS}curv 0 1 1 2 3\n")).contains("free-form"));
}

#[test]
fn survey_coordinates_keep_their_detail() {
    let text =
        "v 0 0 0\nv 500000.001 5000000.002 100\nv 500001 5000000 100\nv 500000 5000001 100\n";
    let model = load("a.obj", format!("{text}f 2 3 4"));
    let first = shapes(&model)[0].mesh.position(0).unwrap();
    assert!(first.distance([500_000.001, 5_000_000.002, 100.0_f64].into()) < 1e-6, "{first:?}");
}

#[test]
fn objects_and_groups_become_nodes() {
    let statements = ["", "o left arm", "g hand", "g thumb #2", "g hand", "o unused\no leg"];
    let text: String = statements.iter().map(|line| format!("{line}\nf 1 2 3\n")).collect();
    let model = load("robot.obj", format!("{CORNERS}{text}"));
    let expected = [
        "robot/robot",
        "left arm/left arm",
        "left arm/hand/hand",
        "left arm/thumb #2/thumb #2",
        "leg/leg",
    ];
    assert_eq!(paths(&model), expected);
    assert_eq!(shapes(&model)[2].mesh.primitives().primitive_count(), 2);
    assert!(shapes(&model)[0].material.double_sided);
}

#[test]
fn lines_points_and_bare_vertices_are_drawn() {
    let topologies = |model| {
        shapes(model).iter().map(|shape| shape.mesh.primitives().topology()).collect::<Vec<_>>()
    };
    let model = load("a.obj", format!("{CORNERS}l 1 2 3\np 3 1"));
    assert_eq!(topologies(&model), [Topology::Lines, Topology::Points]);
    assert_eq!(positions(&model), [0, 1, 1, 2, 2, 0].map(|at| TRIANGLE[at]));
    let cloud = load("a.obj", "vn 0 2 0\nv 1 2 3");
    assert_eq!(topologies(&cloud), [Topology::Points]);
    assert_eq!(normals(&cloud), [[0.0, 1.0, 0.0]]);
}

#[test]
fn corners_have_their_own_attributes() {
    let lists = "vt 0.25 0.25\nvt 1\nvn 0 0.6 0.8\nvn -1.#IND00 -nan(ind) nan\nvn 0 0 0";
    let model = load("a.obj", format!("{CORNERS}{lists}\nf 1/1/1 2/2/2 3//3\nf 1/2/ 2 3/0/1"));
    let (given, flat) = ([0.0, 0.6, 0.8], [0.0, 0.0, 1.0]);
    assert_eq!(normals(&model), [given, flat, flat, flat, flat, given]);
    assert_eq!(uvs(&model)[..4], [[0.25, 0.75], [1.0, 1.0], [0.0, 1.0], [1.0, 1.0]]);
}

#[test]
fn vertex_colors_are_fractions_bytes_or_comments() {
    let colors = [Srgba8::opaque(255, 51, 0), Srgba8::BLACK];
    for text in [
        "v 0 0 0 1 0.2 0\nv 1 1 1 0 0 0",
        "v 0 0 0 255 51 0\nv 1 1 1 0 0 0",
        "v 0 0 0\nv 1 1 1\n#MRGB ffff3300ff000000",
    ] {
        assert_colors(&load("a.obj", text), &colors);
    }
    let weighted = load("a.obj", "v 1 2 3 0.5");
    assert_eq!(positions(&weighted), [[1.0, 2.0, 3.0]]);
    assert!(shapes(&weighted)[0].mesh.colors().is_none());
}
