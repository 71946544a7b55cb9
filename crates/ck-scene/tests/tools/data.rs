use ck_scene::math::{Affine3, Point3, ScreenPoint, Vector3};
use ck_scene::raster::Sampler;
use ck_scene::raster::{Encoding, Texture};
use ck_scene::{
    AlphaMode, Camera, Data, DataLayer, Error, Eye, Image, Lens, Map, Material, Mesh, Metadata,
    Part, Parts, Renderer, Rgba, Samples, Scene, Shape, Shot, Srgba8, Topology, View,
};

use crate::arm::{SIZE, arm, at, eyes, view};

const ALL: [DataLayer; 3] = [DataLayer::Depth, DataLayer::Normals, DataLayer::Mask];

/// Checks that the layers agree on what is background.
fn draw(scene: &Scene, view: &View) -> (Data, Metadata) {
    let (shot, parts, mut data) =
        (Shot::new(scene, view).unwrap(), Parts::new(scene), Data::new(ALL));
    shot.render_data(&mut Renderer::new(), &parts, &mut data).unwrap();
    for ((depth, normal), id) in data.depth().iter().zip(data.normals()).zip(data.mask()) {
        assert_eq!(*depth == 0.0, *id == 0);
        assert!((Vector3::from(*normal).length() - f64::from(*id != 0)).abs() < 1e-6);
    }
    let metadata = shot.metadata(&parts, &data);
    (data, metadata)
}

fn alone(shape: Shape) -> Scene {
    let mut scene = Scene::new();
    scene.add(scene.root(), "shape", shape).unwrap();
    scene
}

/// Each pixel that shows something, with its place in the list and its point in the camera's axes.
fn points(data: &Data, camera: &Metadata) -> Vec<(usize, Point3)> {
    let seen = data.depth().iter().enumerate().filter(|(_, depth)| **depth != 0.0);
    let (width, [x, y, w]) = (camera.width as usize, camera.projection);
    let points = seen.map(|(index, &depth)| {
        let z = f64::from(depth);
        let solve = |row: [f64; 4], axis: usize, pixel: usize| {
            (pixel as f64 * (w[2] * z + w[3]) - row[2] * z - row[3]) / row[axis]
        };
        (index, Point3::new(solve(x, 0, index % width), solve(y, 1, index / width), z))
    });
    points.collect()
}

fn to_camera(camera: &Metadata) -> Affine3 {
    let [x, y, z, _] = camera.world_to_camera;
    Affine3::from_rows([x, y, z])
}

#[test]
fn every_pixel_has_the_part_and_the_point_that_picking_finds() {
    let (scene, mut renderer) = (arm([-1.0, 1.2, 1.0]).scene, Renderer::new());
    for eye in eyes() {
        let view = view(eye).with_samples(Samples::Four);
        let ((data, camera), shot) = (draw(&scene, &view), Shot::new(&scene, &view).unwrap());
        let (points, parts) = (points(&data, &camera), Parts::new(&scene));
        assert!(points.len() > 200);
        for (index, point) in points {
            let centre = ScreenPoint::pixel_center(index as u32 % SIZE[0], index as u32 / SIZE[0]);
            let pick = shot.pick(&mut renderer, centre).unwrap();
            assert_eq!(parts.get(data.mask()[index]).unwrap().node, pick.part);
            assert!((to_camera(&camera) * pick.point).distance(point) < 1e-6);
        }
    }
}

#[test]
fn a_floor_is_exact_at_a_grazing_angle_and_far_from_the_origin() {
    let middle = Point3::new(5e6, 100.0, -4e6);
    let place = Affine3::translation(middle.to_vector()) * Affine3::uniform_scale(400.0);
    let scene = alone(Shape::new(Mesh::plane(), Material::default()).with_matrix(place));
    let eye = Eye::looking_at(middle + Vector3::new(3.0, 0.5, 30.0), middle, Vector3::Y).unwrap();
    let (data, camera) = draw(&scene, &view(eye));
    let (to_world, points) = (to_camera(&camera).inverse().unwrap(), points(&data, &camera));
    assert!(points.len() > 2000);
    for (index, point) in points {
        assert!(((to_world * point).y() - 100.0).abs() < 1e-6);
        assert!((to_world * Vector3::from(data.normals()[index]) - Vector3::Y).length() < 1e-6);
    }
}

#[test]
fn normals_are_smooth_under_a_mirroring_stretch_and_face_the_camera_from_inside() {
    let (radii, material) = ([-2.0, 1.0, 1.5], Material::default().with_double_sided());
    let stretch = Affine3::scale(radii.map(|radius| radius * 2.0));
    let scene = alone(Shape::new(Mesh::sphere(), material).with_matrix(stretch));
    let inside = Eye::looking_at(Point3::new(0.2, 0.1, 0.3), Point3::ORIGIN, Vector3::Y).unwrap();
    for (eye, side) in eyes().map(|eye| (eye, 1.0)).into_iter().chain([(inside, -1.0)]) {
        let (data, camera) = draw(&scene, &view(eye));
        let (to_world, points) = (to_camera(&camera).inverse().unwrap(), points(&data, &camera));
        assert!(points.len() > 1000);
        for (index, point) in points {
            let point = (to_world * point).to_array();
            let outwards = Vector3::from([0, 1, 2].map(|i| point[i] / (radii[i] * radii[i])));
            let found = to_world * Vector3::from(data.normals()[index]);
            assert!((found - outwards.normalized().unwrap() * side).length() < 0.02);
        }
    }
}

#[test]
fn holes_and_faint_surfaces_are_seen_through_in_every_layer() {
    let half = Image::from_fn([8, 1], |x, _| Srgba8::new(9, 9, 9, if x < 4 { 0 } else { 255 }));
    let map = Map {
        sampler: Sampler::default(),
        ..Map::new(Texture::new(half.unwrap(), Encoding::Srgb))
    };
    let glass =
        |alpha| Material::unlit(Rgba::new(1.0, 1.0, 1.0, alpha)).with_alpha(AlphaMode::Blend);
    let cut_out = Material::default().with_color_map(map).with_alpha(AlphaMode::Mask(0.5));
    let eye = Eye::looking_at(Point3::new(0.0, 2.0, 0.0), Point3::ORIGIN, Vector3::Y).unwrap();
    let view = view(eye.with_camera(Camera::new(Lens::Orthographic(0.75))));
    for (material, expected) in [(cut_out, [1, 2]), (glass(0.4), [1, 1]), (glass(0.6), [2, 2])] {
        let mut scene = alone(Shape::new(Mesh::plane(), Material::default()));
        let front = Shape::new(Mesh::plane(), material).with_matrix(at(0.0, 0.5, 0.0));
        scene.add(scene.root(), "front", front).unwrap();
        let (data, _) = draw(&scene, &view);
        let places = [24, 72].map(|x| 36 * SIZE[0] as usize + x);
        assert_eq!(places.map(|at| data.mask()[at]), expected);
        assert_eq!(
            places.map(|at| data.depth()[at]),
            expected.map(|id| [2.0, 1.5][id as usize - 1])
        );
    }
}

#[test]
fn lines_and_points_have_their_depth_and_face_the_camera() {
    let eye = Eye::looking_at(Point3::new(0.0, 0.0, 5.0), Point3::ORIGIN, Vector3::Y).unwrap();
    for lens in [Camera::default().lens, Lens::Orthographic(3.0)] {
        for topology in [Topology::Lines, Topology::Points] {
            let mesh = Mesh::new(topology, [[-0.5, 0.1, 1.0], [0.5, 0.3, 1.0]], [0, 1]).unwrap();
            let scene = alone(Shape::new(mesh, Material::default()));
            let (data, camera) = draw(&scene, &view(eye.with_camera(Camera::new(lens))));
            let points = points(&data, &camera);
            assert!(points.len() >= 2);
            for (index, point) in points {
                assert!((point.z() - 4.0).abs() < 1e-5);
                assert_eq!(data.normals()[index], [0.0, 0.0, -1.0]);
            }
        }
    }
}

#[test]
fn ids_do_not_change_when_parts_are_hidden_and_boxes_fit_the_mask() {
    let mut arm = arm([1.0; 3]);
    let listed = |scene: &Scene| {
        let (data, camera) = draw(scene, &view(eyes()[0]));
        for part in &camera.parts {
            let places = (0..).zip(data.mask()).filter(|(_, id)| **id == part.id);
            let (xs, ys): (Vec<u32>, Vec<u32>) =
                places.map(|(at, _): (u32, _)| (at % SIZE[0], at / SIZE[0])).unzip();
            let [left, top] = [&xs, &ys].map(|all| *all.iter().min().unwrap());
            let [right, bottom] = [&xs, &ys].map(|all| *all.iter().max().unwrap() + 1);
            assert_eq!(part.pixels as usize, xs.len());
            assert_eq!(part.bounds, [left, top, right - left, bottom - top]);
        }
        let line = |part: &ck_scene::SeenPart| format!("{} {} {}", part.id, part.name, part.path);
        camera.parts.iter().map(line).collect::<Vec<_>>()
    };
    let all = ["1 body body", "2 upper body/upper", "3 lower body/upper/lower"];
    assert_eq!(listed(&arm.scene), all);
    let shape = arm.scene.find_path("body/shape").unwrap();
    arm.scene[shape].hidden = true;
    assert_eq!(listed(&arm.scene), all[1..]);
}

#[test]
fn bands_join_and_buffers_serve_another_size() {
    let (scene, mut data) = (arm([1.0; 3]).scene, Data::new([DataLayer::Depth]));
    let (parts, mut renderer) = (Parts::new(&scene), Renderer::new());
    let mut draw = |size| {
        let shot = Shot::new(&scene, &View::new(size).with_viewpoint(eyes()[1])).unwrap();
        shot.render_data(&mut renderer, &parts, &mut data).unwrap();
        assert!(data.mask().is_empty() && data.normals().is_empty());
        data.depth().to_vec()
    };
    // A band of the wide picture has 256 rows, and its middle is the narrow one.
    let (wide, narrow) = (draw([16384, 400]), draw([400, 400]));
    let middle = wide.chunks(16384).flat_map(|row| &row[7992..8392]);
    assert!(
        narrow[..400 * 256].iter().any(|&it| it > 0.0)
            && narrow[400 * 256..].iter().any(|&it| it > 0.0)
    );
    assert!(middle.zip(&narrow).filter(|(a, b)| (*a - *b).abs() > 1e-5).count() < 20);
}

#[test]
fn a_shape_that_the_parts_lack_and_a_layer_that_was_not_drawn_are_errors() {
    let (scene, mut data) = (arm([1.0; 3]).scene, Data::new([DataLayer::Depth]));
    let (shot, mut renderer) = (Shot::new(&scene, &view(eyes()[0])).unwrap(), Renderer::new());
    let outcome = shot.render_data(&mut renderer, &Parts::new(&Scene::new()), &mut data);
    assert!(matches!(outcome, Err(Error::NoSuchNode)));
    shot.render_data(&mut renderer, &Parts::new(&scene), &mut data).unwrap();
    assert!(data.write_npy(DataLayer::Mask, Vec::new()).is_err());
    assert!(data.write_png(DataLayer::Normals, Vec::new()).is_err());
}

#[test]
fn a_masks_png_has_the_colours_of_its_ids_with_few_parts_or_many() {
    for count in [255, 256] {
        let (mut scene, cube) = (Scene::new(), Shape::new(Mesh::cube(), Material::default()));
        for index in 0..count {
            let place = at(f64::from(index % 16), 0.0, f64::from(index / 16));
            scene.add(scene.root(), "", cube.clone().with_matrix(place)).unwrap();
        }
        let ((data, camera), mut file) = (draw(&scene, &View::new([400, 300])), Vec::new());
        assert!(camera.parts.len() > 250);
        data.write_png(DataLayer::Mask, &mut file).unwrap();
        let expected: Vec<_> = data.mask().iter().map(|&id| Part::color_of(id)).collect();
        assert!(Image::from_png(&file).unwrap().pixels() == expected);
        let colors: std::collections::HashSet<_> = camera.parts.iter().map(|it| it.color).collect();
        assert_eq!(colors.len(), camera.parts.len());
    }
}
