//! A contact sheet: a grid of small pictures with their names under them.

use ck_raster::MAX_SIDE;
use ck_scene::{Image, Srgba8};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::usage::require;

const PAPER: Srgba8 = Srgba8::opaque(0x1E, 0x20, 0x24);
const INK: Srgba8 = Srgba8::opaque(0xDC, 0xDE, 0xE2);
const RED_INK: Srgba8 = Srgba8::opaque(0xFF, 0x7A, 0x70);

const GAP: u32 = 8;
/// The room for a name below its picture.
const CAPTION: u32 = 20;
const LETTER: u32 = get_raster_width(FontWeight::Regular, RasterHeight::Size16) as u32;

pub(super) struct Sheet {
    pub(super) image: Image,
    /// The size of each picture.
    pub(super) cell: [u32; 2],
    columns: u32,
}

impl Sheet {
    /// Without a number of columns, it is about as wide as it is high.
    pub(super) fn new(count: usize, cell: [u32; 2], columns: Option<u32>) -> anyhow::Result<Self> {
        let (count, [across, down]) = (count.max(1) as u64, pitch(cell).map(u64::from));
        let square = || ((count * down) as f64 / across as f64).sqrt().ceil() as u64;
        let columns = columns.map_or_else(square, u64::from).min(count);
        let size = [columns * across, count.div_ceil(columns) * down].map(|it| it + u64::from(GAP));
        let [width, height] = size;
        require!(
            width.max(height) <= MAX_SIDE.into(),
            "a contact sheet of {count} models would be {width}×{height} pixels, and a side has at \
             most {MAX_SIDE}; lower --size, or make several with --shard"
        );
        let image = Image::from_fn(size.map(|side| side as u32), |_, _| PAPER)?;
        Ok(Self { image, cell, columns: columns as u32 })
    }

    /// Fills a cell. One without a picture is marked as failed.
    pub(super) fn place(&mut self, index: usize, name: &str, picture: Option<&Image>) {
        let ([width, height], [across, down]) = (self.cell, pitch(self.cell));
        let (column, row) = (index as u32 % self.columns, index as u32 / self.columns);
        let [left, top] = [GAP + column * across, GAP + row * down];
        match picture {
            Some(picture) => (0..).zip(picture.pixels()).for_each(|(at, &pixel)| {
                self.paint([left + at % width, top + at / width], pixel);
            }),
            None => self.write([left, top + height.saturating_sub(16) / 2], "failed", RED_INK),
        }
        self.write([left, top + height + 3], name, if picture.is_some() { INK } else { RED_INK });
    }

    /// Centres text in a cell's width. If it is too long, its end is kept, where a file's name is.
    fn write(&mut self, [left, top]: [u32; 2], text: &str, ink: Srgba8) {
        let (mut letters, room): (Vec<char>, _) =
            (text.chars().collect(), (self.cell[0] / LETTER) as usize);
        if letters.len() > room {
            letters.drain(..letters.len() - room);
            letters.iter_mut().take(2).for_each(|letter| *letter = '.');
        }
        let start = left + (self.cell[0] - letters.len() as u32 * LETTER) / 2;
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        for (place, letter) in (0..).zip(letters) {
            let Some(glyph) = raster(letter).or_else(|| raster('?')) else { continue };
            for (y, row) in (top..).zip(glyph.rows()) {
                for (x, &a) in (start + place * LETTER..).zip(row) {
                    self.paint([x, y], Srgba8 { a, ..ink });
                }
            }
        }
    }

    fn paint(&mut self, [x, y]: [u32; 2], over: Srgba8) {
        let (at, alpha) = ((y * self.image.width() + x) as usize, u32::from(over.a));
        let mix = |under: u8, over: u8| {
            ((u32::from(under) * (255 - alpha) + u32::from(over) * alpha + 127) / 255) as u8
        };
        let under = &mut self.image.pixels_mut()[at];
        *under = Srgba8::opaque(mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b));
    }
}

/// From one cell to the next.
fn pitch([width, height]: [u32; 2]) -> [u32; 2] {
    [width + GAP, height + CAPTION + GAP]
}
