//! Vectors of 128-bit lanes.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::portable::fallback;
use crate::sealed::Sealed;
use crate::token::step;
use crate::{Simd, Word};

/// The size of the elements that an operation sees: `u8`, `u16`, `u32` or `u64`.
pub trait Element: Copy + Sealed + 'static {
    /// The size in bits.
    const BITS: u32;
}

macro_rules! elements {
    ($($type:ty),*) => {$(
        impl Sealed for $type {}
        impl Element for $type {
            const BITS: u32 = <$type>::BITS;
        }
    )*};
}
elements!(u8, u16, u32, u64);

/// A shuffle index that selects zero.
pub(crate) const ZERO: u8 = 0x80;

/// One or more 128-bit lanes. Elements are little-endian, and element 0 comes first in memory.
///
/// Every operation acts on each lane alone unless it says otherwise. Shift counts, patterns and
/// indices should be constants after inlining; the optimiser then picks the best instruction.
pub trait Vector:
    Copy
    + Sealed
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + 'static
{
    /// The proof that making this vector needs.
    type Token: Simd;
    /// The vector of one lane.
    type Lane: Vector<Token = Self::Token, Lane = Self::Lane>;
    /// The number of 128-bit lanes.
    const LANES: usize;

    /// The token that this vector was made from.
    fn token(self) -> Self::Token;
    /// Loads the first `16 * LANES` bytes. Panics if there are fewer.
    fn load(token: Self::Token, bytes: &[u8]) -> Self;
    /// Stores to the first `16 * LANES` bytes. Panics if there are fewer.
    fn store(self, bytes: &mut [u8]);
    /// The same word in every element of its size.
    fn splat_word<W: Word>(token: Self::Token, word: W) -> Self;
    /// Joins `lane(0)`, `lane(1)` and so on.
    fn from_lanes(lane: impl FnMut(usize) -> Self::Lane) -> Self;
    /// Lane `index`. Panics if there is none.
    fn lane(self, index: usize) -> Self::Lane;

    /// Wrapping addition.
    fn add<E: Element>(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn sub<E: Element>(self, other: Self) -> Self;
    /// Shifts elements of 16 bits or more left; `count` is less than their size.
    fn shl<E: Element>(self, count: u32) -> Self;
    /// Shifts elements of 16 bits or more right; `count` is less than their size.
    fn shr<E: Element>(self, count: u32) -> Self;
    /// Shifts signed elements of 16 or 32 bits right; `count` is less than their size.
    fn sar<E: Element>(self, count: u32) -> Self;
    /// Shifts each element of 32 or 64 bits left by its own count, which is less than its size.
    fn shl_each<E: Element>(self, counts: Self) -> Self;
    /// Shifts each element of 32 or 64 bits right by its own count, which is less than its size.
    fn shr_each<E: Element>(self, counts: Self) -> Self;
    /// The low halves of the products of 16-bit elements.
    fn mul_low16(self, other: Self) -> Self;
    /// The high halves of the products of signed 16-bit elements.
    fn mul_high16(self, other: Self) -> Self;
    /// 0xff in each byte whose top bit is set, and zero in the others.
    fn byte_signs(self) -> Self;

    /// Byte `i` becomes byte `indices[i] % 16` of its lane, or zero if the index is 0x80 or more.
    /// The indices may be secret.
    fn lookup(self, indices: Self) -> Self;
    /// Alternates the elements of the low halves of `self` and `other`, `self` first.
    fn unpack_low<E: Element>(self, other: Self) -> Self;
    /// Alternates the elements of the high halves of `self` and `other`, `self` first.
    fn unpack_high<E: Element>(self, other: Self) -> Self;
    /// Bytes `START..START + 16` of `self` followed by `next`, for `START` below 16.
    fn window<const START: i32>(self, next: Self) -> Self;
    /// **Across lanes:** 32-bit element `i` becomes element `indices[i]`. There are `4 * LANES`
    /// indices, each less than that.
    fn permute32(self, indices: &[u32]) -> Self;

    /// **Across lanes:** like [`permute32`](Self::permute32), on `self` followed by `next`, so the
    /// indices are less than `8 * LANES`. It is one instruction on AVX-512.
    #[inline(always)]
    fn permute32_pair(self, next: Self, indices: &[u32]) -> Self {
        fallback::permute32_pair(self, next, indices)
    }

    /// Each bit is bit `4 * self + 2 * b + c` of `TABLE`. It is one instruction on AVX-512, where
    /// the optimiser often finds it unaided; elsewhere, write the gates out.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        fallback::ternary::<Self, TABLE>(self, b, c)
    }

    /// **Across lanes:** byte `i` becomes byte `indices[i]`. There are `16 * LANES` public indices,
    /// each less than that. It is fast only with [`Simd::GFNI`], on one register.
    #[inline(always)]
    fn permute8(self, indices: &[u8]) -> Self {
        fallback::permute8_pair(self, self, indices)
    }

    /// **Across lanes:** like [`permute8`](Self::permute8), on `self` followed by `next`, so the
    /// indices are less than `32 * LANES`.
    #[inline(always)]
    fn permute8_pair(self, next: Self, indices: &[u8]) -> Self {
        fallback::permute8_pair(self, next, indices)
    }

    /// The product of each pair of bytes in AES's field. It is fast only with [`Simd::GFNI`].
    #[inline(always)]
    fn gf_mul(self, other: Self) -> Self {
        fallback::gf_mul(self, other)
    }

    /// Multiplies each byte by the bit matrix in the same 64-bit element of `matrices`, then XORs
    /// `CONSTANT`: bit `i` of the product is the parity of the byte AND the matrix's byte `7 - i`.
    /// It is fast only with [`Simd::GFNI`].
    #[inline(always)]
    fn gf_affine<const CONSTANT: i32>(self, matrices: Self) -> Self {
        fallback::gf_affine(self, matrices, CONSTANT as u8)
    }

    /// [`gf_affine`](Self::gf_affine) of each byte's inverse in AES's field.
    #[inline(always)]
    fn gf_affine_of_inverse<const CONSTANT: i32>(self, matrices: Self) -> Self {
        fallback::gf_affine(fallback::gf_inverse(self), matrices, CONSTANT as u8)
    }

    /// The same value, hidden from the optimiser, which can then neither regroup the arithmetic
    /// around it nor reorder it with other `opaque` values.
    fn opaque(self) -> Self;

    /// Aligns the calling function's stack frame to a cache line, so that vectors spilled there do
    /// not straddle two. It costs one general register.
    #[inline(always)]
    fn align_spills() {
        #[repr(align(64))]
        struct Line(#[allow(dead_code)] u8);
        if const { <Self::Token as Simd>::Wide::LANES > 1 } {
            core::hint::black_box(&mut Line(0));
        }
    }

    /// The same 16 bytes in every lane.
    #[inline(always)]
    fn splat(token: Self::Token, bytes: &[u8; 16]) -> Self {
        step!(token, Self::broadcast(Self::Lane::load(token, bytes)))
    }

    /// The same lane in every position.
    #[inline(always)]
    fn broadcast(lane: Self::Lane) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |_| lane,
        )
    }

    /// Loads lane `i` from the first 16 bytes of `source(i)`. Panics if there are fewer.
    #[inline(always)]
    fn gather<'a>(token: Self::Token, mut source: impl FnMut(usize) -> &'a [u8]) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |i| Self::Lane::load(token, source(i)),
        )
    }

    /// Loads the `16 * LANES` bytes from `start` on, with zeros where they lie outside `bytes`.
    /// Nothing outside is read. It is one instruction on a 512-bit register.
    #[inline(always)]
    fn load_clipped(token: Self::Token, bytes: &[u8], start: isize) -> Self {
        crate::clipped::by_shuffles(token, bytes, start)
    }

    /// Loads the first `4 * LANES` words. Panics if there are fewer.
    #[inline(always)]
    fn load_words(token: Self::Token, words: &[u32]) -> Self {
        // SAFETY: every byte of an integer is initialised.
        let bytes = unsafe { core::slice::from_raw_parts(words.as_ptr().cast(), 4 * words.len()) };
        let vector = Self::load(token, bytes);
        if cfg!(target_endian = "big") { vector.swap_bytes::<u32>() } else { vector }
    }

    /// Stores to the first `4 * LANES` words. Panics if there are fewer.
    #[inline(always)]
    fn store_words(self, words: &mut [u32]) {
        let vector = if cfg!(target_endian = "big") { self.swap_bytes::<u32>() } else { self };
        // SAFETY: any bytes make a valid integer.
        vector.store(unsafe {
            core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), 4 * words.len())
        });
    }

    /// The bytes of lane `index`.
    #[inline(always)]
    fn lane_bytes(self, index: usize) -> [u8; 16] {
        let mut bytes = [0; 16];
        self.lane(index).store(&mut bytes);
        bytes
    }

    /// [`splat`](Self::splat) with this vector's token.
    #[inline(always)]
    fn constant(self, bytes: [u8; 16]) -> Self {
        Self::splat(self.token(), &bytes)
    }

    /// A little-endian number in every lane, made with this vector's token.
    #[inline(always)]
    fn number(self, value: u128) -> Self {
        self.constant(value.to_le_bytes())
    }

    /// Each bit from `set` where this mask has a one, and from `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (self & set) | (!self & clear)
    }

    /// Rotates elements of 16 bits or more right; `count` is less than their size.
    #[inline(always)]
    fn rotate_right<E: Element>(self, count: u32) -> Self {
        step!(self.token(), self.shr::<E>(count) | self.shl::<E>((E::BITS - count) % E::BITS))
    }

    /// Rotates elements of 16 bits or more left; `count` is less than their size.
    #[inline(always)]
    fn rotate_left<E: Element>(self, count: u32) -> Self {
        step!(self.token(), self.shl::<E>(count) | self.shr::<E>((E::BITS - count) % E::BITS))
    }

    /// `self ^ other`, rotated left. On 64-bit elements it is one of Arm's SHA-3 instructions.
    #[inline(always)]
    fn xor_then_rotate<E: Element>(self, other: Self, count: u32) -> Self {
        (self ^ other).rotate_left::<E>(count)
    }

    /// `self`, XOR `other` rotated left by one. It is another of those.
    #[inline(always)]
    fn xor_rotated<E: Element>(self, other: Self) -> Self {
        self ^ other.rotate_left::<E>(1)
    }

    /// [`lookup`](Self::lookup) with one public pattern for every lane.
    #[inline(always)]
    fn shuffle_bytes(self, pattern: [u8; 16]) -> Self {
        step!(self.token(), self.lookup(self.constant(pattern)))
    }

    /// The 32-bit elements `A`, `B`, `C` and `D`, in that order. An index of 4 selects zero.
    #[inline(always)]
    fn shuffle32<const A: u8, const B: u8, const C: u8, const D: u8>(self) -> Self {
        self.shuffle_bytes(const { word_pattern([A, B, C, D]) })
    }

    /// Reverses the bytes of each element.
    #[inline(always)]
    fn swap_bytes<E: Element>(self) -> Self {
        self.shuffle_bytes(const { reversing_pattern(E::BITS as u8 / 8) })
    }
}

/// Transposes the 4 × 4 matrix of 32-bit elements in each lane.
#[inline(always)]
pub fn transpose32<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    step!(a.token(), {
        let (ab_low, ab_high) = (a.unpack_low::<u32>(b), a.unpack_high::<u32>(b));
        let (cd_low, cd_high) = (c.unpack_low::<u32>(d), c.unpack_high::<u32>(d));
        [
            ab_low.unpack_low::<u64>(cd_low),
            ab_low.unpack_high::<u64>(cd_low),
            ab_high.unpack_low::<u64>(cd_high),
            ab_high.unpack_high::<u64>(cd_high),
        ]
    })
}

const fn word_pattern(words: [u8; 4]) -> [u8; 16] {
    let mut pattern = [ZERO; 16];
    let mut i = 0;
    while i < 16 {
        if words[i / 4] < 4 {
            pattern[i] = 4 * words[i / 4] + i as u8 % 4;
        }
        i += 1;
    }
    pattern
}

const fn reversing_pattern(element_len: u8) -> [u8; 16] {
    let mut pattern = [0; 16];
    let mut i = 0;
    while i < 16 {
        pattern[i] = i as u8 ^ (element_len - 1);
        i += 1;
    }
    pattern
}
