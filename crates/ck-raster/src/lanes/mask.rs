//! Sixteen booleans.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use fearless_simd::{mask32x16, prelude::*};

use super::{F32, I32, step};

/// Sixteen booleans, as comparisons give them, with `&`, `|`, `^` and `!`.
#[derive(Clone, Copy, Debug)]
pub struct Mask<S: Simd>(pub(super) mask32x16<S>);

impl<S: Simd> Mask<S> {
    /// The same value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: bool) -> Self {
        step!(simd, Self(mask32x16::splat(simd, value)))
    }

    /// Lane `i` is bit `i`.
    #[inline(always)]
    pub fn from_bits(simd: S, bits: u16) -> Self {
        step!(simd, Self(mask32x16::from_bitmask(simd, bits.into())))
    }

    /// Bit `i` is lane `i`.
    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        step!(self.simd(), self.0.to_bitmask() as u16)
    }

    /// Whether some lane is true.
    ///
    /// Use it only to skip work that would change no lane: which pixels share lanes is not fixed.
    #[inline(always)]
    pub fn any(self) -> bool {
        step!(self.simd(), self.0.any_true())
    }

    /// Whether every lane is true. The caution on [`any`](Self::any) holds here too.
    #[inline(always)]
    pub fn all(self) -> bool {
        step!(self.simd(), self.0.all_true())
    }

    /// `if_true` in the true lanes and `if_false` in the others. Each is lanes or one plain value: a
    /// number, a vector or a colour.
    #[inline(always)]
    pub fn select<T: Choice<S>>(
        self,
        if_true: T,
        if_false: impl Choice<S, Lanes = T::Lanes>,
    ) -> T::Lanes {
        T::choose(self, if_true.lanes(self), if_false.lanes(self))
    }

    /// The token of this value's instruction set, which the constructors ask for.
    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        self.to_bits().count_ones() as usize
    }

    /// `value` in the true lanes and 0 in the others.
    #[inline(always)]
    pub(crate) fn keep(self, value: I32<S>) -> I32<S> {
        self.select(value, 0)
    }

    /// 1 in the true lanes and 0 in the others.
    #[inline(always)]
    pub(crate) fn ones(self) -> I32<S> {
        self.keep(I32::splat(self.simd(), 1))
    }
}

/// What [`Mask::select`] can choose between.
pub trait Choice<S: Simd> {
    /// Sixteen of these, or this type if it is lanes already.
    type Lanes;

    /// This value as lanes of the mask's instruction set.
    fn lanes(self, like: Mask<S>) -> Self::Lanes;

    /// The work of [`Mask::select`].
    fn choose(mask: Mask<S>, if_true: Self::Lanes, if_false: Self::Lanes) -> Self::Lanes;
}

macro_rules! choices {
    ($($lanes:ident $plain:ty),+) => {$(
        impl<S: Simd> Choice<S> for $lanes<S> {
            type Lanes = Self;

            #[inline(always)]
            fn lanes(self, _: Mask<S>) -> Self {
                self
            }

            #[inline(always)]
            fn choose(mask: Mask<S>, if_true: Self, if_false: Self) -> Self {
                step!(mask.simd(), Self(mask.0.select(if_true.0, if_false.0)))
            }
        }

        impl<S: Simd> Choice<S> for $plain {
            type Lanes = $lanes<S>;

            #[inline(always)]
            fn lanes(self, like: Mask<S>) -> $lanes<S> {
                $lanes::splat(like.simd(), self)
            }

            #[inline(always)]
            fn choose(mask: Mask<S>, if_true: $lanes<S>, if_false: $lanes<S>) -> $lanes<S> {
                $lanes::choose(mask, if_true, if_false)
            }
        }
    )+};
}

choices!(F32 f32, I32 i32);

/// Implements [`Choice`] for a struct whose fields have it.
macro_rules! choice_by_fields {
    ($name:ident { $($field:ident: $type:ty),+ }) => {
        impl<S: Simd, T: Choice<S, Lanes = F32<S>>> Choice<S> for $name<T> {
            type Lanes = $name<F32<S>>;

            #[inline(always)]
            fn lanes(self, like: Mask<S>) -> Self::Lanes {
                $name { $($field: self.$field.lanes(like)),+ }
            }

            #[inline(always)]
            fn choose(mask: Mask<S>, if_true: Self::Lanes, if_false: Self::Lanes) -> Self::Lanes {
                $name { $($field: <$type>::choose(mask, if_true.$field, if_false.$field)),+ }
            }
        }
    };
}

pub(crate) use choice_by_fields;

macro_rules! logic {
    ($($op:ident $method:ident $($assign_op:ident $assign:ident)?),+) => {$(
        impl<S: Simd> $op for Mask<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                step!(self.simd(), Self(self.0.$method(other.0)))
            }
        }

        $(impl<S: Simd> $assign_op for Mask<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )+};
}

logic!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign, BitXor bitxor);

impl<S: Simd> Not for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        step!(self.simd(), Self(!self.0))
    }
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = std::num::NonZero::new(bits)?.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(lane)
        },
    )
}
