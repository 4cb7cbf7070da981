//! Asking for memory before it is needed.

/// Starts loading the cache line of the first of these bytes, where the CPU has a way to.
#[inline(always)]
#[allow(unused_variables)]
pub fn prefetch(bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T1 }>(
            bytes.as_ptr().cast(),
        );
    }
}
