//! Animated PNG and GIF out.

use std::fmt;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::png::to_io;
use super::{palette, pixel_count};
use crate::Image;

/// An animation that loops for ever, written as its frames arrive. It keeps none of them.
/// It needs the `movie` feature.
///
/// ```
/// use ck_raster::{Image, Movie, Srgba8};
///
/// let mut file = Vec::new();
/// let mut movie = Movie::gif(&mut file, [64, 64], 25.0)?;
/// for frame in 0..32 {
///     movie.push([&Image::from_fn([64, 64], |x, _| Srgba8::opaque(x as u8, 8 * frame, 0))?])?;
/// }
/// movie.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Movie<W: Write> {
    encoder: Encoder<W>,
    size: [u32; 2],
    fps: f64,
    written: usize,
}

enum Encoder<W: Write> {
    Png(png::Writer<W>),
    Gif(gif::Encoder<W>),
}

impl<W: Write> Movie<W> {
    /// An animated PNG, which keeps every pixel exactly. It must know its number of frames at the start.
    ///
    /// # Errors
    /// If the size is not an image's, there are no frames, or `fps` is not from 0.01 to 1000. Also
    /// those of `writer`.
    pub fn png(writer: W, size: [u32; 2], fps: f64, frames: u32) -> io::Result<Self> {
        check(size, fps, 0.01..=1000.0)?;
        let mut encoder = png::Encoder::new(writer, size[0], size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        encoder.set_compression(png::Compression::Fast);
        encoder.validate_sequence(true);
        encoder.set_animated(frames, 0).map_err(to_io)?;
        // A delay is a fraction of 16-bit numbers. This one is exact for whole rates.
        let ticks = (f64::from(u16::MAX) / fps.max(1.0)).floor();
        encoder.set_frame_delay(ticks as u16, (ticks * fps).round() as u16).map_err(to_io)?;
        let encoder = Encoder::Png(encoder.write_header().map_err(to_io)?);
        Ok(Self { encoder, size, fps, written: 0 })
    }

    /// A GIF, in which a frame has 255 colours and a pixel is either opaque or clear.
    ///
    /// # Errors
    /// If the size is not an image's, or `fps` is not from 0.01 to 50, above which browsers slow a
    /// GIF down. Also those of `writer`.
    pub fn gif(writer: W, size: [u32; 2], fps: f64) -> io::Result<Self> {
        check(size, fps, 0.01..=50.0)?;
        let [width, height] = size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(gif_to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_to_io)?;
        Ok(Self { encoder: Encoder::Gif(encoder), size, fps, written: 0 })
    }

    /// Adds frames. Those of a GIF that come together are encoded in parallel.
    ///
    /// # Errors
    /// If one has another size than the movie. Also those of the writer.
    pub fn push<'a>(&mut self, images: impl IntoIterator<Item = &'a Image>) -> io::Result<()> {
        let images: Vec<&Image> = images.into_iter().collect();
        if let Some(at) = images.iter().position(|image| image.size != self.size) {
            let ([width, height], [w, h]) = (self.size, images[at].size);
            let frame = self.written + at;
            let cause = format!("frame {frame} is {w}×{h} pixels in a movie of {width}×{height}");
            return Err(invalid(cause));
        }
        let (first, fps) = (self.written, self.fps);
        self.written += images.len();
        match &mut self.encoder {
            Encoder::Png(png) => {
                images.iter().try_for_each(|it| png.write_image_data(it.as_bytes())).map_err(to_io)
            }
            Encoder::Gif(gif) => {
                let frames = images.par_iter().enumerate();
                let frames: Vec<_> =
                    frames.map(|(at, it)| gif_frame(it, first + at, fps)).collect();
                frames
                    .iter()
                    .try_for_each(|it| gif.write_lzw_pre_encoded_frame(it))
                    .map_err(gif_to_io)
            }
        }
    }

    /// Ends the file.
    ///
    /// # Errors
    /// If a PNG has fewer frames than it was promised. Also those of the writer.
    pub fn finish(self) -> io::Result<()> {
        match self.encoder {
            Encoder::Png(png) => png.finish().map_err(to_io),
            Encoder::Gif(gif) => gif.into_inner().map_err(gif_to_io)?.flush(),
        }
    }
}

impl<W: Write> fmt::Debug for Movie<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Movie({}×{}, {} frames)", self.size[0], self.size[1], self.written)
    }
}

fn gif_frame(image: &Image, index: usize, fps: f64) -> gif::Frame<'static> {
    // Delays are in hundredths of a second. Rounding the moments keeps their errors from adding up.
    let start = |index: usize| (index as f64 * 100.0 / fps).round();
    let (colors, indices) = palette::reduce(image);
    let mut frame = gif::Frame {
        width: image.width() as u16,
        height: image.height() as u16,
        delay: (start(index + 1) - start(index)) as u16,
        dispose: gif::DisposalMethod::Background,
        transparent: Some(palette::CLEAR),
        palette: Some(colors),
        buffer: indices.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

fn check(size: [u32; 2], fps: f64, rates: RangeInclusive<f64>) -> io::Result<()> {
    pixel_count(size).map_err(|error| invalid(error.to_string()))?;
    if rates.contains(&fps) {
        return Ok(());
    }
    let (least, most) = rates.into_inner();
    Err(invalid(format!("this format plays from {least} to {most} frames a second, not {fps}")))
}

fn invalid(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}

fn gif_to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
