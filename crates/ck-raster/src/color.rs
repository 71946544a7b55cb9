//! Colours. Light is linear and images are sRGB, and the types keep the two apart.

use std::ops::Mul;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::lanes::{Choice, F32, Mask, Number, Row, Simd, Vec3, choice_by_fields};

/// A pixel of an image: 8-bit sRGB with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Srgba8 {
    /// Red, encoded.
    pub r: u8,
    /// Green, encoded.
    pub g: u8,
    /// Blue, encoded.
    pub b: u8,
    /// Opacity, which is linear: 255 is opaque.
    pub a: u8,
}

impl Srgba8 {
    /// Opaque black.
    pub const BLACK: Self = Self::opaque(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::opaque(255, 255, 255);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::new(0, 0, 0, 0);

    /// The colour with these parts.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The opaque colour with these parts.
    pub const fn opaque(r: u8, g: u8, b: u8) -> Self {
        Self::new(r, g, b, 255)
    }

    /// The light that this pixel stands for.
    pub fn to_linear(self) -> Rgba {
        let [r, g, b] = [self.r, self.g, self.b].map(|part| SRGB_TO_LINEAR[usize::from(part)]);
        Rgba::new(r, g, b, f32::from(self.a) / 255.0)
    }
}

/// The decoding curve of IEC 61966-2-1.
pub(crate) static SRGB_TO_LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| match code as f64 / 255.0 {
        low @ ..=0.04045 => (low / 12.92) as f32,
        high => libm::pow((high + 0.055) / 1.055, 2.4) as f32,
    })
});

/// Text that is not a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a colour as #rgb, #rrggbb, #rrggbbaa or `transparent`")]
pub struct ParseColorError;

/// Reads `#rgb`, `#rrggbb`, `#rrggbbaa` or `transparent`. The `#` may be left out.
impl FromStr for Srgba8 {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("transparent") {
            return Ok(Self::TRANSPARENT);
        }
        let digits = text.strip_prefix('#').unwrap_or(text).chars();
        let digits: Option<Vec<u8>> = digits.map(|c| c.to_digit(16).map(|d| d as u8)).collect();
        let digits = digits.ok_or(ParseColorError)?;
        let byte = |index: usize| digits[2 * index] * 16 + digits[2 * index + 1];
        match digits[..] {
            [r, g, b] => Ok(Self::opaque(r * 17, g * 17, b * 17)),
            _ if digits.len() == 6 => Ok(Self::opaque(byte(0), byte(1), byte(2))),
            _ if digits.len() == 8 => Ok(Self::new(byte(0), byte(1), byte(2), byte(3))),
            _ => Err(ParseColorError),
        }
    }
}

/// Linear light with straight alpha, as textures, vertices and materials hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgba<T = f32> {
    /// Red, green and blue, where 1 is the brightest that an image can show.
    pub rgb: Vec3<T>,
    /// Opacity, from 0 to 1.
    pub alpha: T,
}

crate::attributes!(@implement Rgba { rgb, alpha });

impl<T> Rgba<T> {
    /// The colour with these parts.
    #[inline(always)]
    pub const fn new(r: T, g: T, b: T, alpha: T) -> Self {
        Self { rgb: Vec3::new(r, g, b), alpha }
    }
}

impl Rgba {
    /// Opaque white, which changes nothing when it multiplies.
    pub const WHITE: Self = Self::opaque(1.0, 1.0, 1.0);

    /// The opaque colour with these parts.
    pub const fn opaque(r: f32, g: f32, b: f32) -> Self {
        Self::new(r, g, b, 1.0)
    }

    /// This colour in every lane.
    #[inline(always)]
    pub fn splat<S: Simd>(self, simd: S) -> Rgba<F32<S>> {
        Rgba { rgb: self.rgb.splat(simd), alpha: F32::splat(simd, self.alpha) }
    }
}

impl<S: Simd> Rgba<F32<S>> {
    #[inline(always)]
    pub(crate) fn to_rows(self) -> [Row; 4] {
        [self.rgb.x.to_row(), self.rgb.y.to_row(), self.rgb.z.to_row(), self.alpha.to_row()]
    }
}

impl<T: Number> Rgba<T> {
    /// The form in which this colour is blended.
    #[inline(always)]
    pub fn premultiplied(self) -> Premultiplied<T> {
        Premultiplied { rgb: self.rgb * self.alpha, alpha: self.alpha }
    }
}

impl From<Srgba8> for Rgba {
    fn from(pixel: Srgba8) -> Self {
        pixel.to_linear()
    }
}

impl From<[f32; 4]> for Rgba {
    fn from([r, g, b, alpha]: [f32; 4]) -> Self {
        Self::new(r, g, b, alpha)
    }
}

impl<T: Mul<U>, U> Mul<Rgba<U>> for Rgba<T> {
    type Output = Rgba<T::Output>;
    #[inline(always)]
    fn mul(self, other: Rgba<U>) -> Self::Output {
        Rgba {
            rgb: <Vec3<T> as Mul<Vec3<U>>>::mul(self.rgb, other.rgb),
            alpha: self.alpha * other.alpha,
        }
    }
}

choice_by_fields!(Rgba { rgb: Vec3<T>, alpha: T });

/// Linear light that is ready to blend: the result is `rgb + (1 − alpha) × behind`.
///
/// With zero alpha it adds light. Every part is clamped to 0..=1 as it leaves a shader, and NaN
/// becomes 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Premultiplied<T = f32> {
    /// The light that the surface sends.
    pub rgb: Vec3<T>,
    /// The share of what lies behind that the surface hides.
    pub alpha: T,
}

impl<T: Number> Premultiplied<T> {
    /// A colour that hides all behind it.
    #[inline(always)]
    pub fn opaque(rgb: Vec3<T>) -> Self {
        Self { rgb, alpha: rgb.x.constant(1.0) }
    }
}
