//! Reading accessors: strided, sparse and normalised, of any component type.
//!
//! The component type is matched once for each accessor, outside a loop that is compiled for it.

use super::buffers::Buffers;
use super::document::{Accessor, Component, Id, Shape, Sparse, SparseIndices, View, Whole};
use super::draco::Values;
use crate::error::{At, Error, Result};

/// An accessor without a view is zeros that take no room in the file. It may have this many
/// elements, or one for each bit of the largest buffer, which is as far as a mesh compresses.
const MOST_ZEROS: usize = 1 << 20;

/// An accessor whose bytes are known to be there.
pub(super) struct Elements<'a> {
    id: Id<Accessor>,
    component: Component,
    normalized: bool,
    /// The number of components in an element.
    pub(super) width: usize,
    pub(super) count: usize,
    dense: Option<Strided<'a>>,
    /// The elements that are replaced, and their values.
    sparse: Option<(Vec<u32>, Strided<'a>)>,
}

#[derive(Clone, Copy)]
struct Strided<'a> {
    bytes: &'a [u8],
    stride: usize,
}

/// Which elements to read: all, or those at some rising indices that are all in range.
pub(super) type Selection<'a> = Option<&'a [u32]>;

impl Component {
    pub(super) fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

impl Shape {
    fn width(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 | Self::Mat2 => 4,
            Self::Mat3 => 9,
            Self::Mat4 => 16,
        }
    }
}

impl Buffers<'_> {
    pub(super) fn elements(&self, id: Id<Accessor>) -> Result<Elements<'_>> {
        let accessor = self.document.get(id)?;
        self.check(id, accessor).at(|| id)
    }

    fn check(&self, id: Id<Accessor>, accessor: &Accessor) -> Result<Elements<'_>> {
        let Accessor { component_type: component, normalized, count: Whole(count), .. } = *accessor;
        let width = accessor.shape.width();
        let size = width * component.size();
        let dense = match accessor.buffer_view {
            Some(view) => Some(self.strided(view, accessor.byte_offset, count, size)?),
            None if count <= MOST_ZEROS.max(self.longest.saturating_mul(8)) => None,
            None => return Err(Error::invalid(format!("it has {count} elements but no data"))),
        };
        let mut elements =
            Elements { id, component, normalized, width, count, dense, sparse: None };
        if let Some(Sparse { count: Whole(changed), indices, values }) = accessor.sparse.as_deref()
        {
            let SparseIndices { buffer_view, byte_offset, component_type: component } = *indices;
            let dense = Some(self.strided(buffer_view, byte_offset, *changed, component.size())?);
            let indices =
                Elements { component, width: 1, count: *changed, dense, sparse: None, ..elements };
            let indices = indices.indices()?;
            if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
                let cause = format!("sparse index {index} is past its {count} elements");
                return Err(Error::invalid(cause));
            }
            let values = self.strided(values.buffer_view, values.byte_offset, *changed, size)?;
            elements.sparse = Some((indices, values));
        }
        Ok(elements)
    }

    fn strided(
        &self,
        view: Id<View>,
        offset: Whole,
        count: usize,
        size: usize,
    ) -> Result<Strided<'_>> {
        let stride = match self.document.get(view)?.byte_stride.0 {
            0 => size,
            stride if stride >= size => stride,
            stride => {
                let cause =
                    format!("its elements have {size} bytes, but {view} has a stride of {stride}");
                return Err(Error::invalid(cause));
            }
        };
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let (bytes, end) = (self.view(view)?, offset.0.saturating_add(length));
        let bytes = bytes.get(offset.0..end).ok_or_else(|| {
            let found = bytes.len();
            Error::invalid(format!("{view} is too short: it has {found} bytes of the {end} needed"))
        })?;
        Ok(Strided { bytes, stride })
    }
}

impl<'a> Elements<'a> {
    /// Those that a Draco stream holds in an accessor's place.
    pub(super) fn unpacked(id: Id<Accessor>, values: &'a Values) -> Self {
        let Values { component, width, ref bytes } = *values;
        let stride = width * component.size();
        let (count, dense) = (bytes.len() / stride, Some(Strided { bytes, stride }));
        Self { id, component, normalized: false, width, count, dense, sparse: None }
    }

    /// Sets whether integers stand for fractions, from 0 or −1 to 1.
    pub(super) fn normalized(self, normalized: bool) -> Self {
        Self { normalized, ..self }
    }

    pub(super) fn floats<const N: usize>(&self, selection: Selection) -> Result<Vec<[f32; N]>> {
        self.expect_width(N)?;
        let scale = |one: f32| {
            let (one, least) = if self.normalized { (one, -1.0) } else { (1.0, f32::MIN) };
            move |value: f32| (value / one).max(least)
        };
        let [i8, u8, i16, u16] = [127.0, 255.0, 32767.0, 65535.0].map(scale);
        Ok(match self.component {
            Component::I8 => self.read(selection, |bytes| i8(i8::from_le_bytes(bytes).into())),
            Component::U8 => self.read(selection, |bytes| u8(u8::from_le_bytes(bytes).into())),
            Component::I16 => self.read(selection, |bytes| i16(i16::from_le_bytes(bytes).into())),
            Component::U16 => self.read(selection, |bytes| u16(u16::from_le_bytes(bytes).into())),
            Component::U32 => self.read(selection, |bytes| u32::from_le_bytes(bytes) as f32),
            Component::F32 => self.read(selection, f32::from_le_bytes),
        })
    }

    pub(super) fn indices(&self) -> Result<Vec<u32>> {
        self.expect_width(1)?;
        let indices: Vec<[u32; 1]> = match self.component {
            Component::I8 | Component::U8 => self.read(None, |[byte]| byte.into()),
            Component::I16 | Component::U16 => {
                self.read(None, |bytes| u16::from_le_bytes(bytes).into())
            }
            Component::U32 => self.read(None, u32::from_le_bytes),
            Component::F32 => return Err(Error::invalid("indices cannot be floats").at(self.id)),
        };
        Ok(indices.into_flattened())
    }

    fn expect_width(&self, width: usize) -> Result<()> {
        if self.width == width {
            return Ok(());
        }
        let cause = format!("its elements have {} components where {width} are needed", self.width);
        Err(Error::invalid(cause).at(self.id))
    }

    fn read<T: Copy + Default, const N: usize, const SIZE: usize>(
        &self,
        selection: Selection,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Vec<[T; N]> {
        let element = |Strided { bytes, stride }: Strided, index: usize| -> [T; N] {
            let components = bytes[index * stride..][..N * SIZE].as_chunks().0;
            std::array::from_fn(|component| convert(components[component]))
        };
        let mut values = match (self.dense, selection) {
            (Some(dense), None) => (0..self.count).map(|index| element(dense, index)).collect(),
            (Some(dense), Some(indices)) => {
                indices.iter().map(|&index| element(dense, index as usize)).collect()
            }
            (None, _) => vec![[T::default(); N]; selection.map_or(self.count, <[u32]>::len)],
        };
        if let Some((indices, replacements)) = &self.sparse {
            for (replacement, index) in indices.iter().enumerate() {
                if let Ok(at) =
                    selection.map_or(Ok(*index as usize), |kept| kept.binary_search(index))
                {
                    values[at] = element(*replacements, replacement);
                }
            }
        }
        values
    }
}
