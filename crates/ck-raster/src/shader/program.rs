//! A shader with its type erased, so that one frame can mix shaders.
//!
//! These loops are all that is compiled for each shader type. Each call runs over many lanes, so
//! the dynamic call and the choice of instruction set cost nothing measurable.

use super::attributes::{field_count, write_fields};
use super::buffer::prefetch_records;
use super::{Attributes, Maps, Packets, Shader, Vertex, gather};
use crate::Footprint;
use crate::lanes::{F32, I32, Level, Row, Simd, Vec3, dispatch};
use crate::shade::{Colors, Column, VARYINGS};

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

    /// Starts to bring what the vertex function reads into the cache.
    fn prefetch_vertices(
        &self,
        level: Level,
        attributes: &[f32],
        corners: &[[Corner; 3]],
        used: usize,
    );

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

    fn maps(&self) -> Maps<'_>;

    /// Finds where the maps are read.
    fn find_footprints(&self, level: Level, packets: &Packets, footprints: &mut [Footprint<Row>]);

    fn run_fragments(&self, level: Level, packets: &Packets, colors: &mut Colors);

    /// Sets a bit for each fragment that the shader keeps.
    fn test_fragments(&self, level: Level, packets: &Packets, kept: &mut [u16]);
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
        dispatch!(level, simd => {
            // Cut here, where the compiler sees the length, the table needs no check for each field.
            let fields = &mut table[VARYINGS..].as_chunks_mut::<3>().0[..field_count::<T::Varyings>()];
            let read = self.varyings_read();
            for (packet, corners) in corners.iter().enumerate() {
                for (number, corner) in corners[..used.min(3)].iter().enumerate() {
                    let mut fields = fields.iter_mut().enumerate();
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

    fn prefetch_vertices(
        &self,
        level: Level,
        attributes: &[f32],
        corners: &[[Corner; 3]],
        used: usize,
    ) {
        dispatch!(level, simd => {
            // The second corner mostly shares its cache line with another.
            for corner in corners.iter().flat_map(|corners| corners[..used].iter().step_by(2)) {
                prefetch_records::<_, T::Vertex>(attributes, I32::load(simd, &corner.indices));
                self.prefetch(I32::load(simd, &corner.indices));
            }
        });
    }

    fn maps(&self) -> Maps<'_> {
        Shader::maps(self)
    }

    fn find_footprints(&self, level: Level, packets: &Packets, footprints: &mut [Footprint<Row>]) {
        dispatch!(level, simd => {
            for (fragment, footprint) in packets.fragments(simd).zip(footprints) {
                footprint.store(self.footprint(&fragment));
            }
        });
    }

    fn run_fragments(&self, level: Level, packets: &Packets, colors: &mut Colors) {
        dispatch!(level, simd => {
            for (packet, fragment) in packets.fragments(simd).enumerate() {
                colors.store(packet, self.fragment(&fragment));
            }
        });
    }

    fn test_fragments(&self, level: Level, packets: &Packets, kept: &mut [u16]) {
        dispatch!(level, simd => {
            for (fragment, kept) in packets.fragments(simd).zip(kept) {
                *kept = self.keeps(&fragment).to_bits();
            }
        });
    }
}
