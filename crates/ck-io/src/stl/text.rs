//! Text STL: any number of named solids, each a list of facets.

use ck_scene::Shape;
use rayon::prelude::*;

use crate::error::{Error, Place, Result};
use crate::import::{Import, Source};
use crate::limit::Limit;
use crate::paint::plain_material;
use crate::polygons::{Faces, Numbering, Polygons, concatenate};
use crate::text::{Words, in_order, lower, pieces, quote};

/// What a run of whole facets holds.
#[derive(Default)]
struct Piece {
    corners: Vec<[f64; 3]>,
    sizes: Vec<u32>,
    /// The name of each solid that starts here, after the number of the piece's facets before it.
    solids: Vec<(usize, String)>,
    /// The corners so far, if a facet is open.
    open: Option<u32>,
    /// The line of the last facet, unless `endsolid` follows it.
    unended: Option<usize>,
}

pub(super) fn read(import: &mut Import, source: Source) -> Result<Vec<(String, Shape)>> {
    let text = source.text();
    let read_piece = |text: &[u8]| {
        let mut words = Words::new(text);
        (Piece::read(&mut words), words.line)
    };
    let pieces = pieces(text.as_bytes(), |word| word.eq_ignore_ascii_case(b"facet"));
    let pieces = in_order(pieces.into_par_iter().map(read_piece).collect())?;
    if let Some((Piece { unended: Some(line), .. }, before)) = pieces.last() {
        let cause = "no \"endsolid\" follows this facet, so the file may be cut short";
        import.warn(source.path, Error::invalid(cause).at(Place::Line(before + line)));
    }

    let (mut names, mut parts, mut name) = (Vec::new(), Vec::new(), Some(String::new()));
    for (piece, _) in &pieces {
        let mut solids = piece.solids.iter().peekable();
        for facet in 0..=piece.sizes.len() {
            while let Some((_, next)) = solids.next_if(|(first, _)| *first == facet) {
                name = Some(next.clone());
            }
            if facet < piece.sizes.len() {
                names.extend(name.take());
                parts.push(names.len() as u32 - 1);
            }
        }
    }
    Limit::Nodes.check(2 * names.len() as u64)?;
    let all = concatenate(pieces.iter().map(|(piece, _)| piece.corners.as_slice()));
    let faces = Faces::Sized(concatenate(pieces.iter().map(|(piece, _)| piece.sizes.as_slice())));
    drop(pieces);
    let Numbering { numbers, examples } = Numbering::of_positions(all.len(), |at| all[at]);
    let positions: Vec<_> = examples.iter().map(|&at| all[at as usize]).collect();
    drop(all);
    let polygons =
        Polygons { positions: &positions, corners: numbers, faces, parts, ..Polygons::default() };
    let shapes = polygons.into_meshes(&mut import.budget)?.into_iter().map(|mesh| {
        let material = plain_material(&mesh);
        Shape::new(mesh, material)
    });
    Ok(names.into_iter().zip(shapes).collect())
}

impl Piece {
    fn read(words: &mut Words) -> Result<Self> {
        let (mut piece, mut buffer, mut last_line) = (Self::default(), [0; 16], 1);
        while words.seek_word() {
            let word = words.word();
            last_line = words.line;
            match lower(word, &mut buffer) {
                b"vertex" => {
                    piece.corners.push(words.position()?);
                    *piece.open.get_or_insert(0) += 1;
                }
                b"facet" => {
                    piece.close_facet()?;
                    (piece.open, piece.unended) = (Some(0), Some(words.line));
                }
                b"normal" => while words.try_number().is_some() {},
                b"outer" | b"loop" | b"outerloop" => {}
                b"endloop" | b"endfacet" => piece.close_facet()?,
                b"end" if words.word().eq_ignore_ascii_case(b"solid") => piece.end_solid(words)?,
                b"end" => piece.close_facet()?,
                b"endsolid" => piece.end_solid(words)?,
                b"solid" => piece.solids.push((piece.sizes.len(), name(words))),
                b"color" => drop(words.name()),
                _ => {
                    let word = quote(word);
                    return Err(Error::invalid(format!("\"{word}\" is not a keyword of STL")));
                }
            }
        }
        if piece.open.is_some() {
            words.line = last_line;
            return Err(Error::invalid("the facet is cut short: it ends with no \"endfacet\""));
        }
        Ok(piece)
    }

    fn close_facet(&mut self) -> Result<()> {
        match self.open.take() {
            Some(size @ ..3) => {
                return Err(Error::invalid(format!("the facet has {size} vertices, and needs 3")));
            }
            size => self.sizes.extend(size),
        }
        Ok(())
    }

    fn end_solid(&mut self, words: &mut Words) -> Result<()> {
        self.unended = None;
        name(words);
        self.close_facet()
    }
}

/// A solid's name: the rest of the line, or what comes before a facet if the file is all one line.
fn name(words: &mut Words) -> String {
    let mut ahead = words.clone();
    while ahead.has_word() {
        let before = ahead.clone();
        if ahead.word().eq_ignore_ascii_case(b"facet")
            && ahead.clone().word().eq_ignore_ascii_case(b"normal")
        {
            let name = &words.rest()[..words.rest().len() - before.rest().len()];
            *words = before;
            return Words::new(name).name();
        }
    }
    words.name()
}
