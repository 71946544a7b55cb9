//! Asking for memory before it is needed.

use super::Simd;

/// Starts to bring `values[index]` into the cache. Any index is harmless, and nothing else changes.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, T>(simd: S, values: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = simd.level().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(_token: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        hint(token, values.as_ptr().wrapping_add(index).cast());
    }
    // Other architectures have no stable instruction for it.
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, values, index);
}
