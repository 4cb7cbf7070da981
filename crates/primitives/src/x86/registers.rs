//! The three register sizes, and the operations whose shape differs between them.
//!
//! Each register carries a token, which proves the features that its intrinsics need.

use core::arch::asm;
use core::arch::x86_64::*;

use super::tokens::{HasAvx2, HasAvx512, HasSse};

#[derive(Clone, Copy)]
pub struct Xmm<T>(pub(super) __m128i, pub(super) T);

#[derive(Clone, Copy)]
pub struct Ymm<T>(pub(super) __m256i, pub(super) T);

#[derive(Clone, Copy)]
pub struct Zmm<T>(pub(super) __m512i, pub(super) T);

/// Defines functions that pass a value through a register, out of the optimiser's sight.
macro_rules! hiders {
    ($($name:ident($type:ty) in $class:ident as $template:literal needs $features:literal;)*) => {$(
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(mut value: $type) -> $type {
            // SAFETY: the template is a comment, so nothing runs.
            unsafe { asm!($template, inout($class) value, options(nomem, nostack, preserves_flags)) };
            value
        }
    )*};
}

// Only the class `zmm_reg` has all 32 registers.
hiders! {
    hide_xmm_of_32(__m128i) in zmm_reg as "/* {0:x} */" needs "avx512f,avx512vl";
    hide_ymm(__m256i) in ymm_reg as "/* {0} */" needs "avx";
    hide_ymm_of_32(__m256i) in zmm_reg as "/* {0:y} */" needs "avx512f,avx512vl";
    hide_zmm(__m512i) in zmm_reg as "/* {0} */" needs "avx512f";
}

impl<T: HasSse> Xmm<T> {
    #[inline(always)]
    pub(super) fn join(mut lane: impl FnMut(usize) -> Self) -> Self {
        lane(0)
    }

    #[inline(always)]
    pub(super) fn extract(self, index: usize) -> Self {
        [self][index]
    }

    #[inline(always)]
    pub(super) fn permute(self, indices: &[u32]) -> Self {
        let word = |i: usize| (0x0302_0100 + 0x0404_0404 * (indices[i] % 4)) as i32;
        // SAFETY: the token proves SSSE3.
        let permuted =
            unsafe { _mm_shuffle_epi8(self.0, _mm_setr_epi32(word(0), word(1), word(2), word(3))) };
        Self(permuted, self.1)
    }

    #[inline(always)]
    pub(super) fn signs(self) -> Self {
        // SAFETY: the token proves SSE2.
        Self(unsafe { _mm_cmpgt_epi8(_mm_setzero_si128(), self.0) }, self.1)
    }

    #[inline(always)]
    pub(super) fn hide(mut self) -> Self {
        if const { T::AVX512 } {
            // SAFETY: the token proves AVX-512 F and VL.
            return Self(unsafe { hide_xmm_of_32(self.0) }, self.1);
        }
        // SAFETY: the template is a comment, so nothing runs.
        unsafe {
            asm!("/* {0} */", inout(xmm_reg) self.0, options(nomem, nostack, preserves_flags))
        };
        self
    }
}

impl<T: HasAvx2> Ymm<T> {
    #[inline(always)]
    pub(super) fn join(mut lane: impl FnMut(usize) -> Xmm<T>) -> Self {
        let (low, high) = (lane(0), lane(1));
        // SAFETY: the token proves AVX2.
        Self(unsafe { _mm256_set_m128i(high.0, low.0) }, low.1)
    }

    #[inline(always)]
    pub(super) fn extract(self, index: usize) -> Xmm<T> {
        // SAFETY: the token proves AVX2.
        let lanes =
            unsafe { [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)] };
        Xmm(lanes[index], self.1)
    }

    #[inline(always)]
    pub(super) fn permute(self, indices: &[u32]) -> Self {
        let indices = indices[..8].as_ptr().cast();
        // SAFETY: the token proves AVX2, and `indices` points to 32 bytes.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_loadu_si256(indices)) }, self.1)
    }

    #[inline(always)]
    pub(super) fn signs(self) -> Self {
        // SAFETY: the token proves AVX2.
        Self(unsafe { _mm256_cmpgt_epi8(_mm256_setzero_si256(), self.0) }, self.1)
    }

    #[inline(always)]
    pub(super) fn hide(self) -> Self {
        // SAFETY: the token proves AVX, and AVX-512 F and VL where it says so.
        let hidden =
            unsafe { if const { T::AVX512 } { hide_ymm_of_32(self.0) } else { hide_ymm(self.0) } };
        Self(hidden, self.1)
    }
}

impl<T: HasAvx512> Zmm<T> {
    #[inline(always)]
    pub(super) fn join(mut lane: impl FnMut(usize) -> Xmm<T>) -> Self {
        let (a, b, c, d) = (lane(0), lane(1), lane(2), lane(3));
        // SAFETY: the token proves AVX-512F.
        let joined = unsafe {
            let low = _mm512_castsi256_si512(_mm256_set_m128i(b.0, a.0));
            _mm512_inserti64x4::<1>(low, _mm256_set_m128i(d.0, c.0))
        };
        Self(joined, a.1)
    }

    #[inline(always)]
    pub(super) fn extract(self, index: usize) -> Xmm<T> {
        // SAFETY: the token proves AVX-512F.
        let lanes = unsafe {
            [
                _mm512_castsi512_si128(self.0),
                _mm512_extracti32x4_epi32::<1>(self.0),
                _mm512_extracti32x4_epi32::<2>(self.0),
                _mm512_extracti32x4_epi32::<3>(self.0),
            ]
        };
        Xmm(lanes[index], self.1)
    }

    #[inline(always)]
    pub(super) fn permute(self, indices: &[u32]) -> Self {
        let indices = indices[..16].as_ptr().cast();
        // SAFETY: the token proves AVX-512F, and `indices` points to 64 bytes.
        Self(unsafe { _mm512_permutexvar_epi32(_mm512_loadu_si512(indices), self.0) }, self.1)
    }

    #[inline(always)]
    pub(super) fn signs(self) -> Self {
        // SAFETY: the token proves AVX-512BW.
        Self(unsafe { _mm512_movm_epi8(_mm512_movepi8_mask(self.0)) }, self.1)
    }

    #[inline(always)]
    pub(super) fn hide(self) -> Self {
        // SAFETY: the token proves AVX-512F.
        Self(unsafe { hide_zmm(self.0) }, self.1)
    }
}
