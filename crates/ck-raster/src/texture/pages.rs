//! Memory for texels.
//!
//! Neighbouring pixels read texels that lie many small pages apart, and a large texture has more pages
//! than the processor remembers. So on Linux a large array asks for huge pages, which also makes it
//! several times quicker to fill.

use std::ops::{Deref, DerefMut};

/// Lanes of texels, all zero at first.
pub(super) enum Pages {
    Small(Vec<i32>),
    /// The mapping, and how many lanes at its start are in use.
    #[cfg(target_os = "linux")]
    Huge(memmap2::MmapMut, usize),
}

impl Pages {
    pub(super) fn new(len: usize) -> Self {
        #[cfg(target_os = "linux")]
        {
            const HUGE: usize = 2 << 20;
            let bytes = len * size_of::<i32>();
            // A whole number of huge pages is aligned to them, and the rest is left to small ones.
            if bytes >= HUGE
                && let Ok(map) = memmap2::MmapMut::map_anon(bytes.next_multiple_of(HUGE))
                && map.advise_range(memmap2::Advice::HugePage, 0, bytes / HUGE * HUGE).is_ok()
            {
                return Self::Huge(map, len);
            }
        }
        Self::Small(vec![0; len])
    }
}

impl Deref for Pages {
    type Target = [i32];

    #[inline]
    fn deref(&self) -> &[i32] {
        match self {
            Self::Small(texels) => texels,
            #[cfg(target_os = "linux")]
            Self::Huge(map, len) => &bytemuck::cast_slice(map)[..*len],
        }
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [i32] {
        match self {
            Self::Small(texels) => texels,
            #[cfg(target_os = "linux")]
            Self::Huge(map, len) => &mut bytemuck::cast_slice_mut(map)[..*len],
        }
    }
}
