//! What a fragment function gives.

use super::STRETCH;
use crate::Premultiplied;
use crate::lanes::{F32, I32, LANES, Row, Simd};

/// The colours of a stretch of fragments, part by part, and spare ones to read past the end.
#[derive(Default)]
pub(crate) struct Colors([[Row; STRETCH / LANES + 1]; 4]);

/// Some fragments and their colours.
pub(crate) struct Shaded<'a> {
    /// They are followed by spare ones.
    pub(super) fragments: &'a [i32],
    pub(super) len: usize,
    pub(super) colors: &'a Colors,
}

impl Colors {
    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, packet: usize, color: Premultiplied<F32<S>>) {
        for (rows, part) in
            self.0.iter_mut().zip([color.rgb.x, color.rgb.y, color.rgb.z, color.alpha])
        {
            rows[packet % (STRETCH / LANES)] = part.clamp(0.0, 1.0).to_row();
        }
    }

    /// The bits of the sixteen colours from `start` on.
    #[inline(always)]
    pub(super) fn read<S: Simd>(&self, simd: S, start: usize) -> [I32<S>; 4] {
        let mut parts = [I32::splat(simd, 0); 4];
        for (part, rows) in parts.iter_mut().zip(&self.0) {
            *part = I32::read(simd, &bytemuck::cast_slice(rows)[start % STRETCH..]);
        }
        parts
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> [f32; 4] {
        self.0.each_ref().map(|rows| bytemuck::cast_slice(rows)[index])
    }
}
