//! The ways in which an image can fail to match its snapshot, and what each tells the user.

use insta::Snapshot;
use insta::internals::SnapshotContents;

use super::files::SnapshotFiles;
use crate::difference::highlight;
use crate::escape::{printable, printable_path};
use crate::image::channels;
use crate::{Difference, Image, ImageError, SizeMismatch, Tolerance};

/// An accepted snapshot.
pub(super) struct Stored {
    pub(super) png: Vec<u8>,
    pub(super) image: Image,
}

pub(super) enum Mismatch {
    NoSnapshot,
    NoPng,
    BadMetadata(String),
    BadPng(ImageError),
    Resized(SizeMismatch),
    Changed { old: Image, difference: Difference },
}

impl Stored {
    pub(super) fn read(files: &SnapshotFiles) -> Result<Self, Mismatch> {
        let path = files.stored_metadata();
        if !path.exists() {
            return Err(Mismatch::NoSnapshot);
        }
        let bad_metadata = |cause: &str| {
            Mismatch::BadMetadata(format!("{}: {}", printable_path(&path), printable(cause)))
        };
        let snapshot =
            Snapshot::from_file(&path).map_err(|error| bad_metadata(&error.to_string()))?;
        match snapshot.contents() {
            SnapshotContents::Binary(Some(png)) => {
                let image = Image::from_png(png).map_err(Mismatch::BadPng)?;
                Ok(Self { png: png.to_vec(), image })
            }
            SnapshotContents::Binary(None) => Err(Mismatch::NoPng),
            SnapshotContents::Text(_) => Err(bad_metadata("it describes text, not an image")),
        }
    }

    pub(super) fn matching(self, new: &Image, tolerance: Tolerance) -> Result<Self, Mismatch> {
        match Difference::between(&self.image, new, tolerance).map_err(Mismatch::Resized)? {
            Some(difference) => Err(Mismatch::Changed { old: self.image, difference }),
            None => Ok(self),
        }
    }
}

impl Mismatch {
    pub(super) fn describe(&self, tolerance: Tolerance) -> String {
        match self {
            Self::NoSnapshot => "there is no stored snapshot yet".to_owned(),
            Self::NoPng => {
                "the stored PNG is missing; commit each .snap.png with its .snap".to_owned()
            }
            Self::BadMetadata(cause) => format!("the stored snapshot cannot be read: {cause}"),
            Self::BadPng(error) => format!("the stored PNG is corrupt or unusable: {error}"),
            Self::Resized(sizes) => sizes.to_string(),
            Self::Changed { difference, .. } => {
                let Difference { largest_at: [x, y], old, new, .. } = difference;
                let mut text = format!(
                    "{difference}\n  largest:    at ({x}, {y}), RGBA {old:?} became {new:?}"
                );
                if tolerance != Tolerance::EXACT {
                    let Tolerance { steps, outliers: pixels } = tolerance;
                    text += &format!(
                        "\n  tolerance:  changes up to {steps}/255 are not counted, and the count may be {pixels}"
                    );
                }
                text
            }
        }
    }

    /// The changed pixels in colour, over a dim grey copy of the new image.
    pub(super) fn picture(&self, new: &Image, tolerance: Tolerance) -> Option<Image> {
        let Self::Changed { old, .. } = self else { return None };
        let dim = |pixel| {
            let [r, g, b, a] = channels(pixel).map(|c| u32::from(c >> (new.bits - 8)));
            let grey = (16 + (2 * r + 5 * g + b) * a / (8 * 255 * 3)) as u8;
            [grey, grey, grey, 255]
        };
        let bytes = new.bytes.chunks_exact(new.pixel_len()).flat_map(dim).collect();
        Some(highlight(old, new, tolerance, Image { bits: 8, bytes, ..*new }))
    }
}
