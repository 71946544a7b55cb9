//! Tangents for a primitive that has a normal map and none of its own. glTF prescribes those of
//! Mikkelsen, *Simulation of wrinkled surfaces revisited*, 2008, which is what maps are baked with.

use bevy_mikktspace::{Geometry, Ops, TangentSpace, generate_tangents};

use crate::polygons::Numbering;

/// The algorithm recurses round a vertex, and takes the square of its triangles in time.
const MOST_TRIANGLES_AT_A_VERTEX: u32 = 512;

/// A vertex that only triangles without area use has this.
const UNSET: [f32; 4] = [0.0; 4];

/// The attributes that tangents depend on, each with a value for every vertex.
pub(super) struct Surface<'a> {
    pub(super) positions: &'a [[f32; 3]],
    pub(super) normals: &'a [[f32; 3]],
    pub(super) uvs: &'a [[f32; 2]],
}

#[derive(Default)]
pub(super) struct Tangents {
    /// One for each vertex and then for each copy, or none at all.
    pub(super) values: Vec<[f32; 4]>,
    /// The vertices to append, because their corners disagree, as along a mirror's seam.
    pub(super) copies: Vec<u32>,
}

impl Surface<'_> {
    /// Points corners at copies where they need them. A mesh that is too costly gets no tangents,
    /// and so the shader's.
    pub(super) fn tangents(&self, indices: &mut [u32]) -> Tangents {
        let mut triangles: Vec<&mut [u32; 3]> = indices.as_chunks_mut().0.iter_mut().collect();
        // Each of these would cost a search through all the others.
        triangles.retain(|triangle| self.is_proper(triangle));
        if self.has_crowded_vertex(&triangles) {
            return Tangents::default();
        }
        let corners = vec![UNSET; triangles.len() * 3];
        let mut job = Job { surface: self, triangles: &triangles, corners };
        if generate_tangents::<_, Libm>(&mut job).is_err() {
            return Tangents::default();
        }
        let corners = job.corners;

        let (mut values, mut copies) = (vec![UNSET; self.positions.len()], Vec::new());
        // For each vertex, the next copy of it.
        let mut next: Vec<Option<u32>> = vec![None; values.len()];
        for (index, tangent) in triangles.into_iter().flatten().zip(corners) {
            let original = *index;
            while ![UNSET, tangent].contains(&values[*index as usize]) {
                *index = *next[*index as usize].get_or_insert(values.len() as u32);
                if *index as usize == values.len() {
                    values.push(UNSET);
                    next.push(None);
                    copies.push(original);
                }
            }
            values[*index as usize] = tangent;
        }
        values.iter_mut().filter(|value| **value == UNSET).for_each(|value| *value = any());
        Tangents { values, copies }
    }

    fn attributes(&self, vertex: usize) -> [f32; 8] {
        let ([x, y, z], [a, b, c], [u, v]) =
            (self.positions[vertex], self.normals[vertex], self.uvs[vertex]);
        [x, y, z, a, b, c, u, v]
    }

    fn is_proper(&self, triangle: &[u32; 3]) -> bool {
        let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize]);
        let mut numbers = triangle.iter().flat_map(|&vertex| self.attributes(vertex as usize));
        a != b && b != c && c != a && numbers.all(f32::is_finite)
    }

    /// Equal vertices count as one, as they do for the algorithm.
    fn has_crowded_vertex(&self, triangles: &[&mut [u32; 3]]) -> bool {
        let key = |vertex| self.attributes(vertex).map(|number| number.to_bits().into());
        let welded = Numbering::new(self.positions.len(), key);
        let mut counts = vec![0; welded.examples.len()];
        triangles.iter().flat_map(|triangle| **triangle).any(|vertex| {
            let count = &mut counts[welded.numbers[vertex as usize] as usize];
            *count += 1;
            *count > MOST_TRIANGLES_AT_A_VERTEX
        })
    }
}

fn any() -> [f32; 4] {
    TangentSpace::default().tangent_encoded()
}

struct Job<'a> {
    surface: &'a Surface<'a>,
    triangles: &'a [&'a mut [u32; 3]],
    corners: Vec<[f32; 4]>,
}

impl Geometry<Libm> for Job<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.surface.positions[self.triangles[face][corner] as usize]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.surface.normals[self.triangles[face][corner] as usize]
    }

    /// A normal map's green points up the image, and glTF's v runs down it.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let [u, v] = self.surface.uvs[self.triangles[face][corner] as usize];
        [u, -v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| space.tangent_encoded());
        let is_direction =
            |it: &[f32; 4]| it.iter().all(|part| part.is_finite()) && it[..3] != [0.0; 3];
        self.corners[face * 3 + corner] = tangent.filter(is_direction).unwrap_or_else(any);
    }
}

/// The same results on every machine.
struct Libm;

impl Ops for Libm {
    fn sqrt(x: f32) -> f32 {
        x.sqrt()
    }

    fn acos(x: f32) -> f32 {
        libm::acosf(x)
    }
}
