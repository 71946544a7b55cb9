//! Mip levels (Williams, *Pyramidal parametrics*, 1983).
//!
//! Each texel of a level is the mean, in linear light, of the area that it covers in the level
//! before. Along an odd side that area spans three texels, the outer two in part.

use super::level::Texel;

/// A function that fills in a row of the level after the one of this size, whose rows `read` gives.
pub(super) fn halver(
    size: [u32; 2],
    read: impl Fn(usize, &mut [Texel]),
) -> impl FnMut(usize, &mut [Texel]) {
    let [width, height] = size.map(|side| side as usize);
    let mut rows = [(); 3].map(|()| vec![[0; 4]; width]);
    move |y, halved| {
        for (index, row) in rows.iter_mut().enumerate().take(2 + height % 2) {
            read((2 * y + index).min(height - 1), row);
        }
        if width % 2 == 0 && height % 2 == 0 {
            average_squares(&rows[0], &rows[1], halved);
        } else {
            average_areas(&rows, weights(height, y), halved);
        }
    }
}

fn average_squares(top: &[Texel], bottom: &[Texel], halved: &mut [Texel]) {
    // Every other part of a texel, which leaves each the room for a sum.
    const ALTERNATE: u64 = 0xFFFF << 32 | 0xFFFF;
    let squares = top.as_chunks().0.iter().zip(bottom.as_chunks().0);
    for (texel, ([a, b], [c, d])) in halved.iter_mut().zip(squares) {
        let square = [a, b, c, d].map(|&texel| bytemuck::cast::<_, u64>(texel));
        let mean = |shift: u32| {
            let sum: u64 = square.iter().map(|parts| parts >> shift & ALTERNATE).sum();
            ((sum + (2 << 32 | 2)) >> 2 & ALTERNATE) << shift
        };
        *texel = bytemuck::cast(mean(0) | mean(16));
    }
}

fn average_areas(rows: &[Vec<Texel>; 3], row_weights: [f32; 3], halved: &mut [Texel]) {
    let width = rows[0].len();
    for (x, texel) in halved.iter_mut().enumerate() {
        let mut sum = [0.5; 4];
        for (row, row_weight) in rows.iter().zip(row_weights) {
            for (index, weight) in weights(width, x).into_iter().enumerate() {
                let source = row[(2 * x + index).min(width - 1)];
                sum = std::array::from_fn(|part| {
                    sum[part] + f32::from(source[part]) * (weight * row_weight)
                });
            }
        }
        *texel = sum.map(|part| part as i16);
    }
}

/// The shares of texels `2 * index` and the two after it, along a side of this length.
fn weights(side: usize, index: usize) -> [f32; 3] {
    let half = side / 2;
    match side % 2 {
        0 => [0.5, 0.5, 0.0],
        _ => [half - index, half, index + 1].map(|share| share as f32 / side as f32),
    }
}
