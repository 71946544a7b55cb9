//! The canvas's shader.

use crate::{
    F32, Fragment, Premultiplied, Rgba, Sampler, Shader, Simd, Texture, Vec2, Vertex, attributes,
};

attributes! {
    /// The colour is premultiplied, so that a transparent corner lends its neighbours no hue.
    pub(super) struct Corner<T> { pub(super) uv: Vec2<T>, pub(super) color: Rgba<T> }
}

impl Corner {
    pub(super) fn of(color: Rgba) -> Self {
        let Premultiplied { rgb, alpha } = color.premultiplied();
        Self { uv: Vec2::default(), color: Rgba { rgb, alpha } }
    }
}

/// A texture, or else the corners' colours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint<'texture>(pub(super) Option<(&'texture Texture, Sampler)>);

impl Paint<'_> {
    pub(super) const PLAIN: Self = Self(None);
}

impl PartialEq for Paint<'_> {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other]
            .map(|paint| paint.0.map(|(texture, sampler)| (std::ptr::from_ref(texture), sampler)));
        a == b
    }
}

impl Shader for Paint<'_> {
    type Vertex = Corner;
    type Varyings = Corner;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Corner>) -> Corner<F32<S>> {
        vertex.attributes
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Corner>) -> Premultiplied<F32<S>> {
        if let Some((texture, sampler)) = self.0 {
            return texture.sample(sampler, fragment.footprint(|corner| corner.uv)).premultiplied();
        }
        let Rgba { rgb, alpha } = fragment.varyings().color;
        Premultiplied { rgb, alpha }
    }
}
