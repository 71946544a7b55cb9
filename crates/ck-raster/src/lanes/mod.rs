//! Sixteen numbers at a time, with the same answer on every machine.
//!
//! Every kernel and shader is written once over [`F32`], [`I32`] and [`Mask`], and compiled for
//! each [`SimdLevel`]. These types offer only the operations whose results IEEE
//! 754 fixes exactly. There is no fused multiply-add, no approximate reciprocal and no float
//! reduction, because those differ between processors.
//!
//! A function that takes or returns lanes must be `#[inline(always)]`, closures included. That is
//! how it comes to be compiled with its caller's instruction set. Without the attribute it still
//! gives the right answer, up to fifteen times as slowly.

mod compress;
mod float;
mod int;
mod level;
mod mask;
mod number;
mod prefetch;
mod quads;
mod spread;
mod vector;

pub use fearless_simd::Simd;
pub use float::F32;
pub use int::I32;
pub(crate) use level::{Level, dispatch};
pub use level::{SimdLevel, outlined};
pub use mask::{Choice, Mask};
pub(crate) use mask::{choice_by_fields, set_bits};
pub use number::Number;
pub(crate) use prefetch::prefetch;
pub(crate) use quads::{Words, load_quads, transpose};
pub(crate) use spread::Spread;
pub use vector::{Vec2, Vec3, Vec4, f32_rows};

/// How many values a lane type holds, whatever the width of the processor's registers.
pub const LANES: usize = 16;

/// Lanes at rest: one cache line, so that loading them never touches two.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i32; LANES]);

/// Makes one operation a function that the compiler simplifies before it inlines it.
///
/// On the narrow levels an operation is dozens of splits, joins and copies. Forced into a kernel as
/// they are, they make a function so long that optimizing it takes many minutes.
macro_rules! step {
    ($simd:expr, $operation:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $operation,
        )
    };
}

/// Implements a binary operator between lanes, and between lanes and one number on either side.
macro_rules! operator {
    ($lanes:ident, $scalar:ty, $($op:ident $method:ident $assign_op:ident $assign:ident),+) => {$(
        impl<S: Simd> std::ops::$op for $lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                crate::lanes::step!(self.simd(), Self(std::ops::$op::$method(self.0, other.0)))
            }
        }

        impl<S: Simd> std::ops::$op<$scalar> for $lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: $scalar) -> Self {
                std::ops::$op::$method(self, Self::splat(self.simd(), other))
            }
        }

        impl<S: Simd> std::ops::$op<$lanes<S>> for $scalar {
            type Output = $lanes<S>;
            #[inline(always)]
            fn $method(self, other: $lanes<S>) -> $lanes<S> {
                std::ops::$op::$method($lanes::splat(other.simd(), self), other)
            }
        }

        impl<S: Simd, T> std::ops::$assign_op<T> for $lanes<S>
        where
            Self: std::ops::$op<T, Output = Self>,
        {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    )+};
}

/// Implements the lane-wise comparisons.
macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident $inner:ident),+) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, other: impl crate::lanes::IntoLanes<Self>) -> Mask<S> {
            let other = other.into_lanes(self);
            crate::lanes::step!(self.simd(), Mask(self.0.$inner(other.0)))
        }
    )+};
    () => {
        comparisons! {
            /** The lanes that are less than `other`. */ lt simd_lt,
            /** The lanes that are at most `other`. */ le simd_le,
            /** The lanes that are greater than `other`. */ gt simd_gt,
            /** The lanes that are at least `other`. */ ge simd_ge,
            /** The lanes that equal `other`. */ eq simd_eq
        }
    };
}

use {comparisons, operator, step};

/// An operand that is either lanes already, or one number for all of them.
pub trait IntoLanes<L> {
    /// The operand as lanes of the same kind as `like`.
    fn into_lanes(self, like: L) -> L;
}

impl<L> IntoLanes<L> for L {
    #[inline(always)]
    fn into_lanes(self, _: L) -> L {
        self
    }
}
