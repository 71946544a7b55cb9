//! The view and the props of the pictures that are drawn from a scene.

use ck_raster::math::{Angle, Point3, Trs3, Vector3};
use ck_scene::{
    Camera, Error, Eye, Lens, Lighting, Renderer, Samples, Scene, Shading, Shape, Shot, Srgba8,
    ToneMap, View,
};

use super::{Drawn, SIZE};

pub(super) const SUN: Lighting =
    Lighting::Sun { towards: Vector3::new(-1.0, 2.0, 1.5), ambient: 0.08 };

/// A view of the origin from the front and above, which leaves nothing to a default.
pub(super) fn view(lighting: Lighting) -> Result<View, Error> {
    let lens = Lens::Perspective(Angle::degrees(32.0));
    let eye = Eye::looking_at(Point3::new(0.0, 2.2, 4.4), Point3::ORIGIN, Vector3::Y)?;
    let mut view = View::new(SIZE)
        .with_viewpoint(eye.with_camera(Camera { lens, near: Some(0.1), far: Some(100.0) }))
        .with_samples(Samples::Four)
        .with_background(Srgba8::opaque(24, 26, 34))
        .with_shading(Shading::Lambert)
        .with_tone_map(ToneMap::None)
        .with_lighting(lighting);
    view.exposure = 0.0;
    Ok(view)
}

pub(super) fn at(x: f64, y: f64, z: f64) -> Trs3 {
    Trs3::from_translation(Vector3::new(x, y, z))
}

/// Each shape below a transform of its own.
pub(super) fn scene(shapes: impl IntoIterator<Item = (Trs3, Shape)>) -> Result<Scene, Error> {
    let mut scene = Scene::new();
    for (transform, shape) in shapes {
        let place = scene.add(scene.root(), "place", transform)?;
        scene.add(place, "shape", shape)?;
    }
    Ok(scene)
}

pub(super) fn shoot(renderer: &mut Renderer, scene: &Scene, view: &View) -> Drawn {
    Ok(Shot::new(scene, view)?.render(renderer)?)
}
