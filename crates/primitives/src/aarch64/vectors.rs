//! `Vector` and `Blocks` for NEON's 128-bit register.

use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::tokens::NeonAes;
use crate::sealed::Sealed;
use crate::vector::ZERO;
use crate::{Blocks, Element, Simd, Vector, Word, each};

#[derive(Clone, Copy)]
pub struct Q<T>(uint8x16_t, T);

/// One of the types that NEON's intrinsics give to the same 128 bits.
pub(super) trait View {
    fn from_bytes(bytes: uint8x16_t) -> Self;
    fn into_bytes(self) -> uint8x16_t;
}

macro_rules! views {
    ($($type:ty),*) => {$(
        #[allow(clippy::useless_transmute)]
        impl View for $type {
            #[inline(always)]
            fn from_bytes(bytes: uint8x16_t) -> Self {
                // SAFETY: any 128 bits are a value of both types.
                unsafe { transmute::<uint8x16_t, Self>(bytes) }
            }

            #[inline(always)]
            fn into_bytes(self) -> uint8x16_t {
                // SAFETY: any 128 bits are a value of both types.
                unsafe { transmute::<Self, uint8x16_t>(self) }
            }
        }
    )*};
}
views!(uint8x16_t, uint16x8_t, uint32x4_t, uint64x2_t, int8x16_t, int16x8_t, int32x4_t, int64x2_t);
views!([u8; 16], [u64; 2], u128);

/// Calls an intrinsic on two vectors, each in the type that it wants.
macro_rules! binary {
    ($intrinsic:expr, $a:expr, $b:expr) => {{
        let (a, b) = ($a, $b);
        // SAFETY: the target has NEON.
        a.with(unsafe { $intrinsic(a.view(), b.view()) })
    }};
}

/// Calls the intrinsic for `E`'s size; a size that has none does not compile.
macro_rules! by_size {
    ($a:expr, $b:expr; $($bits:literal: $intrinsic:ident),*) => {{
        const { assert!($(E::BITS == $bits)||*, "no such operation on this element size") };
        $(if const { E::BITS == $bits } { binary!($intrinsic, $a, $b) } else)* { unreachable!() }
    }};
}

impl<T: Simd> Q<T> {
    #[inline(always)]
    pub(super) fn view<V: View>(self) -> V {
        V::from_bytes(self.0)
    }

    /// Other bits under the same token.
    #[inline(always)]
    pub(super) fn with(self, bits: impl View) -> Self {
        Self(bits.into_bytes(), self.1)
    }

    /// Shift counts. NEON reads the low byte of each element, and shifts right if it is negative.
    #[inline(always)]
    fn counts<E: Element>(self, count: i32) -> Self {
        let element = count as u64 & (u64::MAX >> (64 - E::BITS));
        Self::splat_word(self.1, element * const { u64::MAX / (u64::MAX >> (64 - E::BITS)) })
    }

    #[inline(always)]
    fn shift<E: Element>(self, counts: Self) -> Self {
        by_size!(self, counts; 16: vshlq_u16, 32: vshlq_u32, 64: vshlq_u64)
    }
}

impl<T: Simd> Sealed for Q<T> {}

macro_rules! operators {
    ($($trait:ident::$name:ident: $intrinsic:ident),*) => {$(
        impl<T: Simd> $trait for Q<T> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                binary!($intrinsic, self, other)
            }
        }
    )*};
}
operators!(BitXor::bitxor: veorq_u8, BitAnd::bitand: vandq_u8, BitOr::bitor: vorrq_u8);

impl<T: Simd> Not for Q<T> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.constant([0xff; 16])
    }
}

impl<T: Simd> Vector for Q<T> {
    type Token = T;
    type Lane = Self;
    const LANES: usize = 1;

    #[inline(always)]
    fn token(self) -> T {
        self.1
    }

    #[inline(always)]
    fn load(token: T, bytes: &[u8]) -> Self {
        Self(bytes.first_chunk::<16>().expect("a whole vector").into_bytes(), token)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        *bytes.first_chunk_mut::<16>().expect("a whole vector") = self.view();
    }

    #[inline(always)]
    fn splat_word<W: Word>(token: T, word: W) -> Self {
        let word: u64 = word.into();
        // SAFETY: the target has NEON.
        let splat = unsafe {
            if const { W::BYTES == 4 } {
                vdupq_n_u32(word as u32).into_bytes()
            } else {
                vdupq_n_u64(word).into_bytes()
            }
        };
        Self(splat, token)
    }

    #[inline(always)]
    fn from_lanes(mut lane: impl FnMut(usize) -> Self) -> Self {
        lane(0)
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Self {
        [self][index]
    }

    #[inline(always)]
    fn add<E: Element>(self, other: Self) -> Self {
        by_size!(self, other; 8: vaddq_u8, 16: vaddq_u16, 32: vaddq_u32, 64: vaddq_u64)
    }

    #[inline(always)]
    fn sub<E: Element>(self, other: Self) -> Self {
        by_size!(self, other; 8: vsubq_u8, 16: vsubq_u16, 32: vsubq_u32, 64: vsubq_u64)
    }

    #[inline(always)]
    fn shl<E: Element>(self, count: u32) -> Self {
        self.shift::<E>(self.counts::<E>(count as i32))
    }

    #[inline(always)]
    fn shr<E: Element>(self, count: u32) -> Self {
        self.shift::<E>(self.counts::<E>(-(count as i32)))
    }

    #[inline(always)]
    fn sar<E: Element>(self, count: u32) -> Self {
        by_size!(self, self.counts::<E>(-(count as i32)); 16: vshlq_s16, 32: vshlq_s32)
    }

    #[inline(always)]
    fn shl_each<E: Element>(self, counts: Self) -> Self {
        self.shift::<E>(counts)
    }

    #[inline(always)]
    fn shr_each<E: Element>(self, counts: Self) -> Self {
        self.shift::<E>(self.number(0).sub::<E>(counts))
    }

    #[inline(always)]
    fn xor_then_rotate<E: Element>(self, other: Self, count: u32) -> Self {
        if const { T::TERNARY && E::BITS == 64 } {
            // The intrinsic wants a constant, so these are the rotations that Keccak has.
            crate::unroll!(LEFT in [1, 2, 3, 6, 8, 10, 14, 15, 18, 20, 21, 25, 27, 28, 36, 39, 41, 43, 44, 45, 55, 56, 61, 62] {
                if count == LEFT as u32 {
                    // SAFETY: on Arm, only a token that proves the SHA-3 instructions is ternary.
                    return self.with(unsafe { vxarq_u64::<{ 64 - LEFT as i32 }>(self.view(), other.view()) });
                }
            });
        }
        (self ^ other).rotate_left::<E>(count)
    }

    #[inline(always)]
    fn xor_rotated<E: Element>(self, other: Self) -> Self {
        if const { T::TERNARY && E::BITS == 64 } {
            // SAFETY: on Arm, only a token that proves the SHA-3 instructions is ternary.
            return self.with(unsafe { vrax1q_u64(self.view(), other.view()) });
        }
        self ^ other.rotate_left::<E>(1)
    }

    #[inline(always)]
    fn mul_low16(self, other: Self) -> Self {
        binary!(vmulq_u16, self, other)
    }

    #[inline(always)]
    fn mul_high16(self, other: Self) -> Self {
        let (a, b) = (self.view(), other.view());
        // SAFETY: the target has NEON.
        let (low, high) =
            unsafe { (vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)) };
        binary!(vuzp2q_u16, self.with(low), self.with(high))
    }

    #[inline(always)]
    fn byte_signs(self) -> Self {
        binary!(vcltq_s8, self, self.number(0))
    }

    #[inline(always)]
    fn lookup(self, indices: Self) -> Self {
        // TBL gives zero for every index from 16 up, so bits 4 to 6 must go.
        binary!(vqtbl1q_u8, self, indices & self.constant([ZERO | 15; 16]))
    }

    #[inline(always)]
    fn unpack_low<E: Element>(self, other: Self) -> Self {
        by_size!(self, other; 8: vzip1q_u8, 16: vzip1q_u16, 32: vzip1q_u32, 64: vzip1q_u64)
    }

    #[inline(always)]
    fn unpack_high<E: Element>(self, other: Self) -> Self {
        by_size!(self, other; 8: vzip2q_u8, 16: vzip2q_u16, 32: vzip2q_u32, 64: vzip2q_u64)
    }

    #[inline(always)]
    fn window<const START: i32>(self, next: Self) -> Self {
        binary!(vextq_u8::<START>, self, next)
    }

    #[inline(always)]
    fn permute32(self, indices: &[u32]) -> Self {
        self.shuffle_bytes(each!(|i| (4 * (indices[i / 4] % 4)) as u8 + i as u8 % 4))
    }

    #[inline(always)]
    fn opaque(mut self) -> Self {
        // SAFETY: the template is a comment, so nothing runs.
        unsafe {
            asm!("/* {0:v} */", inout(vreg) self.0, options(nomem, nostack, preserves_flags))
        };
        self
    }
}

// AESE adds its key first, and these rounds add it last. So AESE gets a zero key, and the optimiser
// moves each XOR into the AESE that follows it.
impl Blocks for Q<NeonAes> {
    crate::blocks::one_part!();

    #[inline(always)]
    fn aes_round(self, key: Self) -> Self {
        // SAFETY: the token proves the AES instructions.
        self.with(unsafe { vaesmcq_u8(vaeseq_u8(self.0, vdupq_n_u8(0))) }) ^ key
    }

    #[inline(always)]
    fn aes_last_round(self, key: Self) -> Self {
        // SAFETY: the token proves the AES instructions.
        self.with(unsafe { vaeseq_u8(self.0, vdupq_n_u8(0)) }) ^ key
    }

    #[inline(always)]
    fn clmul<const HALVES: i32>(self, other: Self) -> Self {
        let ours = self.view::<[u64; 2]>()[HALVES as usize & 1];
        let theirs = other.view::<[u64; 2]>()[HALVES as usize >> 4 & 1];
        // SAFETY: the token proves PMULL.
        self.with(unsafe { vmull_p64(ours, theirs) })
    }
}
