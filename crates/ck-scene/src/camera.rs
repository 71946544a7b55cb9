//! Cameras.

use std::ops::RangeInclusive;

use ck_math::{Angle, Intrinsics, Projection, ProjectionError};

/// How a camera maps what is before it to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// With this vertical field of view. The horizontal one follows from the picture's shape.
    Perspective(Angle),
    /// With this height of view, in the scene's units.
    Orthographic(f64),
    /// A calibrated camera, in pixels of the picture.
    Pinhole(Intrinsics),
}

/// A lens and a range of depth. As a node, it sits at its parent's origin and looks down −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The lens.
    pub lens: Lens,
    /// The distance before which nothing shows. Without one, it is fitted to the scene.
    pub near: Option<f64>,
    /// The distance beyond which nothing shows. Without one, nothing is too far.
    pub far: Option<f64>,
}

impl Camera {
    /// The field of view of a camera for which none is given.
    pub const DEFAULT_FOV: Angle = Angle::degrees(35.0);

    /// A camera that sees all of a scene's depth.
    pub const fn new(lens: Lens) -> Self {
        Self { lens, near: None, far: None }
    }

    /// The projection for a picture of this size. `depths` gives the least and the greatest distance
    /// of the scene along the view axis, and is called only if they are needed.
    ///
    /// # Errors
    /// If the lens, the size or the range of depth is not valid.
    pub fn projection(
        &self,
        size: [u32; 2],
        depths: impl FnOnce() -> RangeInclusive<f64>,
    ) -> Result<Projection, ProjectionError> {
        let aspect = f64::from(size[0]) / f64::from(size[1]);
        match self.lens {
            Lens::Perspective(fov) => {
                let (near, far) = self.perspective_range(depths);
                Projection::perspective(fov, aspect, near, far)
            }
            Lens::Pinhole(intrinsics) => {
                let (near, far) = self.perspective_range(depths);
                Projection::pinhole(intrinsics, size, near, far)
            }
            Lens::Orthographic(height) => {
                let (near, far) = self.orthographic_range(height, depths);
                Projection::orthographic(height * aspect, height, near, far)
            }
        }
    }

    /// Reversed depth is as precise at any distance, so a near plane costs nothing by being close.
    fn perspective_range(&self, depths: impl FnOnce() -> RangeInclusive<f64>) -> (f64, f64) {
        let far = self.far.unwrap_or(f64::INFINITY);
        let near = self.near.unwrap_or_else(|| {
            let (least, greatest) = depths().into_inner();
            let near = if least > 0.0 { least / 2.0 } else { greatest * 1e-10 };
            if near > 0.0 && near.is_finite() { near } else { 1.0 }.min(far / 2.0)
        });
        (near, far)
    }

    fn orthographic_range(
        &self,
        height: f64,
        depths: impl FnOnce() -> RangeInclusive<f64>,
    ) -> (f64, f64) {
        if let (Some(near), Some(far)) = (self.near, self.far) {
            return (near, far);
        }
        let (least, greatest) = depths().into_inner();
        // Room for rounding, also where the scene is flat.
        let margin = (greatest - least).max(height).max(greatest.abs() * 1e-3) / 100.0;
        let near = self.near.unwrap_or(
            (least - margin).max(0.0).min(self.far.map_or(f64::INFINITY, |far| far - margin)),
        );
        (near, self.far.unwrap_or(greatest.max(near) + margin))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Lens::Perspective(Self::DEFAULT_FOV))
    }
}
