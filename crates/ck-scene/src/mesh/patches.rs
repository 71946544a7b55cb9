//! Triangle meshes from surfaces of two parameters.

use ck_math::{Angle, Point3, Vector3};
use ck_raster::Topology;

use super::Mesh;

/// A place on a surface.
pub(super) struct Sample {
    pub(super) position: Point3,
    pub(super) normal: Vector3,
    pub(super) uv: [f64; 2],
}

/// Grids of quads that become one mesh.
#[derive(Default)]
pub(super) struct Patches {
    samples: Vec<Sample>,
    indices: Vec<u32>,
}

impl Patches {
    /// Adds a grid of `columns` by `rows` quads. Both parameters run from 0 to 1: seen from the
    /// front, the first runs right and the second runs down. Triangles that shrink to a line at a
    /// pole are left out.
    pub(super) fn with(
        mut self,
        [columns, rows]: [u32; 2],
        sample: impl Fn(f64, f64) -> Sample,
    ) -> Self {
        let first = self.samples.len() as u32;
        for row in 0..=rows {
            let down = f64::from(row) / f64::from(rows);
            self.samples.extend(
                (0..=columns).map(|column| sample(f64::from(column) / f64::from(columns), down)),
            );
        }
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let top = first + row * (columns + 1) + column;
            let bottom = top + columns + 1;
            for triangle in [[top, bottom, bottom + 1], [top, bottom + 1, top + 1]] {
                let [a, b, c] = triangle.map(|index| self.samples[index as usize].position);
                if a != b && b != c && c != a {
                    self.indices.extend(triangle);
                }
            }
        }
        self
    }

    pub(super) fn into_mesh(self) -> Mesh {
        let samples = || self.samples.iter();
        Mesh::new(Topology::Triangles, samples().map(|at| at.position.to_f32()), self.indices)
            .and_then(|mesh| mesh.with_normals(samples().map(|at| at.normal.to_f32())))
            .and_then(|mesh| mesh.with_uvs(samples().map(|at| at.uv.map(|part| part as f32))))
            .expect("each index names a sample, and each sample has every attribute")
    }
}

/// The sine and cosine of a share of a full turn. They are exact at quarter turns, so that seams
/// and poles close.
pub(super) fn sin_cos(turns: f64) -> (f64, f64) {
    let quarters = (turns * 4.0).floor();
    let (sin, cos) = (Angle::QUARTER_TURN * (turns * 4.0 - quarters)).sin_cos();
    [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][quarters.rem_euclid(4.0) as usize]
}
