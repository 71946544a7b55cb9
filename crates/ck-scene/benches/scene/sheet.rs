//! One surface, as meshes of any fineness and order.

use ck_scene::{Mesh, Topology};

pub(crate) const TRIANGLES: [usize; 2] = [100_000, 1_000_000];

/// A grid of triangles that faces the camera and fills the view.
pub(crate) struct Sheet {
    pub(crate) positions: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Sheet {
    /// About this many triangles, in square cells.
    pub(crate) fn new(triangles: usize) -> Self {
        let side = (triangles as u32 / 2).isqrt();
        Self::with_cells(side, side)
    }

    pub(crate) fn with_cells(columns: u32, rows: u32) -> Self {
        let at =
            |x: u32, y: u32| [x as f32 / columns as f32 - 0.5, y as f32 / rows as f32 - 0.5, 0.0];
        let firsts = (0..rows).flat_map(|y| (0..columns).map(move |x| y * (columns + 1) + x));
        let cell = |i| [[i, i + 1, i + columns + 2], [i, i + columns + 2, i + columns + 1]];
        Self {
            positions: (0..=rows).flat_map(|y| (0..=columns).map(move |x| at(x, y))).collect(),
            triangles: firsts.flat_map(cell).collect(),
        }
    }

    /// The same triangles in no order.
    pub(crate) fn shuffled(mut self) -> Self {
        shuffle(&mut self.triangles);
        self
    }

    /// The same triangles, each with three vertices of its own.
    pub(crate) fn soup(self) -> Self {
        let corners = self.triangles.as_flattened().iter();
        Self {
            positions: corners.map(|&index| self.positions[index as usize]).collect(),
            triangles: (0..self.triangles.len() as u32)
                .map(|i| [0, 1, 2].map(|k| 3 * i + k))
                .collect(),
        }
    }

    /// Its normals are those of a dome, so that the light varies.
    pub(crate) fn mesh(&self) -> Mesh {
        let positions = self.positions.iter().copied();
        let mesh = Mesh::new(Topology::Triangles, positions.clone(), self.triangles.as_flattened());
        mesh.unwrap().with_normals(positions.map(|[x, y, _]| [x, y, 1.0])).unwrap()
    }
}

pub(crate) fn shuffle<T>(items: &mut [T]) {
    fastrand::Rng::with_seed(1).shuffle(items);
}
