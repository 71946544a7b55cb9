//! A shader with its type erased, so that one frame can mix shaders.
//!
//! These loops are all that is compiled for each shader type. Each call runs over many lanes, so
//! the dynamic call and the choice of instruction set cost nothing measurable.

use super::attributes::{field_count, write_fields};
use super::{Attributes, Fragment, Shader, Vertex, gather};
use crate::Premultiplied;
use crate::lanes::{F32, I32, Level, Row, Simd, Vec3, dispatch, transpose};
use crate::shade::{Batch, Column, VARYINGS, Weights};

/// One corner of each of sixteen primitives.
#[derive(Clone, Copy, Default)]
pub(crate) struct Corner {
    pub(crate) indices: Row,
    position: [Row; 3],
}

impl Corner {
    #[inline(always)]
    pub(crate) fn position<S: Simd>(&self, simd: S) -> Vec3<F32<S>> {
        let [x, y, z] = &self.position;
        Vec3::new(F32::load(simd, x), F32::load(simd, y), F32::load(simd, z))
    }

    #[inline(always)]
    pub(crate) fn set_position<S: Simd>(&mut self, position: Vec3<F32<S>>) {
        self.position = [position.x.to_row(), position.y.to_row(), position.z.to_row()];
    }

    #[inline(always)]
    fn vertex<S: Simd, V: Attributes>(&self, simd: S, attributes: &[f32]) -> Vertex<S, V> {
        Vertex {
            position: self.position(simd),
            attributes: gather::<S, V>(simd, attributes, &self.indices.0),
            index: I32::load(simd, &self.indices),
        }
    }
}

pub(crate) trait Program: Sync {
    /// How many columns a batch's table needs.
    fn columns(&self) -> usize;

    /// Replaces the corners' positions with the shader's.
    fn move_corners(&self, level: Level, attributes: &[f32], corners: &mut [Corner]);

    /// Fills in the table's varyings: for each, its value at the first corner, and the differences
    /// to the second and the third. Of each three corners, `used` exist.
    fn run_vertices(
        &self,
        level: Level,
        attributes: &[f32],
        corners: &[[Corner; 3]],
        used: usize,
        table: &mut [Column],
    );

    /// Shades fragments. Fragment `4q + j` of each sixteen goes to quad `q` of row `j`.
    fn run_fragments(
        &self,
        level: Level,
        batch: &Batch,
        packets: &[Weights],
        colors: &mut [[Row; 4]],
    );

    /// Sets a bit for each fragment that the shader keeps.
    fn test_fragments(&self, level: Level, batch: &Batch, packets: &[Weights], kept: &mut [u16]);
}

impl<T: Shader> Program for T {
    fn columns(&self) -> usize {
        VARYINGS + 3 * field_count::<T::Varyings>()
    }

    fn move_corners(&self, level: Level, attributes: &[f32], corners: &mut [Corner]) {
        dispatch!(level, simd => {
            for corner in corners {
                corner.set_position(self.position(&corner.vertex(simd, attributes)));
            }
        });
    }

    fn run_vertices(
        &self,
        level: Level,
        attributes: &[f32],
        corners: &[[Corner; 3]],
        used: usize,
        table: &mut [Column],
    ) {
        let table = &mut table[VARYINGS..self.columns()];
        let read = self.varyings_read();
        dispatch!(level, simd => {
            for (packet, corners) in corners.iter().enumerate() {
                for (number, corner) in corners.iter().enumerate().take(used) {
                    let mut fields = table.as_chunks_mut::<3>().0.iter_mut().enumerate();
                    write_fields(self.vertex(&corner.vertex(simd, attributes)), #[inline(always)] |value| {
                        let Some((index, field)) = fields.next() else { return };
                        if index < 64 && read >> index & 1 == 0 {
                            return;
                        }
                        if number == 0 {
                            field[0].store(packet, value);
                            field[1].store(packet, F32::splat(simd, 0.0));
                            field[2].store(packet, F32::splat(simd, 0.0));
                        } else {
                            field[number].store(packet, value - field[0].load(simd, packet));
                        }
                    });
                }
            }
        });
    }

    fn run_fragments(
        &self,
        level: Level,
        batch: &Batch,
        packets: &[Weights],
        colors: &mut [[Row; 4]],
    ) {
        dispatch!(level, simd => {
            for (weights, colors) in packets.iter().zip(colors) {
                let Premultiplied { rgb, alpha } = self.fragment(&Fragment::new(simd, batch, weights));
                let [a, b, c, d] = transpose([unit(rgb.x), unit(rgb.y), unit(rgb.z), unit(alpha)]);
                *colors = [a.to_row(), b.to_row(), c.to_row(), d.to_row()];
            }
        });
    }

    fn test_fragments(&self, level: Level, batch: &Batch, packets: &[Weights], kept: &mut [u16]) {
        dispatch!(level, simd => {
            for (weights, kept) in packets.iter().zip(kept) {
                *kept = self.keeps(&Fragment::new(simd, batch, weights)).to_bits();
            }
        });
    }
}

#[inline(always)]
fn unit<S: Simd>(part: F32<S>) -> I32<S> {
    part.clamp(0.0, 1.0).to_bits()
}
