//! Sixteen `f32`.

use fearless_simd::{f32x16, prelude::*};

use super::{I32, IntoLanes, LANES, Mask, Row, comparisons, operator, step};

/// Sixteen `f32`, with the arithmetic operators. Either operand may be a plain `f32`.
#[derive(Clone, Copy, Debug)]
pub struct F32<S: Simd>(pub(super) f32x16<S>);

impl<S: Simd> F32<S> {
    /// The same value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        step!(simd, Self(f32x16::splat(simd, value)))
    }

    /// One value for each lane.
    #[inline(always)]
    pub fn from_array(simd: S, values: [f32; LANES]) -> Self {
        Self(f32x16::load_array(simd, values))
    }

    /// The value of each lane.
    #[inline(always)]
    pub fn to_array(self) -> [f32; LANES] {
        self.0.to_array()
    }

    /// The token of this value's instruction set, which the constructors ask for.
    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.simd
    }

    comparisons!();

    /// The lesser value, or `other` where either is NaN.
    #[inline(always)]
    pub fn min(self, other: impl IntoLanes<Self>) -> Self {
        let other = other.into_lanes(self);
        if self.has_ordered_min_max() {
            return step!(self.simd(), Self(self.0.min(other.0)));
        }
        self.lt(other).select(self, other)
    }

    /// The greater value, or `other` where either is NaN.
    #[inline(always)]
    pub fn max(self, other: impl IntoLanes<Self>) -> Self {
        let other = other.into_lanes(self);
        if self.has_ordered_min_max() {
            return step!(self.simd(), Self(self.0.max(other.0)));
        }
        self.gt(other).select(self, other)
    }

    /// The instructions of x86 are defined as that comparison and choice, and take a third of the time.
    #[inline(always)]
    fn has_ordered_min_max(self) -> bool {
        cfg!(target_arch = "x86_64") && !self.simd().level().is_fallback()
    }

    /// The nearest value from `low` to `high`. NaN becomes `low`.
    #[inline(always)]
    pub fn clamp(self, low: impl IntoLanes<Self>, high: impl IntoLanes<Self>) -> Self {
        self.max(low).min(high)
    }

    /// The absolute value.
    #[inline(always)]
    pub fn abs(self) -> Self {
        step!(self.simd(), Self(self.0.abs()))
    }

    /// The square root, correctly rounded.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        step!(self.simd(), Self(self.0.sqrt()))
    }

    /// The greatest whole number that is not above the value.
    #[inline(always)]
    pub fn floor(self) -> Self {
        step!(self.simd(), Self(self.0.floor()))
    }

    /// What the value has above its [`floor`](Self::floor), from 0 to 1.
    #[inline(always)]
    pub fn fract(self) -> Self {
        self - self.floor()
    }

    /// The value `t` of the way from `self` to `other`.
    #[inline(always)]
    pub fn lerp(self, other: impl IntoLanes<Self>, t: impl IntoLanes<Self>) -> Self {
        self + (other.into_lanes(self) - self) * t.into_lanes(self)
    }

    /// 0 up to `low` and 1 from `high` on, with a smooth rise between them, as in GLSL.
    #[inline(always)]
    pub fn smoothstep(self, low: impl IntoLanes<Self>, high: impl IntoLanes<Self>) -> Self {
        let low = low.into_lanes(self);
        let t = ((self - low) / (high.into_lanes(self) - low)).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    }

    /// The value to a whole power, by repeated squaring.
    #[inline(always)]
    pub fn powi(self, exponent: u32) -> Self {
        let mut power = Self::splat(self.simd(), 1.0);
        for bit in (0..u32::BITS - exponent.leading_zeros()).rev() {
            power *= power;
            if exponent >> bit & 1 == 1 {
                power *= self;
            }
        }
        power
    }

    /// Calls a plain function, such as `libm::sinf`, for each lane in turn.
    #[inline(always)]
    pub fn map(self, function: impl FnMut(f32) -> f32) -> Self {
        Self::from_array(self.simd(), self.to_array().map(function))
    }

    /// Rounds towards zero, as `as i32` does: it saturates, and NaN becomes 0.
    #[inline(always)]
    pub fn to_int(self) -> I32<S> {
        step!(self.simd(), I32(self.0.to_int_precise()))
    }

    /// Rounds towards zero. Levels agree only on lanes within the range of `i32`.
    #[inline(always)]
    pub(crate) fn truncate_in_range(self) -> I32<S> {
        step!(self.simd(), I32(self.0.to_int()))
    }

    /// Rounds to the nearest integer, ties to even, for values within ±2²².
    #[inline(always)]
    pub(crate) fn round_in_range(self) -> I32<S> {
        // Floats from 2²³ to 2²⁴ step by one, so the addition rounds and the low bits count.
        const SHIFTER: f32 = (3 << 22) as f32;
        (self + SHIFTER).to_bits() - SHIFTER.to_bits().cast_signed()
    }

    /// Not public, since the sign of a NaN differs between processors.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> I32<S> {
        I32(self.0.bitcast())
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, row: &Row) -> Self {
        I32::load(simd, row).as_float_bits()
    }

    #[inline(always)]
    pub(crate) fn to_row(self) -> Row {
        self.to_bits().to_row()
    }
}

operator!(F32, f32, Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
operator!(F32, f32, Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

impl<S: Simd> std::ops::Neg for F32<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        step!(self.simd(), Self(-self.0))
    }
}

impl<S: Simd> IntoLanes<F32<S>> for f32 {
    #[inline(always)]
    fn into_lanes(self, like: F32<S>) -> F32<S> {
        F32::splat(like.simd(), self)
    }
}

#[cfg(test)]
mod tests {
    use super::F32;
    use crate::SimdLevel;
    use crate::lanes::{Level, dispatch};

    #[test]
    fn powers_steps_and_plain_choices_have_their_textbook_values() {
        let found = dispatch!(Level::best(), simd => {
            let x = F32::splat(simd, 1.5);
            let steps = [x.smoothstep(2.0, 3.0), x.smoothstep(1.0, 3.0), x.smoothstep(0.0, 1.0)];
            let others = [x.powi(0), x.powi(5), x.map(|x| x + 1.0), x.gt(2.0).select(x, 7.0)];
            (steps.map(|it| it.to_array()[3]), others.map(|it| it.to_array()[3]))
        });
        assert_eq!(found, ([0.0, 0.15625, 1.0], [1.0, 7.59375, 2.5, 7.0]));
    }

    /// `fearless_simd` does not promise the order of operands that `has_ordered_min_max` relies on.
    #[test]
    fn min_and_max_give_the_other_operand_for_nan_and_equal_zeros() {
        for level in SimdLevel::available().filter_map(Level::new) {
            for pair in [[f32::NAN, 1.0], [1.0, f32::NAN], [0.0, -0.0], [-0.0, 0.0]] {
                let [a, b] = std::hint::black_box(pair);
                let results = dispatch!(level, simd => {
                    let a = F32::splat(simd, a);
                    [a.min(b).to_array()[0], a.max(b).to_array()[0]]
                });
                assert_eq!(results.map(f32::to_bits), [b.to_bits(); 2], "{pair:?} on {level:?}");
            }
        }
    }
}
