//! Triangulation and generated normals.

use ck_io::Model;
use ck_io::scene::math::Vector3;

use crate::fixtures::Solid;
use crate::inspect::*;

/// Twice the area of each triangle, along the normal that its winding gives.
fn areas(model: &Model) -> Vec<Vector3> {
    let area = |triangle: &[[f32; 3]; 3]| {
        let [a, b, c] = triangle.map(Vector3::from);
        (b - a).cross(c - a)
    };
    positions(model).as_chunks().0.iter().map(area).collect()
}

/// The least cosine between a corner's normal and its triangle's.
fn flatness(model: &Model) -> f64 {
    let faces = areas(model).into_iter().flat_map(|area| [area.normalized().unwrap(); 3]);
    faces.zip(normals(model)).map(|(face, normal)| face.dot(normal.into())).fold(1.0, f64::min)
}

fn vertex_count(model: &Model) -> usize {
    shapes(model).iter().map(|shape| shape.mesh.primitives().positions().len()).sum()
}

#[test]
fn concave_faces_are_covered_once_from_any_corner_and_side() {
    let horseshoe =
        vec![[0, 0], [1, 0], [3, 0], [3, 3], [2, 3], [2, 1], [2, 1], [1, 1], [1, 3], [0, 3]];
    let dart = vec![[0, 0], [2, 1], [4, 0], [2, 3]];
    for (mut outline, area) in [(horseshoe, 7.0), (dart, 4.0)] {
        for turn in 0..outline.len() {
            outline.rotate_left(1);
            for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]) {
                let vertex = |&[right, up]: &[i32; 2]| {
                    let mut at = [5, sign * right, up];
                    at.rotate_right(axis);
                    format!("v {} {} {}\n", at[0], at[1], at[2])
                };
                let face: String = (1..=outline.len()).map(|at| format!(" {at}")).collect();
                let text = outline.iter().map(vertex).collect::<String>() + "f" + &face;
                let areas = areas(&load("a.obj", text));
                let areas = || areas.iter().map(|area| area[axis] * f64::from(sign) / 2.0);
                assert!(areas().all(|area| area >= 0.0), "{turn} {axis} {sign}");
                assert_eq!(areas().sum::<f64>(), area, "{turn} {axis} {sign}");
            }
        }
    }
}

#[test]
fn a_cube_is_sharp_at_any_scale() {
    for scale in [1e-20, 1.0, 1e20] {
        let mut cube = cube();
        cube.positions.as_flattened_mut().iter_mut().for_each(|part| *part *= scale);
        let model = load("a.stl", cube.binary_stl());
        assert_eq!(vertex_count(&model), 24);
        assert!(flatness(&model) > 0.999_999);
    }
}

#[test]
fn a_scan_is_smooth_in_every_format_on_any_number_of_threads() {
    let ring = Solid::ring(200);
    let reference = load("a.stl", ring.binary_stl());
    assert_eq!(vertex_count(&reference), ring.positions.len());
    assert!(flatness(&reference) > 0.99);
    let expected = normals(&reference);
    let files = [
        ("a.stl", ring.binary_stl()),
        ("a.stl", ring.text_stl()),
        ("a.obj", ring.obj()),
        ("a.ply", ring.ply("ascii")),
        ("a.ply", ring.ply("binary_little_endian")),
        ("a.ply", ring.ply("binary_big_endian")),
    ];
    for (name, file) in files {
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| load(name, &file))
        });
        assert_is(&one, &ring);
        assert!(normals(&one) == normals(&five));
        let indices = |model| shapes(model)[0].mesh.primitives().indices();
        assert!(indices(&one) == indices(&five));
        let agree = |(&a, b): (&[f32; 3], [f32; 3])| Vector3::from(a).dot(b.into()) > 0.9999;
        assert!(expected.iter().zip(normals(&one)).all(agree), "{name}");
    }
}

#[test]
fn seams_parts_and_stray_winding_do_not_show() {
    let ring = Solid::ring(40);
    let expected = normals(&load("a.obj", ring.obj()));
    let mut text = String::new();
    for (at, corners) in ring.corners().enumerate() {
        text.extend(corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")));
        text +=
            &format!("g {}\nf {}\n", at / 100, if at % 7 == 0 { "-3 -1 -2" } else { "-3 -2 -1" });
    }
    let found = normals(&load("a.obj", text));
    for at in (0..found.len()).step_by(3) {
        let sign = if at / 3 % 7 == 0 { -1.0 } else { 1.0 };
        assert!(sign * Vector3::from(found[at]).dot(expected[at].into()) > 0.9999, "{at}");
    }
}

#[test]
fn smoothing_groups_overrule_the_angle() {
    let grouped = |group: &str, solid: Solid| load("a.obj", [group.into(), solid.obj()].concat());
    let round = grouped("s 1\n", cube());
    assert_eq!(vertex_count(&round), 8);
    for (position, normal) in positions(&round).into_iter().zip(normals(&round)) {
        assert!(Vector3::from(position).normalized().unwrap().dot(normal.into()) > 0.999_999);
    }
    assert!(flatness(&grouped("s off\n", Solid::ring(20))) > 0.999_999);
    let fold = "v 0 0 0\nv 0 1 0\nv 1 0 0.2\nv -1 0 0.2\ns 1\nf 1 3 2\ns 2\nf 1 2 4";
    assert!(flatness(&load("a.obj", fold)) > 0.999_999);
}

#[test]
fn a_cone_of_very_many_sides_keeps_its_tip() {
    let sides = 100_000;
    let rim = (0..sides).map(|at| {
        let (y, x) = libm::sincos(f64::from(at) / f64::from(sides) * std::f64::consts::TAU);
        [x as f32, y as f32, 0.0]
    });
    let positions = rim.chain([[0.0, 0.0, 2.0]]).collect();
    let triangles = (0..sides).map(|at| [at, (at + 1) % sides, sides]).collect();
    assert!(flatness(&load("a.stl", Solid { positions, triangles }.binary_stl())) > 0.999);
}

#[test]
fn triangles_are_wound_to_agree_with_their_normals() {
    let model = load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nf 1//1 2//1 3//1");
    assert_eq!((areas(&model), normals(&model)), (vec![-Vector3::Z], vec![[0.0, 0.0, -1.0]; 3]));
}
