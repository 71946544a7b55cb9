use ck_scene::math::{Affine3, Point3, ScreenPoint, Triangle3, Vector3};
use ck_scene::raster::{DataTarget, PrimitiveId, Sampler};
use ck_scene::{
    AlphaMode, Eye, Image, Map, Material, Mesh, Overlays, Renderer, Rgba, Scene, Shape, Shot,
    Srgba8, Topology, View, ViewShading,
};

use crate::arm::{SIZE, arm, at, eyes, view};

#[test]
fn every_pixel_agrees_with_the_id_buffer_and_lies_on_its_triangle() {
    let (scene, mut renderer) = (arm([-1.0, 1.2, 1.0]).scene, Renderer::new());
    for eye in eyes() {
        let shot = Shot::new(&scene, &view(eye)).unwrap();
        let mut ids = vec![PrimitiveId::NONE; (SIZE[0] * SIZE[1]) as usize];
        let target = DataTarget { depths: None, ids: Some(&mut ids) };
        shot.with_data_draws(|draws| renderer.render_data(&shot.frame(), draws, target)).unwrap();
        assert!(ids.iter().filter_map(|id| id.get()).count() > 200);
        for (index, id) in (0..).zip(ids) {
            let center = ScreenPoint::pixel_center(index % SIZE[0], index / SIZE[0]);
            let pick = shot.pick(&mut renderer, center);
            let expected = id.get().map(|(draw, at)| (shot.shapes().nth(draw).unwrap(), at));
            assert_eq!(pick.map(|pick| (pick.shape, pick.primitive)), expected);
            let Some(pick) = pick else { continue };
            assert_eq!(Some(pick.part), scene[pick.shape].parent());
            let seen = eye.to_screen(pick.point, SIZE).unwrap();
            assert!((seen.x - center.x).abs() + (seen.y - center.y).abs() < 1e-6);
            let (mesh, world) =
                (&scene[pick.shape].shape().unwrap().mesh, scene.world_transform(pick.shape));
            let corners = mesh.primitives().indices().as_chunks::<3>().0[pick.primitive];
            let triangle: Triangle3 = ck_scene::math::Triangle(
                corners.map(|at| world.unwrap() * mesh.position(at as usize).unwrap()),
            );
            let nearest = triangle.at(triangle.barycentric(pick.point).unwrap()).unwrap();
            assert!(nearest.distance(pick.point) < 1e-3);
        }
    }
}

/// Two sheets seen from above: `front` over a plain one. Returns the names picked left and right.
fn through(front: Material, view: impl Fn(View) -> View) -> [String; 2] {
    let mut scene = Scene::new();
    for (name, height, material) in [("back", 0.0, Material::default()), ("front", 0.1, front)] {
        let shape = Shape::new(Mesh::plane(), material).with_matrix(at(0.0, height, 0.0));
        scene.add(scene.root(), name, shape).unwrap();
    }
    let eye = Eye::looking_at(Point3::new(0.0, 2.0, 0.0), Point3::ORIGIN, -Vector3::Z).unwrap();
    let shot = Shot::new(&scene, &view(crate::arm::view(eye))).unwrap();
    [36.0, 60.0].map(|x| {
        let pick = shot.pick(&mut Renderer::new(), ScreenPoint::new(x, 36.0)).unwrap();
        scene[pick.shape].name.clone()
    })
}

#[test]
fn holes_and_faint_surfaces_are_seen_through_and_overlays_do_not_count() {
    let image = Image::from_fn([2, 1], |x, _| Srgba8::new(255, 255, 255, [100, 200][x as usize]));
    let map = Map {
        sampler: Sampler::NEAREST,
        ..Map::new(ck_scene::raster::Texture::from(image.unwrap()))
    };
    let overlays = Overlays { edges: true, grid: true, axes: true };
    for alpha in [AlphaMode::Mask(0.5), AlphaMode::Blend] {
        let front = Material::default().with_color_map(map.clone()).with_alpha(alpha);
        for mode in [ViewShading::Pbr, ViewShading::Wireframe, ViewShading::Depth] {
            let names = through(front.clone(), |it| it.with_shading(mode).with_overlays(overlays));
            assert_eq!(names, ["back", "front"]);
        }
    }
}

#[test]
fn a_wide_point_far_from_the_origin_is_picked_at_its_edge() {
    let (mut scene, place) = (Scene::new(), Point3::new(5e6, 4e6, 0.0));
    let mesh = Mesh::new(Topology::Points, [[0.0; 3]], [0]).unwrap();
    let shape = Shape::new(mesh, Material::unlit(Rgba::WHITE).with_width(11.0));
    let id =
        scene.add(scene.root(), "", shape.with_matrix(Affine3::translation(place.to_vector())));
    let eye = Eye::looking_at(place + Vector3::Z, place, Vector3::Y).unwrap();
    let shot = Shot::new(&scene, &view(eye)).unwrap();
    let pick = |x| shot.pick(&mut Renderer::new(), ScreenPoint::new(x, 36.0));
    assert_eq!(pick(52.0).unwrap().shape, id.unwrap());
    assert!(pick(52.0).unwrap().point.z().abs() < 1e-5);
    assert_eq!([56.0, -1.0, 96.0, f64::NAN].map(pick), [None; 4]);
}
