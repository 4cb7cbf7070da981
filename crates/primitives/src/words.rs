//! The same word of several independent states.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::sealed::Sealed;
use crate::{Element, Portable, Simd, each};

/// `u32` or `u64`.
pub trait Word:
    Element + Words<Word = Self, Token = Portable> + Default + Into<u64> + Send + Sync
{
    /// The size in bytes.
    const BYTES: usize = Self::BITS as usize / 8;

    /// Reads the first bytes, little-endian. Panics if there are too few.
    fn read(bytes: &[u8]) -> Self;
    /// Writes the first bytes, little-endian. Panics if there are too few.
    fn write(self, bytes: &mut [u8]);
}

/// One word of each of `LANES` independent states: a plain `u32` or `u64`, or a [`Packed`](crate::Packed)
/// vector.
///
/// Code that is generic over this is both the scalar hash and its multi-buffer kernel.
/// Shift and rotation counts are less than the word's size.
pub trait Words:
    Copy
    + Sealed
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    /// The word in each lane.
    type Word: Word;
    /// The proof that making this value needs.
    type Token: Simd;
    /// The number of words.
    const LANES: usize;

    /// The token that this value was made from.
    fn token(self) -> Self::Token;
    /// The same word in every lane.
    fn splat(token: Self::Token, word: Self::Word) -> Self;
    /// Joins `word(0)`, `word(1)` and so on.
    fn from_fn(token: Self::Token, word: impl FnMut(usize) -> Self::Word) -> Self;
    /// Calls `f` with each lane's index and word.
    fn for_each(self, f: impl FnMut(usize, Self::Word));
    /// Loads `LANES` consecutive little-endian words, one to a lane. Panics if there are fewer.
    fn load(token: Self::Token, bytes: &[u8]) -> Self;
    /// Loads the first `N` little-endian words of `source(i)` into lane `i` of `N` values.
    /// Panics if there are fewer.
    fn load_transposed<'a, const N: usize>(
        token: Self::Token,
        source: impl FnMut(usize) -> &'a [u8],
    ) -> [Self; N];
    /// Puts word `n` of `row(i)` into lane `i` of value `n`.
    fn from_rows<'a, const N: usize>(
        token: Self::Token,
        row: impl FnMut(usize) -> &'a [Self::Word; N],
    ) -> [Self; N];
    /// Undoes [`from_rows`](Self::from_rows): lane `i` goes to the `row` of `rows[i]`, if there is one.
    fn store_rows<R, const N: usize>(
        values: [Self; N],
        rows: &mut [R],
        row: impl Fn(&mut R) -> &mut [Self::Word; N],
    );

    /// Wrapping addition.
    fn wrapping_add(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn wrapping_sub(self, other: Self) -> Self;
    /// Rotates each word right.
    fn rotate_right(self, count: u32) -> Self;
    /// Rotates each word left.
    fn rotate_left(self, count: u32) -> Self;
    /// Reverses the bytes of each word.
    fn swap_bytes(self) -> Self;
    /// The same value, hidden from the optimiser; see [`Vector::opaque`](crate::Vector::opaque).
    fn opaque(self) -> Self;

    /// Each bit that two or three of the values have.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        // In SHA-2, one round's `self ^ b` is the next one's `b ^ c`.
        (self ^ b) & (b ^ c) ^ b
    }

    /// `self ^ other`, rotated left.
    #[inline(always)]
    fn xor_then_rotate(self, other: Self, count: u32) -> Self {
        (self ^ other).rotate_left(count)
    }

    /// `self`, XOR `other` rotated left by one.
    #[inline(always)]
    fn xor_rotated(self, other: Self) -> Self {
        self ^ other.rotate_left(1)
    }

    /// What [`rotate_right_16`](Self::rotate_right_16) needs. Make it once for many rotations.
    #[doc(hidden)]
    #[inline(always)]
    fn pattern_16(token: Self::Token) -> Self {
        Self::splat(token, Self::Word::default())
    }

    /// Rotates right by 16 bits. Where that is a shuffle of bytes, the optimiser would make two
    /// shuffles of 16-bit elements out of it, so the pattern is hidden from it.
    #[doc(hidden)]
    #[inline(always)]
    fn rotate_right_16(self, _pattern: Self) -> Self {
        self.rotate_right(16)
    }

    /// [`splat`](Self::splat) with this value's token.
    #[inline(always)]
    fn constant(self, word: Self::Word) -> Self {
        Self::splat(self.token(), word)
    }
}

macro_rules! scalar {
    ($word:ty) => {
        impl Word for $word {
            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a whole word"))
            }

            #[inline(always)]
            fn write(self, bytes: &mut [u8]) {
                *bytes.first_chunk_mut().expect("a whole word") = self.to_le_bytes();
            }
        }

        impl Words for $word {
            type Word = Self;
            type Token = Portable;
            const LANES: usize = 1;

            #[inline(always)]
            fn token(self) -> Portable {
                Portable
            }

            #[inline(always)]
            fn splat(_: Portable, word: Self) -> Self {
                word
            }

            #[inline(always)]
            fn from_fn(_: Portable, mut word: impl FnMut(usize) -> Self) -> Self {
                word(0)
            }

            #[inline(always)]
            fn for_each(self, mut f: impl FnMut(usize, Self)) {
                f(0, self)
            }

            #[inline(always)]
            fn load(_: Portable, bytes: &[u8]) -> Self {
                Self::read(bytes)
            }

            #[inline(always)]
            fn load_transposed<'a, const N: usize>(
                _: Portable,
                mut source: impl FnMut(usize) -> &'a [u8],
            ) -> [Self; N] {
                let bytes = &source(0)[..N * Self::BYTES];
                each!(|i| Self::read(&bytes[i * Self::BYTES..]))
            }

            #[inline(always)]
            fn from_rows<'a, const N: usize>(
                _: Portable,
                mut row: impl FnMut(usize) -> &'a [Self; N],
            ) -> [Self; N] {
                *row(0)
            }

            #[inline(always)]
            fn store_rows<R, const N: usize>(
                values: [Self; N],
                rows: &mut [R],
                row: impl Fn(&mut R) -> &mut [Self; N],
            ) {
                if let Some(first) = rows.first_mut() {
                    *row(first) = values;
                }
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn rotate_right(self, count: u32) -> Self {
                self.rotate_right(count)
            }

            #[inline(always)]
            fn rotate_left(self, count: u32) -> Self {
                self.rotate_left(count)
            }

            #[inline(always)]
            fn swap_bytes(self) -> Self {
                self.swap_bytes()
            }

            #[inline(always)]
            #[allow(asm_sub_register, unused_mut)]
            fn opaque(mut self) -> Self {
                #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
                // SAFETY: the template is a comment, so nothing runs.
                unsafe {
                    core::arch::asm!("/* {0} */", inout(reg) self, options(nomem, nostack, preserves_flags));
                }
                self
            }
        }
    };
}
scalar!(u32);
scalar!(u64);
