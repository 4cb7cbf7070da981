//! Vectors in ordinary integers.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::aes;
use crate::sealed::Sealed;
use crate::vector::ZERO;
use crate::{Blocks, Element, Simd, Vector, Word, each};

#[derive(Clone, Copy)]
pub struct Soft<T, const N: usize>([u128; N], T);

impl<T: Simd, const N: usize> Soft<T, N> {
    #[inline]
    fn zip_lanes(self, other: Self, f: impl Fn(u128, u128) -> u128) -> Self {
        Self(each!(|i| f(self.0[i], other.0[i])), self.1)
    }

    #[inline]
    fn zip<E: Element>(self, other: Self, f: impl Fn(u64, u64) -> u64) -> Self {
        self.zip_lanes(other, |a, b| build::<E>(|i| f(get::<E>(a, i), get::<E>(b, i))))
    }

    #[inline]
    fn unpack<E: Element>(self, other: Self, first: u32) -> Self {
        self.zip_lanes(other, |a, b| {
            build::<E>(|i| get::<E>(if i % 2 == 0 { a } else { b }, first + i / 2))
        })
    }
}

#[inline(always)]
fn get<E: Element>(lane: u128, index: u32) -> u64 {
    (lane >> (index * E::BITS)) as u64 & (u64::MAX >> (64 - E::BITS))
}

#[inline(always)]
fn build<E: Element>(element: impl Fn(u32) -> u64) -> u128 {
    let mut lane = 0;
    for i in 0..128 / E::BITS {
        lane |= u128::from(get::<E>(element(i).into(), 0)) << (i * E::BITS);
    }
    lane
}

#[inline(always)]
fn signed<E: Element>(element: u64) -> i64 {
    ((element << (64 - E::BITS)) as i64) >> (64 - E::BITS)
}

/// 0xff in each byte whose bit `bit` is set.
#[inline(always)]
fn spread(bytes: u128, bit: u32) -> u128 {
    ((bytes >> bit) & (u128::MAX / 0xff)).wrapping_mul(0xff)
}

/// Picks each byte out of all sixteen with masks, because the indices may be secret.
fn lookup(table: u128, indices: u128) -> u128 {
    let mut choices = table.to_le_bytes().map(|byte| u128::from_le_bytes([byte; 16]));
    for bit in 0..4 {
        let odd = spread(indices, bit);
        for i in 0..8 >> bit {
            choices[i] = choices[2 * i] & !odd | choices[2 * i + 1] & odd;
        }
    }
    choices[0] & !spread(indices, 7)
}

/// Integer multiplication of every fifth bit: at most 13 terms meet in a position, so their sum
/// never carries into the next one that is kept.
fn clmul(a: u64, b: u64) -> u128 {
    const EVERY_FIFTH: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
    let class = |x: u64, i: usize| u128::from(x) & (EVERY_FIFTH << i);
    let mut product = 0;
    for i in 0..5 {
        for j in 0..5 {
            product ^= class(a, i).wrapping_mul(class(b, j)) & (EVERY_FIFTH << ((i + j) % 5));
        }
    }
    product
}

impl<T: Simd, const N: usize> Sealed for Soft<T, N> {}

macro_rules! operators {
    ($($trait:ident::$name:ident),*) => {$(
        impl<T: Simd, const N: usize> $trait for Soft<T, N> {
            type Output = Self;

            #[inline]
            fn $name(self, other: Self) -> Self {
                self.zip_lanes(other, u128::$name)
            }
        }
    )*};
}
operators!(BitXor::bitxor, BitAnd::bitand, BitOr::bitor);

impl<T: Simd, const N: usize> Not for Soft<T, N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.zip_lanes(self, |a, _| !a)
    }
}

impl<T: Simd, const N: usize> Vector for Soft<T, N> {
    type Token = T;
    type Lane = Soft<T, 1>;
    const LANES: usize = N;

    #[inline]
    fn token(self) -> T {
        self.1
    }

    #[inline]
    fn load(token: T, bytes: &[u8]) -> Self {
        let lanes = bytes[..16 * N].as_chunks().0;
        Self(each!(|i| u128::from_le_bytes(lanes[i])), token)
    }

    #[inline]
    fn store(self, bytes: &mut [u8]) {
        for (target, lane) in bytes[..16 * N].as_chunks_mut().0.iter_mut().zip(self.0) {
            *target = lane.to_le_bytes();
        }
    }

    #[inline]
    fn splat_word<W: Word>(token: T, word: W) -> Self {
        Self([build::<W>(|_| word.into()); N], token)
    }

    #[inline]
    fn from_lanes(lane: impl FnMut(usize) -> Self::Lane) -> Self {
        let lanes: [_; N] = crate::array::from_fn(lane);
        Self(each!(|i| lanes[i].0[0]), lanes[0].1)
    }

    #[inline]
    fn lane(self, index: usize) -> Self::Lane {
        Soft([self.0[index]], self.1)
    }

    #[inline]
    fn add<E: Element>(self, other: Self) -> Self {
        self.zip::<E>(other, u64::wrapping_add)
    }

    #[inline]
    fn sub<E: Element>(self, other: Self) -> Self {
        self.zip::<E>(other, u64::wrapping_sub)
    }

    #[inline]
    fn shl<E: Element>(self, count: u32) -> Self {
        self.zip::<E>(self, |a, _| a.wrapping_shl(count))
    }

    #[inline]
    fn shr<E: Element>(self, count: u32) -> Self {
        self.zip::<E>(self, |a, _| a.wrapping_shr(count))
    }

    #[inline]
    fn sar<E: Element>(self, count: u32) -> Self {
        self.zip::<E>(self, |a, _| signed::<E>(a).wrapping_shr(count) as u64)
    }

    #[inline]
    fn shl_each<E: Element>(self, counts: Self) -> Self {
        self.zip::<E>(counts, |a, count| a.wrapping_shl(count as u32))
    }

    #[inline]
    fn shr_each<E: Element>(self, counts: Self) -> Self {
        self.zip::<E>(counts, |a, count| a.wrapping_shr(count as u32))
    }

    #[inline]
    fn mul_low16(self, other: Self) -> Self {
        self.zip::<u16>(other, u64::wrapping_mul)
    }

    #[inline]
    fn mul_high16(self, other: Self) -> Self {
        self.zip::<u16>(other, |a, b| {
            (signed::<u16>(a).wrapping_mul(signed::<u16>(b)) >> 16) as u64
        })
    }

    #[inline]
    fn byte_signs(self) -> Self {
        self.zip_lanes(self, |a, _| spread(a, 7))
    }

    #[inline]
    fn lookup(self, indices: Self) -> Self {
        self.zip_lanes(indices, lookup)
    }

    #[inline]
    fn shuffle_bytes(self, pattern: [u8; 16]) -> Self {
        self.zip_lanes(self, |a, _| {
            let bytes = a.to_le_bytes();
            let pick = |index: u8| if index < ZERO { bytes[usize::from(index % 16)] } else { 0 };
            u128::from_le_bytes(each!(|i| pick(pattern[i])))
        })
    }

    #[inline]
    fn shuffle32<const A: u8, const B: u8, const C: u8, const D: u8>(self) -> Self {
        self.zip_lanes(self, |a, _| {
            build::<u32>(|i| match [A, B, C, D][i as usize] {
                index @ 0..4 => get::<u32>(a, index.into()),
                _ => 0,
            })
        })
    }

    #[inline]
    fn unpack_low<E: Element>(self, other: Self) -> Self {
        self.unpack::<E>(other, 0)
    }

    #[inline]
    fn unpack_high<E: Element>(self, other: Self) -> Self {
        self.unpack::<E>(other, 64 / E::BITS)
    }

    #[inline]
    fn window<const START: i32>(self, next: Self) -> Self {
        let bits = 8 * START as u32;
        self.zip_lanes(next, |a, b| a >> bits | b.unbounded_shl(128 - bits))
    }

    #[inline]
    fn permute32(self, indices: &[u32]) -> Self {
        let word = |index: u32| get::<u32>(self.0[index as usize / 4], index % 4);
        Self(each!(|lane| build::<u32>(|i| word(indices[4 * lane + i as usize]))), self.1)
    }

    #[inline]
    fn opaque(self) -> Self {
        self
    }
}

impl<T: Simd, const N: usize> Blocks for Soft<T, N> {
    crate::blocks::one_part!();

    #[inline]
    fn aes_round(self, key: Self) -> Self {
        self.zip_lanes(key, |block, key| aes::round(block) ^ key)
    }

    #[inline]
    fn aes_last_round(self, key: Self) -> Self {
        self.zip_lanes(key, |block, key| aes::last_round(block) ^ key)
    }

    #[inline]
    fn clmul<const HALVES: i32>(self, other: Self) -> Self {
        let (ours, theirs) = (HALVES as u32 & 1, HALVES as u32 >> 4 & 1);
        self.zip_lanes(other, |a, b| clmul(get::<u64>(a, ours), get::<u64>(b, theirs)))
    }
}
