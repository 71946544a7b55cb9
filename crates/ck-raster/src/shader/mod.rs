//! The shader trait.

mod attributes;
mod buffer;
mod fragment;
mod per_pixel;
mod program;

pub(crate) use attributes::field_count;
pub use attributes::{Attributes, Fields, Lanes};
pub use buffer::VertexBuffer;
pub(crate) use buffer::{gather, gather_strided};
pub use fragment::Fragment;
pub(crate) use fragment::Packets;
pub use per_pixel::{Pixel, PixelShader};
pub(crate) use program::{Corner, Program};

use crate::lanes::{F32, I32, Mask, Simd, Vec2, Vec3};
use crate::{Footprint, Premultiplied, Sampler, Texture};

/// A vertex function and a fragment function, each over sixteen [lanes](crate::lanes).
///
/// **Mark each function that takes lanes `#[inline(always)]`.** It is then compiled into the
/// renderer's loop for every instruction set, and runs as fast as one written in this crate.
///
/// The functions must be pure. They run only for what is visible, in no fixed order, perhaps more
/// than once, and with lanes that repeat or belong to other primitives of the draw.
///
/// ```
/// use ck_raster::{F32, Fragment, Premultiplied, Shader, Simd, Vec2, Vec3, Vertex, attributes};
///
/// attributes! {
///     struct Surface<T> { normal: Vec3<T>, uv: Vec2<T> }
/// }
///
/// /// Two tones, with stripes along u.
/// struct Toon { to_light: Vec3 }
///
/// impl Shader for Toon {
///     type Vertex = Surface;
///     type Varyings = Surface;
///
///     #[inline(always)]
///     fn vertex<S: Simd>(&self, vertex: &Vertex<S, Surface>) -> Surface<F32<S>> {
///         vertex.attributes
///     }
///
///     #[inline(always)]
///     fn fragment<S: Simd>(&self, fragment: &Fragment<S, Surface>) -> Premultiplied<F32<S>> {
///         let Surface { normal, uv } = fragment.varyings();
///         let bright = normal.dot(self.to_light).gt(0.0) & (uv.x * 8.0).fract().lt(0.8);
///         let [light, dark] = [Vec3::new(0.9, 0.5, 0.1), Vec3::new(0.2, 0.1, 0.0)];
///         let simd = fragment.simd();
///         Premultiplied::opaque(bright.select(light.splat(simd), dark.splat(simd)))
///     }
/// }
/// ```
pub trait Shader: Sync {
    /// What a mesh holds for each vertex beside its position.
    type Vertex: Attributes;

    /// What is interpolated across a primitive, with perspective correction.
    type Varyings: Attributes;

    /// The varyings at sixteen vertices.
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Self::Vertex>) -> Lanes<S, Self::Varyings>;

    /// The colours at sixteen pixels.
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Self::Varyings>) -> Premultiplied<F32<S>>;

    /// A hint that [`vertex`](Self::vertex) will soon be called for these vertices of a large mesh. A
    /// shader with buffers of its own can [`prefetch`](VertexBuffer::prefetch) their records.
    #[inline(always)]
    fn prefetch<S: Simd>(&self, _index: I32<S>) {}

    /// The textures that every pixel reads at its [`footprint`](Self::footprint). They are sampled
    /// beforehand, for [`Fragment::texel`], which is quicker than [`Texture::sample`].
    fn maps(&self) -> Maps<'_> {
        Maps::default()
    }

    /// Where sixteen pixels read the [`maps`](Self::maps).
    #[inline(always)]
    fn footprint<S: Simd>(&self, fragment: &Fragment<S, Self::Varyings>) -> Footprint<F32<S>> {
        let zero = Vec2::default().splat(fragment.simd());
        Footprint { uv: zero, dx: zero, dy: zero }
    }

    /// A bit for each number of the varyings, in the order of their fields, that the fragment
    /// functions read. A shader whose needs vary saves the time of the others, which it must not read.
    fn varyings_read(&self) -> u64 {
        u64::MAX
    }

    /// Whether [`keeps`](Self::keeps) is to be asked.
    fn discards(&self) -> bool {
        false
    }

    /// The alpha test: which of sixteen pixels belong to the surface. The others are holes, in
    /// colour, depth and ids alike. Of the [`maps`](Self::maps), it may read only the first.
    #[inline(always)]
    fn keeps<S: Simd>(&self, fragment: &Fragment<S, Self::Varyings>) -> Mask<S> {
        Mask::splat(fragment.simd(), true)
    }

    /// Whether [`position`](Self::position) is to be asked, and how far it moves a vertex.
    fn motion(&self) -> Motion {
        Motion::Still
    }

    /// Where sixteen vertices move to, before the draw's transform.
    #[inline(always)]
    fn position<S: Simd>(&self, vertex: &Vertex<S, Self::Vertex>) -> Vec3<F32<S>> {
        vertex.position
    }
}

/// Textures that lie alike on a surface. Neighbours of the same size share most of the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Maps<'a> {
    /// How they are read.
    pub sampler: Sampler,
    /// The textures, each at its place for [`Fragment::texel`].
    pub textures: [Option<&'a Texture>; Maps::MAX_TEXTURES],
}

impl<'a> Maps<'a> {
    /// How many textures there is room for.
    pub const MAX_TEXTURES: usize = 5;

    /// One texture, at place 0.
    pub fn one(texture: &'a Texture, sampler: Sampler) -> Self {
        Self { sampler, textures: std::array::from_fn(|index| (index == 0).then_some(texture)) }
    }
}

/// How far a shader moves vertices, which decides what can be culled unseen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Not at all.
    Still,
    /// By at most this much along each axis of the mesh.
    Within(f32),
    /// By any distance, so no part of the mesh is culled.
    Unbounded,
}

/// Sixteen vertices of a mesh.
pub struct Vertex<S: Simd, V: Attributes> {
    /// Their positions before the draw's transform. [`Shader::vertex`] sees them moved.
    pub position: Vec3<F32<S>>,
    /// What the mesh holds for them.
    pub attributes: Lanes<S, V>,
    /// Their indices in the mesh, with which to [`fetch`](VertexBuffer::fetch) from other buffers.
    pub index: I32<S>,
}

impl<S: Simd, V: Attributes> Vertex<S, V> {
    /// The token that lane constructors ask for.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.index.simd()
    }
}

impl<S: Simd, V: Attributes> std::fmt::Debug for Vertex<S, V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vertex").field("index", &self.index.to_array()).finish_non_exhaustive()
    }
}
