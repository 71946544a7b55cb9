//! MTL: what a material library says about a surface.

use std::path::Path;

use ck_math::Affine2;

use crate::error::{Error, Result};
use crate::import::{Import, Source};
use crate::paint::placed_from_bottom_left;
use crate::text::{Words, lower};

/// A `map_` statement.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MapUse {
    pub(super) file: String,
    pub(super) line: usize,
    /// `-s` and `-o`, in coordinates that start at the top left.
    pub(super) transform: Affine2,
    pub(super) is_clamped: bool,
    /// The letter after `-imfchan`.
    pub(super) channel: Option<u8>,
    /// The number after `-bm`.
    pub(super) strength: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) line: usize,
    pub(super) color: Option<[f32; 3]>,
    pub(super) color_map: Option<MapUse>,
    pub(super) opacity_map: Option<MapUse>,
    pub(super) specular: Option<[f32; 3]>,
    pub(super) exponent: Option<f32>,
    pub(super) emission: [f32; 3],
    pub(super) emission_map: Option<MapUse>,
    pub(super) roughness: Option<f32>,
    pub(super) roughness_map: Option<MapUse>,
    pub(super) metallic: Option<f32>,
    pub(super) metallic_map: Option<MapUse>,
    pub(super) coat: f32,
    pub(super) coat_roughness: f32,
    pub(super) normal_map: Option<MapUse>,
    dissolve: Option<f32>,
    transparency: Option<f32>,
}

/// A statement that cannot be read is skipped, with a warning.
pub(super) fn read(import: &mut Import, path: &Path, bytes: &[u8]) -> Vec<Definition> {
    let text = Source { path, bytes }.text();
    let (mut words, mut definitions) = (Words::new(text.as_bytes()), Vec::<Definition>::new());
    while words.seek_word() {
        let mut buffer = [0; 16];
        let keyword = lower(words.word(), &mut buffer);
        let names_image = keyword.starts_with(b"map_")
            || matches!(keyword, b"bump" | b"decal" | b"disp" | b"norm" | b"refl");
        if names_image && let Ok(Some(map)) = MapUse::read(&mut words.clone()) {
            import.list(path, &map.file);
            import.list(path, super::libraries::without_comment(&map.file));
        }
        if keyword == b"newmtl" {
            let (name, line) = (words.name(), words.line);
            definitions.push(Definition { name, line, ..Definition::default() });
        } else if let Some(Err(error)) =
            definitions.last_mut().map(|it| it.set(keyword, &mut words))
        {
            let error = error.map_cause(|cause| format!("the statement is skipped: {cause}"));
            import.warn(path, error.at(words.place()));
        }
        words.next_line();
    }
    definitions
}

impl Definition {
    /// `d` wins over `Tr`, its opposite. Exporters that write `Tr 1` alone mean opaque by it.
    pub(super) fn opacity(&self) -> f32 {
        let from_transparency = self.transparency.filter(|&it| it < 1.0).map(|it| 1.0 - it);
        self.dissolve.or(from_transparency).unwrap_or(1.0).clamp(0.0, 1.0)
    }

    fn set(&mut self, keyword: &[u8], words: &mut Words) -> Result<()> {
        match keyword {
            b"kd" => self.color = Some(reflectance(words)?),
            b"ks" => self.specular = Some(reflectance(words)?),
            b"ke" => self.emission = triple(words)?.map(|part| part.max(0.0)),
            b"ns" => self.exponent = Some(finite(words)?),
            b"pr" => self.roughness = Some(share(words)?),
            b"pm" => self.metallic = Some(share(words)?),
            b"pc" => self.coat = share(words)?,
            b"pcr" => self.coat_roughness = share(words)?,
            b"d" => {
                if words.clone().word() == b"-halo" {
                    words.word();
                }
                self.dissolve = Some(finite(words)?);
            }
            b"tr" => self.transparency = Some(finite(words)?),
            b"map_kd" => self.color_map = MapUse::read(words)?,
            b"map_d" => self.opacity_map = MapUse::read(words)?,
            b"map_ke" => self.emission_map = MapUse::read(words)?,
            b"map_pr" => self.roughness_map = MapUse::read(words)?,
            b"map_pm" => self.metallic_map = MapUse::read(words)?,
            b"norm" | b"map_norm" | b"map_kn" => self.normal_map = MapUse::read(words)?,
            _ => {}
        }
        Ok(())
    }
}

/// One number stands for all three.
fn triple(words: &mut Words) -> Result<[f32; 3]> {
    let red = finite(words)?;
    Ok(if words.has_word() { [red, finite(words)?, finite(words)?] } else { [red; 3] })
}

fn reflectance(words: &mut Words) -> Result<[f32; 3]> {
    let color = triple(words)?;
    // Some programs write bytes.
    let full = if color.iter().any(|&part| part >= 2.0) { 255.0 } else { 1.0 };
    Ok(color.map(|part| (part / full).clamp(0.0, 1.0)))
}

fn share(words: &mut Words) -> Result<f32> {
    Ok(finite(words)?.clamp(0.0, 1.0))
}

fn finite(words: &mut Words) -> Result<f32> {
    let number = words.number()? as f32;
    if number.is_finite() { Ok(number) } else { Err(Error::invalid("a number is not finite")) }
}

impl MapUse {
    /// Options may come before the file's name, which may hold spaces, or after it.
    fn read(words: &mut Words) -> Result<Option<Self>> {
        let (line, text) = (words.line, words.name());
        let transform = Affine2::IDENTITY;
        let mut map = Self {
            file: String::new(),
            line,
            transform,
            is_clamped: false,
            channel: None,
            strength: 1.0,
        };
        let (mut scale, mut offset, mut name) = ([1.0; 2], [0.0; 2], None);
        let mut words = Words::new(text.as_bytes());
        while !words.rest().is_empty() {
            words.has_word();
            let start = text.len() - words.rest().len();
            while words.take(b'#') {}
            match lower(words.word(), &mut [0; 16]) {
                b"-s" => read_numbers(&mut words, &mut scale, 3)?,
                b"-o" => read_numbers(&mut words, &mut offset, 3)?,
                b"-t" => read_numbers(&mut words, &mut [], 3)?,
                b"-mm" => read_numbers(&mut words, &mut [], 2)?,
                b"-bm" => map.strength = finite(&mut words)?,
                b"-clamp" => map.is_clamped = words.word().eq_ignore_ascii_case(b"on"),
                b"-imfchan" => map.channel = words.word().first().map(u8::to_ascii_lowercase),
                b"-blendu" | b"-blendv" | b"-boost" | b"-cc" | b"-colorspace" | b"-texres"
                | b"-type" => drop(words.word()),
                _ => name.get_or_insert(start..start).end = text.len() - words.rest().len(),
            }
        }
        map.transform = placed_from_bottom_left(scale, offset);
        Ok(name.and_then(|name| text.get(name)).map(|file| Self { file: file.into(), ..map }))
    }
}

/// Reads from one to `most` numbers, and keeps the first of them.
fn read_numbers(words: &mut Words, kept: &mut [f64], most: usize) -> Result<()> {
    let first = finite(words)?.into();
    let more = std::iter::from_fn(|| words.try_number()).take(most - 1);
    for (at, number) in std::iter::once(first).chain(more).enumerate() {
        if let Some(kept) = kept.get_mut(at).filter(|_| number.is_finite()) {
            *kept = number;
        }
    }
    Ok(())
}
