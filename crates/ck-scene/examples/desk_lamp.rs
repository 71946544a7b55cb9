//! A jointed lamp that carries its own spot light. Writes `desk_lamp.png`.

use ck_scene::math::{Affine3, Angle, Rigid3, Rotation3, Vector3};
use ck_scene::{Beam, Light, Lighting, Material, Mesh, Scene, Shape, Srgba8, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    let part = |mesh: Mesh, up: f64, size: [f64; 3]| {
        Shape::new(mesh, Material::lambert(Srgba8::opaque(230, 70, 60)))
            .with_matrix(Affine3::translation(Vector3::Y * up) * Affine3::scale(size))
    };
    let desk = Shape::new(Mesh::disc(), Material::default());
    scene.add(scene.root(), "desk", desk.with_matrix(Affine3::uniform_scale(4.0)))?;
    scene.add(scene.root(), "foot", part(Mesh::cylinder(), 0.05, [0.7, 0.1, 0.7]))?;

    // Each joint sits at the end of the arm before it. An arm's size is in its shape, so the joints
    // below it are not stretched.
    let joint = |up: f64, degrees: f64| {
        Rigid3::new(Vector3::Y * up, Rotation3::about_x(Angle::degrees(degrees)))
    };
    let shoulder = scene.add(scene.root(), "shoulder", joint(0.1, -20.0))?;
    scene.add(shoulder, "lower arm", part(Mesh::cylinder(), 0.5, [0.08, 1.0, 0.08]))?;
    let elbow = scene.add(shoulder, "elbow", joint(1.0, 80.0))?;
    scene.add(elbow, "upper arm", part(Mesh::cylinder(), 0.5, [0.08, 1.0, 0.08]))?;
    let wrist = scene.add(elbow, "wrist", joint(1.0, -75.0))?;
    scene.add(wrist, "shade", part(Mesh::cone(), -0.15, [0.6, 0.45, 0.6]))?;

    // A light shines down its −Z, which this turns towards the shade's opening.
    let bulb = scene.add(wrist, "bulb", joint(-0.1, -90.0))?;
    let beam = Beam::Spot { inner: Angle::degrees(22.0), outer: Angle::degrees(32.0) };
    scene.add(bulb, "light", Light::new(beam, 2.0))?;

    let view = View::default().with_lighting(Lighting::Scene { ambient: 0.25 });
    Ok(scene.render(&view)?.save_png("desk_lamp.png")?)
}
