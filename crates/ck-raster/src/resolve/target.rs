//! The buffers that a caller has a frame drawn into.

use std::fmt;

use super::{Cutter, Outputs, Packing};
use crate::image::check_length;
use crate::{Error, Image};

/// Rows of pixels from the top down, with no gap between rows.
pub struct Target<'a> {
    bytes: &'a mut [u8],
    /// The bytes in an element of the caller's slice.
    element: usize,
    packing: Packing,
    /// The width and height, if the buffer knows them.
    size: Option<[u32; 2]>,
}

impl<'a> Target<'a> {
    /// Red, green, blue and alpha bytes: sRGB with straight alpha.
    pub fn rgba(bytes: &'a mut [u8]) -> Self {
        Self { bytes, element: 1, packing: Packing::RGBA, size: None }
    }

    /// `0x00RRGGBB` for each pixel, as windows take it. Alpha is lost, so use an opaque background.
    pub fn xrgb(pixels: &'a mut [u32]) -> Self {
        Self {
            bytes: bytemuck::cast_slice_mut(pixels),
            element: 4,
            packing: Packing::XRGB,
            size: None,
        }
    }

    pub(crate) fn into_outputs(self, size: [u32; 2]) -> Result<Outputs<'a>, Error> {
        if let Some(found) = self.size.filter(|&found| found != size) {
            return Err(Error::TargetSize { expected: size, found });
        }
        check_length(size, 4 / self.element, self.bytes.len() / self.element)?;
        let cutter = Cutter::new(self.bytes.as_chunks_mut().0, size[0]);
        Ok(Outputs { color: Some((cutter, self.packing)), ..Outputs::default() })
    }
}

impl<'a> From<&'a mut Image> for Target<'a> {
    fn from(image: &'a mut Image) -> Self {
        Self {
            size: Some(image.size()),
            ..Self::rgba(bytemuck::cast_slice_mut(image.pixels_mut()))
        }
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({} pixels)", self.bytes.len() / 4)
    }
}

/// Buffers for what each pixel's centre sees, in rows from the top down. Either may be left out.
#[derive(Debug, Default)]
pub struct DataTarget<'a> {
    /// Depth as z/w: 1 at the near plane, and 0 at the far plane or where there is nothing.
    pub depths: Option<&'a mut [f32]>,
    /// The primitive that is there.
    pub ids: Option<&'a mut [PrimitiveId]>,
}

impl<'a> DataTarget<'a> {
    pub(crate) fn into_outputs(self, size: [u32; 2]) -> Result<Outputs<'a>, Error> {
        fn cutter<T>(
            buffer: Option<&mut [T]>,
            size: [u32; 2],
        ) -> Result<Option<Cutter<'_, T>>, Error> {
            buffer
                .map(|buffer| {
                    check_length(size, 1, buffer.len()).map(|()| Cutter::new(buffer, size[0]))
                })
                .transpose()
        }
        Ok(Outputs {
            color: None,
            depths: cutter(self.depths, size)?,
            ids: cutter(self.ids, size)?,
        })
    }
}

/// A primitive of a frame, or nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct PrimitiveId {
    /// One more than the index of the draw, so that zeroed memory means nothing.
    draw: u32,
    primitive: u32,
}

impl PrimitiveId {
    /// What the background has.
    pub const NONE: Self = Self { draw: 0, primitive: 0 };

    pub(crate) fn new(draw: u32, primitive: u32) -> Self {
        Self { draw: draw + 1, primitive }
    }

    /// The index of the draw in the frame's list, and of the primitive in the draw's mesh.
    #[inline]
    pub fn get(self) -> Option<(usize, usize)> {
        Some((self.draw.checked_sub(1)? as usize, self.primitive as usize))
    }
}

impl fmt::Debug for PrimitiveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PrimitiveId").field(&self.get()).finish()
    }
}
