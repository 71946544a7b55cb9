//! Placing a camera so that a scene fills the picture.
//!
//! The directions of the four sides of the view are known beforehand. Each side is pushed in until
//! it touches a vertex, and the camera goes where opposite sides meet. That fits the geometry as it
//! is projected, in one pass over the vertices.

use ck_math::{Angle, Point3, Rigid3, Rotation3, Vector3};

use super::eye::{Eye, upright};
use super::flat;
use super::vertices::reach;
use crate::{Camera, Error, Lens, NodeId, Scene, View};

/// The share of the picture's width or height that the scene takes.
pub(super) const FILL: f64 = 0.9;

/// A direction to see a whole scene from, about the view's [`up`](View::up).
///
/// An angle that is not given is that of a three-quarter view, 30° round and 20° up. With neither
/// given, a flat scene is seen face on instead, from the side that its one-sided triangles show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// How far the camera has gone round from the front, to the right as seen from there.
    pub azimuth: Option<Angle>,
    /// How far it is above the horizon.
    pub elevation: Option<Angle>,
    /// How much larger the scene appears than when it just fits.
    pub zoom: f64,
    /// The vertical field of view, or `None` for an orthographic camera.
    pub fov: Option<Angle>,
}

impl Default for Framing {
    fn default() -> Self {
        Self { azimuth: None, elevation: None, zoom: 1.0, fov: Some(Camera::DEFAULT_FOV) }
    }
}

impl Framing {
    /// The eye from which the shapes that are not hidden fill a picture with this view's size and
    /// upward direction.
    ///
    /// # Errors
    /// [`Error::View`] or [`Error::Projection`], if a number is out of its range.
    pub fn eye(&self, scene: &Scene, view: &View) -> Result<Eye, Error> {
        self.eye_on(scene, scene.root(), view)
    }

    /// The same for a node and all below it.
    ///
    /// # Errors
    /// As [`eye`](Self::eye).
    pub fn eye_on(&self, scene: &Scene, top: NodeId, view: &View) -> Result<Eye, Error> {
        let rotation = self.checked_rotation(scene, top, view)?;
        let aspect = f64::from(view.size[0]) / f64::from(view.size[1]);
        let slope = self.fov.map_or(0.0, |fov| (fov / 2.0).tan());
        let (across, upwards) = (slope * aspect * FILL, slope * FILL);
        let sides = [
            [1.0, 0.0, across],
            [-1.0, 0.0, across],
            [0.0, 1.0, upwards],
            [0.0, -1.0, upwards],
            [0.0, 0.0, 1.0],
            [0.0, 0.0, -1.0],
        ];
        // Measuring from the middle keeps a model that is far from the origin exact.
        let middle = Rigid3::new(scene.bounds_of(top).center().to_vector(), rotation);
        let reach = reach(scene, top, middle.inverse().to_affine(), sides.map(Vector3::from));
        // An empty scene, or a single point, has no size to fit.
        let has_size = (0..3).any(|axis| reach[2 * axis] + reach[2 * axis + 1] > 0.0);
        let [right, left, top, bottom, front, back] = if has_size { reach } else { [1.0; 6] };

        let (width, height, depth) = (right + left, top + bottom, front + back);
        let extent = width.max(height).max(depth);
        let (lens, z) = match self.fov {
            Some(_) => {
                let fov = Angle::atan2(slope, self.zoom) * 2.0;
                // A thin shape that points at the camera must not reach it.
                (
                    Lens::Perspective(fov),
                    (width / across / 2.0).max(height / upwards / 2.0).max(front + extent / 20.0),
                )
            }
            None => (
                Lens::Orthographic(
                    (width / aspect).max(height).max(extent * 1e-6) / FILL / self.zoom,
                ),
                front + extent,
            ),
        };
        let position = middle * Point3::new((right - left) / 2.0, (top - bottom) / 2.0, z);
        Ok(Eye {
            pose: Rigid3::new(position.to_vector(), rotation),
            camera: Camera::new(lens),
            distance: z - (front - back) / 2.0,
        })
    }

    fn checked_rotation(
        &self,
        scene: &Scene,
        top: NodeId,
        view: &View,
    ) -> Result<Rotation3, Error> {
        ck_raster::Frame::new(view.size).region()?;
        if let Some(fov) = self.fov {
            Camera::new(Lens::Perspective(fov)).projection(view.size, || 1.0..=1.0)?;
        }
        if !(self.zoom > 0.0 && self.zoom.is_finite()) {
            return Err(Error::View("zoom"));
        }
        let upright = view.level()?;
        let [azimuth, elevation] = self.angles(scene, top, view.up);
        if !(azimuth + elevation).is_finite() {
            return Err(Error::View("azimuth or elevation"));
        }
        Ok(turned(upright, [azimuth, elevation]))
    }

    /// With the angles that it has for this scene, whatever it then frames.
    pub(super) fn settled(&self, scene: &Scene, up: Vector3) -> Self {
        let [azimuth, elevation] = self.angles(scene, scene.root(), up).map(Some);
        Self { azimuth, elevation, ..*self }
    }

    /// The azimuth and the elevation.
    fn angles(&self, scene: &Scene, top: NodeId, up: Vector3) -> [Angle; 2] {
        let usual = [
            self.azimuth.unwrap_or(Angle::degrees(30.0)),
            self.elevation.unwrap_or(Angle::degrees(20.0)),
        ];
        let face_on = |upright: Rotation3| {
            let (up, back) = (upright * Vector3::Y, turned(upright, usual) * Vector3::Z);
            let [x, y, z] = (upright.inverse() * flat::facing(scene, top, up, back)?).to_array();
            let level = (x * x + z * z).sqrt();
            // From almost straight above, the azimuth would only roll the picture.
            let azimuth = if level < 0.1 { Angle::ZERO } else { Angle::atan2(x, z) };
            Some([azimuth, Angle::atan2(y, level)])
        };
        let is_free = self.azimuth.or(self.elevation).is_none();
        upright(up).filter(|_| is_free).and_then(face_on).unwrap_or(usual)
    }
}

fn turned(upright: Rotation3, [azimuth, elevation]: [Angle; 2]) -> Rotation3 {
    upright * Rotation3::about_y(azimuth) * Rotation3::about_x(-elevation)
}
