//! Vectors of AES blocks.

use crate::Vector;
use crate::cipher::key_step;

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

    /// Converts between round keys and the layout that [`next_key`](Self::next_key) works in.
    #[doc(hidden)]
    #[inline(always)]
    fn flip_key_layout(self) -> Self {
        self
    }

    /// One step of the key schedule.
    #[doc(hidden)]
    #[inline(always)]
    fn next_key(self, last: Self, step: key_step::Step) -> Self {
        key_step::in_lanes(self, last, step)
    }
}
