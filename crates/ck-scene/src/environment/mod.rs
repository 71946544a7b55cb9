//! Light from all around, as a panorama that has been blurred beforehand for each roughness (Karis,
//! *Real shading in Unreal Engine 4*, 2013).

mod lookup;
mod panorama;
mod prefilter;

use std::fmt;
use std::sync::Arc;

use ck_raster::Vec3;
use lookup::Levels;
use panorama::Panorama;
use rayon::prelude::*;

use crate::Error;

/// The width of the sharpest level, which mirrors and backgrounds show.
const WIDEST: usize = 4096;

/// The widths of the levels for roughness 1/6, 2/6 and so on up to 1.
const BLURRED_WIDTHS: [usize; 6] = [256, 128, 64, 64, 64, 64];

/// The width at which a texel is as wide as the reflection of roughness 1/12.
const GLOSSY_WIDTH: usize = 512;

/// Brighter than the sun in any panorama, and far from overflowing a sum.
const BRIGHTEST: f32 = 1e12;

/// The light that arrives from every direction. Clones share it, and only clones are equal.
#[derive(Clone)]
pub struct Environment(Arc<Levels>);

impl Environment {
    /// From the linear colours of an equirectangular picture, in rows from the top down. Its middle
    /// lies along +X and its right half towards +Z, as in the Khronos sample viewer. A white surface
    /// under a panorama of ones is white. A value that is negative or not a number counts as 0.
    ///
    /// # Errors
    /// [`Error::EnvironmentSize`].
    pub fn new(size: [u32; 2], pixels: &[[f32; 3]]) -> Result<Self, Error> {
        if pixels.is_empty() || pixels.len() as u64 != u64::from(size[0]) * u64::from(size[1]) {
            return Err(Error::EnvironmentSize { size, pixels: pixels.len() });
        }
        Ok(Self::prefiltered(size[0] as usize, pixels))
    }

    /// The same linear colour from every direction.
    pub fn uniform(color: [f32; 3]) -> Self {
        Self::prefiltered(1, &[color])
    }

    fn prefiltered(width: usize, pixels: &[[f32; 3]]) -> Self {
        let tame = |part: f32| if part > 0.0 { part.min(BRIGHTEST) } else { 0.0 };
        let texels = pixels.par_iter().map(|pixel| Vec3::from(pixel.map(tame))).collect();
        let sharp = Panorama { width, texels }.no_wider_than(WIDEST);
        let glossy = sharp.resized(GLOSSY_WIDTH.min(width.next_multiple_of(2)));
        let blurred: Vec<Panorama> = (BLURRED_WIDTHS.par_iter().enumerate())
            .map(|(index, &width)| {
                let roughness = (index + 1) as f64 / BLURRED_WIDTHS.len() as f64;
                prefilter::blur(&glossy.resized(width.min(glossy.width.max(32))), roughness)
            })
            .collect();
        Self(Arc::new(Levels::new([sharp, glossy].into_iter().chain(blurred))))
    }

    pub(crate) fn levels(&self) -> &Levels {
        &self.0
    }
}

impl PartialEq for Environment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment").finish_non_exhaustive()
    }
}
