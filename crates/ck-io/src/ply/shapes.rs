//! From tables to shapes.

use std::path::Path;
use std::sync::Arc;

use ck_scene::{Map, Material, Mesh, Rgba, Shape, Srgba8};

use super::header::{Element, Header, Kind, Role, Scalar};
use super::table::{RESTART, Table};
use crate::error::{Error, Place, Result};
use crate::import::Import;
use crate::paint::{plain_material, vertex_colors};
use crate::polygons::{Attribute, Faces, Numbering, Polygons};
use crate::textures::{ImageSource, Purpose, TextureRequest};

pub(super) fn build(
    import: &mut Import,
    file: &Path,
    header: &Header,
    tables: Vec<Table>,
) -> Result<Vec<Shape>> {
    let mut tables: Vec<_> = header.elements.iter().zip(tables).collect();
    let Some(at) = tables.iter().position(|(element, _)| element.kind == Kind::Vertex) else {
        return Ok(Vec::new());
    };
    let (element, vertices) = tables.remove(at);
    require(element, &[Role::X, Role::Y], "x and y")?;
    let colors = colors(element, &vertices);
    let from_vertices = || Polygons {
        positions: &vertices.positions,
        normals: Attribute::per_position(&vertices.normals),
        uvs: Attribute::per_position(&vertices.uvs),
        colors: Attribute::per_position(&colors),
        ..Polygons::default()
    };
    tables.retain(|(it, _)| matches!(it.kind, Kind::Face | Kind::Strips | Kind::Edge));

    let mut meshes = Vec::new();
    if tables.is_empty() {
        let corners = vertices.drawable_vertices();
        if let lost @ 1.. = vertices.positions.len() - corners.len() {
            let count = vertices.positions.len();
            let cause = format!("the points that are not finite are left out: {lost} of {count}");
            import.warn(file, Error::invalid(cause));
        }
        let points = Polygons { corners, faces: Faces::Points, ..from_vertices() };
        meshes.push(points.into_meshes(&mut import.budget)?);
    }
    for (element, mut table) in tables {
        if element.kind == Kind::Edge && element.property(Role::Indices).is_none() {
            require(element, &[Role::From, Role::To], "vertex1 and vertex2")?;
        } else {
            require(element, &[Role::Indices], "a list named vertex_indices")?;
        }
        if element.kind == Kind::Face && table.sizes.iter().any(|&size| size < 3) {
            let cause = "faces with fewer than three corners are left out";
            import.warn(file, Error::invalid(cause).at(Place::Line(element.line)));
        }
        let (colors, mut polygons) = (self::colors(element, &table), from_vertices());
        // Where there are both, the vertices' colours are the finer.
        let is_colored = polygons.colors.is_none() && !colors.is_empty();
        let records = list_corners(element.kind, &mut table, &mut polygons, is_colored);
        polygons.colors = polygons.colors.or(Attribute::per_corner(&colors, records));
        if element.kind == Kind::Face {
            let (uvs, indices) = number_uvs(&table.corner_uvs);
            let last = header.textures.len() as u32;
            let parts = table.textures.iter().map(|&texture| texture.min(last)).collect();
            let uvs = Attribute::per_corner(&uvs, indices).or(polygons.uvs.take());
            meshes.push(Polygons { uvs, parts, ..polygons }.into_meshes(&mut import.budget)?);
        } else {
            meshes.push(polygons.into_meshes(&mut import.budget)?);
        }
    }
    dress(import, file, header, meshes)
}

fn require(element: &Element, roles: &[Role], what: &str) -> Result<()> {
    if roles.iter().all(|&role| element.property(role).is_some()) {
        return Ok(());
    }
    let cause = format!("the element \"{}\" needs {what}", element.name);
    Err(Error::invalid(cause).at(Place::Line(element.line)))
}

fn colors(element: &Element, table: &Table) -> Vec<Srgba8> {
    let scalar = element.property(Role::Red).map(|red| red.scalar);
    let is_float = matches!(scalar, Some(Scalar::F32 | Scalar::F64));
    vertex_colors(&table.colors, if is_float { 1.0 } else { 255.0 })
}

/// Sets the corners and the faces. If `needs_records`, it gives the record that each corner is from.
fn list_corners(kind: Kind, table: &mut Table, to: &mut Polygons, needs_records: bool) -> Vec<u32> {
    let (corners, sizes) = (std::mem::take(&mut table.corners), std::mem::take(&mut table.sizes));
    let mut records = Vec::new();
    if kind == Kind::Face {
        for (&size, record) in sizes.iter().zip(0..).take_while(|_| needs_records) {
            records.resize(records.len() + size as usize, record);
        }
        (to.corners, to.faces) = (corners, Faces::Sized(sizes));
        return records;
    }
    let mut rest = corners.as_slice();
    for (size, record) in sizes.into_iter().zip(0..) {
        let list = rest.split_off(..size as usize).unwrap_or_default();
        if kind == Kind::Edge {
            to.corners.extend(list.windows(2).flatten());
        } else {
            list.split(|&index| index == RESTART).for_each(|strip| unroll(strip, &mut to.corners));
        }
        if needs_records {
            records.resize(to.corners.len(), record);
        }
    }
    to.faces = if kind == Kind::Edge { Faces::Lines } else { Faces::Triangles };
    records
}

/// Adds a strip's triangles, but not those that repeat a vertex to turn a corner or join two strips.
fn unroll(strip: &[u32], corners: &mut Vec<u32>) {
    for (at, triangle) in strip.windows(3).enumerate() {
        let [a, b, c] = [triangle[at % 2], triangle[1 - at % 2], triangle[2]];
        if a != b && b != c && c != a {
            corners.extend([a, b, c]);
        }
    }
}

/// The distinct pairs, and each corner's index among them, so that corners can share a vertex.
fn number_uvs(uvs: &[[f32; 2]]) -> (Vec<[f32; 2]>, Vec<u32>) {
    let numbering = Numbering::new(uvs.len(), |at| uvs[at].map(|part| part.to_bits().into()));
    (numbering.examples.iter().map(|&at| uvs[at as usize]).collect(), numbering.numbers)
}

/// Gives each element's meshes the header's textures in turn.
fn dress(
    import: &mut Import,
    file: &Path,
    header: &Header,
    meshes: Vec<Vec<Mesh>>,
) -> Result<Vec<Shape>> {
    let meshes = meshes.into_iter().flat_map(|parts| parts.into_iter().enumerate());
    let meshes: Vec<_> =
        meshes.filter(|(_, mesh)| mesh.primitives().primitive_count() > 0).collect();
    let texture = |(part, mesh): &(usize, Mesh)| {
        header.textures.get(*part).filter(|_| !mesh.uvs().is_empty())
    };
    let requests = meshes.iter().filter_map(texture).map(|(name, line)| TextureRequest {
        from: file,
        place: Place::Line(*line),
        image: Ok(ImageSource::Reference(name.into())),
        purposes: vec![Purpose::Color],
    });
    let mut textures = import.textures(requests.collect())?.into_iter();
    let shapes = meshes.into_iter().map(|part| {
        let mut material = plain_material(&part.1);
        if let Some(texture) = texture(&part).and_then(|_| textures.next()?) {
            let material: &mut Material = Arc::make_mut(&mut material);
            (material.color, material.color_map) = (Rgba::WHITE, Some(Map::new(texture)));
        }
        Shape::new(part.1, material)
    });
    Ok(shapes.collect())
}
