//! Calibrated cameras in OpenCV's conventions.
//!
//! OpenCV's camera looks down +Z with y down, which is ours after a half turn about x.
//! Its pixel centres are at whole numbers, half a pixel before ours.

use crate::projection::positive;
use crate::screen::half;
use crate::{Affine3, Projection, ProjectionError, Rigid3, Rotation3, Vector3};

/// How far given extrinsics may be from a rotation. It admits numbers typed to three decimals.
const ORTHONORMAL_TOLERANCE: f64 = 2e-3;

/// From OpenCV's camera frame to ours, and back.
fn half_turn() -> Affine3 {
    Affine3::scale([1.0, -1.0, -1.0])
}

/// The entries of OpenCV's camera matrix K, in pixels.
///
/// The first pixel's centre is at (0, 0), so the middle of a 640 × 480 image is at (319.5, 239.5).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intrinsics {
    /// The horizontal focal length.
    pub fx: f64,
    /// The vertical focal length.
    pub fy: f64,
    /// The column where the view axis meets the image.
    pub cx: f64,
    /// The row where the view axis meets the image, counted from the top.
    pub cy: f64,
}

impl Intrinsics {
    /// The rows of K.
    pub const fn to_rows(&self) -> [[f64; 3]; 3] {
        [[self.fx, 0.0, self.cx], [0.0, self.fy, self.cy], [0.0, 0.0, 1.0]]
    }
}

impl Projection {
    /// The perspective of a calibrated camera with an image of `[width, height]` pixels. `far` may be infinite.
    ///
    /// # Errors
    /// Unless the focal lengths and sizes are positive, the principal point is finite and 0 < `near` < `far`.
    pub fn pinhole(
        intrinsics: Intrinsics,
        size: [u32; 2],
        near: f64,
        far: f64,
    ) -> Result<Self, ProjectionError> {
        let Intrinsics { fx, fy, cx, cy } = intrinsics;
        let width = positive("image's width", size[0].into())?;
        let height = positive("image's height", size[1].into())?;
        let scale = [
            2.0 * positive("focal length fx", fx)? / width,
            2.0 * positive("focal length fy", fy)? / height,
        ];
        let offset = [(2.0 * cx + 1.0) / width - 1.0, 1.0 - (2.0 * cy + 1.0) / height];
        Self::new(true, scale, offset, near, far)
    }

    /// The intrinsics for an image of `[width, height]` pixels, or `None` for an orthographic projection.
    pub fn intrinsics(&self, size: [u32; 2]) -> Option<Intrinsics> {
        let [half_width, half_height] = half(size);
        self.is_perspective().then(|| Intrinsics {
            fx: self.scale[0] * half_width,
            fy: self.scale[1] * half_height,
            cx: (1.0 + self.offset[0]) * half_width - 0.5,
            cy: (1.0 - self.offset[1]) * half_height - 0.5,
        })
    }
}

impl Rigid3 {
    /// The pose of the camera with OpenCV's world-to-camera matrix `[R | t]`.
    /// It is `None` unless R is a rotation to about three decimals and t is finite.
    pub fn from_extrinsics(rows: [[f64; 4]; 3]) -> Option<Self> {
        let view = half_turn() * Affine3::from_rows(rows);
        let rotation = Rotation3::from_axes(view.axes())?;
        let agrees =
            |(a, b): (Vector3, Vector3)| (a - b).largest_magnitude() <= ORTHONORMAL_TOLERANCE;
        let rigid = view.is_finite() && rotation.axes().into_iter().zip(view.axes()).all(agrees);
        rigid.then(|| Self::new(view.origin().to_vector(), rotation).inverse())
    }

    /// OpenCV's world-to-camera matrix `[R | t]` for a camera with this pose.
    pub fn to_extrinsics(&self) -> [[f64; 4]; 3] {
        (half_turn() * self.inverse().to_affine()).to_rows()
    }
}
