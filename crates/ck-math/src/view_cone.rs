//! Fields of view.
//!
//! A target is in view when its angle from the axis is at most half the field. The cosine falls steadily from 0° to
//! 180°, so that is one comparison: axis · v ≥ |v| cos(half). Squaring it to save the root would lose the signs,
//! and fail for fields of 180° and more.

use crate::{Angle, Point, Vector};

/// The allowance on the cosine that keeps the rim inside despite rounding.
const RIM: f64 = 4.0 * f64::EPSILON;

/// All that lies within an angle of an axis, at any distance: a wedge in 2D and a cone in 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewCone<const D: usize> {
    apex: Point<D>,
    axis: Vector<D>,
    field_of_view: Angle,
    cos_half: f64,
}

/// A field of view in the plane.
pub type ViewCone2 = ViewCone<2>;
/// A field of view in space.
pub type ViewCone3 = ViewCone<3>;

/// Why parameters describe no view cone.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ViewConeError {
    /// The apex is NaN or infinite.
    #[error("a view cone's apex must be finite")]
    Apex,
    /// The direction is zero or not finite.
    #[error("a view cone's direction must be finite and not zero")]
    Direction,
    /// The field of view is negative or NaN.
    #[error("a view cone's field of view must be 0° or more, not {}°", .0.to_degrees() as f32)]
    FieldOfView(Angle),
}

impl<const D: usize> ViewCone<D> {
    /// The view from `apex` along `direction`. `field_of_view` runs from rim to rim, and 360° or more sees everything.
    ///
    /// # Errors
    /// If the direction is zero, the field of view is negative or NaN, or a coordinate is not finite.
    pub fn new(
        apex: Point<D>,
        direction: Vector<D>,
        field_of_view: Angle,
    ) -> Result<Self, ViewConeError> {
        if !apex.is_finite() {
            return Err(ViewConeError::Apex);
        }
        let axis = direction.normalized().ok_or(ViewConeError::Direction)?;
        if !(Angle::ZERO..).contains(&field_of_view) {
            return Err(ViewConeError::FieldOfView(field_of_view));
        }
        let cos_half =
            if field_of_view < Angle::FULL_TURN { (field_of_view / 2.0).cos() } else { -1.0 };
        Ok(Self { apex, axis, field_of_view, cos_half })
    }

    /// The point that it looks from.
    pub const fn apex(&self) -> Point<D> {
        self.apex
    }

    /// The unit vector that it looks along.
    pub const fn direction(&self) -> Vector<D> {
        self.axis
    }

    /// The angle from rim to rim.
    pub const fn field_of_view(&self) -> Angle {
        self.field_of_view
    }

    /// Whether `target` is in view. The rim and the apex are, and a target that is not finite is not.
    #[inline]
    pub fn contains(&self, target: Point<D>) -> bool {
        let offset = target - self.apex;
        offset.is_finite() && self.axis.dot(offset) >= offset.length() * (self.cos_half - RIM)
    }
}
