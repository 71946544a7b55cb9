//! The shader that most tests share. Each type is compiled for every level, so they are few.

use ck_raster::{F32, Fragment, Mask, Motion, Premultiplied, Rgba, Shader, Simd, Vec3, Vertex};

/// Gives the vertices' colours as they are, so they count as premultiplied.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    /// Whether to cut diagonal stripes, whose place depends on the colour.
    pub(crate) holes: bool,
    pub(crate) motion: Motion,
    pub(crate) shift: Vec3,
}

impl Paint {
    pub(crate) const PLAIN: Self =
        Self { holes: false, motion: Motion::Still, shift: Vec3::new(0.0, 0.0, 0.0) };

    pub(crate) fn has_hole(&self, [x, y]: [i32; 2], color: Rgba) -> bool {
        self.holes && ((x + y + 1) as f32 / 8.0 + color.rgb.x).fract() < 0.375
    }
}

impl Shader for Paint {
    type Vertex = Rgba;
    type Varyings = Rgba;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Rgba>) -> Rgba<F32<S>> {
        vertex.attributes
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Rgba>) -> Premultiplied<F32<S>> {
        let Rgba { rgb, alpha } = fragment.varyings();
        Premultiplied { rgb, alpha }
    }

    fn discards(&self) -> bool {
        self.holes
    }

    #[inline(always)]
    fn keeps<S: Simd>(&self, fragment: &Fragment<S, Rgba>) -> Mask<S> {
        let at = fragment.position();
        ((at.x + at.y) / 8.0 + fragment.varyings().rgb.x).fract().ge(0.375)
    }

    fn motion(&self) -> Motion {
        self.motion
    }

    #[inline(always)]
    fn position<S: Simd>(&self, vertex: &Vertex<S, Rgba>) -> Vec3<F32<S>> {
        vertex.position + self.shift
    }
}
