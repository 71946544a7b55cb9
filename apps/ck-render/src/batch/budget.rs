//! Guessing the memory that a model will take, before it is loaded.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::input::{Input, is_model};

/// Bytes of memory for each byte of a file of plain geometry: the file, its mesh and its bins.
const PLAIN: u64 = 8;

/// The same for images and compressed geometry. A texel takes 11 bytes with its mips, and about a
/// quarter of a byte in a JPEG.
const PACKED: u64 = 40;

/// The bytes of a frame's pixel, with every layer.
const PIXEL: u64 = 32;

/// Files that models name, and how much they grow.
const COMPANIONS: [(&str, u64); 8] = [
    ("bin", PLAIN),
    ("bmp", PLAIN),
    ("tga", PLAIN),
    ("jpeg", PACKED),
    ("jpg", PACKED),
    ("ktx2", PACKED),
    ("png", PACKED),
    ("webp", PACKED),
];

/// The number of a folder's entries that are looked at.
const MOST_ENTRIES: usize = 2_000;

pub(super) struct Estimator {
    /// The pixels of the frames that one model has in memory at a time.
    pixels: u64,
    /// For each folder, one model's share of the companions in it and just below it.
    shares: HashMap<PathBuf, u64>,
}

impl Estimator {
    pub(super) fn new(pixels: u64) -> Self {
        Self { pixels, shares: HashMap::new() }
    }

    pub(super) fn bytes(&mut self, input: &Input) -> u64 {
        let Some(file) = &input.file else { return 0 };
        let length = file.metadata().map_or(0, |found| found.len());
        let model = if ["stl", "ply"].iter().any(|ending| has_ending(file, ending)) {
            length.saturating_mul(PLAIN)
        } else if has_ending(file, "glb") {
            length.saturating_mul(PACKED)
        } else {
            let folder = Path::new(".").join(file).with_file_name("");
            let share = self.shares.entry(folder).or_insert_with_key(|folder| share(folder));
            length.saturating_mul(PLAIN).saturating_add(*share)
        };
        model.saturating_add(self.pixels * PIXEL)
    }
}

/// Models further down are taken to be the meshes of those in the folder itself, as a robot's are.
fn share(folder: &Path) -> u64 {
    let (mut bytes, mut models) = (0_u64, 0);
    for entry in WalkDir::new(folder).max_depth(2).into_iter().flatten().take(MOST_ENTRIES) {
        let companion = COMPANIONS.iter().find(|(ending, _)| has_ending(entry.path(), ending));
        let growth = match (companion, is_model(entry.path())) {
            (Some(&(_, growth)), _) => growth,
            (None, true) if entry.depth() > 1 => PLAIN,
            (None, is_model) => {
                models += u64::from(is_model);
                continue;
            }
        };
        let length = entry.metadata().map_or(0, |found| found.len());
        bytes = bytes.saturating_add(length.saturating_mul(growth));
    }
    bytes / models.max(1)
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

/// A value parser for sizes such as `512M` and `1.5GiB`.
pub(super) fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[digits.len()..].trim_end_matches('b').trim_end_matches('i');
    let power = ["k", "m", "g", "t"].iter().position(|&known| known == unit);
    let number = digits.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let bytes = number.zip(power).map(|(number, power)| number * (1024_u64 << (10 * power)) as f64);
    bytes.map(|bytes| bytes as u64).ok_or("expected a size with a unit, such as 512M or 4G")
}
