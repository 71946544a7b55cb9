//! Arrays of numbers, and the accessors that read them.

use std::collections::HashMap;
use std::rc::Rc;

use super::library::Library;
use crate::error::Result;
use crate::polygons::ABSENT;
use crate::xml::{Element, number};

/// A `<source>`: a list of values, each of which is a few numbers.
pub(super) struct Source {
    numbers: Rc<[f64]>,
    offset: usize,
    stride: usize,
    /// Where each of a value's numbers is within a stride.
    columns: Vec<usize>,
    /// Every value below this lies within `numbers`.
    count: usize,
}

/// The sources and arrays that have been read, so that none is read twice.
#[derive(Default)]
pub(super) struct Sources<'a> {
    sources: HashMap<Element<'a>, Rc<Source>>,
    arrays: HashMap<Element<'a>, Result<Rc<[f64]>>>,
}

impl<'a> Sources<'a> {
    /// The source that an `<input>` names.
    pub(super) fn of(&mut self, library: &Library<'a>, input: Element) -> Result<Rc<Source>> {
        let element = library.follow(input, "source", "source")?;
        if !self.sources.contains_key(&element) {
            let source = self.read(library, element)?;
            self.sources.insert(element, source.into());
        }
        Ok(self.sources[&element].clone())
    }

    fn read(&mut self, library: &Library<'a>, source: Element<'a>) -> Result<Source> {
        let accessor = source.required_child("technique_common")?.required_child("accessor")?;
        let array = match source.child("float_array").or_else(|| source.child("int_array")) {
            Some(array) => array,
            None => library.follow(accessor, "source", "float_array")?,
        };
        let numbers = self.arrays.entry(array).or_insert_with(|| numbers(array)).clone()?;

        let params = accessor.all("param");
        let stride = whole(accessor, "stride")?.unwrap_or(params.clone().count()).max(1);
        // A parameter without a name is skipped, unless none has one.
        let named = params.enumerate().filter(|(_, param)| param.attribute("name").is_some());
        let mut columns: Vec<_> = named.map(|(column, _)| column).take(3).collect();
        if columns.len() < 2 {
            columns = (0..stride.min(3)).collect();
        }
        columns.retain(|&column| column < stride);
        let offset = whole(accessor, "offset")?.unwrap_or(0);
        // Exporters get the declared counts wrong, so the array itself says how many there are.
        let last = offset.saturating_add(columns.last().copied().unwrap_or(0));
        let count = numbers.len().saturating_sub(last).div_ceil(stride);
        Ok(Source { numbers, offset, stride, columns, count })
    }
}

impl Source {
    /// The first three numbers of a value, with zeros where it has fewer.
    pub(super) fn get(&self, index: u32) -> Option<[f64; 3]> {
        let start =
            ((index as usize) < self.count).then(|| self.offset + index as usize * self.stride)?;
        Some([0, 1, 2].map(|i| self.columns.get(i).map_or(0.0, |at| self.numbers[start + at])))
    }

    /// The values that `indices` choose among, which are renumbered to match. Many small parts may
    /// share one long source, and each then takes only what it uses.
    pub(super) fn gather(&self, input: Element, indices: &mut [u32]) -> Result<Vec<[f64; 3]>> {
        let present = indices.iter().copied().filter(|&index| index != ABSENT);
        let count = self.count;
        if let Some(index) = present.clone().find(|&index| index as usize >= count) {
            let semantic = input.attribute("semantic").unwrap_or_default();
            return Err(input.invalid(format!(
                "{semantic} has {count} values, and index {index} is out of range"
            )));
        }
        if count <= indices.len() {
            return Ok((0..count as u32).filter_map(|index| self.get(index)).collect());
        }
        let mut used: Vec<_> = present.collect();
        used.sort_unstable();
        used.dedup();
        for index in indices {
            *index = used.binary_search(index).map_or(ABSENT, |at| at as u32);
        }
        Ok(used.into_iter().filter_map(|index| self.get(index)).collect())
    }
}

fn numbers(array: Element) -> Result<Rc<[f64]>> {
    let parse = |word| {
        number(word).ok_or_else(|| array.invalid(format!("has \"{word}\" in place of a number")))
    };
    array.text().split_ascii_whitespace().map(parse).collect()
}

/// An attribute that is a count or an index.
pub(super) fn whole(element: Element, name: &str) -> Result<Option<usize>> {
    let parse = |text: &str| {
        let wrong = |_| element.invalid(format!("has {name}=\"{text}\", which is no whole number"));
        text.trim().parse::<u32>().map(|number| number as usize).map_err(wrong)
    };
    element.attribute(name).map(parse).transpose()
}
