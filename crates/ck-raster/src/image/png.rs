//! PNG in and out.

use std::io::{self, BufWriter, Cursor, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use png::{BitDepth, ColorType, Compression, Transformations};

use crate::{Error, Image, Srgba8};

impl Image {
    /// Decodes a PNG of any colour type and depth. Sixteen-bit parts keep their high byte.
    ///
    /// # Errors
    /// [`Error::Png`] or [`Error::Size`].
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        let invalid = |error: png::DecodingError| match error {
            png::DecodingError::IoError(_) => Error::Png("the data ends too soon".into()),
            error => Error::Png(error.to_string()),
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(invalid)?;
        let mut image = Self::new(reader.info().size().into())?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut image.pixels);
        if reader.next_frame(bytes).map_err(invalid)?.color_type == ColorType::GrayscaleAlpha {
            // From the end, so that no pixel is overwritten before it is read.
            for pixel in (0..bytes.len() / 4).rev() {
                let (grey, alpha) = (bytes[2 * pixel], bytes[2 * pixel + 1]);
                bytes[4 * pixel..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
            }
        }
        Ok(image)
    }

    /// Reads a PNG file.
    ///
    /// # Errors
    /// [`Error::File`].
    pub fn open_png(path: impl AsRef<Path>) -> Result<Self, Error> {
        naming(path.as_ref(), |path| Self::from_png(&std::fs::read(path)?))
    }

    /// Encodes the image as a PNG, with no alpha channel if it is opaque.
    ///
    /// # Errors
    /// Those of `writer`.
    pub fn write_png(&self, writer: impl Write) -> io::Result<()> {
        let opaque = self.pixels.iter().fold(u8::MAX, |alpha, pixel| alpha & pixel.a) == u8::MAX;
        let mut encoder = png::Encoder::new(writer, self.width(), self.height());
        encoder.set_color(if opaque { ColorType::Rgb } else { ColorType::Rgba });
        encoder.set_depth(BitDepth::Eight);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // Ten times as quick as the default, which would take longer than most frames do.
        encoder.set_compression(Compression::Fast);
        let mut file = encoder.write_header().map_err(to_io)?;
        let mut stream = file.stream_writer_with_size(1 << 16).map_err(to_io)?;
        let mut rgb = vec![[0; 3]; self.width() as usize];
        for row in self.pixels.chunks_exact(self.width() as usize) {
            if opaque {
                rgb.iter_mut().zip(row).for_each(|(to, &Srgba8 { r, g, b, .. })| *to = [r, g, b]);
                stream.write_all(rgb.as_flattened())?;
            } else {
                stream.write_all(bytemuck::cast_slice(row))?;
            }
        }
        stream.finish().map_err(to_io)?;
        file.finish().map_err(to_io)
    }

    /// Writes a PNG file, whole or not at all: after a failure, what was at `path` is still there.
    ///
    /// # Errors
    /// [`Error::File`].
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        naming(path.as_ref(), |path| {
            // Only the final rename would find this out, and it leaves its temporary file behind.
            if path.is_dir() {
                return Err(Error::Io(io::ErrorKind::IsADirectory.into()));
            }
            let mut file = BufWriter::new(AtomicWriteFile::open(path)?);
            self.write_png(&mut file)?;
            Ok(file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()?)
        })
    }
}

/// Keeps an I/O error's kind, so that callers can tell a closed pipe from a full disk.
pub(super) fn to_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    }
}

fn naming<T>(path: &Path, work: impl FnOnce(&Path) -> Result<T, Error>) -> Result<T, Error> {
    work(path).map_err(|cause| Error::File { path: path.into(), cause: Box::new(cause) })
}
