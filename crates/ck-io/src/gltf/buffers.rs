//! The bytes behind buffer views.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::document::{Buffer, Document, Id, View};
use super::{meshopt, uri};
use crate::error::{At, Error, Result};
use crate::format::refuse_placeholder;
use crate::import::Import;
use crate::limit::Limit;

/// A document with its data.
pub(super) struct Buffers<'a> {
    pub(super) file: &'a Path,
    pub(super) document: &'a Document,
    /// A buffer that cannot be had is an error only to what needs it.
    buffers: Vec<Result<Bytes<'a>>>,
    /// For each view, if it is compressed: its bytes, from when they are first needed.
    unpacked: Vec<OnceLock<Result<Vec<u8>>>>,
    /// The size of the largest buffer.
    pub(super) longest: usize,
}

enum Bytes<'a> {
    Chunk(&'a [u8]),
    Loaded(Arc<Vec<u8>>),
}

impl Bytes<'_> {
    fn get(&self) -> &[u8] {
        match self {
            Self::Chunk(bytes) => bytes,
            Self::Loaded(bytes) => bytes,
        }
    }
}

impl<'a> Buffers<'a> {
    pub(super) fn load(
        import: &mut Import,
        file: &'a Path,
        document: &'a Document,
        binary: Option<&'a [u8]>,
    ) -> Result<Self> {
        let mut files = HashMap::<PathBuf, Arc<Vec<u8>>>::new();
        let mut load = |id: Id<Buffer>, buffer: &Buffer| {
            let Some(uri) = &buffer.uri else {
                let chunk = binary.filter(|_| id.index == 0).map(Bytes::Chunk);
                return chunk.ok_or_else(|| Error::invalid("it has no uri and no binary chunk"));
            };
            if let Some(bytes) = uri::embedded(uri) {
                return Ok(Bytes::Loaded(bytes?.into()));
            }
            let path = import.locate(file, uri)?;
            if !files.contains_key(&path) {
                files.insert(path.clone(), import.read(&path)?.into());
            }
            Ok(Bytes::Loaded(files[&path].clone()))
        };
        let buffers: Vec<_> =
            document.all().map(|(id, buffer)| load(id, buffer).at(|| id)).collect();
        let longest = buffers.iter().flatten().map(|bytes| bytes.get().len()).max().unwrap_or(0);
        for (id, view) in document.all::<View>() {
            if let Some(packed) = &view.extensions.meshopt {
                import
                    .budget
                    .spend_each(Limit::Bytes, packed.count.0, packed.byte_stride.0)
                    .at(|| id)?;
            }
        }
        let unpacked = vec![OnceLock::new(); document.buffer_views.len()];
        Ok(Self { file, document, buffers, unpacked, longest })
    }

    pub(super) fn view(&self, id: Id<View>) -> Result<&[u8]> {
        let view = self.document.get(id)?;
        let Some(packed) = &view.extensions.meshopt else {
            return self.range(view.buffer, view.byte_offset.0, view.byte_length.0).at(|| id);
        };
        let bytes =
            self.range(packed.buffer, packed.byte_offset.0, packed.byte_length.0).at(|| id)?;
        let unpacked = self.unpacked[id.index].get_or_init(|| meshopt::unpack(packed, bytes));
        unpacked.as_deref().map_err(Error::clone).at(|| id)
    }

    fn range(&self, id: Id<Buffer>, start: usize, length: usize) -> Result<&[u8]> {
        self.document.get(id)?;
        let bytes = self.buffers[id.index].as_ref().map_err(Error::clone)?.get();
        let end = start.saturating_add(length);
        bytes.get(start..end).ok_or_else(|| {
            refuse_placeholder(bytes).at(|| id).err().unwrap_or_else(|| {
                let found = bytes.len();
                Error::invalid(format!(
                    "{id} is too short: it has {found} bytes of the {end} needed"
                ))
            })
        })
    }
}
