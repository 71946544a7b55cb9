use ck_scene::math::{Point3, ScreenPoint, Vector3};
use ck_scene::{
    Eye, Image, Material, Mesh, Overlays, Renderer, Scene, Shape, Shot, View, ViewShading,
};

use crate::arm::{Arm, SIZE, arm, eyes, view};

const NONE: Overlays = Overlays { edges: false, grid: false, axes: false };

fn pixels() -> impl Iterator<Item = (u32, u32)> {
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)))
}

fn changed(a: &Image, b: &Image) -> Vec<(u32, u32)> {
    pixels().filter(|&(x, y)| a.pixel(x, y) != b.pixel(x, y)).collect()
}

fn alone(mesh: Mesh) -> Scene {
    let mut scene = Scene::new();
    scene.add(scene.root(), "", Shape::new(mesh, Material::default())).unwrap();
    scene
}

#[test]
fn a_shared_edge_is_listed_once_and_the_list_is_kept() {
    let mesh = Mesh::plane();
    assert_eq!(mesh.edges().unwrap().primitive_count(), 5);
    assert!(std::ptr::eq(mesh.edges().unwrap(), mesh.edges().unwrap()));
}

#[test]
fn normals_are_stored_as_their_bytes() {
    let scene = alone(Mesh::plane());
    for step in (0..40).map(f64::from) {
        let place = Point3::new(libm::sin(step), 0.3 + step / 30.0, libm::cos(step));
        let up = Vector3::new(libm::sin(step * 3.0), libm::cos(step * 3.0), 0.1);
        let eye = Eye::looking_at(place, Point3::ORIGIN, up).unwrap();
        let image = scene.render(&view(eye).with_shading(ViewShading::Normals)).unwrap();
        let (pixel, normal) = (image.pixel(48, 36).unwrap(), eye.pose.inverse() * Vector3::Y);
        for (byte, part) in [pixel.r, pixel.g, pixel.b].into_iter().zip(normal.to_array()) {
            assert!((f64::from(byte) - (part + 1.0) * 127.5).abs() < 0.6, "{pixel:?} {normal:?}");
        }
    }
}

#[test]
fn depth_darkens_with_distance() {
    let (scene, mut renderer) = (arm([1.0; 3]).scene, Renderer::new());
    for eye in eyes() {
        let shot = Shot::new(&scene, &view(eye).with_shading(ViewShading::Depth)).unwrap();
        let image = shot.render(&mut renderer).unwrap();
        let mut greys: Vec<(f64, u8)> = pixels()
            .filter_map(|(x, y)| {
                let pick = shot.pick(&mut renderer, ScreenPoint::pixel_center(x, y))?;
                Some((eye.focused_on(pick.point).distance, image.pixel(x, y)?.r))
            })
            .collect();
        greys.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(greys.is_sorted_by(|a, b| b.1 <= a.1.saturating_add(1)));
        assert!(greys[0].1 - greys[greys.len() - 1].1 > 100);
    }
}

#[test]
fn edges_on_a_sheet_are_the_whole_of_its_wireframe() {
    let (scene, view) =
        (alone(Mesh::plane()), View::new(SIZE).with_samples(ck_scene::Samples::One));
    let render = |view: View| scene.render(&view).unwrap();
    let wires = render(view.clone().with_shading(ViewShading::Wireframe));
    let wires = changed(&wires, &Scene::new().render(&view).unwrap());
    let edges = render(view.clone().with_overlays(Overlays { edges: true, ..NONE }));
    assert!(wires.len() > 150);
    assert_eq!(changed(&edges, &render(view)), wires);
}

#[test]
fn the_grid_is_level_under_the_scene_and_is_not_framed() {
    let scene = alone(Mesh::cube());
    for up in [Vector3::Y, Vector3::Z, -Vector3::X] {
        let framed = View::new(SIZE).with_up(up);
        let gridded = framed.clone().with_overlays(Overlays { grid: true, ..NONE });
        let [a, b] = [&framed, &gridded].map(|view| Shot::new(&scene, view).unwrap().eye());
        assert_eq!(a, b);

        // From the side, it is one row of pixels at the cube's foot.
        let side = up.any_perpendicular().unwrap() * 5.0;
        let eye =
            Eye::looking_at(side.to_point(), Point3::ORIGIN, up).unwrap().to_orthographic(SIZE);
        let [a, b] = [framed, gridded].map(|it| scene.render(&it.with_viewpoint(eye)).unwrap());
        let (foot, line) = (eye.to_screen((up * -0.5).to_point(), SIZE).unwrap(), changed(&a, &b));
        assert!(line.len() > 30);
        assert!(line.iter().all(|&(_, y)| (f64::from(y) + 0.5 - foot.y).abs() < 1.0));
    }
}

#[test]
fn the_axes_are_red_green_and_blue() {
    let eye = eyes()[0];
    let image = Scene::new().render(&view(eye).with_overlays(Overlays { axes: true, ..NONE }));
    let image = image.unwrap();
    for (index, axis) in Vector3::AXES.into_iter().enumerate() {
        let [x, y] = eye.to_screen(axis.to_point(), SIZE).unwrap().to_pixel(SIZE).unwrap();
        let pixel = image.pixel(x, y).unwrap();
        assert!([pixel.r, pixel.g, pixel.b][index] > 190, "{pixel:?}");
    }
}

#[test]
fn a_highlight_marks_all_of_a_subtree_and_little_else() {
    let (Arm { scene, body, upper, .. }, mut renderer) = (arm([1.0; 3]), Renderer::new());
    let shot = Shot::new(&scene, &view(eyes()[0])).unwrap();
    let plain = shot.render(&mut renderer).unwrap();
    let shot = shot.with_highlight(upper);
    let marked = changed(&plain, &shot.render(&mut renderer).unwrap());
    let mut of_body = [0, 0];
    for (x, y) in pixels() {
        match shot.pick(&mut renderer, ScreenPoint::pixel_center(x, y)) {
            Some(pick) if pick.part == body => of_body[usize::from(marked.contains(&(x, y)))] += 1,
            Some(_) => assert!(marked.contains(&(x, y))),
            None => {}
        }
    }
    assert!(of_body[0] > 4 * of_body[1] && marked.len() > 200, "{of_body:?}");
}
