//! `Vector` and `Blocks` for the three register sizes: one definition, and a table of intrinsics
//! for each size.

use core::arch::x86_64::*;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::registers::{Xmm, Ymm, Zmm};
use super::tokens::{HasAes, HasAvx2, HasAvx512, HasSse, HasVaes};
use crate::portable::{Soft, fallback};
use crate::sealed::Sealed;
use crate::{Blocks, Element, Portable, Vector, Word};

/// Loads and stores go through this, because `read_unaligned` is a chain of calls in a debug build.
#[repr(C, packed)]
struct Unaligned<T>(T);

/// Calls the intrinsic for `E`'s size; a size that has none does not compile.
macro_rules! by_size {
    ($arguments:tt, $($bits:literal: $intrinsic:ident),*) => {{
        const { assert!($(E::BITS == $bits)||*, "no such operation on this element size") };
        $(if const { E::BITS == $bits } { $intrinsic $arguments } else)* { unreachable!() }
    }};
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the token proves the features of the intrinsics in this size's table.
            Self(unsafe { $intrinsic(self.0, other.0) }, self.1)
        }
    )*};
}

macro_rules! vector {
    (
        $register:ident($raw:ty), lanes: $lanes:literal, needs: $needs:ident, aes needs: $aes_needs:ident,
        bitwise: [$xor:ident, $and:ident, $or:ident],
        splat: [$splat32:ident, $splat64:ident],
        by element: { $($by_element:ident: [$($element_table:tt)*],)* },
        shifts: { $($shift:ident: [$($shift_table:tt)*],)* },
        shifts each: { $($shift_each:ident: [$($each_table:tt)*],)* },
        binary: { $($binary:tt)* },
        window: $window:ident,
        avx512: [$ternary:ident, $permute32_pair:ident],
        vbmi: [$permute8:ident, $permute8_pair:ident],
        gfni: [$gf_mul:ident, $gf_affine:ident, $gf_affine_of_inverse:ident],
        aes: { $($aes:tt)* },
        clmul: $clmul:ident,
        $(masked load: $masked_load:ident,)?
    ) => {
        impl<T: $needs> Sealed for $register<T> {}

        impl<T: $needs> BitXor for $register<T> {
            type Output = Self;
            binary!(bitxor: $xor);
        }

        impl<T: $needs> BitAnd for $register<T> {
            type Output = Self;
            binary!(bitand: $and);
        }

        impl<T: $needs> BitOr for $register<T> {
            type Output = Self;
            binary!(bitor: $or);
        }

        impl<T: $needs> Not for $register<T> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat_word(self.1, u32::MAX)
            }
        }

        impl<T: $needs> Vector for $register<T> {
            type Token = T;
            type Lane = Xmm<T>;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn token(self) -> T {
                self.1
            }

            #[inline(always)]
            fn load(token: T, bytes: &[u8]) -> Self {
                assert!(bytes.len() >= 16 * $lanes, "a whole vector");
                // SAFETY: the slice has one register of bytes, and any bytes are a valid register.
                Self(unsafe { (*(bytes as *const [u8] as *const Unaligned<$raw>)).0 }, token)
            }

            $(#[inline(always)]
            fn load_clipped(token: T, bytes: &[u8], start: isize) -> Self {
                let mask = crate::clipped::inside(bytes.len(), start);
                let source = bytes.as_ptr().wrapping_offset(start).cast();
                // SAFETY: the token proves AVX-512BW, and the mask selects only bytes of the slice.
                Self(unsafe { $masked_load(mask, source) }, token)
            })?

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                assert!(bytes.len() >= 16 * $lanes, "a whole vector");
                // SAFETY: the slice has room for one register.
                unsafe { (*(bytes as *mut [u8] as *mut Unaligned<$raw>)).0 = self.0 }
            }

            #[inline(always)]
            fn splat_word<W: Word>(token: T, word: W) -> Self {
                let word: u64 = word.into();
                // SAFETY: the token proves this register size.
                let splat = unsafe {
                    if const { W::BYTES == 4 } { $splat32(word as i32) } else { $splat64(word as i64) }
                };
                Self(splat, token)
            }

            #[inline(always)]
            fn from_lanes(lane: impl FnMut(usize) -> Xmm<T>) -> Self {
                Self::join(lane)
            }

            #[inline(always)]
            fn lane(self, index: usize) -> Xmm<T> {
                self.extract(index)
            }

            #[inline(always)]
            fn permute32(self, indices: &[u32]) -> Self {
                self.permute(indices)
            }

            #[inline(always)]
            fn byte_signs(self) -> Self {
                self.signs()
            }

            #[inline(always)]
            fn opaque(self) -> Self {
                self.hide()
            }

            #[inline(always)]
            fn window<const START: i32>(self, next: Self) -> Self {
                const { assert!(0 <= START && START < 16) };
                // SAFETY: the token proves the features of the intrinsics in this size's table.
                Self(unsafe { $window::<START>(next.0, self.0) }, self.1)
            }

            #[inline(always)]
            fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
                if const { !T::AVX512 } {
                    return fallback::ternary::<Self, TABLE>(self, b, c);
                }
                // SAFETY: the token proves AVX-512 F and VL.
                Self(unsafe { $ternary::<TABLE>(self.0, b.0, c.0) }, self.1)
            }

            #[inline(always)]
            fn permute32_pair(self, next: Self, indices: &[u32]) -> Self {
                if const { !T::AVX512 } {
                    return fallback::permute32_pair(self, next, indices);
                }
                let indices = indices[..4 * $lanes].as_ptr().cast::<$raw>();
                // SAFETY: the token proves AVX-512 F and VL, and `indices` points to one register.
                Self(unsafe { $permute32_pair(self.0, indices.read_unaligned(), next.0) }, self.1)
            }

            #[inline(always)]
            fn permute8(self, indices: &[u8]) -> Self {
                if const { !T::GFNI } {
                    return fallback::permute8_pair(self, self, indices);
                }
                let indices = Self::load(self.1, indices);
                // SAFETY: the token proves AVX-512 VBMI and VL.
                Self(unsafe { $permute8(indices.0, self.0) }, self.1)
            }

            #[inline(always)]
            fn permute8_pair(self, next: Self, indices: &[u8]) -> Self {
                if const { !T::GFNI } {
                    return fallback::permute8_pair(self, next, indices);
                }
                let indices = Self::load(self.1, indices);
                // SAFETY: the token proves AVX-512 VBMI and VL.
                Self(unsafe { $permute8_pair(self.0, indices.0, next.0) }, self.1)
            }

            #[inline(always)]
            fn gf_mul(self, other: Self) -> Self {
                if const { !T::GFNI } {
                    return fallback::gf_mul(self, other);
                }
                // SAFETY: the token proves GFNI and AVX-512.
                Self(unsafe { $gf_mul(self.0, other.0) }, self.1)
            }

            #[inline(always)]
            fn gf_affine<const CONSTANT: i32>(self, matrices: Self) -> Self {
                if const { !T::GFNI } {
                    return fallback::gf_affine(self, matrices, CONSTANT as u8);
                }
                // SAFETY: the token proves GFNI and AVX-512.
                Self(unsafe { $gf_affine::<CONSTANT>(self.0, matrices.0) }, self.1)
            }

            #[inline(always)]
            fn gf_affine_of_inverse<const CONSTANT: i32>(self, matrices: Self) -> Self {
                if const { !T::GFNI } {
                    return fallback::gf_inverse(self).gf_affine::<CONSTANT>(matrices);
                }
                // SAFETY: the token proves GFNI and AVX-512.
                Self(unsafe { $gf_affine_of_inverse::<CONSTANT>(self.0, matrices.0) }, self.1)
            }

            binary!($($binary)*);

            $(#[inline(always)]
            fn $by_element<E: Element>(self, other: Self) -> Self {
                // SAFETY: the token proves the features of the intrinsics in this size's table.
                Self(unsafe { by_size!((self.0, other.0), $($element_table)*) }, self.1)
            })*

            $(#[inline(always)]
            fn $shift<E: Element>(self, count: u32) -> Self {
                // SAFETY: the token proves the features of the intrinsics in this size's table.
                Self(unsafe { by_size!((self.0, _mm_cvtsi32_si128(count as i32)), $($shift_table)*) }, self.1)
            })*

            $(#[inline(always)]
            fn $shift_each<E: Element>(self, counts: Self) -> Self {
                if const { T::AVX2 } {
                    // SAFETY: the token proves AVX2, and this register size.
                    Self(unsafe { by_size!((self.0, counts.0), $($each_table)*) }, self.1)
                } else {
                    let soft = |v: Self| Soft::<Portable, 1>::load(Portable, &v.lane_bytes(0));
                    Self::splat(self.1, &soft(self).$shift_each::<E>(soft(counts)).lane_bytes(0))
                }
            })*
        }

        impl<T: $needs + $aes_needs> Blocks for $register<T> {
            crate::blocks::one_part!();
            binary!($($aes)*);

            #[inline(always)]
            fn clmul<const HALVES: i32>(self, other: Self) -> Self {
                // SAFETY: the token proves carry-less multiplication at this register size.
                Self(unsafe { $clmul::<HALVES>(self.0, other.0) }, self.1)
            }
        }
    };
}

vector! {
    Xmm(__m128i), lanes: 1, needs: HasSse, aes needs: HasAes,
    bitwise: [_mm_xor_si128, _mm_and_si128, _mm_or_si128],
    splat: [_mm_set1_epi32, _mm_set1_epi64x],
    by element: {
        add: [8: _mm_add_epi8, 16: _mm_add_epi16, 32: _mm_add_epi32, 64: _mm_add_epi64],
        sub: [8: _mm_sub_epi8, 16: _mm_sub_epi16, 32: _mm_sub_epi32, 64: _mm_sub_epi64],
        unpack_low: [8: _mm_unpacklo_epi8, 16: _mm_unpacklo_epi16, 32: _mm_unpacklo_epi32, 64: _mm_unpacklo_epi64],
        unpack_high: [8: _mm_unpackhi_epi8, 16: _mm_unpackhi_epi16, 32: _mm_unpackhi_epi32, 64: _mm_unpackhi_epi64],
    },
    shifts: {
        shl: [16: _mm_sll_epi16, 32: _mm_sll_epi32, 64: _mm_sll_epi64],
        shr: [16: _mm_srl_epi16, 32: _mm_srl_epi32, 64: _mm_srl_epi64],
        sar: [16: _mm_sra_epi16, 32: _mm_sra_epi32],
    },
    shifts each: {
        shl_each: [32: _mm_sllv_epi32, 64: _mm_sllv_epi64],
        shr_each: [32: _mm_srlv_epi32, 64: _mm_srlv_epi64],
    },
    binary: { mul_low16: _mm_mullo_epi16, mul_high16: _mm_mulhi_epi16, lookup: _mm_shuffle_epi8 },
    window: _mm_alignr_epi8,
    avx512: [_mm_ternarylogic_epi32, _mm_permutex2var_epi32],
    vbmi: [_mm_permutexvar_epi8, _mm_permutex2var_epi8],
    gfni: [_mm_gf2p8mul_epi8, _mm_gf2p8affine_epi64_epi8, _mm_gf2p8affineinv_epi64_epi8],
    aes: { aes_round: _mm_aesenc_si128, aes_last_round: _mm_aesenclast_si128 },
    clmul: _mm_clmulepi64_si128,
}

vector! {
    Ymm(__m256i), lanes: 2, needs: HasAvx2, aes needs: HasVaes,
    bitwise: [_mm256_xor_si256, _mm256_and_si256, _mm256_or_si256],
    splat: [_mm256_set1_epi32, _mm256_set1_epi64x],
    by element: {
        add: [8: _mm256_add_epi8, 16: _mm256_add_epi16, 32: _mm256_add_epi32, 64: _mm256_add_epi64],
        sub: [8: _mm256_sub_epi8, 16: _mm256_sub_epi16, 32: _mm256_sub_epi32, 64: _mm256_sub_epi64],
        unpack_low: [8: _mm256_unpacklo_epi8, 16: _mm256_unpacklo_epi16, 32: _mm256_unpacklo_epi32, 64: _mm256_unpacklo_epi64],
        unpack_high: [8: _mm256_unpackhi_epi8, 16: _mm256_unpackhi_epi16, 32: _mm256_unpackhi_epi32, 64: _mm256_unpackhi_epi64],
    },
    shifts: {
        shl: [16: _mm256_sll_epi16, 32: _mm256_sll_epi32, 64: _mm256_sll_epi64],
        shr: [16: _mm256_srl_epi16, 32: _mm256_srl_epi32, 64: _mm256_srl_epi64],
        sar: [16: _mm256_sra_epi16, 32: _mm256_sra_epi32],
    },
    shifts each: {
        shl_each: [32: _mm256_sllv_epi32, 64: _mm256_sllv_epi64],
        shr_each: [32: _mm256_srlv_epi32, 64: _mm256_srlv_epi64],
    },
    binary: { mul_low16: _mm256_mullo_epi16, mul_high16: _mm256_mulhi_epi16, lookup: _mm256_shuffle_epi8 },
    window: _mm256_alignr_epi8,
    avx512: [_mm256_ternarylogic_epi32, _mm256_permutex2var_epi32],
    vbmi: [_mm256_permutexvar_epi8, _mm256_permutex2var_epi8],
    gfni: [_mm256_gf2p8mul_epi8, _mm256_gf2p8affine_epi64_epi8, _mm256_gf2p8affineinv_epi64_epi8],
    aes: { aes_round: _mm256_aesenc_epi128, aes_last_round: _mm256_aesenclast_epi128 },
    clmul: _mm256_clmulepi64_epi128,
}

vector! {
    Zmm(__m512i), lanes: 4, needs: HasAvx512, aes needs: HasVaes,
    bitwise: [_mm512_xor_si512, _mm512_and_si512, _mm512_or_si512],
    splat: [_mm512_set1_epi32, _mm512_set1_epi64],
    by element: {
        add: [8: _mm512_add_epi8, 16: _mm512_add_epi16, 32: _mm512_add_epi32, 64: _mm512_add_epi64],
        sub: [8: _mm512_sub_epi8, 16: _mm512_sub_epi16, 32: _mm512_sub_epi32, 64: _mm512_sub_epi64],
        unpack_low: [8: _mm512_unpacklo_epi8, 16: _mm512_unpacklo_epi16, 32: _mm512_unpacklo_epi32, 64: _mm512_unpacklo_epi64],
        unpack_high: [8: _mm512_unpackhi_epi8, 16: _mm512_unpackhi_epi16, 32: _mm512_unpackhi_epi32, 64: _mm512_unpackhi_epi64],
    },
    shifts: {
        shl: [16: _mm512_sll_epi16, 32: _mm512_sll_epi32, 64: _mm512_sll_epi64],
        shr: [16: _mm512_srl_epi16, 32: _mm512_srl_epi32, 64: _mm512_srl_epi64],
        sar: [16: _mm512_sra_epi16, 32: _mm512_sra_epi32],
    },
    shifts each: {
        shl_each: [32: _mm512_sllv_epi32, 64: _mm512_sllv_epi64],
        shr_each: [32: _mm512_srlv_epi32, 64: _mm512_srlv_epi64],
    },
    binary: { mul_low16: _mm512_mullo_epi16, mul_high16: _mm512_mulhi_epi16, lookup: _mm512_shuffle_epi8 },
    window: _mm512_alignr_epi8,
    avx512: [_mm512_ternarylogic_epi32, _mm512_permutex2var_epi32],
    vbmi: [_mm512_permutexvar_epi8, _mm512_permutex2var_epi8],
    gfni: [_mm512_gf2p8mul_epi8, _mm512_gf2p8affine_epi64_epi8, _mm512_gf2p8affineinv_epi64_epi8],
    aes: { aes_round: _mm512_aesenc_epi128, aes_last_round: _mm512_aesenclast_epi128 },
    clmul: _mm512_clmulepi64_epi128,
    masked load: _mm512_maskz_loadu_epi8,
}
