//! Per-vertex data, and the gather that reads it.

use std::fmt;
use std::marker::PhantomData;

use super::attributes::{field_count, read_fields};
use super::{Attributes, Lanes};
use crate::lanes::{I32, LANES, Simd, load_quads, prefetch, transpose};

/// One `A` for each vertex.
///
/// A [`Mesh`](crate::Mesh) has one for its shader's vertex type. A shader can hold more, for data
/// that only some meshes have, and [`fetch`](Self::fetch) from them.
#[derive(Clone)]
pub struct VertexBuffer<A> {
    /// The records, then a spare one and three more zeros, so that every gather stays inside.
    values: Vec<f32>,
    len: usize,
    record: PhantomData<A>,
}

impl<A: Attributes> VertexBuffer<A> {
    /// The number of records.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The record at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<A> {
        (index < self.len).then(|| self.record(index))
    }

    /// The records in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = A> + Clone {
        (0..self.len).map(|index| self.record(index))
    }

    /// The records at sixteen indices. An index past either end reads the record at that end.
    #[inline(always)]
    pub fn fetch<S: Simd>(&self, index: I32<S>) -> Lanes<S, A> {
        let last = self.len.saturating_sub(1).min(i32::MAX as usize) as i32;
        gather::<S, A>(index.simd(), &self.values, &index.max(0).min(last).to_array())
    }

    /// Starts to bring the records at sixteen indices into the cache. Any index is harmless.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, index: I32<S>) {
        prefetch_records::<S, A>(&self.values, index);
    }

    pub(crate) fn padded(&self) -> &[f32] {
        &self.values
    }

    #[inline]
    fn record(&self, index: usize) -> A {
        let mut values = self.values[index * field_count::<A>()..].iter();
        A::read(&mut || values.next().copied().unwrap_or_default())
    }
}

impl<A: Attributes> FromIterator<A> for VertexBuffer<A> {
    fn from_iter<I: IntoIterator<Item = A>>(records: I) -> Self {
        let (records, padding) = (records.into_iter(), field_count::<A>() + 3);
        let mut values = Vec::with_capacity(records.size_hint().0 * field_count::<A>() + padding);
        let mut len = 0;
        for record in records {
            record.write(&mut |value| values.push(value));
            len += 1;
        }
        values.resize(len * field_count::<A>() + padding, 0.0);
        Self { values, len, record: PhantomData }
    }
}

impl<A> fmt::Debug for VertexBuffer<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VertexBuffer({} records)", self.len)
    }
}

#[inline(always)]
pub(super) fn prefetch_records<S: Simd, A: Attributes>(values: &[f32], index: I32<S>) {
    if field_count::<A>() > 0 {
        for start in (index * field_count::<A>() as i32).to_array() {
            prefetch(index.simd(), values, start.cast_unsigned() as usize);
        }
    }
}

/// Reads sixteen records from a buffer's padded values.
#[inline(always)]
pub(crate) fn gather<S: Simd, A: Attributes>(
    simd: S,
    values: &[f32],
    indices: &[i32; LANES],
) -> Lanes<S, A> {
    gather_strided::<S, A>(simd, values, indices, field_count::<A>())
}

/// Reads sixteen records that start at multiples of `stride`, four fields at a time.
#[inline(always)]
pub(crate) fn gather_strided<S: Simd, A: Attributes>(
    simd: S,
    values: &[f32],
    indices: &[i32; LANES],
    stride: usize,
) -> Lanes<S, A> {
    // A minimum, unlike a check, is no branch, and the compiler can then leave the loads in order.
    let width = field_count::<A>().next_multiple_of(4);
    let last = values.len().checked_sub(width).expect("there is room for one record");
    let mut fields = [I32::splat(simd, 0); 4];
    let mut field = 0;
    read_fields(
        #[inline(always)]
        || {
            if field % 4 == 0 {
                let quad = {
                    #[inline(always)]
                    |lane: usize| -> &[i32; 4] {
                        let start =
                            (indices[lane].cast_unsigned() as usize).wrapping_mul(stride).min(last);
                        let record = &values[start..][..width];
                        bytemuck::cast_ref(&record.as_chunks::<4>().0[field / 4])
                    }
                };
                for (j, quads) in fields.iter_mut().enumerate() {
                    *quads = load_quads(simd, [quad(j), quad(4 + j), quad(8 + j), quad(12 + j)]);
                }
                fields = transpose(fields);
            }
            field += 1;
            fields[(field - 1) % 4].as_float_bits()
        },
    )
}
