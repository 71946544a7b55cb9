//! How a texture is read.

/// How values between texels, or between mip levels, are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest one.
    Nearest,
    /// A mix of the neighbours.
    #[default]
    Linear,
}

/// What lies beyond the coordinates 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texture again, every other copy mirrored.
    Mirror,
    /// Its edge.
    Clamp,
}

/// Filters and wrapping, as in glTF and OpenGL. The default is [`TRILINEAR`](Self::TRILINEAR).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// The filter where a texel is larger than a pixel.
    pub magnify: Filter,
    /// The filter within a mip level where a texel is smaller than a pixel.
    pub minify: Filter,
    /// The filter between mip levels. With `None`, only the full-sized image is read.
    pub mipmap: Option<Filter>,
    /// Wrapping along u and along v.
    pub wrap: [Wrap; 2],
    /// The most samples, up to 16, that are taken along a footprint that is longer than it is wide.
    /// With more than 1 and a mipmap filter, a texture stays sharp where it is seen at a slant.
    pub anisotropy: u8,
}

impl Sampler {
    /// The one texel under the sample, repeating.
    pub const NEAREST: Self =
        Self { magnify: Filter::Nearest, minify: Filter::Nearest, ..Self::BILINEAR };
    /// A mix of four texels of the full-sized image, repeating.
    pub const BILINEAR: Self = Self { mipmap: None, ..Self::TRILINEAR };
    /// A mix of four texels in each of the two mip levels nearest to a pixel's size, repeating.
    pub const TRILINEAR: Self = Self {
        magnify: Filter::Linear,
        minify: Filter::Linear,
        mipmap: Some(Filter::Linear),
        wrap: [Wrap::Repeat; 2],
        anisotropy: 1,
    };

    /// The same filters with this wrapping along both axes.
    pub const fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap: [wrap; 2], ..self }
    }

    #[inline]
    pub(crate) fn is_anisotropic(self) -> bool {
        self.anisotropy > 1 && self.mipmap.is_some()
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::TRILINEAR
    }
}
