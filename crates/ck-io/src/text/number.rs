//! Numbers, as programs in every language and locale print them.

use super::Words;
use crate::error::{Error, Result};
use crate::polygons::is_drawable;

impl Words<'_> {
    /// The line's next word as a number, which need not be finite.
    #[inline(always)]
    pub(crate) fn number(&mut self) -> Result<f64> {
        self.try_number().ok_or_else(|| self.expected("a number"))
    }

    /// As [`number`](Self::number), but a word that is none is left to be read.
    #[inline(always)]
    pub(crate) fn try_number(&mut self) -> Option<f64> {
        if !self.has_word() {
            return None;
        }
        if let Ok((number, length)) = fast_float2::parse_partial(self.rest)
            && let rest @ ([] | [..=b' ', ..]) = &self.rest[length..]
        {
            self.rest = rest;
            return Some(number);
        }
        self.rare_number()
    }

    #[cold]
    fn rare_number(&mut self) -> Option<f64> {
        let mut after = self.clone();
        let word = after.word();
        // Microsoft's C library prints 1.#INF, 1.#IND and 1.#QNAN.
        let is_special = [&b"#IN"[..], b"#QNAN", b"#SNAN"].map(|it| after.rest.starts_with(it));
        let number = if word.ends_with(b"1.") && is_special.contains(&true) {
            after.take(b'#');
            after.word();
            f64::NAN
        } else {
            respell(str::from_utf8(word).ok()?).parse().ok()?
        };
        *self = after;
        Some(number)
    }

    /// Three numbers that are finite.
    #[inline(always)]
    pub(crate) fn position(&mut self) -> Result<[f64; 3]> {
        let position = [self.number()?, self.number()?, self.number()?];
        if is_drawable(&position) {
            Ok(position)
        } else {
            Err(Error::invalid(format!("the vertex is at {position:?}, which is not finite")))
        }
    }

    /// The whole number that starts right here, if there is one. It may be followed by anything.
    #[inline(always)]
    pub(crate) fn integer(&mut self) -> Option<i64> {
        let (sign, digits) = match self.rest {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        let (mut value, mut rest) = (0_i64, digits);
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            rest = after;
        }
        // Up to eighteen digits cannot have wrapped.
        (1..=18).contains(&(digits.len() - rest.len())).then(|| {
            self.rest = rest;
            sign * value
        })
    }
}

/// Rewrites a number in the form that Rust reads.
fn respell(word: &str) -> String {
    // A comma that comes last parts the numbers, and `nan(ind)` is a NaN.
    let word = word.strip_suffix(',').unwrap_or(word);
    let word = word.strip_suffix("(ind)").unwrap_or(word);
    let plain = |character: char| match character {
        ',' => '.',
        '−' => '-',
        'd' | 'D' | 'E' => 'e',
        other => other,
    };
    let mut word: String = word.chars().map(plain).collect();
    // Fortran leaves the letter out of 1.0-100, and 1.0+e2 has it on the wrong side of its sign.
    if let Some(at) = word.rfind(['+', '-'])
        && word[..at].contains('.')
        && !word[..at].contains('e')
    {
        if word[at + 1..].starts_with('e') {
            word.remove(at + 1);
            word.insert(at, 'e');
        } else if word.len() - at == 4 {
            word.insert(at, 'e');
        }
    }
    word
}
