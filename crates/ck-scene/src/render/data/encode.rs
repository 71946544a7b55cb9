//! Layers as NumPy arrays and as PNGs.

use std::io::{self, Write};

use png::{BitDepth, ColorType, EncodingError};

use super::{Data, DataLayer, Part};

const DEEPEST: f64 = u16::MAX as f64;

impl Data {
    /// Writes a layer's exact values as a `.npy` file: `float32` or, for the mask, `uint32`, in the
    /// shape (height, width) or, for normals, (height, width, 3).
    ///
    /// # Errors
    /// If the layer has not been drawn. Also those of `writer`.
    pub fn write_npy(&self, layer: DataLayer, mut writer: impl Write) -> io::Result<()> {
        let (kind, parts, bytes): (_, _, &[u8]) = match layer {
            DataLayer::Depth => ("f4", "", bytemuck::cast_slice(drawn(self.depth())?)),
            DataLayer::Normals => ("f4", ", 3", bytemuck::cast_slice(drawn(self.normals())?)),
            DataLayer::Mask => ("u4", "", bytemuck::cast_slice(drawn(self.mask())?)),
        };
        let ([width, height], order) =
            (self.size, if cfg!(target_endian = "big") { '>' } else { '<' });
        let shape = format!("({height}, {width}{parts})");
        let header =
            format!("{{'descr': '{order}{kind}', 'fortran_order': False, 'shape': {shape}}}");
        // Version 1.0, and a header of 118 bytes, so that the values start at byte 128.
        writer.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(writer, "{header:117}")?;
        writer.write_all(bytes)
    }

    /// Writes a layer as a PNG. The background is black.
    ///
    /// - Depth is as [`write_depth_png`](Self::write_depth_png) with the
    ///   [`depth_scale`](Self::depth_scale).
    /// - Normals have the usual colours: −1 to 1 is 0 to 255, with red to the right, green upwards
    ///   and blue towards the camera.
    /// - A mask has the [colours of its ids](Part::color_of). If the scene has at most 255 parts,
    ///   they are a palette whose indices are the ids.
    ///
    /// # Errors
    /// If the layer has not been drawn. Also those of `writer`.
    pub fn write_png(&self, layer: DataLayer, writer: impl Write) -> io::Result<()> {
        let rgb = |id: u32| {
            let color = Part::color_of(id);
            [color.r, color.g, color.b]
        };
        match layer {
            DataLayer::Depth => self.write_depth_png(self.depth_scale(), writer),
            DataLayer::Normals => {
                let byte = |part: f32| (part * 127.5 + 128.0) as u8;
                self.rows(self.encoder(writer, ColorType::Rgb), self.normals(), |[x, y, z]| {
                    if [x, y, z] == [0.0; 3] { [0; 3] } else { [x, -y, -z].map(byte) }
                })
            }
            DataLayer::Mask if self.last_id <= u8::MAX.into() => {
                let mut encoder = self.encoder(writer, ColorType::Indexed);
                encoder.set_palette((0..=self.last_id).flat_map(rgb).collect::<Vec<_>>());
                self.rows(encoder, self.mask(), |id| [id as u8])
            }
            DataLayer::Mask => self.rows(self.encoder(writer, ColorType::Rgb), self.mask(), rgb),
        }
    }

    /// Writes depth as a 16-bit grey PNG in which one step stands for `scale`. Only the background
    /// is 0, and what is too far for the scale is 65535. The file's text `depth_scale` holds the scale.
    ///
    /// # Errors
    /// If depth has not been drawn. Also those of `writer`.
    pub fn write_depth_png(&self, scale: f64, writer: impl Write) -> io::Result<()> {
        let mut encoder = self.encoder(writer, ColorType::Grayscale);
        encoder.set_depth(BitDepth::Sixteen);
        encoder.add_text_chunk("depth_scale".into(), format!("{scale:e}")).map_err(to_io)?;
        self.rows(encoder, self.depth(), |depth| {
            let steps = ((f64::from(depth) / scale + 0.5) as u16).max(1);
            if depth == 0.0 { [0; 2] } else { steps.to_be_bytes() }
        })
    }

    /// The greatest depth, or 0 if there is only background.
    pub fn farthest(&self) -> f32 {
        self.depth().iter().fold(0.0, |most, &depth| if depth > most { depth } else { most })
    }

    /// The least power of ten of which 65535 steps reach the [`farthest`](Self::farthest) depth.
    pub fn depth_scale(&self) -> f64 {
        let farthest = f64::from(self.farthest());
        // Parsing gives the float that prints as a round number, which multiplying would miss.
        let mut powers = (-45..=38).filter_map(|power| format!("1e{power}").parse::<f64>().ok());
        powers.find(|scale| farthest > 0.0 && scale * DEEPEST >= farthest).unwrap_or(1.0)
    }

    /// With no colour space, so that readers leave the numbers alone.
    fn encoder<W: Write>(&self, writer: W, color: ColorType) -> png::Encoder<'static, W> {
        let mut encoder = png::Encoder::new(writer, self.size[0], self.size[1]);
        encoder.set_color(color);
        encoder.set_compression(png::Compression::Fast);
        encoder
    }

    fn rows<T: Copy, const BYTES: usize>(
        &self,
        encoder: png::Encoder<impl Write>,
        values: &[T],
        bytes: impl Fn(T) -> [u8; BYTES],
    ) -> io::Result<()> {
        let (values, mut row) = (drawn(values)?, vec![[0; BYTES]; self.size[0] as usize]);
        let mut file = encoder.write_header().map_err(to_io)?;
        let mut stream = file.stream_writer_with_size(1 << 16).map_err(to_io)?;
        for values in values.chunks_exact(row.len()) {
            row.iter_mut().zip(values).for_each(|(to, &value)| *to = bytes(value));
            stream.write_all(row.as_flattened())?;
        }
        stream.finish().and_then(|()| file.finish()).map_err(to_io)
    }
}

fn drawn<T>(layer: &[T]) -> io::Result<&[T]> {
    let absent = || io::Error::new(io::ErrorKind::InvalidInput, "the layer has not been drawn");
    Some(layer).filter(|layer| !layer.is_empty()).ok_or_else(absent)
}

fn to_io(error: EncodingError) -> io::Error {
    if let EncodingError::IoError(error) = error { error } else { io::Error::other(error) }
}
