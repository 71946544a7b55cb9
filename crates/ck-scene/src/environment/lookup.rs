//! Reading an environment's levels, sixteen directions at a time.

use ck_raster::lanes::outlined;
use ck_raster::{F32, I32, Simd, Vec2, Vec3, VertexBuffer};

use super::{BLURRED_WIDTHS, Panorama};

const ROUGHEST: i32 = BLURRED_WIDTHS.len() as i32 + 1;

/// Panoramas from sharp to fully rough.
pub(crate) struct Levels {
    /// All levels, the roughest first. Each has a border of one texel, which wraps at the sides.
    texels: VertexBuffer<Vec3>,
    /// For each level its width, its height and where it starts, which is early enough to be exact.
    shapes: VertexBuffer<Vec3>,
}

impl Levels {
    pub(super) fn new(levels: impl DoubleEndedIterator<Item = Panorama>) -> Self {
        let (mut texels, mut shapes) = (Vec::new(), Vec::new());
        for level in levels.rev() {
            let (width, height) = (level.width, level.height());
            shapes.push(Vec3::new(width as f32, height as f32, texels.len() as f32));
            for y in 0..height + 2 {
                let row = level.row(y.clamp(1, height) - 1);
                texels.extend([&row[width - 1..], row, &row[..1]].into_iter().flatten());
            }
        }
        Self { texels: texels.into_iter().collect(), shapes: shapes.into_iter().rev().collect() }
    }

    /// What a surface of this roughness gathers about a unit direction.
    #[inline(always)]
    pub(crate) fn radiance<S: Simd>(
        &self,
        direction: Vec3<F32<S>>,
        roughness: F32<S>,
    ) -> Vec3<F32<S>> {
        let place = place(direction);
        let level = (roughness * 12.0).min(roughness * 6.0 + 1.0).clamp(0.0, ROUGHEST as f32);
        let (sharper, share) = (self.bilinear(place, level.to_int()), level.fract());
        if !share.gt(0.0).any() {
            return sharper;
        }
        sharper + (self.bilinear(place, level.to_int() + 1) - sharper) * share
    }

    /// What a white, matte surface with this unit normal sends back.
    #[inline(always)]
    pub(crate) fn irradiance<S: Simd>(&self, normal: Vec3<F32<S>>) -> Vec3<F32<S>> {
        self.bilinear(place(normal), I32::splat(normal.x.simd(), ROUGHEST))
    }

    #[inline(always)]
    fn bilinear<S: Simd>(&self, place: Vec2<F32<S>>, level: I32<S>) -> Vec3<F32<S>> {
        outlined(
            level.simd(),
            #[inline(always)]
            || {
                let shape = self.shapes.fetch(level);
                let (x, y) = (place.x * shape.x + 0.5, place.y * shape.y + 0.5);
                let pitch = shape.x.to_int() + 2;
                let mut at = shape.z.to_int() + y.to_int() * pitch + x.to_int();
                let mut rows = [shape; 2];
                for row in &mut rows {
                    let left = self.texels.fetch(at);
                    *row = left + (self.texels.fetch(at + 1) - left) * x.fract();
                    at += pitch;
                }
                rows[0] + (rows[1] - rows[0]) * y.fract()
            },
        )
    }
}

/// Where a unit direction lies in a panorama, from 0 to 1.
#[inline(always)]
fn place<S: Simd>(direction: Vec3<F32<S>>) -> Vec2<F32<S>> {
    let level = Vec2::new(direction.x, direction.z).length();
    let around = half_turns(direction.z.abs(), direction.x) * 0.5;
    let u = direction.z.lt(0.0).select(0.5 - around, 0.5 + around);
    Vec2::new(u.clamp(0.0, 1.0), half_turns(level, direction.y).clamp(0.0, 1.0))
}

/// The angle of (x, y) over π, for y ≥ 0. The polynomial is Hastings's, from *Approximations for
/// digital computers* (1955), and is good to about 1e-5 radians.
#[inline(always)]
fn half_turns<S: Simd>(y: F32<S>, x: F32<S>) -> F32<S> {
    let ratio = y.min(x.abs()) / y.max(x.abs()).max(1e-30);
    let t = ratio * ratio;
    let series =
        (((t * 0.020_835_1 - 0.085_133) * t + 0.180_141) * t - 0.330_299_5) * t + 0.999_866;
    let eighth = series * ratio * std::f32::consts::FRAC_1_PI;
    let quarter = y.gt(x.abs()).select(0.5 - eighth, eighth);
    x.lt(0.0).select(1.0 - quarter, quarter)
}
