//! Equirectangular pictures of light.

use std::f64::consts::PI;

use ck_raster::Vec3;
use rayon::prelude::*;

pub(super) struct Panorama {
    pub(super) width: usize,
    /// In rows from the zenith down.
    pub(super) texels: Vec<Vec3>,
}

impl Panorama {
    pub(super) fn height(&self) -> usize {
        self.texels.len() / self.width
    }

    pub(super) fn row(&self, y: usize) -> &[Vec3] {
        &self.texels[y * self.width..][..self.width]
    }

    /// The sine and cosine of the angle from the zenith to the middle of a row.
    pub(super) fn latitude(&self, y: usize) -> (f64, f64) {
        libm::sincos(PI * (y as f64 + 0.5) / self.height() as f64)
    }

    pub(super) fn no_wider_than(self, width: usize) -> Self {
        if self.width.max(self.height()) > width { self.resized(width) } else { self }
    }

    /// At this even width and half that height. Each texel is the mean over its solid angle, so the
    /// light of a small sun is kept.
    pub(super) fn resized(&self, width: usize) -> Self {
        let (height, columns) = (width / 2, 0..width);
        let columns: Vec<Vec<_>> =
            columns.map(|x| overlaps(x, width, self.width).collect()).collect();
        let row = |y: usize| {
            let (mut sums, mut total) = (vec![Vec3::<f32>::default(); width], 0.0);
            for (source, share) in overlaps(y, height, self.height()) {
                let (texels, weight) = (self.row(source), share * self.latitude(source).0 as f32);
                total += weight;
                for (sum, column) in sums.iter_mut().zip(&columns) {
                    column.iter().for_each(|&(x, share)| *sum += texels[x] * (share * weight));
                }
            }
            sums.into_iter().map(move |sum| sum / total)
        };
        Self { width, texels: (0..height).into_par_iter().flat_map_iter(row).collect() }
    }
}

/// Of `old` equal cells, those under cell `index` of `new`, each with the share of that cell it takes.
fn overlaps(index: usize, new: usize, old: usize) -> impl Iterator<Item = (usize, f32)> {
    let (start, end, new) =
        (index as u64 * old as u64, (index as u64 + 1) * old as u64, new as u64);
    (start / new..end.div_ceil(new)).map(move |cell| {
        let length = end.min((cell + 1) * new) - start.max(cell * new);
        (cell as usize, length as f32 / old as f32)
    })
}
