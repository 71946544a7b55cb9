//! The statements in a run of whole lines.

use std::borrow::Cow;

use ck_scene::{Srgba8, Topology};

use crate::error::{Error, Result};
use crate::polygons::{ABSENT, BY_ANGLE, FLAT};
use crate::text::{Outcome, Words, lower, quote};

// The lists that a corner indexes, in the order that it names them.
pub(super) const POSITION: usize = 0;
pub(super) const UV: usize = 1;
pub(super) const NORMAL: usize = 2;
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// The kinds of element.
pub(super) const TOPOLOGIES: [Topology; 3] =
    [Topology::Triangles, Topology::Lines, Topology::Points];
const FACES: usize = 0;
const LINES: usize = 1;
pub(super) const POINTS: usize = 2;

/// A piece reports no more than this many kinds of flaw.
const MOST_FLAWS: usize = 8;

/// How long each list is before a piece, and in the whole file.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) before: [usize; 3],
    pub(super) total: [usize; 3],
}

/// A statement that is not geometry.
pub(super) enum Statement {
    Object(String),
    Group(String),
    Material(String),
    Library(String),
    Smoothing(u32),
    FreeForm,
    Flaw(String),
}

pub(super) struct Event {
    pub(super) statement: Statement,
    pub(super) line: usize,
    /// How many of the piece's elements of each kind come before it.
    pub(super) after: [usize; 3],
}

/// Faces, segments or points.
#[derive(Default)]
pub(super) struct Elements {
    /// For each list, each corner's index. Corners at the end that have none are left off.
    pub(super) indices: [Vec<u32>; 3],
    /// The corners in each face.
    pub(super) sizes: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Piece {
    pub(super) positions: Vec<[f64; 3]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) normals: Vec<[f32; 3]>,
    /// The colours that follow positions, and which positions those are.
    pub(super) colors: Vec<[f32; 4]>,
    pub(super) colored: Vec<u32>,
    /// The colours in `#MRGB` comments, which is where sculpting programs put them.
    pub(super) painted: Vec<Srgba8>,
    pub(super) elements: [Elements; 3],
    pub(super) events: Vec<Event>,
    context: Option<Context>,
    /// How long each list must be. An index that counts backwards makes it the most possible.
    needs: [u64; 3],
    flaws: Vec<String>,
}

impl Piece {
    pub(super) fn read(text: &[u8], context: Option<Context>) -> Outcome<Self> {
        let (mut piece, mut words) = (Self { context, ..Self::default() }, Words::new(text));
        loop {
            if let Err(error) = piece.read_statement(&mut words) {
                return (Err(error), words.line);
            }
            if !words.next_line() {
                return (Ok(piece), words.line);
            }
        }
    }

    /// The length of each list.
    pub(super) fn counts(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    /// The number of elements of each kind.
    pub(super) fn element_counts(&self) -> [usize; 3] {
        let [faces, lines, points] = &self.elements;
        [faces.sizes.len(), lines.indices[POSITION].len() / 2, points.indices[POSITION].len()]
    }

    pub(super) fn needs_context(&self, total: [usize; 3]) -> bool {
        (0..3).any(|list| self.needs[list] > total[list] as u64 && !is_lacking(list, total))
    }

    #[inline(always)]
    fn read_statement(&mut self, words: &mut Words) -> Result<()> {
        let word = words.word();
        match lower(word, &mut [0; 16]) {
            b"v" => self.read_vertex(words)?,
            b"vt" => {
                let u = words.number()?;
                let v = if words.has_word() { words.number()? } else { 0.0 };
                self.uvs.push([u as f32, v as f32]);
            }
            b"vn" => {
                let normal = [words.number()?, words.number()?, words.number()?];
                self.normals.push(normal.map(|part| part as f32));
            }
            b"f" | b"fo" => self.read_face(words)?,
            _ if word.is_empty() => self.read_comment(words),
            keyword => self.read_rare_statement(keyword, word, words)?,
        }
        Ok(())
    }

    fn read_rare_statement(&mut self, key: &[u8], word: &[u8], words: &mut Words) -> Result<()> {
        let statement = match key {
            b"l" => {
                let mut from = None;
                while words.has_word() {
                    let to = self.read_corner(words)?;
                    if let Some(from) = from.replace(to) {
                        self.elements[LINES].push(from);
                        self.elements[LINES].push(to);
                    }
                }
                return Ok(());
            }
            b"p" => {
                while words.has_word() {
                    let corner = self.read_corner(words)?;
                    self.elements[POINTS].push(corner);
                }
                return Ok(());
            }
            b"o" => Statement::Object(words.name()),
            b"g" => Statement::Group(words.name()),
            b"usemtl" => Statement::Material(words.name()),
            b"mtllib" => Statement::Library(words.name()),
            b"s" => Statement::Smoothing(match words.try_number() {
                Some(group) => (group as u32).min(BY_ANGLE - 1),
                None if words.word().eq_ignore_ascii_case(b"on") => 1,
                None => FLAT,
            }),
            b"curv" | b"curv2" | b"surf" => Statement::FreeForm,
            // The details of free-form geometry, and hints to renderers.
            b"vp" | b"cstype" | b"deg" | b"bmat" | b"step" | b"parm" | b"trim" | b"hole"
            | b"scrv" | b"sp" | b"end" | b"con" | b"mg" | b"ctech" | b"stech" | b"bevel"
            | b"c_interp" | b"d_interp" | b"lod" | b"shadow_obj" | b"trace_obj" => {
                while !words.word().is_empty() {}
                return Ok(());
            }
            _ => {
                let word = quote(word);
                self.flaw(words, || {
                    format!("\"{word}\" is not supported, and its lines are skipped")
                });
                while !words.word().is_empty() {}
                return Ok(());
            }
        };
        self.events.push(Event { statement, line: words.line, after: self.element_counts() });
        Ok(())
    }

    fn flaw(&mut self, words: &Words, cause: impl FnOnce() -> String) {
        if self.flaws.len() < MOST_FLAWS
            && let cause = cause()
            && !self.flaws.contains(&cause)
        {
            self.flaws.push(cause.clone());
            let statement = Statement::Flaw(cause);
            self.events.push(Event { statement, line: words.line, after: self.element_counts() });
        }
    }

    fn read_comment(&mut self, words: &Words) {
        if let Some(rest) = words.rest().strip_prefix(b"#MRGB ") {
            let colors = Words::new(rest).word().as_chunks::<8>().0.iter();
            let parse =
                |digits: &[u8; 8]| str::from_utf8(&digits[2..]).ok()?.parse::<Srgba8>().ok();
            self.painted.extend(colors.filter_map(parse));
        }
    }

    /// One number after the position is a weight, which only curves use, and three are a colour.
    #[inline(always)]
    fn read_vertex(&mut self, words: &mut Words) -> Result<()> {
        self.positions.push(words.position()?);
        let (mut color, mut count) = ([0.0; 4], 0);
        while words.has_word() {
            let number = words.number()?;
            if count < 3 {
                color[count] = number as f32;
            }
            count += 1;
        }
        if count >= 3 {
            self.colors.push(color);
            self.colored.push(self.positions.len() as u32 - 1);
        }
        Ok(())
    }

    #[inline(always)]
    fn read_face(&mut self, words: &mut Words) -> Result<()> {
        let mut size = 0;
        while words.has_word() {
            let corner = self.read_corner(words)?;
            self.elements[FACES].push(corner);
            size += 1;
        }
        let faces = &mut self.elements[FACES];
        if size >= 3 {
            faces.sizes.push(size);
        } else if words.rest().is_empty() {
            return Err(Error::invalid("the file is cut short: it ends within a face"));
        } else {
            let kept = faces.indices[POSITION].len() - size as usize;
            faces.indices.iter_mut().for_each(|indices| indices.truncate(kept));
            self.flaw(words, || "faces with fewer than three corners are left out".into());
        }
        Ok(())
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline(always)]
    fn read_corner(&mut self, words: &mut Words) -> Result<[u32; 3]> {
        let start = words.clone();
        let mut corner = [ABSENT; 3];
        let Some(index) = words.integer() else { return Err(start.expected("a vertex's index")) };
        corner[POSITION] = self.resolve(POSITION, index)?;
        for list in [UV, NORMAL] {
            // Some exporters write 0 for none.
            if words.take(b'/')
                && let Some(index) = words.integer().filter(|&index| index != 0)
            {
                corner[list] = self.resolve(list, index)?;
            }
        }
        if words.is_at_gap() { Ok(corner) } else { Err(start.expected("a vertex's index")) }
    }

    /// From an index that counts from 1, or back from −1, to one that counts from 0.
    #[inline(always)]
    fn resolve(&mut self, list: usize, index: i64) -> Result<u32> {
        let Some(Context { before, total }) = self.context else {
            let need = if index > 0 { index as u64 } else { u64::MAX };
            self.needs[list] = self.needs[list].max(need);
            return Ok((index as u32).wrapping_sub(1));
        };
        let (so_far, what) = (before[list] + self.counts()[list], LISTS[list]);
        let resolved = if index < 0 { so_far as i64 + index } else { index - 1 };
        if (0..total[list] as i64).contains(&resolved) || is_lacking(list, total) {
            return Ok(resolved as u32);
        }
        let reason = match index {
            0 => "indices count from 1".into(),
            1.. => format!("the file has {}", total[list]),
            _ => format!("only {so_far} come before it"),
        };
        Err(Error::invalid(format!("{what} index {index} is out of range: {reason}")))
    }
}

/// Whether a list that faces can do without is missing altogether, as when a tool has stripped it.
fn is_lacking(list: usize, total: [usize; 3]) -> bool {
    list != POSITION && total[list] == 0
}

impl Elements {
    #[inline(always)]
    fn push(&mut self, corner: [u32; 3]) {
        let before = self.indices[POSITION].len();
        self.indices[POSITION].push(corner[POSITION]);
        for list in [UV, NORMAL] {
            if corner[list] != ABSENT {
                if self.indices[list].len() < before {
                    self.indices[list].resize(before, ABSENT);
                }
                self.indices[list].push(corner[list]);
            }
        }
    }

    /// An index into a list for every corner.
    pub(super) fn padded(&self, list: usize) -> Cow<'_, [u32]> {
        let (mut indices, corners) = (Cow::from(&self.indices[list]), self.indices[POSITION].len());
        if indices.len() < corners {
            indices.to_mut().resize(corners, ABSENT);
        }
        indices
    }
}
