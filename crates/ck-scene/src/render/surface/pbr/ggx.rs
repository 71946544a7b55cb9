//! The microfacet reflection that every layer shares (Walter et al., *Microfacet models for refraction
//! through rough surfaces*, 2007).

use ck_raster::{F32, Simd, Vec3};

/// A point light's highlight on a perfect mirror would be infinitely small and bright.
const LEAST_ALPHA: f32 = 1e-3;

/// A rough surface, seen from one direction.
#[derive(Clone, Copy)]
pub(super) struct Lobe<S: Simd> {
    normal: Vec3<F32<S>>,
    view: Vec3<F32<S>>,
    alpha: F32<S>,
    /// The cosine between the normal and the view.
    pub(super) facing: F32<S>,
}

/// A lobe under light from one direction.
pub(super) struct Highlight<S: Simd> {
    /// The cosine between the normal and the light, or 0.
    pub(super) cosine: F32<S>,
    /// π times the BRDF, before Fresnel's factor.
    pub(super) strength: F32<S>,
    /// How far that factor is from its value head on towards the one at a grazing angle.
    pub(super) grazing: F32<S>,
}

/// A lobe under even light from all sides.
pub(super) struct Albedo<S: Simd> {
    /// As in [`Highlight`], on average.
    grazing: F32<S>,
    /// The share of the light that leaves a white surface after one bounce.
    single: F32<S>,
}

impl<S: Simd> Lobe<S> {
    #[inline(always)]
    pub(super) fn new(normal: Vec3<F32<S>>, view: Vec3<F32<S>>, roughness: F32<S>) -> Self {
        let alpha = (roughness * roughness).max(LEAST_ALPHA);
        Self { normal, view, alpha, facing: normal.dot(view).abs().min(1.0) }
    }

    /// As in Appendix B of the glTF specification.
    #[inline(always)]
    pub(super) fn highlight(&self, towards: Vec3<F32<S>>) -> Highlight<S> {
        let (half, squared) = ((self.view + towards).normalized(), self.alpha * self.alpha);
        let (cosine, peak) =
            (self.normal.dot(towards).max(0.0), self.normal.dot(half).clamp(0.0, 1.0));
        let spread = (1.0 - peak * peak) + peak * peak * squared;
        let masking = {
            #[inline(always)]
            |cosine: F32<S>| cosine + (squared + (1.0 - squared) * (cosine * cosine)).sqrt()
        };
        Highlight {
            cosine,
            strength: squared / (spread * spread * (masking(cosine) * masking(self.facing))),
            grazing: schlick(self.view.dot(half).abs()),
        }
    }

    /// Least-squares fits to the integral of the lobe with height-correlated masking. Where the cosine
    /// is above 0.1, `single` is within 0.07 of it and `grazing` within 0.03.
    #[inline(always)]
    pub(super) fn albedo(&self) -> Albedo<S> {
        let (a, c) = (self.alpha, self.facing);
        let lost =
            a * (0.6667 - c * (0.0279 + c * 0.9342) + a * (c * (3.0775 + c * 0.0787) - 0.728));
        let rim = schlick(c) + a * (1.0 - c) * (1.0907 - c * 1.4591 + a * 0.3436);
        Albedo {
            grazing: (rim / (1.0 + a * (7.0705 - c * 18.3241 + a * 45.6736))).clamp(0.0, 1.0),
            single: 1.0 / (1.0 + lost.max(0.0)),
        }
    }
}

impl<S: Simd> Albedo<S> {
    /// The share that a surface with these reflectances head on and at a grazing angle sends back.
    /// Further bounces restore what one loses, each tinted again (Turquin, *Practical multiple
    /// scattering compensation for microfacet models*, 2019), so white metal loses nothing.
    #[inline(always)]
    pub(super) fn of(&self, head_on: F32<S>, grazing: F32<S>) -> F32<S> {
        head_on.lerp(grazing, self.grazing) * self.single.lerp(1.0, head_on)
    }
}

/// The weight in Schlick's approximation of Fresnel's factor.
#[inline(always)]
pub(super) fn schlick<S: Simd>(cosine: F32<S>) -> F32<S> {
    let rest = (1.0 - cosine).max(0.0);
    (rest * rest) * (rest * rest) * rest
}
