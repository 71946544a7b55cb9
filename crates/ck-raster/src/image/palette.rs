//! Reducing an image to the 256 colours of a GIF.

use color_quant::NeuQuant;

use crate::{Image, Srgba8};

/// The index of the pixels that are less than half opaque.
pub(super) const CLEAR: u8 = 0;

/// The index of the first pixel's colour. That is nearly always the background, which would
/// flicker if each frame came to its own approximation of it.
const BACKGROUND: u8 = 1;

/// How many indices are left for the other colours.
const FREE: usize = 254;

/// How many pixels the quantizer learns from. Fewer leave it short of the image's colours.
const LESSONS: usize = 30_000;

/// The red, green and blue of each index, and the index of each pixel.
pub(super) fn reduce(image: &Image) -> (Vec<u8>, Vec<u8>) {
    let rgb = |pixel: Srgba8| [pixel.r, pixel.g, pixel.b];
    let background = rgb(image.pixels[0]);
    let reserved = |pixel: Srgba8| match pixel.a {
        ..128 => Some(CLEAR),
        _ => (rgb(pixel) == background).then_some(BACKGROUND),
    };
    let others = image.pixels.iter().filter(|&&pixel| reserved(pixel).is_none());
    let others: Vec<[u8; 4]> = others.map(|pixel| [pixel.r, pixel.g, pixel.b, 255]).collect();
    let choice = Choice::new(&others);

    // Neighbours often have one colour, and the search is most of the time.
    let mut last = (Srgba8::TRANSPARENT, CLEAR);
    let indices = image.pixels.iter().map(|&pixel| {
        if pixel != last.0 {
            let free = || BACKGROUND + 1 + choice.index([pixel.r, pixel.g, pixel.b, 255]) as u8;
            last = (pixel, reserved(pixel).unwrap_or_else(free));
        }
        last.1
    });
    ([&background[..], &background, &choice.colors()].concat(), indices.collect())
}

enum Choice {
    /// All the colours, in order.
    Exact(Vec<[u8; 4]>),
    Nearest(NeuQuant),
}

impl Choice {
    fn new(pixels: &[[u8; 4]]) -> Self {
        let mut colors = Vec::new();
        for pixel in pixels {
            match colors.binary_search(pixel) {
                Ok(_) => {}
                Err(place) if colors.len() < FREE => colors.insert(place, *pixel),
                Err(_) => {
                    let lessons = (0..LESSONS as u64).flat_map(|at| {
                        pixels[(at * pixels.len() as u64 / LESSONS as u64) as usize]
                    });
                    return Self::Nearest(NeuQuant::new(1, FREE, &lessons.collect::<Vec<_>>()));
                }
            }
        }
        Self::Exact(colors)
    }

    fn index(&self, color: [u8; 4]) -> usize {
        match self {
            Self::Exact(colors) => colors.partition_point(|&other| other < color),
            Self::Nearest(quantizer) => quantizer.index_of(&color),
        }
    }

    fn colors(&self) -> Vec<u8> {
        match self {
            Self::Exact(colors) => colors.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect(),
            Self::Nearest(quantizer) => quantizer.color_map_rgb(),
        }
    }
}
