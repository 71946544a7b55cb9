//! The small vectors of shaders. Their parts are one `f32` each, or lanes.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use ck_math::{Normal, Point, Vector};

use super::{Choice, F32, Mask, Number, Simd, choice_by_fields};

macro_rules! operators {
    ($name:ident { $($part:ident),+ }) => {};
    ($name:ident { $($part:ident),+ } $op:ident $method:ident $($rest:ident)*) => {
        impl<T: $op<U>, U> $op<$name<U>> for $name<T> {
            type Output = $name<T::Output>;
            #[inline(always)]
            fn $method(self, other: $name<U>) -> Self::Output {
                $name { $($part: self.$part.$method(other.$part)),+ }
            }
        }

        impl<T: $op<U>, U: Number> $op<U> for $name<T> {
            type Output = $name<T::Output>;
            #[inline(always)]
            fn $method(self, other: U) -> Self::Output {
                $name { $($part: self.$part.$method(other)),+ }
            }
        }

        operators!($name { $($part),+ } $($rest)*);
    };
}

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident, $len:literal, $first:ident, $($more:ident),+) => {
        vector!(@all $(#[$doc])* $name, $len, $first, $($more),+);

        impl<T: Number> $name<T> {
            /// The dot product. Either vector may be one for all lanes.
            #[inline(always)]
            pub fn dot<U, P: Number>(self, other: $name<U>) -> P
            where
                T: Mul<U, Output = P>,
            {
                self.$first * other.$first $(+ self.$more * other.$more)+
            }

            /// The length.
            #[inline(always)]
            pub fn length(self) -> T {
                self.dot::<T, T>(self).sqrt()
            }

            /// The vector of length 1 in the same direction. The zero vector stays zero.
            #[inline(always)]
            pub fn normalized(self) -> Self {
                let length = (self.dot::<T, T>(self) + f32::MIN_POSITIVE).sqrt();
                self * (length.constant(1.0) / length)
            }
        }
    };
    (@all $(#[$doc:meta])* $name:ident, $len:literal, $($part:ident),+) => {
        $(#[$doc])*
        ///
        /// Operators work part by part, with another vector or with one number. Plain and lane
        /// values mix freely, and the result is lanes.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name<T = f32> {
            $(#[doc = concat!("The ", stringify!($part), " part.")] pub $part: T,)+
        }

        impl<T> $name<T> {
            /// The vector with these parts.
            #[inline(always)]
            pub const fn new($($part: T),+) -> Self {
                Self { $($part),+ }
            }

            /// The parts in order.
            #[inline(always)]
            pub fn to_array(self) -> [T; $len] {
                [$(self.$part),+]
            }
        }

        impl $name {
            /// This vector in every lane.
            #[inline(always)]
            pub fn splat<S: Simd>(self, simd: S) -> $name<F32<S>> {
                $name { $($part: F32::splat(simd, self.$part)),+ }
            }
        }

        impl<T> From<[T; $len]> for $name<T> {
            #[inline(always)]
            fn from([$($part),+]: [T; $len]) -> Self {
                Self { $($part),+ }
            }
        }

        impl<T: Number> Neg for $name<T> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($part: -self.$part),+ }
            }
        }

        impl<T: Copy, U> AddAssign<U> for $name<T>
        where
            Self: Add<U, Output = Self>,
        {
            #[inline(always)]
            fn add_assign(&mut self, other: U) {
                *self = *self + other;
            }
        }

        choice_by_fields!($name { $($part: T),+ });
        operators!($name { $($part),+ } Add add Sub sub Mul mul Div div);
        crate::attributes!(@implement $name { $($part),+ });
    };
}

vector!(/** Two numbers, such as texture coordinates. */ Vec2, 2, x, y);
vector!(/** Three numbers: a position, a direction or a linear colour. */ Vec3, 3, x, y, z);
vector!(/** Four numbers, such as a position in clip space. */ Vec4, 4, x, y, z, w);

/// Rounds ck-math's `f64` values to those of shaders.
macro_rules! from_math {
    ($($math:ident),+) => {$(
        impl From<$math<2>> for Vec2 {
            #[inline]
            fn from(value: $math<2>) -> Self {
                value.to_f32().into()
            }
        }

        impl From<$math<3>> for Vec3 {
            #[inline]
            fn from(value: $math<3>) -> Self {
                value.to_f32().into()
            }
        }
    )+};
}

from_math!(Point, Vector, Normal);

/// Rounds the rows of one of ck-math's transforms for [`Vec3::transform_point`] and its kin.
#[inline]
pub fn f32_rows<const COLUMNS: usize, const ROWS: usize>(
    rows: [[f64; COLUMNS]; ROWS],
) -> [[f32; COLUMNS]; ROWS] {
    rows.map(|row| row.map(|entry| entry as f32))
}

impl<T: Number> Vec3<T> {
    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// This direction times a 3×3 matrix, which is given by rows.
    #[inline(always)]
    pub fn transform_vector(self, [x, y, z]: &[[f32; 3]; 3]) -> Self {
        Self::new(self.dot((*x).into()), self.dot((*y).into()), self.dot((*z).into()))
    }

    /// This point times an affine matrix, which is given by rows.
    #[inline(always)]
    pub fn transform_point(self, [x, y, z]: &[[f32; 4]; 3]) -> Self {
        Self::new(self.times_row(x), self.times_row(y), self.times_row(z))
    }

    /// This point times a 4×4 matrix, which is given by rows.
    #[inline(always)]
    pub fn project(self, [x, y, z, w]: &[[f32; 4]; 4]) -> Vec4<T> {
        Vec4::new(self.times_row(x), self.times_row(y), self.times_row(z), self.times_row(w))
    }

    #[inline(always)]
    fn times_row(self, &[x, y, z, w]: &[f32; 4]) -> T {
        (self.x * x + self.y * y) + (self.z * z + w)
    }
}

impl Vec2 {
    /// Converts texture coordinates that start at the bottom left, as in OBJ files and most
    /// textbooks, to those of [`Texture`](crate::Texture), which start at the top left.
    pub const fn from_bottom_left(u: f32, v: f32) -> Self {
        Self::new(u, 1.0 - v)
    }
}
