//! KTX2 with Basis Universal data. Only the full-sized level is read: a texture makes its own mips.

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use ck_raster::Image;

use super::{Codec, Failure, Result};

pub(super) const CODEC: Codec = Codec {
    name: "KTX2",
    recognizes: |bytes| bytes.starts_with(b"\xabKTX 20\xbb\r\n\x1a\n"),
    size,
    // A run of equal blocks takes next to no room.
    most_texels_per_byte: usize::MAX,
    decode,
    salvage: None,
};

/// The transcoder trusts the header's offsets and sizes, so they are checked first.
fn size(bytes: &[u8]) -> Result<[u32; 2], Failure> {
    let header = bytes.first_chunk::<104>().ok_or("it has no header")?;
    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
    let long = |index: usize| u64::from_le_bytes(header.as_chunks().0[index]);
    let [width, height, depth, layers, faces] = [5, 6, 7, 8, 9].map(word);
    if depth > 0 || layers > 1 || faces != 1 {
        return Err("it is not a single flat image".into());
    }
    let [codebook, codebook_length, level, level_length, unpacked] = [8, 9, 10, 11, 12].map(long);
    let end = codebook.saturating_add(codebook_length).max(level.saturating_add(level_length));
    if end > bytes.len() as u64 {
        return Err("it is cut short".into());
    }
    if unpacked / 16 > u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4)) {
        return Err(format!("{unpacked} bytes are too many for {width}×{height} pixels").into());
    }
    Ok([width, height])
}

fn decode(bytes: &[u8]) -> Result<Image, Failure> {
    let transcoder = (Transcoder::new(bytes).ok())
        .filter(|file| matches!(file.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr))
        .ok_or("it holds no valid ETC1S or UASTC data")?;
    let pixels = transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE);
    Ok(Image::from_bytes(
        transcoder.base_dimensions().into(),
        pixels.or(Err("its data is damaged"))?,
    )?)
}
