//! What a fragment function is given.

use std::fmt;
use std::marker::PhantomData;

use super::attributes::{field_count, read_fields};
use super::{Attributes, Lanes};
use crate::lanes::{F32, I32, Mask, Row, Simd, Spread, Vec2};
use crate::shade::{BATCH, Batch, FACING, Texels, VARYINGS, Weights, triple};
use crate::{Footprint, Rgba};

/// Sixteen pixels, each on some primitive of one draw. What a shader does not ask for costs nothing.
pub struct Fragment<'a, S: Simd, V> {
    simd: S,
    batch: &'a Batch<'a>,
    weights: &'a Weights,
    texels: &'a Texels,
    varyings: PhantomData<V>,
}

/// Some fragments of a batch, sixteen at a time.
pub(crate) struct Packets<'a> {
    pub(crate) batch: &'a Batch<'a>,
    pub(crate) weights: &'a [Weights],
    pub(crate) texels: &'a [Texels],
}

impl<'a> Packets<'a> {
    #[inline(always)]
    pub(super) fn fragments<S: Simd, V: Attributes>(
        &self,
        simd: S,
    ) -> impl Iterator<Item = Fragment<'a, S, V>> {
        let batch = self.batch;
        (self.weights.iter().zip(self.texels)).map(move |(weights, texels)| Fragment {
            simd,
            batch,
            weights,
            texels,
            varyings: PhantomData,
        })
    }
}

impl<S: Simd, V: Attributes> Fragment<'_, S, V> {
    /// The varyings at the pixels' centres.
    #[inline(always)]
    pub fn varyings(&self) -> Lanes<S, V> {
        self.mix::<true>(&self.weights.at)
    }

    /// How fast the varyings change per pixel to the right.
    #[inline(always)]
    pub fn dx(&self) -> Lanes<S, V> {
        self.mix::<false>(&self.weights.dx)
    }

    /// How fast the varyings change per pixel down.
    #[inline(always)]
    pub fn dy(&self) -> Lanes<S, V> {
        self.mix::<false>(&self.weights.dy)
    }

    /// The texture coordinates that `uv` picks from the varyings, ready to
    /// [`sample`](crate::Texture::sample) with: `fragment.footprint(|varyings| varyings.uv)`.
    #[inline(always)]
    pub fn footprint(&self, uv: impl Fn(Lanes<S, V>) -> Vec2<F32<S>>) -> Footprint<F32<S>> {
        Footprint { uv: uv(self.varyings()), dx: uv(self.dx()), dy: uv(self.dy()) }
    }

    /// The filtered values of the texture at this place in the shader's [`maps`](super::Shader::maps).
    /// They mean nothing if there is no texture there.
    ///
    /// # Panics
    /// If `index` is not below [`Maps::MAX_TEXTURES`](super::Maps::MAX_TEXTURES).
    #[inline(always)]
    pub fn texel(&self, index: usize) -> Rgba<F32<S>> {
        let ([r, g, b, alpha], simd) = (&self.texels[index], self.simd);
        Rgba::new(
            F32::load(simd, r),
            F32::load(simd, g),
            F32::load(simd, b),
            F32::load(simd, alpha),
        )
    }

    /// The pixels' centres on the screen: the first pixel's is (0.5, 0.5).
    #[inline(always)]
    pub fn position(&self) -> Vec2<F32<S>> {
        let pixel = self.batch.grid.coordinates(I32::load(self.simd, &self.weights.pixels));
        let [left, top] = self.batch.origin.map(|origin| origin as f32 + 0.5);
        Vec2::new(pixel.x.to_float() + left, pixel.y.to_float() + top)
    }

    /// Which pixels see the front of their triangle. Lines and points have only a front.
    #[inline(always)]
    pub fn is_front(&self) -> Mask<S> {
        self.slots().read(&self.batch.table[FACING].0).gt(0.0)
    }

    /// The token that lane constructors ask for.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.simd
    }

    #[inline(always)]
    fn slots(&self) -> Spread<S, BATCH> {
        Spread::new(I32::load(self.simd, &self.weights.slots))
    }

    /// The differences to the second and third corners, weighted, from the first corner or from zero.
    #[inline(always)]
    fn mix<const FROM_FIRST: bool>(&self, [second, third]: &[Row; 2]) -> Lanes<S, V> {
        let (slots, second, third) =
            (self.slots(), F32::load(self.simd, second), F32::load(self.simd, third));
        // One check of the length here spares one for each column, read or not.
        let (table, mut column) = (&self.batch.table[VARYINGS..][..3 * field_count::<V>()], 0);
        read_fields(
            #[inline(always)]
            || {
                let field = triple(table, slots, column);
                column += 3;
                let change = field.y * second + field.z * third;
                if FROM_FIRST { field.x + change } else { change }
            },
        )
    }
}

impl<S: Simd, V> fmt::Debug for Fragment<'_, S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fragment").finish_non_exhaustive()
    }
}
