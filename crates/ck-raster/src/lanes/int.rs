//! Sixteen `i32`.

use fearless_simd::{i32x16, prelude::*};

use super::{F32, IntoLanes, LANES, Mask, Row, comparisons, operator, step};

/// Sixteen `i32`, with wrapping arithmetic, bitwise operators and shifts.
#[derive(Clone, Copy, Debug)]
pub struct I32<S: Simd>(pub(super) i32x16<S>);

impl<S: Simd> I32<S> {
    /// The same value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: i32) -> Self {
        step!(simd, Self(i32x16::splat(simd, value)))
    }

    /// One value for each lane.
    #[inline(always)]
    pub fn from_array(simd: S, values: [i32; LANES]) -> Self {
        Self(i32x16::load_array(simd, values))
    }

    /// The value of each lane.
    #[inline(always)]
    pub fn to_array(self) -> [i32; LANES] {
        self.0.to_array()
    }

    /// The token of this value's instruction set, which the constructors ask for.
    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.simd
    }

    comparisons!();

    /// The lesser value.
    #[inline(always)]
    pub fn min(self, other: impl IntoLanes<Self>) -> Self {
        let other = other.into_lanes(self);
        step!(self.simd(), Self(self.0.min(other.0)))
    }

    /// The greater value.
    #[inline(always)]
    pub fn max(self, other: impl IntoLanes<Self>) -> Self {
        let other = other.into_lanes(self);
        step!(self.simd(), Self(self.0.max(other.0)))
    }

    /// The absolute value, which wraps for the least.
    #[inline(always)]
    pub fn abs(self) -> Self {
        self.max(-self)
    }

    /// The nearest `f32`.
    #[inline(always)]
    pub fn to_float(self) -> F32<S> {
        step!(self.simd(), F32(self.0.to_float()))
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    pub(crate) fn lane_numbers(simd: S) -> Self {
        Self::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    #[inline(always)]
    pub(crate) fn as_float_bits(self) -> F32<S> {
        F32(self.0.bitcast())
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, row: &Row) -> Self {
        Self::from_array(simd, row.0)
    }

    #[inline(always)]
    pub(crate) fn to_row(self) -> Row {
        Row(self.to_array())
    }

    /// The first sixteen of `values`.
    #[inline(always)]
    pub(crate) fn read(simd: S, values: &[i32]) -> Self {
        Self(i32x16::from_slice(simd, &values[..LANES]))
    }

    /// Overwrites the first sixteen of `values`.
    #[inline(always)]
    pub(crate) fn write(self, values: &mut [i32]) {
        self.0.store_slice(&mut values[..LANES]);
    }

    /// Every lane twice in a row: the first eight, then the last eight.
    #[inline(always)]
    pub(crate) fn doubled(self) -> [Self; 2] {
        step!(self.simd(), [Self(self.0.zip_low(self.0)), Self(self.0.zip_high(self.0))])
    }

    /// In each lane the next, and in the last the first.
    #[inline(always)]
    pub(crate) fn rotate(self) -> Self {
        step!(self.simd(), Self(self.0.slide::<1>(self.0)))
    }

    /// In each lane, the sum of that lane and all before it.
    #[inline(always)]
    pub(crate) fn running_sum(self) -> Self {
        let zero = i32x16::splat(self.simd(), 0);
        let mut sum = self.0;
        sum += zero.slide::<15>(sum);
        sum += zero.slide::<14>(sum);
        sum += zero.slide::<12>(sum);
        sum += zero.slide::<8>(sum);
        Self(sum)
    }

    #[inline(always)]
    pub(crate) fn least(self) -> i32 {
        step!(self.simd(), self.0.reduce_min())
    }

    #[inline(always)]
    pub(crate) fn greatest(self) -> i32 {
        step!(self.simd(), self.0.reduce_max())
    }
}

operator!(I32, i32, Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
operator!(I32, i32, Mul mul MulAssign mul_assign, BitXor bitxor BitXorAssign bitxor_assign);
operator!(I32, i32, BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign);

impl<S: Simd> std::ops::Neg for I32<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        0 - self
    }
}

/// Shifts by `bits` modulo 32.
impl<S: Simd> std::ops::Shl<u32> for I32<S> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        step!(self.simd(), Self(self.0 << (bits % 32)))
    }
}

/// Shifts by `bits` modulo 32, keeping the sign.
impl<S: Simd> std::ops::Shr<u32> for I32<S> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        step!(self.simd(), Self(self.0 >> (bits % 32)))
    }
}

impl<S: Simd> IntoLanes<I32<S>> for i32 {
    #[inline(always)]
    fn into_lanes(self, like: I32<S>) -> I32<S> {
        I32::splat(like.simd(), self)
    }
}
