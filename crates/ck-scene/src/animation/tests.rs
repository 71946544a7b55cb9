use ck_math::{Affine3, Angle, Point3, Rotation3, Trs3, Vector3};

use super::*;
use crate::{Material, Mesh, Rgba, Scene, Shape, Topology};

fn animation(node: NodeId, property: Property, times: &[f32], values: &[f32]) -> Animation {
    let curve = Curve::new(Interpolation::Linear, times, values).unwrap().into();
    Animation::new("", vec![Channel { node, property, curve }]).unwrap()
}

/// Points along x with slanted normals, which pass from the root to a joint and can all rise.
fn tail(vertices: u16) -> (Scene, NodeId, NodeId) {
    let along = || (0..vertices).map(|i| f32::from(i) / f32::from(vertices - 1));
    let indices: Vec<u32> = (0..vertices.into()).collect();
    let mesh = Mesh::new(Topology::Points, along().map(|x| [x, 0.0, 0.0]), indices).unwrap();
    let mesh = mesh.with_normals(along().map(|_| [1.0, 1.0, 0.0])).unwrap();
    let mesh = mesh.with_uvs(along().map(|x| [x, 0.0])).unwrap();
    let mesh = mesh.with_colors(along().map(|_| Rgba::WHITE)).unwrap();
    let target = MorphTarget {
        positions: vec![[0.0, 1.0, 0.0]; vertices.into()],
        uvs: vec![vec![[0.0, 0.5]; vertices.into()]],
        colors: vec![[-0.5, 0.0, 0.5, 0.0]; vertices.into()],
        ..MorphTarget::default()
    };
    let influences = along()
        .flat_map(|x| [Influence { joint: 0, weight: 1.0 - x }, Influence { joint: 1, weight: x }]);
    let rig = Rig::new(mesh)
        .with_target(target)
        .unwrap()
        .with_influences(influences.collect::<Vec<_>>())
        .unwrap();

    let mut scene = Scene::new();
    let joint = scene.add(scene.root(), "joint", Trs3::IDENTITY).unwrap();
    let shape = scene
        .add(scene.root(), "tail", Shape::new(rig.mesh().clone(), Material::default()))
        .unwrap();
    let bones =
        [scene.root(), joint].map(|node| SkinJoint { node, inverse_bind: Affine3::IDENTITY });
    scene.set_deformer(shape, Deformer::new(rig).with_skin(bones).unwrap()).unwrap();
    scene.deform();
    (scene, joint, shape)
}

fn mesh(scene: &Scene, shape: NodeId) -> Arc<Mesh> {
    scene[shape].shape().unwrap().mesh.clone()
}

#[test]
fn rotations_turn_evenly_by_the_shorter_way() {
    let mut scene = Scene::new();
    let (root, half) = (scene.root(), std::f32::consts::FRAC_1_SQRT_2);
    let keys = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -half, -half];
    scene.add_animation(animation(root, Property::Rotation, &[0.0, 3.0], &keys));
    scene.animate(0, 1.0).unwrap();
    let error = scene[root]
        .transform()
        .unwrap()
        .rotation
        .angle_to(Rotation3::about_z(Angle::degrees(30.0)));
    assert!(error.to_degrees() < 1e-5);
}

#[test]
fn a_step_happens_at_the_time_that_was_written() {
    let curve = Curve::new(Interpolation::Step, [0.0, 0.1], [1.0, 2.0]).unwrap();
    assert_eq!([0.099, 0.1].map(|seconds| curve.sample(seconds).next()), [Some(1.0), Some(2.0)]);
}

#[test]
fn a_pose_does_not_depend_on_what_was_played_before() {
    let (mut scene, joint, shape) = tail(2);
    scene.add_animation(animation(
        joint,
        Property::Position,
        &[0.0, 1.0],
        &[1.0, 0.0, 0.0, 5.0, 0.0, 0.0],
    ));
    scene.add_animation(animation(shape, Property::Weights, &[0.0], &[1.0]));
    for (index, seconds, tip) in
        [(0, 0.0, [2.0, 0.0, 0.0]), (0, 1.0, [6.0, 0.0, 0.0]), (1, 0.0, [1.0, 1.0, 0.0])]
    {
        scene.animate(index, seconds).unwrap();
        assert_eq!(mesh(&scene, shape).position(1), Some(Point3::from_array(tip)));
    }
    scene.stop_animation();
    assert_eq!(scene.bounds().max(), Point3::new(1.0, 0.0, 0.0));
}

#[test]
fn morphing_comes_before_skinning_and_normals_stay_perpendicular() {
    let (mut scene, joint, shape) = tail(2);
    scene[joint].transform_mut().unwrap().scale = [1.0, 2.0, 1.0];
    scene.deformer_mut(shape).unwrap().weights_mut()[0] = 1.0;
    scene.deform();
    let posed = mesh(&scene, shape);
    assert_eq!(posed.position(1), Some(Point3::new(1.0, 2.0, 0.0)));
    let normal = posed.normals().unwrap().get(1).unwrap();
    assert!(normal.x > 0.0 && normal.x == 2.0 * normal.y);
    assert_eq!(posed.uvs()[0].get(1), Some([1.0, 0.5].into()));
    assert_eq!(posed.colors().unwrap().get(1), Some(Rgba::opaque(0.5, 1.0, 1.0)));
}

#[test]
fn a_mesh_is_kept_until_something_moves() {
    let (mut scene, joint, shape) = tail(2);
    let before = mesh(&scene, shape);
    scene.deform();
    assert!(Arc::ptr_eq(&before, &mesh(&scene, shape)));
    scene[joint].transform_mut().unwrap().translation = Vector3::Y;
    scene.deform();
    assert_eq!(scene.bounds().max(), Point3::new(1.0, 1.0, 0.0));
}

#[test]
fn threads_do_not_change_a_pose() {
    let [one, seven] = [1, 7].map(|threads| {
        let (mut scene, joint, shape) = tail(20_001);
        scene[joint].transform_mut().unwrap().rotation = Rotation3::about_z(Angle::degrees(90.0));
        scene.deformer_mut(shape).unwrap().weights_mut()[0] = 0.5;
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| scene.deform());
        mesh(&scene, shape)
    });
    assert!(one.primitives().positions().iter().eq(seven.primitives().positions().iter()));
    assert!(one.position(10_000).unwrap().distance(Point3::new(0.0, 0.5, 0.0)) < 1e-6);
}

#[test]
fn removed_nodes_are_passed_over() {
    let (mut scene, joint, shape) = tail(2);
    scene.add_animation(animation(joint, Property::Position, &[0.0], &[5.0; 3]));
    scene.animate(0, 0.0).unwrap();
    scene.remove(joint).unwrap();
    scene.animate(0, 0.0).unwrap();
    assert_eq!(mesh(&scene, shape).position(1), Some(Point3::new(1.0, 0.0, 0.0)));
    scene.remove(shape).unwrap();
    scene.stop_animation();
    assert!(scene.deformer(shape).is_none());
}

#[test]
fn bad_curves_and_times_are_refused() {
    let curve = |times: &[f32], values: &[f32]| {
        Curve::new(Interpolation::Linear, times, values).unwrap_err()
    };
    for times in [&[][..], &[1.0, 0.0], &[f32::NAN]] {
        assert_eq!(curve(times, &[0.0; 2]), AnimationError::Times);
    }
    assert_eq!(curve(&[0.0, 1.0], &[0.0; 3]), AnimationError::Values { values: 3, keyframes: 2 });
    let mut scene = Scene::new();
    assert!(scene.animate(0, 0.0).unwrap_err().to_string().contains("no animation 0"));
    scene.add_animation(animation(scene.root(), Property::Scale, &[0.0], &[1.0; 3]));
    assert!(scene.animate(0, f64::NAN).unwrap_err().to_string().contains("not a number"));
}
