//! Moving an eye about its target.

use ck_math::{Angle, Point3, Rigid3, ScreenPoint, Vector3};

use crate::{Eye, Lens, View};

/// The least distance or height of view, as a share of the target's distance from the origin.
/// Any closer, and rounding would lose the target.
const CLOSEST: f64 = 1e-9;

/// Orbits, pans and zooms an [`Eye`] by the pointer. A movement that cannot be followed, such as
/// one that is not finite, leaves the eye as it is.
///
/// A camera node's eye has no target until [`Eye::focused_on`] gives it one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The scene's upward direction, which orbits turn about.
    pub up: Vector3,
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
}

impl Orbit {
    /// For a view's size and upward direction.
    pub fn new(view: &View) -> Self {
        Self { up: view.up, size: view.size }
    }

    /// Goes round the target, so that the scene turns with the pointer: half a turn for the picture's
    /// height. The horizon stays level, and the eye stops straight above and below.
    pub fn turn(&self, eye: Eye, from: ScreenPoint, to: ScreenPoint) -> Eye {
        let per_pixel = Angle::HALF_TURN / f64::from(self.size[1]);
        let [right, top, back] = eye.pose.rotation.axes();
        let elevation = Angle::atan2(back.dot(self.up), top.dot(self.up)).to_radians();
        // An eye that starts beyond a pole may come back, but does not jump.
        let pole = Angle::QUARTER_TURN.to_radians().max(elevation.abs());
        let raised = (elevation + per_pixel.to_radians() * (to.y - from.y)).min(pole).max(-pole);
        let turned = eye
            .orbited(right, Angle::radians(elevation - raised))
            .orbited(self.up, per_pixel * (from.x - to.x));
        let is_finite = turned.pose.to_affine().is_finite() && (to.y - from.y).is_finite();
        if is_finite { turned } else { eye }
    }

    /// Moves sideways, so that what is as far as the target stays under the pointer.
    pub fn pan(&self, eye: Eye, from: ScreenPoint, to: ScreenPoint) -> Eye {
        let [from, to] = [from, to].map(|pointer| eye.seen_at(pointer, eye.distance, self.size));
        from.zip(to).map_or(eye, |(from, to)| moved(eye, from - to))
    }

    /// Makes what is at the target `factor` times as large. A perspective eye comes closer, but
    /// never reaches it, and an orthographic one narrows its view.
    pub fn zoom(&self, eye: Eye, factor: f64) -> Eye {
        let least = (eye.target().distance(Point3::ORIGIN) * CLOSEST).max(1e-30);
        let shrunk = |length: f64| {
            let is_valid = factor > 0.0 && factor.is_finite() && length / factor < 1e30;
            if is_valid { (length / factor).max(least.min(length)) } else { length }
        };
        let mut zoomed = eye;
        if let Lens::Orthographic(height) = &mut zoomed.camera.lens {
            *height = shrunk(*height);
            return zoomed;
        }
        zoomed.distance = shrunk(eye.distance);
        moved(zoomed, Vector3::Z * (zoomed.distance - eye.distance))
    }

    /// The same about the pointer: what is under it, as far as the target, stays there.
    pub fn zoom_at(&self, eye: Eye, factor: f64, pointer: ScreenPoint) -> Eye {
        let zoomed = self.zoom(eye, factor);
        let [before, after] = [eye, zoomed].map(|it| it.seen_at(pointer, it.distance, self.size));
        before.zip(after).map_or(eye, |(before, after)| {
            moved(zoomed, Vector3::new(before.x() - after.x(), before.y() - after.y(), 0.0))
        })
    }
}

/// By a step along its own axes.
fn moved(eye: Eye, step: Vector3) -> Eye {
    Eye { pose: eye.pose * Rigid3::from_translation(step), ..eye }
}
