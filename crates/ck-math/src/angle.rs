//! Angles, and trigonometry that is the same on every machine.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// An angle, counter-clockwise when positive. It is never wrapped: 360° and 0° are different values.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle {
    radians: f64,
}

impl Angle {
    /// 0°.
    pub const ZERO: Self = Self::radians(0.0);
    /// 90°.
    pub const QUARTER_TURN: Self = Self::radians(FRAC_PI_2);
    /// 180°.
    pub const HALF_TURN: Self = Self::radians(PI);
    /// 360°.
    pub const FULL_TURN: Self = Self::radians(TAU);

    /// An angle in radians.
    #[inline]
    pub const fn radians(radians: f64) -> Self {
        Self { radians }
    }

    /// An angle in degrees.
    #[inline]
    pub const fn degrees(degrees: f64) -> Self {
        Self::radians(degrees * (PI / 180.0))
    }

    /// The angle from the x axis to the direction (x, y), from −180° to 180°.
    #[inline]
    pub fn atan2(y: f64, x: f64) -> Self {
        Self::radians(libm::atan2(y, x))
    }

    /// The angle in radians.
    #[inline]
    pub const fn to_radians(self) -> f64 {
        self.radians
    }

    /// The angle in degrees.
    #[inline]
    pub const fn to_degrees(self) -> f64 {
        self.radians / (PI / 180.0)
    }

    /// Whether the angle is neither NaN nor infinite.
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.radians.is_finite()
    }

    /// The sine and the cosine. Right angles give exactly 0 and ±1.
    #[inline]
    pub fn sin_cos(self) -> (f64, f64) {
        let quarters = self.radians / FRAC_PI_2;
        let whole = quarters as i8;
        if f64::from(whole) == quarters {
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][whole.rem_euclid(4) as usize]
        } else {
            libm::sincos(self.radians)
        }
    }

    /// The sine.
    #[inline]
    pub fn sin(self) -> f64 {
        self.sin_cos().0
    }

    /// The cosine.
    #[inline]
    pub fn cos(self) -> f64 {
        self.sin_cos().1
    }

    /// The tangent.
    #[inline]
    pub fn tan(self) -> f64 {
        libm::tan(self.radians)
    }
}

impl Add for Angle {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::radians(self.radians + other.radians)
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::radians(self.radians - other.radians)
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<f64> for Angle {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::radians(self.radians * factor)
    }
}

impl Div<f64> for Angle {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::radians(self.radians / divisor)
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::radians(-self.radians)
    }
}
