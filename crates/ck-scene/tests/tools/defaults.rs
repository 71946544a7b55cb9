//! Awkward scenes that must look right with nothing set.

use ck_scene::math::{Affine3, Point3, Trs3, Vector3};
use ck_scene::{
    Beam, Eye, Image, Light, Lighting, Material, Mesh, Rgba, Samples, Scene, Shape, Srgba8,
    Topology, View, ViewFile,
};

const CORNERS: [[f32; 3]; 4] =
    [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];

fn square(material: Material) -> Shape {
    Shape::new(Mesh::new(Topology::Triangles, CORNERS, [0, 1, 2, 0, 2, 3]).unwrap(), material)
}

fn scene_of(shapes: impl IntoIterator<Item = Shape>) -> Scene {
    let mut scene = Scene::new();
    for shape in shapes {
        scene.add(scene.root(), "shape", shape).unwrap();
    }
    scene
}

fn view_from(position: [f64; 3]) -> View {
    let eye = Eye::looking_at(position.into(), Point3::ORIGIN, Vector3::Y).unwrap();
    View::new([64, 64]).with_background(Srgba8::BLACK).with_viewpoint(eye)
}

fn middle(scene: &Scene, view: &View) -> Srgba8 {
    scene.render(view).unwrap().pixel(32, 32).unwrap()
}

#[test]
fn lights_in_physical_units_leave_a_surface_its_colour() {
    for light in [Light::new(Beam::Directional, 217.0), Light::new(Beam::Point, 17_300.0)] {
        let mut scene = scene_of([square(Material::lambert(Rgba::opaque(0.5, 0.02, 0.02)))]);
        let stand = scene.add(scene.root(), "stand", Trs3::from_translation(Vector3::Z * 6.0));
        scene.add(stand.unwrap(), "light", light).unwrap();
        let view = view_from([0.0, 0.0, 5.0]);
        let adapted = middle(&scene, &view);
        assert!(adapted.r > 200 && adapted.g < 70, "{adapted:?}");
        let named = middle(&scene, &view.with_lighting(Lighting::Scene { ambient: 0.0 }));
        assert!(named.g > 200, "{named:?}");
    }
}

#[test]
fn something_far_away_does_not_cut_off_the_foreground() {
    for far in [-1e9, 1e9] {
        let moon = square(Material::default()).with_matrix(Affine3::translation(Vector3::Z * far));
        let scene = scene_of([square(Material::unlit(Srgba8::WHITE)), moon]);
        assert_eq!(middle(&scene, &view_from([3.0, 2.0, 5.0])), Srgba8::WHITE, "{far}");
    }
}

#[test]
fn a_models_lines_show_whole_on_its_faces() {
    let lines = Mesh::new(Topology::Lines, CORNERS, [0, 2, 1, 3]).unwrap();
    let lines = Shape::new(lines, Material::unlit(Srgba8::WHITE));
    let face = square(Material::unlit(Srgba8::BLACK));
    for samples in [Samples::One, Samples::Four] {
        let view = view_from([3.0, 2.0, 4.0]).with_samples(samples);
        let alone: Image = scene_of([lines.clone()]).render(&view).unwrap();
        assert!(alone.pixels().iter().any(|pixel| pixel.r > 200));
        assert!(scene_of([lines.clone(), face.clone()]).render(&view).unwrap() == alone);
    }
}

#[test]
fn a_shape_that_is_mirrored_and_flattened_shows() {
    let flat = square(Material::unlit(Srgba8::WHITE)).with_matrix(Affine3::scale([-1.0, 1.0, 0.0]));
    assert_eq!(middle(&scene_of([flat]), &view_from([3.0, 2.0, 5.0])), Srgba8::WHITE);
}

#[test]
fn a_near_plane_in_a_view_file_keeps_its_zoom() {
    let mut scene = scene_of([square(Material::default())]);
    let [plain, near] = ["", r#", "near": 0.1"#].map(|more| {
        let text = format!(r#"{{"camera": {{"zoom": 2, "fov": 40{more}}}}}"#);
        let view = text.parse::<ViewFile>().unwrap().apply(&mut scene, &View::new([64, 64]));
        view.unwrap().eye(&scene).unwrap().camera.lens
    });
    assert_eq!(plain, near);
}
