//! A shader from a plain closure.

use std::fmt;
use std::marker::PhantomData;

use super::attributes::{read_fields, write_fields};
use super::{Attributes, Fragment, Lanes, Shader, Vertex};
use crate::lanes::{F32, LANES, Mask, Simd, Vec2};
use crate::{Footprint, Premultiplied, Rgba};

/// One pixel of a primitive.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pixel<V> {
    /// The mesh's attributes, interpolated to the pixel's centre.
    pub attributes: V,
    /// How fast they change per pixel to the right.
    pub dx: V,
    /// How fast they change per pixel down.
    pub dy: V,
    /// The centre on the screen: the first pixel's is (0.5, 0.5).
    pub position: Vec2,
    /// Whether it sees the front of its triangle.
    pub is_front: bool,
}

impl<V: Copy> Pixel<V> {
    /// The texture coordinates that `uv` picks from the attributes, ready for
    /// [`Texture::sample_one`](crate::Texture::sample_one).
    pub fn footprint(&self, uv: impl Fn(V) -> Vec2) -> Footprint {
        Footprint { uv: uv(self.attributes), dx: uv(self.dx), dy: uv(self.dy) }
    }
}

/// A [`Shader`] that calls a closure for one pixel at a time: the quick way to start.
///
/// The picture is the same on every machine if the closure's results are. Those of `f32::sin`,
/// `powf` and their kin are not; the `libm` crate's are.
pub struct PixelShader<V, F> {
    color: F,
    cutoff: Option<f32>,
    attributes: PhantomData<V>,
}

impl<V: Attributes, F: Fn(Pixel<V>) -> Rgba + Sync> PixelShader<V, F> {
    /// The shader whose colour at a pixel is `color(pixel)`. An opaque draw needs an alpha of 1, or
    /// a cutoff, since the colour is premultiplied.
    pub fn new(color: F) -> Self {
        Self { color, cutoff: None, attributes: PhantomData }
    }

    /// Makes a hole where alpha is below `cutoff`, and the rest opaque.
    pub fn with_cutoff(self, cutoff: f32) -> Self {
        Self { cutoff: Some(cutoff), ..self }
    }

    #[inline(always)]
    fn colors<S: Simd>(&self, fragment: &Fragment<S, V>) -> Rgba<F32<S>> {
        let (attributes, dx, dy) = (fragment.varyings(), fragment.dx(), fragment.dy());
        let (position, front) = (fragment.position(), fragment.is_front().to_bits());
        let mut parts = [[0.0; LANES]; 4];
        for lane in 0..LANES {
            let Rgba { rgb, alpha } = (self.color)(Pixel {
                attributes: one_of::<S, V>(attributes, lane),
                dx: one_of::<S, V>(dx, lane),
                dy: one_of::<S, V>(dy, lane),
                position: one_of::<S, Vec2>(position, lane),
                is_front: front >> lane & 1 != 0,
            });
            for (part, value) in parts.iter_mut().zip([rgb.x, rgb.y, rgb.z, alpha]) {
                part[lane] = value;
            }
        }
        let (simd, [r, g, b, a]) = (fragment.simd(), parts);
        Rgba::new(
            F32::from_array(simd, r),
            F32::from_array(simd, g),
            F32::from_array(simd, b),
            F32::from_array(simd, a),
        )
    }
}

/// The record in one lane.
#[inline(always)]
fn one_of<S: Simd, A: Attributes>(records: Lanes<S, A>, lane: usize) -> A {
    let mut wanted = 0;
    read_fields(
        #[inline(always)]
        || {
            // All indices are constants once this is inlined, so only the one field is read.
            let (mut field, mut found) = (0, 0.0);
            write_fields(
                records,
                #[inline(always)]
                |values: F32<S>| {
                    if field == wanted {
                        found = values.to_array()[lane];
                    }
                    field += 1;
                },
            );
            wanted += 1;
            found
        },
    )
}

impl<V: Attributes, F: Fn(Pixel<V>) -> Rgba + Sync> Shader for PixelShader<V, F> {
    type Vertex = V;
    type Varyings = V;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, V>) -> Lanes<S, V> {
        vertex.attributes
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, V>) -> Premultiplied<F32<S>> {
        let color = self.colors(fragment);
        if self.discards() { Premultiplied::opaque(color.rgb) } else { color.premultiplied() }
    }

    fn discards(&self) -> bool {
        self.cutoff.is_some()
    }

    #[inline(always)]
    fn keeps<S: Simd>(&self, fragment: &Fragment<S, V>) -> Mask<S> {
        self.colors(fragment).alpha.ge(self.cutoff.unwrap_or_default())
    }
}

impl<V, F> fmt::Debug for PixelShader<V, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PixelShader").field("cutoff", &self.cutoff).finish_non_exhaustive()
    }
}
