//! Vectors of AES blocks.

use crate::Vector;

/// One or more 128-bit lanes with AES rounds and carry-less multiplication.
///
/// Whole ciphers are in [`cipher`](crate::cipher).
pub trait Blocks: Vector {
    /// One AES round: SubBytes, ShiftRows, MixColumns, then XOR with `key`.
    fn aes_round(self, key: Self) -> Self;
    /// The last AES round: SubBytes, ShiftRows, then XOR with `key`.
    fn aes_last_round(self, key: Self) -> Self;
    /// The carry-less product of one 64-bit half of each operand: bit 0 of `HALVES` picks the
    /// high half of `self`, and bit 4 that of `other`.
    fn clmul<const HALVES: i32>(self, other: Self) -> Self;

    /// The number of interleaved parts, which a key schedule can serve together.
    #[doc(hidden)]
    const PARTS: usize = 1;
    #[doc(hidden)]
    type Part: Blocks;
    #[doc(hidden)]
    fn part(self, index: usize) -> Self::Part;
    #[doc(hidden)]
    fn from_parts(part: impl FnMut(usize) -> Self::Part) -> Self;
}

/// The hidden items of [`Blocks`], for a vector that interleaves nothing.
macro_rules! one_part {
    () => {
        type Part = Self;

        #[inline(always)]
        fn part(self, _: usize) -> Self {
            self
        }

        #[inline(always)]
        fn from_parts(mut part: impl FnMut(usize) -> Self) -> Self {
            part(0)
        }
    };
}
pub(crate) use one_part;
