//! Seeded random values, and comparison within rounding.

use ck_math::*;
use proptest::array::uniform;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Property tests that meet the same cases on every run.
macro_rules! laws {
    ($($laws:tt)*) => {
        proptest::proptest! {
            #![proptest_config($crate::sample::seeded())]
            $($laws)*
        }
    };
}

/// Runs its items once for each dimension `D`.
macro_rules! in_2d_and_3d {
    ($($item:item)*) => {
        mod plane {
            use super::*;
            const D: usize = 2;
            $($item)*
        }
        mod space {
            use super::*;
            const D: usize = 3;
            $($item)*
        }
    };
}

/// A value that is compared number by number.
pub(crate) trait Numbers: std::fmt::Debug {
    fn numbers(&self) -> Vec<f64>;
}

impl Numbers for f64 {
    fn numbers(&self) -> Vec<f64> {
        vec![*self]
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn numbers(&self) -> Vec<f64> {
        self.iter().flat_map(T::numbers).collect()
    }
}

impl<const D: usize> Numbers for Vector<D> {
    fn numbers(&self) -> Vec<f64> {
        self.to_array().into()
    }
}

impl<const D: usize> Numbers for Point<D> {
    fn numbers(&self) -> Vec<f64> {
        self.to_array().into()
    }
}

impl<const D: usize> Numbers for Affine<D> {
    fn numbers(&self) -> Vec<f64> {
        [self.axes().numbers(), self.origin().numbers()].concat()
    }
}

#[track_caller]
pub(crate) fn assert_close<T: Numbers>(a: T, b: T) {
    let close = |(x, y): (f64, f64)| (x - y).abs() <= 1e-9 * (1.0 + x.abs().min(y.abs()));
    assert!(a.numbers().into_iter().zip(b.numbers()).all(close), "{a:?} is not close to {b:?}");
}

pub(crate) fn vector<const D: usize>() -> impl Strategy<Value = Vector<D>> {
    uniform(-10.0..10.0).prop_map(Vector::from_array)
}

pub(crate) fn point<const D: usize>() -> impl Strategy<Value = Point<D>> {
    vector().prop_map(Vector::to_point)
}

pub(crate) fn angle() -> impl Strategy<Value = Angle> {
    prop_oneof![3 => -360.0..360.0, 1 => (-4..=4).prop_map(|quarters| f64::from(quarters) * 90.0)]
        .prop_map(Angle::degrees)
}

/// Gives each dimension its rotations.
pub(crate) trait Turns<const D: usize> {
    type Rotation: Rotation<D>;

    fn rotation() -> BoxedStrategy<Self::Rotation>;
}

impl Turns<2> for () {
    type Rotation = Rotation2;

    fn rotation() -> BoxedStrategy<Rotation2> {
        angle().prop_map(Rotation2::from_angle).boxed()
    }
}

impl Turns<3> for () {
    type Rotation = Rotation3;

    fn rotation() -> BoxedStrategy<Rotation3> {
        (vector(), angle())
            .prop_map(|(axis, angle)| Rotation3::from_axis_angle(axis, angle))
            .boxed()
    }
}

pub(crate) type Turn<const D: usize> = <() as Turns<D>>::Rotation;

pub(crate) fn rotation<const D: usize>() -> BoxedStrategy<Turn<D>>
where
    (): Turns<D>,
{
    <() as Turns<D>>::rotation()
}

/// Factors of either sign, away from zero.
pub(crate) fn scale<const D: usize>() -> impl Strategy<Value = [f64; D]> {
    uniform(prop_oneof![-4.0..-0.25, 0.25..4.0])
}

pub(crate) fn rigid<const D: usize>() -> impl Strategy<Value = Rigid<Turn<D>, D>>
where
    (): Turns<D>,
{
    (vector(), rotation::<D>())
        .prop_map(|(translation, rotation)| Rigid::new(translation, rotation))
}

pub(crate) fn trs<const D: usize>() -> impl Strategy<Value = Trs<Turn<D>, D>>
where
    (): Turns<D>,
{
    (rigid::<D>(), scale()).prop_map(|(rigid, scale)| Trs::from(rigid).with_scale(scale))
}

/// Any transform that is well clear of singular.
pub(crate) fn affine<const D: usize>() -> impl Strategy<Value = Affine<D>> {
    (uniform(vector()), point())
        .prop_map(|(axes, origin)| Affine::from_axes(axes, origin))
        .prop_filter("nearly singular", |affine| affine.determinant().abs() > 5.0)
}

pub(crate) fn projection() -> impl Strategy<Value = Projection> {
    (0..4, uniform::<_, 4>(0.2..3.0), 0.1..2.0, 5.0..30.0).prop_map(
        |(kind, [a, b, c, d], near, far)| {
            let lens = Intrinsics { fx: a * 300.0, fy: b * 300.0, cx: c * 200.0, cy: d * 150.0 };
            match kind {
                0 => Projection::perspective(Angle::radians(a), b, near, far),
                1 => Projection::perspective(Angle::radians(a), b, near, f64::INFINITY),
                2 => Projection::pinhole(lens, [640, 480], near, far),
                _ => Projection::orthographic_off_center([-a, b], [-c, d], near - 1.0, far),
            }
            .unwrap()
        },
    )
}
