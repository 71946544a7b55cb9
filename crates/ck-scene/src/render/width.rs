//! The width of lines and points whose material leaves it open.
//!
//! A cloud of n points that samples a surface d pixels across has gaps of about d / √n. Points with
//! colours or normals are made that large, so that the surface closes. Bare ones would then merge
//! into a silhouette, so they stay smaller, and their density shows the shape.

use ck_math::Projection;
use ck_raster::Topology;

use super::{Placed, Shot};

/// The smallest and the largest points, as shares of the picture's shorter side.
const SMALLEST: f64 = 0.000_25;
const LARGEST: f64 = 0.012;

/// The side in pixels of the square that all the points of a bare cloud would fill, at the least.
const LEAST_INK: f64 = 30.0;

impl Placed<'_> {
    /// In pixels. Where it is open, it is no less than `least`.
    pub(super) fn width(&self, shot: &Shot, least: f32) -> f32 {
        self.shape.material.width.unwrap_or_else(|| match self.topology() {
            Topology::Points => {
                (self.point_size(&shot.projection, shot.view.size) as f32).max(least)
            }
            Topology::Lines | Topology::Triangles => 1.0,
        })
    }

    fn point_size(&self, projection: &Projection, [width, height]: [u32; 2]) -> f64 {
        let (mesh, side) = (&self.shape.mesh, f64::from(width.min(height)));
        let largest = (side * LARGEST).max(3.0);
        let own = mesh.primitives().bounds();
        // The box is measured along its own axes, so that points keep their size as it turns.
        let sides = self.to_view.axes().into_iter().zip(own.size().to_array());
        let across = sides.map(|(axis, side)| (axis * side).length_squared()).sum::<f64>().sqrt();
        if across == 0.0 {
            return largest;
        }
        let distance = match projection.is_perspective() {
            true => (self.to_view * own.center()).to_vector().length().max(across / 2.0),
            false => 1.0,
        };
        let scale = projection.to_projective().to_rows()[1][1].abs() * f64::from(height) / 2.0;
        let in_a_row = (mesh.primitives().primitive_count() as f64).sqrt();
        let gap = across * scale / distance / in_a_row;
        let size = if mesh.colors().is_some() || mesh.normals().is_some() {
            gap.max(1.5)
        } else {
            (gap * 0.3).max((LEAST_INK / in_a_row).min(2.0)).max(side * SMALLEST)
        };
        size.min(largest)
    }
}
