//! Numbers in text and attributes.

use super::Element;
use crate::error::Result;

/// A number, which need not be finite. Exporters write decimal commas where their user's language has
/// them, and the C library of Windows writes `1.#QNAN` and `-nan(ind)`.
pub(crate) fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let is_nan = word.contains(".#") || word.contains("nan(");
        if is_nan {
            Some(f64::NAN)
        } else {
            word.trim_end_matches(',').replace(',', ".").parse().ok()
        }
    })
}

impl Element<'_> {
    /// The finite numbers in `text`, which is its own or an attribute's.
    pub(crate) fn number_list(self, text: &str) -> Result<Vec<f64>> {
        let finite = |word| {
            let number = number(word).filter(|number| number.is_finite());
            number
                .ok_or_else(|| self.invalid(format!("has \"{word}\" in place of a finite number")))
        };
        text.split_whitespace().map(finite).collect()
    }

    /// Its text, as exactly `N` finite numbers.
    pub(crate) fn numbers<const N: usize>(self) -> Result<[f64; N]> {
        self.exactly(self.text(), "its text")
    }

    /// An attribute as exactly `N` finite numbers, unless it is absent or blank.
    pub(crate) fn numbers_in<const N: usize>(self, name: &str) -> Result<Option<[f64; N]>> {
        let text = self.attribute(name).filter(|text| !text.trim().is_empty());
        text.map(|text| self.exactly(text, name)).transpose()
    }

    pub(crate) fn number_in(self, name: &str) -> Result<Option<f64>> {
        Ok(self.numbers_in(name)?.map(|[number]| number))
    }

    /// Red, green and blue, and an alpha that may be left out.
    pub(crate) fn color(self, text: &str) -> Result<[f64; 4]> {
        match self.number_list(text)?[..] {
            [r, g, b] => Ok([r, g, b, 1.0]),
            [r, g, b, alpha] => Ok([r, g, b, alpha]),
            _ => Err(self.invalid("needs 3 or 4 numbers for a colour")),
        }
    }

    fn exactly<const N: usize>(self, text: &str, what: &str) -> Result<[f64; N]> {
        self.number_list(text)?.try_into().map_err(|found: Vec<_>| {
            self.invalid(format!("has {} numbers in {what}, and needs {N}", found.len()))
        })
    }
}
