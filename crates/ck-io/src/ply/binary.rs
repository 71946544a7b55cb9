//! A binary body. One quick walk finds where each job's records start, and jobs then run at once.

use rayon::prelude::*;

use super::header::{Element, Header, Scalar};
use super::table::{Body, JOB, Numbers, Reader, Table, whole_length};
use crate::error::{Error, Place, Result};

#[derive(Clone, Copy)]
struct Bytes<'a, const IS_BIG_ENDIAN: bool>(&'a [u8]);

/// `body` is the end of `file`.
pub(super) fn read<const IS_BIG_ENDIAN: bool>(
    header: &Header,
    file: &[u8],
    body: &[u8],
) -> Result<Body> {
    let place = |bytes: Bytes<IS_BIG_ENDIAN>| Place::Byte(file.len() - bytes.0.len());
    let (mut bytes, mut tables) = (Bytes(body), Vec::new());
    for (element, reader) in Reader::all(header) {
        let jobs = bytes.walk(element).map_err(|error| error.at(place(bytes)))?;
        let read_job = |(mut bytes, records): (Bytes<IS_BIG_ENDIAN>, usize)| {
            reader.read(&mut bytes, records).map_err(|error| error.at(place(bytes)))
        };
        let parts: Vec<_> = jobs.into_par_iter().map(read_job).collect();
        tables.push(Table::join(&parts.into_iter().collect::<Result<Vec<_>>>()?));
    }
    let flaw = bytes.0.iter().any(|&byte| byte > b' ' || (1..b'\t').contains(&byte)).then(|| {
        let cause = format!("{} bytes follow all that the header counts", bytes.0.len());
        Error::invalid(cause).at(place(bytes))
    });
    Ok((tables, flaw))
}

impl<const IS_BIG_ENDIAN: bool> Bytes<'_, IS_BIG_ENDIAN> {
    /// Passes an element's records, and gives each job's start and number of them.
    fn walk(&mut self, element: &Element) -> Result<Vec<(Self, usize)>> {
        let (count, properties) = (element.stored(), &element.properties);
        let has_lists = properties.iter().any(|property| property.length.is_some());
        let stride: usize = properties.iter().map(|property| property.scalar.size()).sum();
        let mut jobs = Vec::new();
        for first in (0..count).step_by(JOB) {
            let records = JOB.min(count - first);
            jobs.push((*self, records));
            if !has_lists {
                let whole = self.0.len() / stride;
                self.skip(records, stride).ok_or_else(|| element.cut_short(first + whole))?;
                continue;
            }
            for record in first..first + records {
                for property in properties {
                    let length = match property.length {
                        Some(scalar) if scalar.size() <= self.0.len() => self.length(scalar)?,
                        Some(_) => u32::MAX,
                        None => 1,
                    };
                    let skipped = self.skip(length as usize, property.scalar.size());
                    skipped.ok_or_else(|| element.cut_short(record))?;
                }
            }
        }
        Ok(jobs)
    }

    #[inline(always)]
    fn skip(&mut self, count: usize, size: usize) -> Option<()> {
        self.0.split_off(..count.checked_mul(size)?).map(drop)
    }

    /// The next bytes, least significant first.
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let cut_short = || Error::invalid("the file is cut short");
        let (&(mut bytes), rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
        if IS_BIG_ENDIAN {
            bytes.reverse();
        }
        Ok(bytes)
    }
}

impl<const IS_BIG_ENDIAN: bool> Numbers for Bytes<'_, IS_BIG_ENDIAN> {
    #[inline(always)]
    fn next(&mut self, scalar: Scalar) -> Result<f64> {
        Ok(match scalar {
            Scalar::I8 => i8::from_le_bytes(self.take()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.take()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.take()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.take()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.take()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.take()?).into(),
            Scalar::I64 => i64::from_le_bytes(self.take()?) as f64,
            Scalar::U64 => u64::from_le_bytes(self.take()?) as f64,
            Scalar::F32 => f32::from_le_bytes(self.take()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.take()?),
        })
    }

    #[inline(always)]
    fn length(&mut self, scalar: Scalar) -> Result<u32> {
        match scalar {
            Scalar::U8 => Ok(u8::from_le_bytes(self.take()?).into()),
            _ => whole_length(self.next(scalar)?),
        }
    }
}
