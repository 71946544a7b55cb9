//! Blurring a panorama by the GGX lobe, for a view along the normal.
//!
//! The lobe looks the same from every texel of a row, so each pair of rows is one circular
//! convolution. Every texel under the lobe is summed, in a fixed order, so a sun leaves no noise.
//! At roughness 1 the lobe is the cosine, and the result is what a matte surface receives.

use std::f64::consts::TAU;

use ck_raster::Vec3;
use rayon::prelude::*;

use super::Panorama;

/// Where the lobe is cut off, in radians per unit of α. Less than 1% of it lies beyond.
const REACH: f64 = 20.0;

pub(super) fn blur(source: &Panorama, roughness: f64) -> Panorama {
    let (width, height, alpha) = (source.width, source.height(), roughness * roughness);
    let least_cosine = libm::cos((REACH * alpha).min(TAU / 4.0)).max(0.0);
    let turns: Vec<f64> = (0..width).map(|x| libm::cos(TAU * x as f64 / width as f64)).collect();
    // Each row twice over, so that any turn of it is one slice.
    let doubled = |y| source.row(y).repeat(2).into_iter().flat_map(Vec3::to_array).collect();
    let rows: Vec<Vec<f32>> = (0..height).map(doubled).collect();

    let blur_row = |y: usize| {
        let (own_sine, own_cosine) = source.latitude(y);
        let (mut sums, mut total) = (vec![0.0; 3 * width], 0.0);
        for (other, row) in rows.iter().enumerate() {
            let (sine, cosine) = source.latitude(other);
            for (shift, turn) in turns.iter().enumerate() {
                let between = own_cosine * cosine + own_sine * sine * turn;
                if between > least_cosine {
                    let spread = 1.0 + (alpha * alpha - 1.0) * (1.0 + between) / 2.0;
                    let weight = (between * sine / (spread * spread)) as f32;
                    total += weight;
                    let turned = &row[3 * shift..];
                    sums.iter_mut().zip(turned).for_each(|(sum, part)| *sum += part * weight);
                }
            }
        }
        (0..width).map(move |x| Vec3::new(sums[3 * x], sums[3 * x + 1], sums[3 * x + 2]) / total)
    };
    Panorama { width, texels: (0..height).into_par_iter().flat_map_iter(blur_row).collect() }
}
