//! Two robots on a ground, seen from a camera in the sky.

mod ground;
mod robot;

use std::sync::LazyLock;

use ck_scene::math::{Angle, Point3, Rigid3, Rotation3, Vector3};
use ck_scene::{Beam, Camera, Error, Lens, Light, Lighting, Scene, Shadows, Srgba8, View};
use robot::{Limb, Robot};

use crate::Demo;

pub(crate) const DEMO: Demo = Demo {
    name: "robots",
    caption: "Each joint is a rigid transform that carries all the parts below it.",
    controls: &[],
    scene: |_| Ok(BUILT.0.clone()),
    view: || BUILT.1.clone(),
};

/// A clone of a scene shares its meshes and textures, and keeps its node ids.
static BUILT: LazyLock<(Scene, View)> =
    LazyLock::new(|| build().expect("the robots take no input, and a test builds them"));

/// It stands and waves.
const AMBER: Robot = Robot {
    name: "amber",
    paint: Srgba8::opaque(0xFF, 0x9A, 0x2E),
    glow: Srgba8::opaque(0x8C, 0xF4, 0xFF),
    waist: [0.0, 0.0, -4.0],
    neck: [-8.0, 4.0, -9.0],
    arms: [
        Limb { swing: -14.0, spread: 38.0, bend: [-12.0, -84.0] },
        Limb { swing: 8.0, spread: 104.0, bend: [0.0, 56.0] },
    ],
    legs: [
        Limb { swing: 0.0, spread: 10.0, bend: [0.0, -6.0] },
        Limb { swing: 0.0, spread: 5.0, bend: [0.0, -9.0] },
    ],
};

/// It marches up to the other.
const TEAL: Robot = Robot {
    name: "teal",
    paint: Srgba8::opaque(0x24, 0xC4, 0xBC),
    glow: Srgba8::opaque(0xFF, 0xE5, 0x8A),
    waist: [-3.0, 0.0, 0.0],
    neck: [-9.0, 28.0, 5.0],
    arms: [
        Limb { swing: -48.0, spread: 16.0, bend: [52.0, 0.0] },
        Limb { swing: 52.0, spread: 12.0, bend: [62.0, 0.0] },
    ],
    legs: [
        Limb { swing: 66.0, spread: 3.0, bend: [-52.0, 0.0] },
        Limb { swing: -3.0, spread: 0.0, bend: [0.0, 0.0] },
    ],
};

fn build() -> Result<(Scene, View), Error> {
    let mut scene = Scene::new();
    let root = scene.root();
    ground::add(&mut scene)?;
    for (robot, [x, z], heading) in [(AMBER, [-0.82, 0.3], 16.0), (TEAL, [0.98, -0.1], -48.0)] {
        let turn = Rotation3::about_y(Angle::degrees(heading));
        robot.add(&mut scene, Rigid3::new(Vector3::new(x, 0.0, z), turn))?;
    }

    let aimed = |from| Rigid3::look_at(from, Point3::new(0.0, 0.86, 0.0), Vector3::Y);
    for (name, from, color, intensity) in [
        ("sun", Point3::new(-3.0, 6.0, 4.5), [1.0, 0.94, 0.84], 0.85),
        ("back light", Point3::new(5.0, 2.5, -2.0), [0.6, 0.75, 1.0], 0.45),
    ] {
        let stand = scene.add(root, name, aimed(from)?)?;
        scene.add(stand, "light", Light { color, ..Light::new(Beam::Directional, intensity) })?;
    }
    let sky = scene.add(root, "sky", aimed(Point3::new(0.0, 2.9, 7.4))?)?;
    let camera =
        scene.add(sky, "sky camera", Camera::new(Lens::Perspective(Angle::degrees(28.0))))?;

    let view = View::default()
        .with_viewpoint(camera)
        .with_lighting(Lighting::Scene { ambient: 0.3 })
        .with_shadows(Shadows::Off)
        .with_background(Srgba8::opaque(0x2B, 0x33, 0x4D));
    Ok((scene, view))
}
