//! Binary STL: a header of 80 bytes, a count, and a record of 50 bytes for each triangle.

use std::sync::Arc;

use ck_math::Vector3;
use ck_scene::{Shape, Srgba8};
use rayon::prelude::*;

use crate::error::{Error, Place, Result};
use crate::import::{Import, Source};
use crate::limit::Limit;
use crate::paint::{PLAIN, plain_material};
use crate::polygons::{Attribute, Numbering, Polygons, is_drawable};

const HEADER: usize = 80;
const BODY: usize = HEADER + 4;
const RECORD: usize = 50;

/// A normal, three corners, and two bytes that may hold a colour.
type Record = [u8; RECORD];

fn declared_count(bytes: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(HEADER..)?.first_chunk()?))
}

pub(super) fn has_exact_length(bytes: &[u8]) -> bool {
    let length = |count| BODY as u64 + RECORD as u64 * u64::from(count);
    declared_count(bytes).is_some_and(|count| length(count) == bytes.len() as u64)
}

pub(super) fn read(import: &mut Import, source: Source) -> Result<Option<Shape>> {
    let records = records(import, source)?;
    Limit::Primitives.check(records.len() as u64)?;
    let position = |corner: usize| vector(&records[corner / 3], 1 + corner % 3);
    let Numbering { numbers, examples } =
        Numbering::new(3 * records.len(), |corner| key(&records[corner / 3], 1 + corner % 3));
    let positions: Vec<_> = examples.par_iter().map(|&at| position(at as usize)).collect();
    if let Some(at) = positions.iter().position(|position| !is_drawable(position)) {
        let (triangle, position) = (examples[at] as usize / 3, positions[at]);
        let cause = format!("triangle {} has a corner at {position:?}", triangle + 1);
        let error = Error::invalid(format!("{cause}, which is not finite"));
        return Err(error.at(Place::Byte(BODY + RECORD * triangle)));
    }

    let colors = colors(&source.bytes[..HEADER], records);
    let palette = Numbering::new(colors.len(), |at| {
        let Srgba8 { r, g, b, a } = colors[at];
        [u32::from_le_bytes([r, g, b, a]).into()]
    });
    let values: Vec<_> = palette.examples.iter().map(|&at| colors[at as usize]).collect();
    let indices = palette.numbers.iter().filter(|_| values.len() > 1).flat_map(|&at| [at; 3]);
    let colors = Attribute::per_corner(&values, indices.collect());
    let polygons = Polygons {
        positions: &positions,
        are_positions_distinct: true,
        corners: numbers,
        colors,
        ..Polygons::default()
    };
    Ok(polygons.into_meshes(&mut import.budget)?.pop().map(|mesh| {
        let mut material = plain_material(&mesh);
        if let [color] = values[..] {
            Arc::make_mut(&mut material).color = color.into();
        }
        Shape::new(mesh, material)
    }))
}

/// The triangles that the header counts, and any that it fails to.
fn records<'a>(import: &mut Import, source: Source<'a>) -> Result<&'a [Record]> {
    let length = source.bytes.len();
    let Some(count) = declared_count(source.bytes) else {
        let cause = format!("the file is cut short: it ends within the header of {BODY} bytes");
        return Err(Error::invalid(cause).at(Place::Byte(length)));
    };
    let (records, tail) = source.bytes[BODY..].as_chunks();
    // A program that writes to a pipe cannot go back to fill in the count.
    if matches!(count, 0 | u32::MAX) && tail.is_empty() {
        return Ok(records);
    }
    let Some((counted, extra)) = records.split_at_checked(count as usize) else {
        let found = records.len();
        let cause = format!(
            "the file is cut short: its header counts {count} triangles, but it ends after {found}"
        );
        return Err(Error::invalid(cause).at(Place::Byte(length)));
    };
    let uncounted = extra.iter().take_while(|record| is_plausible(record)).count();
    let (used, rest) = records.split_at(counted.len() + uncounted);
    if uncounted > 0 {
        let cause = format!("the header counts {count} triangles, but all {} are read", used.len());
        import.warn(source.path, Error::invalid(cause).at(Place::Byte(HEADER)));
    }
    let is_padding = rest.as_flattened().windows(2).all(|pair| pair[0] == pair[1]);
    if !is_padding {
        let end = BODY + RECORD * used.len();
        let cause = format!("the {} bytes after the last triangle are not read", length - end);
        import.warn(source.path, Error::invalid(cause).at(Place::Byte(end)));
    }
    Ok(used)
}

/// Whether bytes are a triangle, and not padding or a note.
fn is_plausible(record: &Record) -> bool {
    let normal = Vector3::from(vector(record, 0)).length_squared();
    let corners = [1, 2, 3].map(|at| vector(record, at));
    (normal == 0.0 || (normal - 1.0).abs() < 0.01)
        && corners.iter().all(is_drawable)
        && corners != [corners[0]; 3]
}

#[inline(always)]
fn vector(record: &Record, at: usize) -> [f64; 3] {
    let [x, y, z] = floats(record, at);
    [x.into(), y.into(), z.into()]
}

/// Equal for equal positions. Zero and minus zero are one.
#[inline(always)]
fn key(record: &Record, at: usize) -> [u64; 2] {
    let (parts, bits) = (floats(record, at), |part: f32| u64::from((part + 0.0).to_bits()));
    [bits(parts[0]) << 32 | bits(parts[1]), bits(parts[2])]
}

#[inline(always)]
fn floats(record: &Record, at: usize) -> [f32; 3] {
    let parts = &record.as_chunks().0[3 * at..][..3];
    [f32::from_le_bytes(parts[0]), f32::from_le_bytes(parts[1]), f32::from_le_bytes(parts[2])]
}

/// The colour of each triangle, or one for all, or none.
///
/// Materialise Magics puts `COLOR=` and a colour in the header; a triangle whose top bit is clear
/// has its own, with red lowest. In other files the top bit marks a colour, with blue lowest.
fn colors(header: &[u8], records: &[Record]) -> Vec<Srgba8> {
    let overall = header.windows(9).find_map(|bytes| match *bytes.strip_prefix(b"COLOR=")? {
        [r, g, b] => Some(Srgba8::opaque(r, g, b)),
        _ => None,
    });
    let fields = || records.par_iter().map(|record| u16::from_le_bytes([record[48], record[49]]));
    let is_own = |field: u16| (field >> 15 == 0) == overall.is_some();
    if !fields().any(|field| field != 0 && is_own(field)) {
        return overall.into_iter().collect();
    }
    let color = |field: u16| {
        let [low, middle, high] = [0, 5, 10].map(|shift| ((field >> shift & 31) * 255 / 31) as u8);
        match overall {
            _ if !is_own(field) => overall.unwrap_or(PLAIN),
            Some(_) => Srgba8::opaque(low, middle, high),
            None => Srgba8::opaque(high, middle, low),
        }
    };
    fields().map(color).collect()
}
