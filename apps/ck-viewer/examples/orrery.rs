//! A scene of one's own, moved in each frame: three planets and a moon. Space pauses them, and V
//! rides along with the Earth.

use ck_viewer::Viewer;
use ck_viewer::scene::math::{Affine3, Angle, Point3, Rigid3, Rotation3, Vector3};
use ck_viewer::scene::{
    Beam, Camera, Error, Eye, Light, Lighting, Material, Mesh, NodeId, Scene, Shape, Srgba8, View,
};

struct Body {
    name: &'static str,
    color: Srgba8,
    diameter: f64,
    distance: f64,
    /// The seconds of one orbit.
    period: f64,
    moons: &'static [Body],
}

const fn body(
    name: &'static str,
    [r, g, b]: [u8; 3],
    diameter: f64,
    distance: f64,
    period: f64,
) -> Body {
    Body { name, color: Srgba8::opaque(r, g, b), diameter, distance, period, moons: &[] }
}

const PLANETS: [Body; 3] = [
    body("Venus", [230, 190, 130], 0.45, 1.5, 7.0),
    Body {
        moons: &[body("Moon", [200; 3], 0.18, 0.55, 2.0)],
        ..body("Earth", [60, 130, 240], 0.5, 2.8, 12.0)
    },
    body("Mars", [215, 95, 55], 0.4, 4.0, 22.0),
];

fn ball(diameter: f64, material: Material) -> Shape {
    Shape::new(Mesh::sphere(), material).with_matrix(Affine3::scale([diameter; 3]))
}

/// Hangs each body on an arm that turns about `hub`. Returns the arms with their periods.
fn add(scene: &mut Scene, hub: NodeId, bodies: &[Body]) -> Result<Vec<(NodeId, f64)>, Error> {
    let mut arms = Vec::new();
    for Body { name, color, diameter, distance, period, moons } in bodies {
        let arm = scene.add(hub, format!("orbit of {name}"), Rigid3::IDENTITY)?;
        let place = scene.add(arm, *name, Rigid3::from_translation(Vector3::Z * *distance))?;
        scene.add(place, "ball", ball(*diameter, Material::dielectric(*color, 0.6)))?;
        arms.push((arm, *period));
        arms.extend(add(scene, place, moons)?);
    }
    Ok(arms)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    let root = scene.root();
    scene.add(root, "Sun", ball(1.3, Material::unlit(Srgba8::opaque(255, 205, 80))))?;
    scene.add(root, "sunlight", Light::new(Beam::Point, 9.0))?;
    let arms = add(&mut scene, root, &PLANETS)?;

    // A camera node moves with its parent, as a shape does.
    let earth = scene.find("Earth").ok_or("there is no Earth")?;
    let seat = scene.add(earth, "seat", Rigid3::from_translation(Vector3::new(0.0, 0.5, 2.5)))?;
    scene.add(seat, "behind the Earth", Camera::default())?;

    // The default camera would frame only the first pose.
    let eye = Eye::looking_at(Point3::new(0.0, 7.0, 11.0), Point3::ORIGIN, Vector3::Y)?;
    let view = View::default()
        .with_viewpoint(eye)
        .with_lighting(Lighting::Scene { ambient: 0.15 })
        .with_background(Srgba8::opaque(10, 12, 24));

    let turn = |scene: &mut Scene, seconds: f64| {
        for &(arm, period) in &arms {
            if let Some(pose) = scene[arm].transform_mut() {
                pose.rotation = Rotation3::about_y(Angle::degrees(360.0 * seconds / period));
            }
        }
    };
    Ok(Viewer::new(scene).with_name("Orrery").with_view(view).with_update(turn).show()?)
}
