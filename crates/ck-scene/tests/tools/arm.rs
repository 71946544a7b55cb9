//! The scene that the tests share: a body with a jointed arm and a camera.

use ck_scene::math::{Affine3, Angle, Point3, Rotation3, Trs3, Vector3};
use ck_scene::{Camera, Eye, Lens, Material, Mesh, NodeId, Samples, Scene, Shape, Srgba8, View};

pub(crate) const SIZE: [u32; 2] = [96, 72];

pub(crate) struct Arm {
    pub(crate) scene: Scene,
    pub(crate) body: NodeId,
    pub(crate) upper: NodeId,
    pub(crate) lower: NodeId,
    pub(crate) camera: NodeId,
}

pub(crate) fn at(x: f64, y: f64, z: f64) -> Trs3 {
    Trs3::from_translation(Vector3::new(x, y, z))
}

pub(crate) fn turn(axis: [f64; 3], degrees: f64) -> Rotation3 {
    Rotation3::from_axis_angle(axis.into(), Angle::degrees(degrees))
}

/// With the body scaled by `scale`.
pub(crate) fn arm(scale: [f64; 3]) -> Arm {
    let mut scene = Scene::new();
    let root = scene.root();
    let mut part = |parent, name: &str, local: Trs3, color| {
        let id = scene.add(parent, name, local).unwrap();
        let shape = Shape::new(Mesh::cube(), Material::lambert(color));
        scene.add(id, "shape", shape.with_matrix(Affine3::scale([1.0, 0.6, 0.5]))).unwrap();
        id
    };
    let pose = at(-1.0, 0.2, 0.1).with_rotation(turn([1.0, 2.0, 0.5], 25.0)).with_scale(scale);
    let body = part(root, "body", pose, Srgba8::opaque(200, 60, 50));
    let pose = at(1.1, 0.2, 0.0).with_rotation(turn([0.0, 0.3, 1.0], 30.0));
    let upper = part(body, "upper", pose, Srgba8::opaque(60, 180, 70));
    let lower = part(upper, "lower", at(1.1, 0.0, 0.0), Srgba8::opaque(60, 90, 220));
    let head = scene.add(body, "head", at(0.3, 0.5, 6.0)).unwrap();
    let camera = scene.add(head, "camera", Camera::default()).unwrap();
    Arm { scene, body, upper, lower, camera }
}

/// A perspective, an orthographic and an off-centre pinhole eye.
pub(crate) fn eyes() -> [Eye; 3] {
    let eye = Eye::looking_at(Point3::new(2.0, 3.0, 6.0), Point3::new(0.0, 0.5, 0.0), Vector3::Y)
        .unwrap();
    let pinhole = ck_scene::math::Intrinsics { fx: 110.0, fy: 120.0, cx: 40.0, cy: 42.0 };
    [Camera::default().lens, Lens::Orthographic(4.0), Lens::Pinhole(pinhole)]
        .map(|lens| eye.with_camera(Camera::new(lens)))
}

pub(crate) fn view(eye: Eye) -> View {
    View::new(SIZE).with_samples(Samples::One).with_viewpoint(eye)
}

#[track_caller]
pub(crate) fn assert_same(a: Affine3, b: Affine3) {
    let mut entries = a.to_rows().into_iter().flatten().zip(b.to_rows().into_iter().flatten());
    assert!(entries.all(|(a, b)| (a - b).abs() < 1e-9), "{a:?} is not {b:?}");
}
