//! Turning things by rolling a ball under the pointer (Shoemake, *ARCBALL*, 1992).

use ck_math::{Rotation3, ScreenPoint, Vector3};

/// A ball that is half sunk into the screen. Dragging across it tumbles it, and dragging around it
/// rolls it about the line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arcball {
    /// Its middle.
    pub center: ScreenPoint,
    /// Its radius in pixels.
    pub radius: f64,
}

impl Arcball {
    /// The turn that takes the ball's point under `from` to the one under `to`, in the eye's axes.
    pub fn rotation(&self, from: ScreenPoint, to: ScreenPoint) -> Rotation3 {
        Rotation3::between(self.lift(from), self.lift(to)).unwrap_or_default()
    }

    /// The direction of the ball's point under the pointer, or of the nearest one on its rim.
    fn lift(&self, pointer: ScreenPoint) -> Vector3 {
        let (x, y) = (pointer.x - self.center.x, self.center.y - pointer.y);
        Vector3::new(x, y, (self.radius * self.radius - x * x - y * y).max(0.0).sqrt())
    }
}
