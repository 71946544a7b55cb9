//! What one `f32` and sixteen have in common.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{F32, Simd};
use crate::shader::Fields;

/// `f32` or [`F32`], so that a vector, a colour or a formula is written once for both.
pub trait Number:
    Fields<Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + Neg<Output = Self>
{
    /// `value` as the same type as `self`.
    fn constant(self, value: f32) -> Self;

    /// The square root.
    fn sqrt(self) -> Self;
}

impl Number for f32 {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }
}

impl<S: Simd> Number for F32<S> {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self::splat(self.simd(), value)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }
}
