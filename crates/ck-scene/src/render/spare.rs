//! The memory of a picture's surfaces and draws, kept for the next picture.
//!
//! An allocator hands a block of some tens of megabytes back to the system when it is freed. A large
//! scene would then fault in every page of these lists again for each picture.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ck_raster::Draw;

use super::surface::Surface;

/// A scene shares it with its clones. Of pictures that are drawn at once, all but one allocate.
#[derive(Clone, Default)]
pub(crate) struct Spare(Arc<(Shelf<Surface<'static>>, Shelf<Draw<'static>>)>);

impl Spare {
    pub(super) fn surfaces<'a>(&self) -> Loan<'_, Surface<'static>, Surface<'a>> {
        self.0.0.lend()
    }

    pub(super) fn draws<'a>(&self) -> Loan<'_, Draw<'static>, Draw<'a>> {
        self.0.1.lend()
    }
}

impl fmt::Debug for Spare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spare").finish_non_exhaustive()
    }
}

/// Holds an empty list, for its capacity.
struct Shelf<Kept>(Mutex<Vec<Kept>>);

impl<Kept> Shelf<Kept> {
    fn lend<T>(&self) -> Loan<'_, Kept, T> {
        Loan { shelf: self, list: emptied(&mut self.lock()) }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Kept> Default for Shelf<Kept> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// A list that starts empty, and whose memory goes back to its shelf. `T` is `Kept` with a shorter
/// lifetime.
pub(super) struct Loan<'shelf, Kept, T> {
    shelf: &'shelf Shelf<Kept>,
    list: Vec<T>,
}

impl<Kept, T> Deref for Loan<'_, Kept, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.list
    }
}

impl<Kept, T> DerefMut for Loan<'_, Kept, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.list
    }
}

impl<Kept, T> Drop for Loan<'_, Kept, T> {
    fn drop(&mut self) {
        *self.shelf.lock() = emptied(&mut self.list);
    }
}

/// Takes a list's memory for items of another type. The standard library collects in place when the
/// two have one layout.
fn emptied<A, B>(list: &mut Vec<A>) -> Vec<B> {
    list.clear();
    std::mem::take(list).into_iter().filter_map(|_| None).collect()
}

#[cfg(test)]
mod tests {
    use super::Spare;

    #[test]
    fn memory_outlasts_its_loan() {
        let spare = Spare::default();
        spare.surfaces().reserve(1000);
        spare.draws().reserve(2000);
        assert!(spare.surfaces().capacity() >= 1000 && spare.draws().capacity() >= 2000);
    }
}
