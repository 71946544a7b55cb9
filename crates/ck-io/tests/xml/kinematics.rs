//! Link poses against forward kinematics that shares no code with the reader or the scene.

use std::collections::HashMap;

use ck_scene::Scene;

use crate::files::*;

type Matrix = [[f64; 4]; 4];

fn product(a: Matrix, b: Matrix) -> Matrix {
    [0, 1, 2, 3].map(|i| [0, 1, 2, 3].map(|j| (0..4).map(|k| a[i][k] * b[k][j]).sum()))
}

fn step([x, y, z]: [f64; 3]) -> Matrix {
    [[1.0, 0.0, 0.0, x], [0.0, 1.0, 0.0, y], [0.0, 0.0, 1.0, z], [0.0, 0.0, 0.0, 1.0]]
}

/// Rodrigues' formula.
fn turn([x, y, z]: [f64; 3], angle: f64) -> Matrix {
    let (s, c) = libm::sincos(angle);
    let t = 1.0 - c;
    [
        [t * x * x + c, t * x * y - s * z, t * x * z + s * y, 0.0],
        [t * x * y + s * z, t * y * y + c, t * y * z - s * x, 0.0],
        [t * x * z - s * y, t * y * z + s * x, t * z * z + c, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ]
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// Checks each link of a file that lists parents first, and returns how many there are.
pub(crate) fn check(scene: &Scene, text: &str, values: &HashMap<String, f64>) -> usize {
    let mut links = HashMap::new();
    for joint in text.split("<joint").skip(1).map(|rest| rest.split_once("</joint>").unwrap().0) {
        let attribute = |tag, name| between(between(joint, tag, ">")?, &format!("{name}=\""), "\"");
        let vector = |tag, name| {
            let mut words = attribute(tag, name).unwrap_or("0 0 0").split_whitespace();
            [(); 3].map(|()| words.next().unwrap().parse::<f64>().unwrap())
        };
        let value = values.get(attribute("", "name").unwrap()).copied().unwrap_or(0.0);
        let ([roll, pitch, yaw], axis) = (vector("<origin", "rpy"), vector("<axis", "xyz"));
        let length = axis.iter().map(|part| part * part).sum::<f64>().sqrt();
        let motion = match attribute("", "type").unwrap() {
            "fixed" => step([0.0; 3]),
            "prismatic" => step(axis.map(|part| part / length * value)),
            _ => turn(axis.map(|part| part / length), value),
        };
        let parent = links.get(attribute("<parent", "link").unwrap()).copied();
        let factors = [
            step(vector("<origin", "xyz")),
            turn([0.0, 0.0, 1.0], yaw),
            turn([0.0, 1.0, 0.0], pitch),
            turn([1.0, 0.0, 0.0], roll),
            motion,
        ];
        let pose = factors.into_iter().fold(parent.unwrap_or(step([0.0; 3])), product);
        links.insert(attribute("<child", "link").unwrap(), pose);
    }
    for (name, expected) in &links {
        let found = scene.world_transform(scene.find(name).unwrap()).unwrap().to_rows();
        let mut pairs = found.iter().flatten().zip(expected.iter().flatten());
        assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-12), "{name}: {found:?} is not {expected:?}");
    }
    links.len()
}

pub(crate) fn set(scene: &mut Scene, values: &HashMap<String, f64>) {
    for (name, &value) in values {
        scene.set_joint(scene.find_joint(name).unwrap(), value).unwrap();
    }
}

pub(crate) fn arm() -> String {
    let limit = r#"<limit lower="-2" upper="2"/>"#;
    let mimic = r#"<mimic joint="reach" multiplier="-2" offset="0.1"/>"#;
    let joints = [
        ("waist", "continuous", ["a", "b"], "0 0 1", ""),
        ("finger", "revolute", ["b", "f"], "0 -1 0", mimic),
        ("elbow", "revolute", ["b", "c"], "1 2 -2", limit),
        ("flange", "fixed", ["c", "d"], "0 0 0", ""),
        ("reach", "prismatic", ["d", "e"], "0 3 4", limit),
    ];
    let joints = joints.into_iter().enumerate().map(|(i, (name, kind, ends, axis, more))| {
        let origin = format!(r#"<origin xyz="0.{i} -0.2 0.5" rpy="0.3 -0.{i}5 1.{i}"/>"#);
        joint(name, kind, ends, &format!(r#"{origin}<axis xyz="{axis}"/>{more}"#))
    });
    robot(&["a", "b", "c", "d", "e", "f"].map(ball).into_iter().chain(joints).collect::<String>())
}

#[test]
fn every_kind_of_joint_places_its_link() {
    let mut scene = clean("arm.urdf", arm()).scene;
    let mut values: HashMap<_, _> =
        [("waist", 7.5), ("elbow", -1.25), ("reach", 0.4)].map(|(k, v)| (k.to_owned(), v)).into();
    set(&mut scene, &values);
    values.insert("finger".into(), -0.7);
    assert_eq!(check(&scene, &arm(), &values), 5);
}
