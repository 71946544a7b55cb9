//! Users' own vertex and varying types.

use crate::lanes::{F32, Simd};

/// A record that is made of nothing but `T`s. [`attributes!`](crate::attributes) implements it.
pub trait Fields<T>: Copy {
    /// Builds a record by calling `next` for each number in turn.
    fn read(next: &mut impl FnMut() -> T) -> Self;

    /// Calls `put` with each number in turn.
    fn write(self, put: &mut impl FnMut(T));
}

/// A record of `f32`s that has a twin made of lanes: a vertex's data, or a shader's varyings.
///
/// It is implemented for `()`, `f32`, the vectors, [`Rgba`](crate::Rgba), pairs and triples of
/// those, and the structs of [`attributes!`](crate::attributes).
pub trait Attributes: Fields<f32> + Send + Sync + 'static {
    /// Sixteen of these records, with lanes in the place of each number.
    type Lanes<S: Simd>: Fields<F32<S>>;
}

/// Sixteen `A`s.
pub type Lanes<S, A> = <A as Attributes>::Lanes<S>;

/// How many numbers an `A` has.
pub(crate) const fn field_count<A: Attributes>() -> usize {
    size_of::<A>() / size_of::<f32>()
}

/// [`Fields::read`] with the closure as a plain argument, the one place where it may have an attribute.
#[inline(always)]
pub(super) fn read_fields<T, R: Fields<T>>(mut next: impl FnMut() -> T) -> R {
    R::read(&mut next)
}

/// The same for [`Fields::write`].
#[inline(always)]
pub(super) fn write_fields<T>(record: impl Fields<T>, mut put: impl FnMut(T)) {
    record.write(&mut put);
}

/// Declares a struct of vertex attributes or varyings.
///
/// The struct is generic over its number type, which defaults to `f32`. Each field is that type, a
/// vector or [`Rgba`](crate::Rgba) of it, or another such struct.
///
/// ```
/// use ck_raster::{Rgba, Vec2, attributes};
///
/// attributes! {
///     /// A corner of a sprite.
///     pub struct Corner<T> { pub uv: Vec2<T>, pub tint: Rgba<T>, pub glow: T }
/// }
///
/// let corner: Corner = Corner { uv: Vec2::new(0.0, 1.0), tint: Rgba::WHITE, glow: 0.5 };
/// ```
#[macro_export]
macro_rules! attributes {
    (@implement $name:ident { $($field:ident),+ }) => {
        impl<T: $crate::lanes::Number> $crate::Fields<T> for $name<T> {
            #[inline(always)]
            fn read(next: &mut impl FnMut() -> T) -> Self {
                Self { $($field: $crate::Fields::read(next)),+ }
            }

            #[inline(always)]
            fn write(self, put: &mut impl FnMut(T)) {
                $($crate::Fields::write(self.$field, put);)+
            }
        }

        impl $crate::Attributes for $name<f32> {
            type Lanes<S: $crate::Simd> = $name<$crate::F32<S>>;
        }
    };
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident<$number:ident> {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),+ $(,)?
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $name<$number = f32> {
            $($(#[$field_meta])* $field_vis $field: $type),+
        }

        $crate::attributes!(@implement $name { $($field),+ });
    )+};
}

macro_rules! number {
    ($([$($generics:tt)*] $number:ty),+) => {$(
        impl<$($generics)*> Fields<Self> for $number {
            #[inline(always)]
            fn read(next: &mut impl FnMut() -> Self) -> Self {
                next()
            }

            #[inline(always)]
            fn write(self, put: &mut impl FnMut(Self)) {
                put(self);
            }
        }
    )+};
}

number!([] f32, [S: Simd] F32<S>);

impl Attributes for f32 {
    type Lanes<S: Simd> = F32<S>;
}

impl<T> Fields<T> for () {
    #[inline(always)]
    fn read(_: &mut impl FnMut() -> T) {}

    #[inline(always)]
    fn write(self, _: &mut impl FnMut(T)) {}
}

impl Attributes for () {
    type Lanes<S: Simd> = ();
}

macro_rules! tuple {
    ($($part:ident $index:tt),+) => {
        impl<T, $($part: Fields<T>),+> Fields<T> for ($($part,)+) {
            #[inline(always)]
            fn read(next: &mut impl FnMut() -> T) -> Self {
                ($($part::read(next),)+)
            }

            #[inline(always)]
            fn write(self, put: &mut impl FnMut(T)) {
                $(self.$index.write(put);)+
            }
        }

        impl<$($part: Attributes),+> Attributes for ($($part,)+) {
            type Lanes<S: Simd> = ($($part::Lanes<S>,)+);
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
