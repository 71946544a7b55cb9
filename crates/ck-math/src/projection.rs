//! Camera projections, from view space to clip space.
//!
//! With d = −z the distance along the view axis, perspective divides by w = d and orthographic by w = 1.
//! Depth is reversed: 1 at the near plane and 0 at the far one. Under perspective it falls off as 1/d, and floats
//! crowd towards zero at the same rate, so the relative precision of distance is nearly constant.

use crate::{Angle, ClipPoint, Line3, Point3, Projective, ScreenPoint, Vector3};

/// How a camera that looks down −Z maps what it sees into clip space.
///
/// A projection is always finite and invertible, and its near plane is before its far plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    perspective: bool,
    /// Clip x and y are `scale` times view x and y, plus `offset` times w.
    pub(crate) scale: [f64; 2],
    pub(crate) offset: [f64; 2],
    /// Clip z is `depth_slope` times the distance, plus `depth_at_eye`.
    depth_slope: f64,
    depth_at_eye: f64,
    near: f64,
    far: f64,
}

/// Why parameters describe no projection.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ProjectionError {
    /// The field of view is not strictly between 0° and 180°.
    #[error("the field of view must be more than 0° and less than 180°, not {}°", .0.to_degrees() as f32)]
    FieldOfView(Angle),
    /// A quantity is zero, negative or not finite.
    #[error("the {name} must be positive and finite, not {value}")]
    NotPositive {
        /// Which quantity, in words.
        name: &'static str,
        /// What it was.
        value: f64,
    },
    /// The far plane is not beyond the near plane.
    #[error("the far distance ({far}) must be greater than the near distance ({near})")]
    DepthRange {
        /// The distance to the near plane.
        near: f64,
        /// The distance to the far plane.
        far: f64,
    },
    /// The parameters give a matrix that `f64` cannot hold.
    #[error("the projection's parameters are not finite, or are too extreme to compute with")]
    NotFinite,
}

pub(crate) fn positive(name: &'static str, value: f64) -> Result<f64, ProjectionError> {
    if value > 0.0 && value.is_finite() {
        Ok(value)
    } else {
        Err(ProjectionError::NotPositive { name, value })
    }
}

impl Projection {
    /// A centred perspective. `aspect` is width over height, and `far` may be infinite.
    ///
    /// # Errors
    /// Unless 0° < `vertical_fov` < 180°, 0 < `aspect` and 0 < `near` < `far`.
    pub fn perspective(
        vertical_fov: Angle,
        aspect: f64,
        near: f64,
        far: f64,
    ) -> Result<Self, ProjectionError> {
        if !(vertical_fov > Angle::ZERO && vertical_fov < Angle::HALF_TURN) {
            return Err(ProjectionError::FieldOfView(vertical_fov));
        }
        let zoom = 1.0 / (vertical_fov / 2.0).tan();
        Self::new(true, [zoom / positive("aspect ratio", aspect)?, zoom], [0.0; 2], near, far)
    }

    /// A parallel projection of a centred box, `width` by `height` in all. `near` may be zero or negative.
    ///
    /// # Errors
    /// Unless the sizes are positive, `near` < `far`, and all are finite.
    pub fn orthographic(
        width: f64,
        height: f64,
        near: f64,
        far: f64,
    ) -> Result<Self, ProjectionError> {
        Self::orthographic_off_center(
            [-width / 2.0, width / 2.0],
            [-height / 2.0, height / 2.0],
            near,
            far,
        )
    }

    /// A parallel projection of the box between the given values of x and y in view space.
    ///
    /// # Errors
    /// Unless `left` < `right`, `bottom` < `top`, `near` < `far`, and all are finite.
    pub fn orthographic_off_center(
        [left, right]: [f64; 2],
        [bottom, top]: [f64; 2],
        near: f64,
        far: f64,
    ) -> Result<Self, ProjectionError> {
        let width = positive("view's width", right - left)?;
        let height = positive("view's height", top - bottom)?;
        let offset = [-(left + right) / width, -(bottom + top) / height];
        Self::new(false, [2.0 / width, 2.0 / height], offset, near, far)
    }

    pub(crate) fn new(
        perspective: bool,
        scale: [f64; 2],
        offset: [f64; 2],
        near: f64,
        far: f64,
    ) -> Result<Self, ProjectionError> {
        let near_w = if perspective { positive("near distance", near)? } else { 1.0 };
        if far <= near || (far - near).is_nan() {
            return Err(ProjectionError::DepthRange { near, far });
        }
        let (depth_slope, depth_at_eye) = if perspective && far == f64::INFINITY {
            (0.0, near)
        } else {
            let fall =
                near_w / positive("distance from the near plane to the far plane", far - near)?;
            (-fall, fall * far)
        };
        let finite =
            offset.iter().chain([&depth_slope, &depth_at_eye]).all(|value| value.is_finite());
        if !(finite && scale.iter().all(|value| value.is_normal())) {
            return Err(ProjectionError::NotFinite);
        }
        Ok(Self { perspective, scale, offset, depth_slope, depth_at_eye, near, far })
    }

    /// The same view between other near and far planes.
    ///
    /// # Errors
    /// If the constructor would refuse these distances.
    pub fn with_depth_range(&self, near: f64, far: f64) -> Result<Self, ProjectionError> {
        Self::new(self.perspective, self.scale, self.offset, near, far)
    }

    /// Whether distant things look smaller.
    #[inline]
    pub const fn is_perspective(&self) -> bool {
        self.perspective
    }

    /// The distance to the near plane.
    #[inline]
    pub const fn near(&self) -> f64 {
        self.near
    }

    /// The distance to the far plane, which may be infinite.
    #[inline]
    pub const fn far(&self) -> f64 {
        self.far
    }

    /// The view's width over its height.
    #[inline]
    pub const fn aspect(&self) -> f64 {
        self.scale[1] / self.scale[0]
    }

    /// The same projection as a matrix.
    #[inline]
    pub fn to_projective(&self) -> Projective {
        let [w_z, w_w] = if self.perspective { [-1.0, 0.0] } else { [0.0, 1.0] };
        let ([sx, sy], [ox, oy]) = (self.scale, self.offset);
        Projective::from_rows([
            [sx, 0.0, ox * w_z, ox * w_w],
            [0.0, sy, oy * w_z, oy * w_w],
            [0.0, 0.0, -self.depth_slope, self.depth_at_eye],
            [0.0, 0.0, w_z, w_w],
        ])
    }

    /// Where a point of view space lands in clip space.
    #[inline]
    pub fn project(&self, point: Point3) -> ClipPoint {
        self.to_projective() * point
    }

    /// The point of view space that has stored `depth` at `screen`, in an image of `[width, height]` pixels.
    /// It is `None` if that point is at infinity or the image is empty.
    pub fn unproject(&self, screen: ScreenPoint, depth: f64, size: [u32; 2]) -> Option<Point3> {
        self.at_distance(screen, self.distance(depth), size)
    }

    /// The ray in view space of all that is seen at `screen`, or `None` if the image is empty.
    /// It starts on the near plane, and t is the distance beyond that plane.
    pub fn ray(&self, screen: ScreenPoint, size: [u32; 2]) -> Option<Line3> {
        let direction = if self.perspective {
            self.at_distance(screen, 1.0, size)?.to_vector()
        } else {
            -Vector3::Z
        };
        Line3::ray(self.at_distance(screen, self.near, size)?, direction)
    }

    /// The distance along the view axis for a stored `depth` in 0..=1.
    /// Depth 0 gives the far distance, even an infinite one.
    #[inline]
    pub fn distance(&self, depth: f64) -> f64 {
        if self.perspective {
            self.depth_at_eye / (depth - self.depth_slope).abs()
        } else {
            (depth - self.depth_at_eye) / self.depth_slope
        }
    }

    fn at_distance(&self, screen: ScreenPoint, distance: f64, size: [u32; 2]) -> Option<Point3> {
        let clip = screen.to_clip(0.0, size)?;
        let w = if self.perspective { distance } else { 1.0 };
        let across = |axis: usize, device: f64| (device - self.offset[axis]) * w / self.scale[axis];
        Some(Point3::new(across(0, clip.x), across(1, clip.y), -distance))
            .filter(|point| point.is_finite())
    }
}
