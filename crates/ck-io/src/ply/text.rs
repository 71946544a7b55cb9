//! A text body. It nearly always has a record on each line, which lets jobs run at once.

use rayon::prelude::*;

use super::header::{Header, Scalar};
use super::table::{Body, JOB, Numbers, Reader, Table};
use crate::error::{Error, Place, Result};
use crate::text::Words;

/// Numbers with a record on each line.
struct Lines<'a> {
    words: Words<'a>,
    /// The first line that has more on it than its record.
    long_line: Option<usize>,
}

/// Numbers whose line breaks mean nothing.
struct Stream<'a>(Words<'a>);

pub(super) fn read(header: &Header, words: Words) -> Result<Body> {
    read_lines(header, words.clone()).or_else(|error| read_stream(header, words).ok_or(error))
}

fn read_lines(header: &Header, mut words: Words) -> Result<Body> {
    let (mut tables, mut long_line) = (Vec::new(), None);
    for (element, reader) in Reader::all(header) {
        let mut jobs = Vec::new();
        for record in 0..element.stored() {
            let last = words.line.saturating_sub(1);
            if !words.seek_word() {
                return Err(element.cut_short(record).at(Place::Line(last)));
            }
            if record % JOB == 0 {
                jobs.push((words.clone(), JOB.min(element.count - record)));
            }
            words.next_line();
        }
        let read_job = |(words, records)| {
            let mut lines = Lines { words, long_line: None };
            let table = reader.read(&mut lines, records);
            Ok((table.map_err(|error| error.at(lines.words.place()))?, lines.long_line))
        };
        let parts: Vec<Result<_>> = jobs.into_par_iter().map(read_job).collect();
        let (parts, long_lines): (Vec<_>, Vec<_>) = parts.into_iter().collect::<Result<_>>()?;
        long_line = long_line.or(long_lines.into_iter().flatten().next());
        tables.push(Table::join(&parts));
    }
    // Which count is too small cannot be told, and a wrong guess would read vertices as faces.
    if words.seek_word() && words.try_number().is_some() {
        let cause = "the file has more records than its header counts";
        return Err(Error::invalid(cause).at(words.place()));
    }
    let flaw = long_line.map(|line| {
        let cause = "numbers that the header does not declare are left out";
        Error::invalid(cause).at(Place::Line(line))
    });
    Ok((tables, flaw))
}

/// It counts as the right reading only if it uses every number.
fn read_stream(header: &Header, words: Words) -> Option<Body> {
    let mut stream = Stream(words);
    let tables = Reader::all(header).map(|(it, reader)| reader.read(&mut stream, it.stored()).ok());
    let tables = tables.collect::<Option<_>>()?;
    (!stream.0.seek_word()).then_some((tables, None))
}

#[inline(always)]
fn number(words: &mut Words, scalar: Scalar) -> Result<f64> {
    if !matches!(scalar, Scalar::F32 | Scalar::F64) && words.has_word() {
        let mut after = words.clone();
        if let Some(integer) = after.integer().filter(|_| after.is_at_gap()) {
            *words = after;
            return Ok(integer as f64);
        }
    }
    words.number()
}

impl Numbers for Lines<'_> {
    #[inline(always)]
    fn next(&mut self, scalar: Scalar) -> Result<f64> {
        number(&mut self.words, scalar)
    }

    #[inline(always)]
    fn start_record(&mut self) {
        self.words.seek_word();
    }

    #[inline(always)]
    fn end_record(&mut self) {
        if self.words.has_word() {
            self.long_line.get_or_insert(self.words.line);
            self.words.name();
        }
    }
}

impl Numbers for Stream<'_> {
    fn next(&mut self, scalar: Scalar) -> Result<f64> {
        self.0.seek_word();
        number(&mut self.0, scalar)
    }
}
