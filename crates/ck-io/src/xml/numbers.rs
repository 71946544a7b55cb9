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
        text.split_whitespace().map(|word| self.finite(word)).collect()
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
        let (mut numbers, mut found) = ([0.0; N], 0);
        for word in text.split_whitespace() {
            numbers[found % N] = self.finite(word)?;
            found += 1;
        }
        if found != N {
            return Err(self.invalid(format!("has {found} numbers in {what}, and needs {N}")));
        }
        Ok(numbers)
    }

    fn finite(self, word: &str) -> Result<f64> {
        let number = number(word).filter(|number| number.is_finite());
        number.ok_or_else(|| self.invalid(format!("has \"{word}\" in place of a finite number")))
    }
}
