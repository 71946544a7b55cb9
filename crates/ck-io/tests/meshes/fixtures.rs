//! Meshes, and writers for them. The benchmark uses them too.

use std::io::Write;

pub(crate) struct Solid {
    pub(crate) positions: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Solid {
    /// A closed, bumpy ring of `2 × side²` triangles.
    pub(crate) fn ring(side: u32) -> Self {
        let turn =
            |step: u32| libm::sincos(f64::from(step) / f64::from(side) * std::f64::consts::TAU);
        let cells = || (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        let position = |(row, column)| {
            let ((z, x), (up, out)) = (turn(row), turn(column));
            let tube = 1.0 + 0.03 * turn(5 * row + 3 * column).0;
            [x * (3.0 + tube * out), tube * up, z * (3.0 + tube * out)].map(|part| part as f32)
        };
        let quad = |(row, column): (u32, u32)| {
            let at = |down: u32, right: u32| (row + down) % side * side + (column + right) % side;
            [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]
        };
        Self {
            positions: cells().map(position).collect(),
            triangles: cells().flat_map(quad).collect(),
        }
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|at| self.positions[at as usize]))
    }

    pub(crate) fn obj(&self) -> Vec<u8> {
        let mut file = Vec::new();
        for [x, y, z] in &self.positions {
            writeln!(file, "v {x} {y} {z}").unwrap();
        }
        for [a, b, c] in &self.triangles {
            writeln!(file, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
        }
        file
    }

    /// Its facet normals are zero.
    pub(crate) fn binary_stl(&self) -> Vec<u8> {
        let mut file = vec![b' '; 80];
        file.extend((self.triangles.len() as u32).to_le_bytes());
        for corners in self.corners() {
            file.extend([0; 12]);
            file.extend(corners.as_flattened().iter().flat_map(|part| part.to_le_bytes()));
            file.extend([0; 2]);
        }
        file
    }

    pub(crate) fn text_stl(&self) -> Vec<u8> {
        let mut file = b"solid part\n".to_vec();
        for corners in self.corners() {
            file.extend(b"facet normal 0 0 0\n outer loop\n");
            for [x, y, z] in corners {
                writeln!(file, "  vertex {x} {y} {z}").unwrap();
            }
            file.extend(b" endloop\nendfacet\n");
        }
        file.extend(b"endsolid part\n");
        file
    }

    /// `format` is the word that follows "format".
    pub(crate) fn ply(&self, format: &str) -> Vec<u8> {
        let (vertices, faces) = (self.positions.len(), self.triangles.len());
        let mut file = Vec::from(format!(
            "ply\nformat {format} 1.0\nelement vertex {vertices}\n\
             property float x\nproperty float y\nproperty float z\n\
             element face {faces}\nproperty list uchar int vertex_indices\nend_header\n"
        ));
        let bytes = if format.contains("big") { u32::to_be_bytes } else { u32::to_le_bytes };
        for position @ [x, y, z] in &self.positions {
            match format {
                "ascii" => writeln!(file, "{x} {y} {z}").unwrap(),
                _ => file.extend(position.iter().flat_map(|part| bytes(part.to_bits()))),
            }
        }
        for triangle @ [a, b, c] in &self.triangles {
            match format {
                "ascii" => writeln!(file, "3 {a} {b} {c}").unwrap(),
                _ => file.extend([3].into_iter().chain(triangle.iter().flat_map(|&at| bytes(at)))),
            }
        }
        file
    }
}
