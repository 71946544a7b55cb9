//! Shadow maps (Williams, *Casting curved shadows on curved surfaces*, 1978), filtered after the
//! comparison (Reeves, Salesin and Cook, *Rendering antialiased shadows with depth maps*, 1987).

use std::fmt;

use crate::image::pixel_count;
use crate::lanes::{F32, Simd, Vec3, Vec4, outlined};
use crate::shader::gather_strided;
use crate::{DataTarget, Draw, Error, Frame, Renderer};

/// The depths that a light sees, for a shader to ask what is in its shadow.
#[derive(Clone, Default)]
pub struct DepthMap {
    side: u32,
    depths: Vec<f32>,
}

impl DepthMap {
    /// How far from a point, in texels, depths count towards its [`light`](Self::light).
    pub const REACH: u32 = 2;

    /// Replaces the map with a square one of these draws, in the memory that it has. What counts is
    /// as in [`Renderer::render_data`].
    ///
    /// # Errors
    /// [`Error::Size`].
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        side: u32,
        draws: &[Draw],
    ) -> Result<(), Error> {
        self.depths.resize(pixel_count([side; 2])?, 0.0);
        self.side = side;
        let target = DataTarget { depths: Some(&mut self.depths), ids: None };
        renderer.render_data(&Frame::new([side; 2]), draws, target)
    }

    /// The share of the light, from 0 to 1, that arrives at points of the draws' clip space, divided
    /// by w. A cubic B-spline weighs 4×4 comparisons, so edges are soft and show no steps. A point
    /// within [`REACH`](Self::REACH) of the map's sides, or beyond them, is lit.
    #[inline(always)]
    pub fn light<S: Simd>(&self, point: Vec3<F32<S>>) -> F32<S> {
        outlined(
            point.x.simd(),
            #[inline(always)]
            move || self.filter(point),
        )
    }

    #[inline(always)]
    fn filter<S: Simd>(&self, point: Vec3<F32<S>>) -> F32<S> {
        let (simd, half) = (point.x.simd(), self.side as f32 / 2.0);
        let (zero, one) = (F32::splat(simd, 0.0), F32::splat(simd, 1.0));
        // Of the first of the four columns and rows.
        let (x, y) = (point.x * half + (half - 1.5), point.y * -half + (half - 1.5));
        let end = self.side as f32 - 3.0;
        let inside = x.ge(0.0) & x.lt(end) & y.ge(0.0) & y.lt(end);
        if !inside.any() {
            return one;
        }
        let mut at = inside.keep(y.truncate_in_range() * self.side as i32 + x.truncate_in_range());
        // Where nothing was drawn the depth is 0, which must shade nothing, however far.
        let (depth, across, mut shade) = (point.z.max(0.0), spline(x.fract()), zero);
        for weight in spline(y.fract()) {
            let row = gather_strided::<S, Vec4>(simd, &self.depths, &at.to_array(), 1).to_array();
            let mut blocked = zero;
            for (held, weight) in row.into_iter().zip(across) {
                blocked = held.gt(depth).select(blocked + weight, blocked);
            }
            shade += blocked * weight;
            at += self.side as i32;
        }
        inside.select((one - shade).max(0.0), one)
    }
}

#[inline(always)]
fn spline<S: Simd>(t: F32<S>) -> [F32<S>; 4] {
    let s = 1.0 - t;
    let (first, last) = (s * s * s * (1.0 / 6.0), t * t * t * (1.0 / 6.0));
    [first, last * 3.0 - t * t + 2.0 / 3.0, first * 3.0 - s * s + 2.0 / 3.0, last]
}

impl fmt::Debug for DepthMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DepthMap({0}×{0})", self.side)
    }
}
