//! The built-in line meshes.

use ck_math::Vector3;
use ck_raster::{Srgba8, Topology};

use super::Mesh;

impl Mesh {
    /// Lines that divide a [`plane`](Self::plane) into `cells` by `cells` squares, at least one.
    pub fn grid(cells: u16) -> Self {
        let cells = cells.max(1);
        let offsets = (0..=cells).map(|line| f32::from(line) / f32::from(cells) - 0.5);
        let ends = offsets
            .flat_map(|at| [[at, 0.0, -0.5], [at, 0.0, 0.5], [-0.5, 0.0, at], [0.5, 0.0, at]]);
        lines(ends.collect())
    }

    /// Lines of length 1 from the origin: red along X, green along Y and blue along Z.
    pub fn axes() -> Self {
        let colors = [
            Srgba8::opaque(0xE8, 0x3E, 0x3E),
            Srgba8::opaque(0x4C, 0xC2, 0x4A),
            Srgba8::opaque(0x3F, 0x7D, 0xF2),
        ];
        lines(Vector3::AXES.into_iter().flat_map(|axis| [[0.0; 3], axis.to_f32()]).collect())
            .with_colors(colors.into_iter().flat_map(|color| [color; 2]))
            .expect("each of the three lines has two ends")
    }
}

fn lines(ends: Vec<[f32; 3]>) -> Mesh {
    let indices: Vec<u32> = (0..ends.len() as u32).collect();
    Mesh::new(Topology::Lines, ends, indices).expect("ends come in pairs")
}
