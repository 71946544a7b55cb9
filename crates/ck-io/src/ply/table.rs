//! An element's records as columns, from numbers of either encoding.

use super::header::{Element, Header, Kind, Role, Scalar};
use crate::error::{Error, Result};
use crate::polygons::{concatenate, is_drawable};

/// The records in one parallel job.
pub(super) const JOB: usize = 1 << 14;

/// A table for each element, and what is wrong with the body short of an error.
pub(super) type Body = (Vec<Table>, Option<Error>);

/// The numbers of a body in turn.
pub(super) trait Numbers {
    fn next(&mut self, scalar: Scalar) -> Result<f64>;

    fn start_record(&mut self) {}

    fn end_record(&mut self) {}

    /// The length of a list.
    #[inline(always)]
    fn length(&mut self, scalar: Scalar) -> Result<u32> {
        whole_length(self.next(scalar)?)
    }
}

#[inline(always)]
pub(super) fn whole_length(length: f64) -> Result<u32> {
    match length as u32 {
        whole if f64::from(whole) == length => Ok(whole),
        _ => Err(Error::invalid(format!("a list cannot be {length} long"))),
    }
}

/// A column is empty if the element lacks it.
#[derive(Default)]
pub(super) struct Table {
    pub(super) positions: Vec<[f64; 3]>,
    pub(super) normals: Vec<[f32; 3]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) colors: Vec<[f32; 4]>,
    pub(super) textures: Vec<u32>,
    /// The corners of all faces, edges or strips, and how many each record has.
    pub(super) corners: Vec<u32>,
    pub(super) sizes: Vec<u32>,
    pub(super) corner_uvs: Vec<[f32; 2]>,
}

/// Reads the records of one element.
pub(super) struct Reader<'a> {
    element: &'a Element,
    vertices: usize,
    /// Whether it has a property in each role.
    has: [bool; ROLES],
}

const ROLES: usize = Role::Unused as usize + 1;

impl<'a> Reader<'a> {
    /// One for each element.
    pub(super) fn all(header: &'a Header) -> impl Iterator<Item = (&'a Element, Self)> {
        let vertices = header.elements.iter().find(|element| element.kind == Kind::Vertex);
        let vertices = vertices.map_or(0, |element| element.count);
        header.elements.iter().map(move |element| {
            let mut has = [false; ROLES];
            if !matches!(element.kind, Kind::Camera | Kind::Unknown) {
                element.properties.iter().for_each(|property| has[property.role as usize] = true);
            }
            (element, Self { element, vertices, has })
        })
    }

    pub(super) fn read(&self, numbers: &mut impl Numbers, records: usize) -> Result<Table> {
        let (mut table, mut row, mut list) = (Table::default(), [0.0; ROLES], Vec::new());
        let has = |role: Role| self.has[role as usize];
        for _ in 0..records {
            numbers.start_record();
            let first = table.corners.len();
            list.clear();
            for property in &self.element.properties {
                let Some(length) = property.length else {
                    row[property.role as usize] = numbers.next(property.scalar)?;
                    continue;
                };
                let is_kept = has(property.role);
                for _ in 0..numbers.length(length)? {
                    let number = numbers.next(property.scalar)?;
                    match property.role {
                        Role::Indices if is_kept => table.corners.push(self.index(number)?),
                        Role::CornerUvs if is_kept => list.push(number as f32),
                        _ => {}
                    }
                }
            }
            numbers.end_record();
            let value = |role: Role| row[role as usize];
            let narrow = |role: Role| value(role) as f32;
            if self.element.kind == Kind::Vertex {
                table.positions.push([Role::X, Role::Y, Role::Z].map(value));
                if has(Role::NormalX) {
                    table.normals.push([Role::NormalX, Role::NormalY, Role::NormalZ].map(narrow));
                }
                if has(Role::U) && has(Role::V) {
                    table.uvs.push([Role::U, Role::V].map(narrow));
                }
            } else {
                if has(Role::From) && has(Role::To) {
                    table
                        .corners
                        .extend([self.index(value(Role::From))?, self.index(value(Role::To))?]);
                }
                table.sizes.push((table.corners.len() - first) as u32);
            }
            if has(Role::Red) && has(Role::Green) {
                table.colors.push([Role::Red, Role::Green, Role::Blue, Role::Alpha].map(narrow));
            }
            if has(Role::Texture) {
                table.textures.push(value(Role::Texture) as i64 as u32);
            }
            if has(Role::CornerUvs) {
                // A face with no texture has an empty list.
                table.corner_uvs.extend(list.as_chunks().0);
                table.corner_uvs.resize(table.corners.len(), [0.0; 2]);
            }
        }
        Ok(table)
    }

    #[inline(always)]
    fn index(&self, number: f64) -> Result<u32> {
        match number as u32 {
            index if f64::from(index) == number && (index as usize) < self.vertices => Ok(index),
            _ if self.element.kind == Kind::Strips && matches!(number, -1.0 | 4_294_967_295.0) => {
                Ok(RESTART)
            }
            _ => Err(Error::invalid(format!(
                "vertex index {number} is out of range: the file has {}",
                self.vertices
            ))),
        }
    }
}

/// The index that ends one strip and starts the next.
pub(super) const RESTART: u32 = u32::MAX;

impl Table {
    pub(super) fn join(tables: &[Self]) -> Self {
        macro_rules! join {
            ($($column:ident),+) => {
                Self { $($column: concatenate(tables.iter().map(|it| it.$column.as_slice()))),+ }
            };
        }
        join!(positions, normals, uvs, colors, textures, corners, sizes, corner_uvs)
    }

    /// The vertices whose positions are finite. A depth camera writes NaN where it saw nothing.
    pub(super) fn drawable_vertices(&self) -> Vec<u32> {
        (0..).zip(&self.positions).filter(|(_, at)| is_drawable(at)).map(|(at, _)| at).collect()
    }
}
