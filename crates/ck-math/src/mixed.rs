//! Products of transforms of different kinds.
//!
//! Only rigid transforms make one of their own kind. Any other product may shear, so it is an [`Affine`].

use std::ops::Mul;

use crate::{Affine, Rigid, Rotation, Trs};

macro_rules! mixed {
    ($($second:ty, $first:ty;)+) => {$(
        /// `a * b` applies `b` first.
        impl<R: Rotation<D>, const D: usize> Mul<$first> for $second {
            type Output = Affine<D>;

            #[inline]
            fn mul(self, first: $first) -> Affine<D> {
                Affine::from(self) * Affine::from(first)
            }
        }
    )+};
}

mixed! {
    Affine<D>, Rigid<R, D>;
    Affine<D>, Trs<R, D>;
    Rigid<R, D>, Affine<D>;
    Rigid<R, D>, Trs<R, D>;
    Trs<R, D>, Affine<D>;
    Trs<R, D>, Rigid<R, D>;
    Trs<R, D>, Trs<R, D>;
}
