//! Conversions to and from nalgebra and mint, in `f32` and `f64`.
//!
//! A conversion is `TryFrom` where the other type can hold a value that ours cannot.

use nalgebra as na;

use crate::{
    Affine, Affine2, Affine3, Normal, Point, Projective, Rigid2, Rigid3, Rotation2, Rotation3,
    Vector,
};

/// Why a value from another library has no counterpart here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConversionError {
    /// A quaternion is zero or not finite.
    #[error("the quaternion is no rotation: it is zero or not finite")]
    NotRotation,
    /// A matrix has perspective in it.
    #[error("the matrix is not affine: its last row must be zeros followed by a one")]
    NotAffine,
}

/// Implements `From` for a pair of types, given one expression for each way.
macro_rules! convert {
    ($(<$d:ident>)? [$from:ty => $to:ty] |$value:ident| $body:expr) => {
        impl$(<const $d: usize>)? From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self {
                $body
            }
        }
    };
    ($(<$d:ident>)? [$ours:ty, $theirs:ty] |$a:ident| $export:expr, |$b:ident| $import:expr) => {
        convert!($(<$d>)? [$ours => $theirs] |$a| $export);
        convert!($(<$d>)? [$theirs => $ours] |$b| $import);
    };
}

/// Implements `TryFrom`, given an expression that is `None` for the error.
macro_rules! try_convert {
    ([$from:ty => $to:ty] $error:ident, |$value:ident| $body:expr) => {
        impl TryFrom<$from> for $to {
            type Error = ConversionError;

            fn try_from($value: $from) -> Result<Self, ConversionError> {
                $body.ok_or(ConversionError::$error)
            }
        }
    };
}

/// The scalars that other libraries' values may hold.
trait Float: Copy + Into<f64> {
    fn round_from(value: f64) -> Self;
}

impl Float for f32 {
    #[inline]
    fn round_from(value: f64) -> Self {
        value as f32
    }
}

impl Float for f64 {
    #[inline]
    fn round_from(value: f64) -> Self {
        value
    }
}

fn narrow<T: Float, const N: usize>(values: [f64; N]) -> [T; N] {
    values.map(T::round_from)
}

fn widen<T: Float, const N: usize>(values: [T; N]) -> [f64; N] {
    values.map(T::into)
}

macro_rules! coordinates {
    ($t:ty: $($name:ident as $nalgebra:ident, $mint2:ident, $mint3:ident;)+) => {$(
        convert!(<D> [$name<D>, na::$nalgebra<$t, D>]
            |v| narrow::<$t, D>(v.to_array()).into(), |v| <[$t; D]>::from(v).into());
        convert!([$name<2>, mint::$mint2<$t>] |v| narrow(v.to_array()).into(), |v| [v.x, v.y].into());
        convert!([$name<3>, mint::$mint3<$t>] |v| narrow(v.to_array()).into(), |v| [v.x, v.y, v.z].into());
    )+};
}

macro_rules! transforms {
    ($t:ty, $d:literal, $affine:ty, $rigid:ty, $rows:ident, $matrix:ident, $transform:ident, $isometry:ident) => {
        convert!([$affine, mint::$rows<$t>]
            |a| a.to_rows().map(narrow).into(), |m| Self::from_rows(<[[$t; $d + 1]; $d]>::from(m).map(widen)));
        convert!([$affine => na::$matrix<$t>] |a| {
            let rows = a.to_rows();
            Self::from_fn(|i, j| Float::round_from(rows.get(i).map_or(f64::from(j == $d), |row| row[j])))
        });
        try_convert!([na::$matrix<$t> => $affine] NotAffine, |m| {
            (m.row($d) == na::$matrix::<$t>::identity().row($d)).then(|| top_rows(&m))
        });
        convert!([$affine, na::$transform<$t>] |a| Self::from_matrix_unchecked(a.into()), |a| top_rows(a.matrix()));
        convert!([$rigid, na::$isometry<$t>]
            |r| Self::from_parts(na::SVector::<$t, $d>::from(r.translation).into(), r.rotation.into()),
            |r| Self::new(r.translation.vector.into(), r.rotation.into()));
    };
}

fn top_rows<T: Float, const N: usize, const D: usize>(matrix: &na::SMatrix<T, N, N>) -> Affine<D> {
    let column = |j: usize| Vector::from_array(std::array::from_fn(|i| matrix[(i, j)].into()));
    Affine::from_axes(std::array::from_fn(column), column(D).to_point())
}

macro_rules! scalar {
    ($t:ty) => {
        coordinates! { $t:
            Point as Point, Point2, Point3;
            Vector as SVector, Vector2, Vector3;
            Normal as SVector, Vector2, Vector3;
        }

        // A unit value in f32 is not of unit norm in f64.
        convert!([Rotation2, na::UnitComplex<$t>] |r| r.0.cast(), |r| Self(na::Unit::new_normalize(*r.cast::<f64>())));
        convert!([Rotation3, na::UnitQuaternion<$t>] |r| r.0.cast(), |r| Self(na::Unit::new_normalize(*r.cast::<f64>())));
        convert!([Rotation3 => mint::Quaternion<$t>] |r| narrow(r.to_xyzw()).into());
        try_convert!([mint::Quaternion<$t> => Rotation3] NotRotation, |q| Self::from_xyzw(widen::<$t, 4>(q.into())));

        transforms!($t, 2, Affine2, Rigid2, RowMatrix2x3, Matrix3, Affine2, Isometry2);
        transforms!($t, 3, Affine3, Rigid3, RowMatrix3x4, Matrix4, Affine3, Isometry3);

        convert!([Projective, na::Matrix4<$t>]
            |p| Self::from(p.to_rows().map(narrow::<$t, 4>)).transpose(),
            |m| Self::from_rows(m.transpose().data.0.map(widen)));
        convert!([Projective, mint::RowMatrix4<$t>]
            |p| p.to_rows().map(narrow).into(), |m| Self::from_rows(<[[$t; 4]; 4]>::from(m).map(widen)));
        convert!([Projective, mint::ColumnMatrix4<$t>]
            |p| mint::RowMatrix4::from(p).into(), |m| mint::RowMatrix4::from(m).into());
    };
}

scalar!(f32);
scalar!(f64);
