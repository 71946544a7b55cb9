//! What a fragment function is given.
//!
//! A primitive's perspective-correct barycentric coordinates are each a ratio of two planes over the
//! screen (Olano and Greer, *Triangle scan conversion using 2D homogeneous coordinates*, 1997).
//! The quotient rule gives their derivatives exactly, so no pixel needs its neighbours, and any
//! sixteen pixels can share lanes.

use std::fmt;
use std::marker::PhantomData;

use super::attributes::{field_count, read_fields};
use super::{Attributes, Lanes};
use crate::Footprint;
use crate::lanes::{F32, I32, Mask, Simd, Spread, Vec2, Vec3};
use crate::shade::{BATCH, Batch, Column, FACING, PLANES, VARYINGS, fragment_pixel, fragment_slot};

/// How far outside a primitive its varyings are extended, in barycentric units.
///
/// A pixel's centre may lie outside a primitive that covers one of its samples. Extending a large
/// triangle keeps textures unbroken across its edges; extending a sliver without limit would give
/// values far from any of its vertices.
const REACH: f32 = 0.25;

/// Sixteen pixels, each on some primitive of one draw. What a shader does not ask for costs nothing.
pub struct Fragment<'a, S: Simd, V> {
    table: &'a [Column],
    slots: Spread<S, BATCH>,
    origin: [i32; 2],
    /// From the tile's first pixel.
    pixel: Vec2<F32<S>>,
    /// The weights of the second and third corners, and how they change per pixel.
    weights: Footprint<F32<S>>,
    varyings: PhantomData<V>,
}

impl<'a, S: Simd, V: Attributes> Fragment<'a, S, V> {
    #[inline(always)]
    pub(super) fn new(batch: &Batch<'a>, fragments: I32<S>) -> Self {
        let table = &batch.table[..VARYINGS + 3 * field_count::<V>()];
        let slots = Spread::new(fragment_slot(fragments) - batch.first_slot);
        let pixel = batch.grid.coordinates(fragment_pixel(fragments));
        let pixel = Vec2::new(pixel.x.to_float(), pixel.y.to_float());
        let [second, third, total] = [0, 3, 6].map(|column| PLANES + column);
        let (second, third, total) = (
            triple(table, slots, second),
            triple(table, slots, third),
            triple(table, slots, total),
        );
        let scale = 1.0 / (total.x * pixel.x + total.y * pixel.y + total.z);
        let u = ((second.x * pixel.x + second.y * pixel.y + second.z) * scale)
            .clamp(-REACH, 1.0 + REACH);
        let v = ((third.x * pixel.x + third.y * pixel.y + third.z) * scale)
            .clamp(-REACH, (1.0 + REACH) - u);
        let weights = Footprint {
            uv: Vec2::new(u, v),
            dx: Vec2::new(second.x - u * total.x, third.x - v * total.x) * scale,
            dy: Vec2::new(second.y - u * total.y, third.y - v * total.y) * scale,
        };
        Self { table, slots, origin: batch.origin, pixel, weights, varyings: PhantomData }
    }

    /// The varyings at the pixels' centres.
    #[inline(always)]
    pub fn varyings(&self) -> Lanes<S, V> {
        self.mix::<true>(self.weights.uv)
    }

    /// How fast the varyings change per pixel to the right.
    #[inline(always)]
    pub fn dx(&self) -> Lanes<S, V> {
        self.mix::<false>(self.weights.dx)
    }

    /// How fast the varyings change per pixel down.
    #[inline(always)]
    pub fn dy(&self) -> Lanes<S, V> {
        self.mix::<false>(self.weights.dy)
    }

    /// The texture coordinates that `uv` picks from the varyings, ready to
    /// [`sample`](crate::Texture::sample) with: `fragment.footprint(|varyings| varyings.uv)`.
    #[inline(always)]
    pub fn footprint(&self, uv: impl Fn(Lanes<S, V>) -> Vec2<F32<S>>) -> Footprint<F32<S>> {
        Footprint { uv: uv(self.varyings()), dx: uv(self.dx()), dy: uv(self.dy()) }
    }

    /// The pixels' centres on the screen: the first pixel's is (0.5, 0.5).
    #[inline(always)]
    pub fn position(&self) -> Vec2<F32<S>> {
        self.pixel + Vec2::new(self.origin[0] as f32 + 0.5, self.origin[1] as f32 + 0.5)
    }

    /// Which pixels see the front of their triangle. Lines and points have only a front.
    #[inline(always)]
    pub fn is_front(&self) -> Mask<S> {
        self.slots.read(&self.table[FACING].0).gt(0.0)
    }

    /// The token that lane constructors ask for.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.pixel.x.simd()
    }

    /// The differences to the second and third corners, weighted, from the first corner or from zero.
    #[inline(always)]
    fn mix<const FROM_FIRST: bool>(&self, weights: Vec2<F32<S>>) -> Lanes<S, V> {
        let mut column = VARYINGS;
        read_fields(
            #[inline(always)]
            || {
                let field = triple(self.table, self.slots, column);
                column += 3;
                let change = field.y * weights.x + field.z * weights.y;
                if FROM_FIRST { field.x + change } else { change }
            },
        )
    }
}

#[inline(always)]
fn triple<S: Simd>(table: &[Column], slots: Spread<S, BATCH>, column: usize) -> Vec3<F32<S>> {
    Vec3::new(
        slots.read(&table[column].0),
        slots.read(&table[column + 1].0),
        slots.read(&table[column + 2].0),
    )
}

impl<S: Simd, V> fmt::Debug for Fragment<'_, S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fragment").field("pixel", &self.pixel).finish_non_exhaustive()
    }
}
