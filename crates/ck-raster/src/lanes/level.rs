//! Choosing an instruction set at run time.

use std::fmt;

use fearless_simd::Fallback;

/// An instruction set that the kernels are compiled for. All of them give the same pixels.
///
/// While you work on a shader, set `CK_ONLY_SIMD` to the [`name`](Self::name) of your processor's
/// level for the build. Only that level is then compiled and available, which is several times quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// Plain arithmetic, on any processor.
    Scalar,
    /// 128 bits, on every x86-64 processor.
    Sse2,
    /// 256 bits, on x86-64-v3: Haswell, Zen and later.
    Avx2,
    /// 512 bits, on Ice Lake, Zen 4 and later.
    Avx512,
    /// 128 bits, on every 64-bit Arm processor.
    Neon,
    /// 128 bits, in WebAssembly built with the `simd128` target feature.
    Wasm,
}

impl SimdLevel {
    /// The levels that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Scalar, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon, Self::Wasm]
            .into_iter()
            .filter(|&level| Level::new(level).is_some())
    }

    /// The fastest level that this processor can run.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    /// The level's name in lower case, such as `avx2`.
    pub const fn name(self) -> &'static str {
        ["scalar", "sse2", "avx2", "avx512", "neon", "wasm"][self as usize]
    }

    pub(crate) const fn is_compiled(self) -> bool {
        match option_env!("CK_ONLY_SIMD") {
            Some(only) if !only.is_empty() => only.eq_ignore_ascii_case(self.name()),
            _ => true,
        }
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Proof that the processor has an instruction set.
///
/// Unlike `fearless_simd::Level` it has no SSE4.2, which would compile every kernel once more for
/// processors that few still use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Scalar(Fallback),
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Wasm(fearless_simd::WasmSimd128),
}

impl Level {
    pub(crate) fn new(level: SimdLevel) -> Option<Self> {
        match level {
            _ if !level.is_compiled() => None,
            SimdLevel::Scalar => Some(Self::Scalar(Fallback::new())),
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Sse2 => fearless_simd::Level::new().as_sse2().map(Self::Sse2),
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx2 => fearless_simd::Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx512 => fearless_simd::Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            SimdLevel::Neon => fearless_simd::Level::new().as_neon().map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            SimdLevel::Wasm => fearless_simd::Level::new().as_wasm_simd128().map(Self::Wasm),
            _ => None,
        }
    }

    pub(crate) fn best() -> Self {
        static BEST: std::sync::LazyLock<Option<Level>> =
            std::sync::LazyLock::new(|| Level::new(SimdLevel::best()));
        BEST.unwrap_or(Self::Scalar(Fallback::new()))
    }
}

/// Compiles `$body` for every level, with `$simd` as its token, and runs the one for `$level`.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            $crate::lanes::Level::Scalar($simd) => dispatch!(@run Scalar, $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Level::Sse2($simd) => dispatch!(@run Sse2, $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Level::Avx2($simd) => dispatch!(@run Avx2, $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Level::Avx512($simd) => dispatch!(@run Avx512, $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::lanes::Level::Neon($simd) => dispatch!(@run Neon, $simd, $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::lanes::Level::Wasm($simd) => dispatch!(@run Wasm, $simd, $body),
        }
    };
    (@run $name:ident, $simd:ident, $body:expr) => {
        if const { $crate::SimdLevel::$name.is_compiled() } {
            $crate::lanes::outlined($simd, #[inline(always)] || $body)
        } else {
            panic!("this processor lacks the level that CK_ONLY_SIMD named at build time")
        }
    };
}

pub(crate) use dispatch;

/// Runs `body` as a function of its own that is compiled for the instruction set of `simd`.
///
/// Everything else on lanes is inlined. Use this around a large piece that has several callers, or
/// that seldom runs, to keep the code small. Mark the closure `#[inline(always)]`.
#[inline(never)]
pub fn outlined<S: super::Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    simd.vectorize(body)
}
