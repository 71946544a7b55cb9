//! What points, vectors and normals share: each is a list of coordinates.

/// Gives a newtype over `SVector<f64, D>` its constructors and accessors. `$w` is its homogeneous coordinate.
macro_rules! coordinates {
    ($name:ident $(, w = $w:literal)?) => {
        impl<const D: usize> $name<D> {
            /// From its coordinates, x first.
            #[inline]
            pub const fn from_array(coordinates: [f64; D]) -> Self {
                Self(nalgebra::SVector::from_array_storage(nalgebra::ArrayStorage([coordinates])))
            }

            /// The coordinates, x first.
            #[inline]
            pub const fn to_array(self) -> [f64; D] {
                self.0.data.0[0]
            }

            /// The coordinates, rounded to `f32`.
            #[inline]
            pub fn to_f32(self) -> [f32; D] {
                self.to_array().map(|c| c as f32)
            }

            /// Whether no coordinate is NaN or infinite.
            #[inline]
            pub fn is_finite(self) -> bool {
                self.to_array().iter().all(|c| c.is_finite())
            }
        }

        $crate::coordinates::coordinates!(@named $name, 2, [x 0, y 1] $(, $w)?);
        $crate::coordinates::coordinates!(@named $name, 3, [x 0, y 1, z 2] $(, $w)?);

        impl<const D: usize> From<[f64; D]> for $name<D> {
            #[inline]
            fn from(coordinates: [f64; D]) -> Self {
                Self::from_array(coordinates)
            }
        }

        impl<const D: usize> From<[f32; D]> for $name<D> {
            #[inline]
            fn from(coordinates: [f32; D]) -> Self {
                Self::from_array(coordinates.map(f64::from))
            }
        }

        impl<const D: usize> From<$name<D>> for [f64; D] {
            #[inline]
            fn from(value: $name<D>) -> Self {
                value.to_array()
            }
        }

        /// Indexes like an array, so an axis of `D` or more panics.
        impl<const D: usize> std::ops::Index<usize> for $name<D> {
            type Output = f64;

            #[inline]
            fn index(&self, axis: usize) -> &f64 {
                &self.0.data.0[0][axis]
            }
        }

        impl<const D: usize> std::ops::IndexMut<usize> for $name<D> {
            #[inline]
            fn index_mut(&mut self, axis: usize) -> &mut f64 {
                &mut self.0.data.0[0][axis]
            }
        }

        impl<const D: usize> std::fmt::Debug for $name<D> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut tuple = f.debug_tuple(stringify!($name));
                for coordinate in self.to_array() {
                    tuple.field(&coordinate);
                }
                tuple.finish()
            }
        }
    };

    (@named $name:ident, $d:literal, [$($axis:ident $index:literal),+] $(, $w:literal)?) => {
        impl $name<$d> {
            /// From its coordinates.
            #[inline]
            pub const fn new($($axis: f64),+) -> Self {
                Self::from_array([$($axis),+])
            }

            $(
                #[doc = concat!("The ", stringify!($axis), " coordinate.")]
                #[inline]
                pub const fn $axis(self) -> f64 {
                    self.to_array()[$index]
                }
            )+

            $(
                #[doc = concat!("The coordinates, followed by w = ", stringify!($w), ".")]
                #[inline]
                pub fn to_homogeneous(self) -> [f64; $d + 1] {
                    std::array::from_fn(|i| if i < $d { self[i] } else { $w })
                }
            )?
        }
    };
}

pub(crate) use coordinates;
