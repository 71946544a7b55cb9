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
    let (first, last) = (fragments[0], fragments[count - 1]);
    dispatch!(level, simd => {
        let table = &batch.table[PLANES..][..9];
        let listed = Listed { fragments, count, last: I32::splat(simd, last), batch };
        if batch.is_even {
            for (packet, weights) in weights.iter_mut().enumerate() {
                let (slots, pixels) = listed.get(packet);
                *weights = Weights { slots: slots.to_row(), pixels: pixels.to_row(), ..Weights::default() };
            }
        } else if fragment_slot(first) == fragment_slot(last) {
            // All are of one large primitive, so its planes stay in registers.
            let planes = planes(table, listed.get(0).0);
            for (packet, weights) in weights.iter_mut().enumerate() {
                *weights = weigh_packet(batch, planes, listed.get(packet));
            }
        } else {
            for (packet, weights) in weights.iter_mut().enumerate() {
                let (slots, pixels) = listed.get(packet);
                *weights = weigh_packet(batch, planes(table, slots), (slots, pixels));
            }
        }
    });
    weights
}

/// The first `count` of some fragments of a batch.
struct Listed<'a, S: Simd> {
    fragments: &'a [i32],
    count: usize,
    last: I32<S>,
    batch: &'a Batch<'a>,
}

impl<S: Simd> Listed<'_, S> {
    /// The slots in the batch and the pixels of sixteen fragments.
    #[inline(always)]
    fn get(&self, packet: usize) -> (I32<S>, I32<S>) {
        let (simd, left) = (self.last.simd(), self.count - packet * LANES);
        let mut fragments = I32::read(simd, &self.fragments[packet * LANES..]);
        if left < LANES {
            fragments = I32::lane_numbers(simd).lt(left as i32).select(fragments, self.last);
        }
        let slots = (fragment_slot(fragments) - self.batch.first_slot) & (BATCH as i32 - 1);
        (slots, fragment_pixel(fragments))
    }
}

#[inline(always)]
fn planes<S: Simd>(table: &[Column], slots: I32<S>) -> [Vec3<F32<S>>; 3] {
    let slots = Spread::new(slots);
    [triple(table, slots, 0), triple(table, slots, 3), triple(table, slots, 6)]
}

#[inline(always)]
fn weigh_packet<S: Simd>(
    batch: &Batch,
    [second, third, total]: [Vec3<F32<S>>; 3],
    (slots, pixels): (I32<S>, I32<S>),
) -> Weights {
    let pixel = batch.grid.coordinates(pixels);
    let (x, y) = (pixel.x.to_float(), pixel.y.to_float());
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
