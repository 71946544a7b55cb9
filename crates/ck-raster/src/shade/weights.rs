//! Each fragment's barycentric coordinates.
//!
//! A primitive's perspective-correct weights are each a ratio of two planes over the screen (Olano
//! and Greer, *Triangle scan conversion using 2D homogeneous coordinates*, 1997). The quotient rule
//! gives their derivatives exactly, so no pixel needs its neighbours, and any sixteen pixels can
//! share lanes.
//!
//! This runs ahead of the shader in a loop of its own, where the processor overlaps its long chains
//! of dependent instructions.

use super::{BATCH, Batch, Column, PLANES, fragment_pixel, fragment_slot};
use crate::lanes::{F32, I32, LANES, Level, Row, Simd, Spread, Vec2, Vec3, dispatch};

/// How far outside a primitive its varyings are extended, in barycentric units.
///
/// A pixel's centre may lie outside a primitive that covers one of its samples. Extending a large
/// triangle keeps textures unbroken across its edges; extending a sliver without limit would give
/// values far from any of its vertices.
const REACH: f32 = 0.25;

/// Sixteen fragments, as a fragment function starts from them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weights {
    /// Each one's primitive in the batch.
    pub(crate) slots: Row,
    pub(crate) pixels: Row,
    /// The weights of the second and the third corner.
    pub(crate) at: [Row; 2],
    /// How they change per pixel to the right.
    pub(crate) dx: [Row; 2],
    /// How they change per pixel down.
    pub(crate) dy: [Row; 2],
}

/// Fills the start of `weights` from the first `count` fragments, and returns that part. Spare lanes
/// repeat the last fragment, so that they ask a shader for nothing new.
pub(super) fn weigh<'a>(
    level: Level,
    batch: &Batch,
    fragments: &[i32],
    count: usize,
    weights: &'a mut [Weights],
) -> &'a [Weights] {
    let weights = &mut weights[..count.div_ceil(LANES)];
    dispatch!(level, simd => {
        let planes = &batch.table[PLANES..][..9];
        let last = I32::splat(simd, fragments[count - 1]);
        for (packet, weights) in weights.iter_mut().enumerate() {
            let (mut fragments, left) = (I32::read(simd, &fragments[packet * LANES..]), count - packet * LANES);
            if left < LANES {
                fragments = I32::lane_numbers(simd).lt(left as i32).select(fragments, last);
            }
            *weights = weigh_packet(batch, planes, fragments);
        }
    });
    weights
}

#[inline(always)]
fn weigh_packet<S: Simd>(batch: &Batch, planes: &[Column], fragments: I32<S>) -> Weights {
    let slots = (fragment_slot(fragments) - batch.first_slot) & (BATCH as i32 - 1);
    let pixels = fragment_pixel(fragments);
    if batch.is_even {
        return Weights { slots: slots.to_row(), pixels: pixels.to_row(), ..Weights::default() };
    }
    let (spread, pixel) = (Spread::new(slots), batch.grid.coordinates(pixels));
    let (x, y) = (pixel.x.to_float(), pixel.y.to_float());
    let (second, third, total) =
        (triple(planes, spread, 0), triple(planes, spread, 3), triple(planes, spread, 6));
    let scale = 1.0 / (total.x * x + total.y * y + total.z);
    let u = ((second.x * x + second.y * y + second.z) * scale).clamp(-REACH, 1.0 + REACH);
    let v = ((third.x * x + third.y * y + third.z) * scale).clamp(-REACH, (1.0 + REACH) - u);
    Weights {
        slots: slots.to_row(),
        pixels: pixels.to_row(),
        at: rows(Vec2::new(u, v)),
        dx: rows(Vec2::new(second.x - u * total.x, third.x - v * total.x) * scale),
        dy: rows(Vec2::new(second.y - u * total.y, third.y - v * total.y) * scale),
    }
}

#[inline(always)]
fn rows<S: Simd>(pair: Vec2<F32<S>>) -> [Row; 2] {
    [pair.x.to_row(), pair.y.to_row()]
}

/// Three adjacent columns of a table, at each lane's slot.
#[inline(always)]
pub(crate) fn triple<S: Simd>(
    table: &[Column],
    slots: Spread<S, BATCH>,
    column: usize,
) -> Vec3<F32<S>> {
    Vec3::new(
        slots.read(&table[column].0),
        slots.read(&table[column + 1].0),
        slots.read(&table[column + 2].0),
    )
}
