//! Wavefront OBJ, with its MTL material libraries.

mod layout;
mod libraries;
mod materials;
mod mtl;
mod packing;
mod piece;

use ck_math::Vector3;
use ck_scene::{Mesh, Srgba8, Topology};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::format::{Contents, Format};
use crate::import::{Import, Source};
use crate::limit::Limit;
use crate::paint::{PLAIN, vertex_colors};
use crate::polygons::{Attribute, Faces, Polygons, concatenate, require_area};
use crate::text::{Words, in_order, pieces};
use layout::Layout;
use piece::{Context, NORMAL, POINTS, POSITION, Piece, TOPOLOGIES, UV};

pub(crate) const FORMAT: Format = Format { name: "OBJ", extensions: &["obj"], recognizes, read };

/// Whether nothing but comments and names comes before a vertex.
fn recognizes(bytes: &[u8]) -> bool {
    let mut words = Words::new(&bytes[..bytes.len().min(4096)]);
    while words.seek_word() {
        match words.word() {
            b"v" => return words.position().is_ok(),
            b"mtllib" | b"usemtl" | b"o" | b"g" | b"s" => drop(words.name()),
            _ => break,
        }
    }
    false
}

fn read(import: &mut Import, source: Source) -> Result<Contents> {
    let mut pieces = read_pieces(source.text().as_bytes())?;
    let mut layout = Layout::new(import, source, &mut pieces)?;
    let pieces: Vec<Piece> = pieces.into_iter().map(|(piece, _)| piece).collect();
    let positions = concatenate(pieces.iter().map(|piece| piece.positions.as_slice()));
    let uvs = concatenate(pieces.iter().map(|piece| piece.uvs.as_slice()));
    let normals = concatenate(pieces.iter().map(|piece| piece.normals.as_slice()));
    let colors = colors(&pieces, positions.len());

    let mut all = Vec::new();
    for (kind, topology) in TOPOLOGIES.into_iter().enumerate() {
        let lists = pieces.iter().map(|piece| &piece.elements[kind]);
        let corners = concatenate(lists.clone().map(|list| list.indices[POSITION].as_slice()));
        let indices = |attribute: usize, values: usize, what: &str, import: &mut Import| {
            if lists.clone().all(|list| list.indices[attribute].is_empty()) {
                return Vec::new();
            }
            if values == 0 {
                let cause = format!("its faces name {what}, but it has none");
                import.warn(source.path, Error::invalid(cause));
            }
            let padded: Vec<_> = lists.clone().map(|list| list.padded(attribute)).collect();
            concatenate(padded.iter().map(|list| &**list))
        };
        let faces = match topology {
            Topology::Points => Faces::Points,
            Topology::Lines => Faces::Lines,
            Topology::Triangles => {
                Faces::Sized(concatenate(lists.clone().map(|list| list.sizes.as_slice())))
            }
        };
        let (parts, smoothing) = layout.take_labels(kind);
        all.push(Polygons {
            positions: &positions,
            are_positions_distinct: false,
            corners,
            faces,
            uvs: Attribute::per_corner(&uvs, indices(UV, uvs.len(), "texture coordinates", import)),
            normals: Attribute::per_corner(
                &normals,
                indices(NORMAL, normals.len(), "normals", import),
            ),
            colors: Attribute::per_position(&colors),
            smoothing,
            parts,
        });
    }
    drop(pieces);
    if layout.add_cloud(positions.len())? {
        all[POINTS].corners = (0..positions.len() as u32).collect();
        all[POINTS].normals =
            Attribute::per_position(&normals).filter(|_| normals.len() == positions.len());
    }
    let into_meshes = |polygons: Polygons| match polygons.corners.is_empty() {
        true => Ok(Vec::new()),
        false => polygons.into_meshes(&mut import.budget),
    };
    let meshes: Vec<Vec<Mesh>> = all.into_iter().map(into_meshes).collect::<Result<_>>()?;
    let materials = materials::load(import, source, &layout.libraries, &layout.materials)?;
    let scene = layout.into_scene(meshes, &materials)?;
    require_area(&scene)?;
    Ok(Contents { scene, up: Vector3::Y })
}

/// Reads all pieces at once, though none knows how many vertices the others hold. Those that turn
/// out to count backwards, or to name a vertex past the last, are then read again.
fn read_pieces(text: &[u8]) -> Result<Vec<(Piece, usize)>> {
    let texts = pieces(text, |_| true);
    let mut outcomes: Vec<_> = texts.par_iter().map(|text| Piece::read(text, None)).collect();
    if outcomes.iter().all(|(piece, _)| piece.is_ok()) {
        let (mut befores, mut total) = (Vec::new(), [0; 3]);
        for piece in outcomes.iter().flat_map(|(piece, _)| piece) {
            befores.push(total);
            total = std::array::from_fn(|list| total[list] + piece.counts()[list]);
        }
        Limit::Vertices.check(total.into_iter().max().unwrap_or(0) as u64)?;
        outcomes.par_iter_mut().zip(texts).zip(befores).for_each(|((outcome, text), before)| {
            if outcome.0.as_ref().is_ok_and(|piece| piece.needs_context(total)) {
                *outcome = Piece::read(text, Some(Context { before, total }));
            }
        });
    }
    in_order(outcomes)
}

/// A colour for each vertex, if any has one.
fn colors(pieces: &[Piece], vertices: usize) -> Vec<Srgba8> {
    let given = concatenate(pieces.iter().map(|piece| piece.colors.as_slice()));
    if given.is_empty() {
        let painted = concatenate(pieces.iter().map(|piece| piece.painted.as_slice()));
        return if painted.len() == vertices { painted } else { Vec::new() };
    }
    let given = vertex_colors(&given, 1.0);
    let (mut colors, mut given) = (Vec::with_capacity(vertices), given.into_iter());
    for piece in pieces {
        let first = colors.len();
        colors.resize(first + piece.positions.len(), PLAIN);
        for (&vertex, color) in piece.colored.iter().zip(&mut given) {
            colors[first + vertex as usize] = color;
        }
    }
    colors
}
