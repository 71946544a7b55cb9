//! The volume that a camera sees, for culling.
//!
//! Each face of clip space is a linear inequality such as w − x ≥ 0. Since w and x are rows of the matrix applied
//! to a point, the difference of those rows is that face in the matrix's source space.

use crate::{Bounds3, Point3, Projective, Vector};

/// A box must miss a face by this share of the terms summed, so that rounding never culls one that touches it.
const ROUNDING: f64 = 1e-12;

/// The points that a [`Projective`] takes into the view volume.
///
/// It lives in the space that the matrix starts from: `projection * view` gives a frustum in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// The inside of each has ax + by + cz + d ≥ 0. They are not normalized: an infinite far face has no normal.
    faces: [[f64; 4]; 6],
}

impl Frustum {
    /// The frustum of a transform into clip space.
    #[inline]
    pub fn new(to_clip: &Projective) -> Self {
        let [x, y, z, w] = to_clip.to_rows().map(Vector::from_array);
        Self { faces: [w + x, w - x, w + y, w - y, w - z, z].map(Vector::to_array) }
    }

    /// Whether `point` is inside or on a face.
    #[inline]
    pub fn contains(&self, point: Point3) -> bool {
        let [x, y, z] = point.to_array();
        self.faces.iter().all(|[a, b, c, d]| a * x + b * y + c * z + d >= 0.0)
    }

    /// Whether some of the box may be inside. `false` is certain, but a box just beyond an edge can give `true`.
    #[inline]
    pub fn intersects(&self, bounds: &Bounds3) -> bool {
        let (min, max) = (bounds.min(), bounds.max());
        let excludes = |face: &[f64; 4]| {
            // If the corner that lies furthest inwards is outside, so is the whole box.
            let term = |i: usize| face[i] * if face[i] > 0.0 { max[i] } else { min[i] };
            let (x, y, z, d) = (term(0), term(1), term(2), face[3]);
            let height = x + y + z + d;
            height < 0.0 && height < -ROUNDING * (x.abs() + y.abs() + z.abs() + d.abs())
        };
        !bounds.is_empty() && !self.faces.iter().any(excludes)
    }
}
