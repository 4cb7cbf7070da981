//! Capability tokens: what each family of instructions offers a kernel.

use crate::sealed::Sealed;
use crate::{Blocks, Vector};

/// Proof that the CPU has a back end's vector instructions.
///
/// Every back end has all three vector sizes; those wider than its registers use several.
pub trait Simd: Copy + Send + Sync + Sealed + 'static {
    /// The number of vector registers. It is 0 on the portable back end, where scalar code is
    /// faster than emulated vectors.
    const REGISTERS: usize;
    /// Whether there are 512-bit registers on which [`Vector`]'s field operations and byte
    /// permutations are one instruction each. Elsewhere they work, but slowly.
    const GFNI: bool = false;

    /// One 128-bit lane.
    type V128: Vector<Token = Self, Lane = Self::V128>;
    /// Two 128-bit lanes.
    type V256: Vector<Token = Self, Lane = Self::V128>;
    /// Four 128-bit lanes.
    type V512: Vector<Token = Self, Lane = Self::V128>;
    /// The widest vector that is one register.
    type Wide: Vector<Token = Self, Lane = Self::V128>;

    /// Calls `f` in a function that has this token's target features.
    ///
    /// Inside a kernel this is a safe place to cut: the optimiser may inline the call or not, and
    /// an unoptimised build gives it a stack frame of its own. Mark `f` `#[inline(always)]`.
    fn enter<R>(self, f: impl FnOnce() -> R) -> R;
}

/// Proof that the vectors also have AES rounds and carry-less multiplication.
pub trait Aes: Simd<V128: Blocks, V256: Blocks, V512: Blocks, Wide: Blocks> {}

/// Proof that the CPU has SHA-256 instructions.
pub trait Sha256Unit: Simd {
    /// Turns the words `[a b c d, e f g h]` into the order that the instructions use.
    fn pack(state: [Self::V128; 2]) -> [Self::V128; 2];
    /// Undoes [`pack`](Self::pack).
    fn unpack(state: [Self::V128; 2]) -> [Self::V128; 2];
    /// Four rounds on a packed state, given four sums of schedule word and round constant.
    fn four_rounds(state: [Self::V128; 2], sums: Self::V128) -> [Self::V128; 2];
    /// The next four schedule words, from the last sixteen, oldest first.
    fn next_words(words: [Self::V128; 4]) -> Self::V128;
}

/// The token of the portable back end, and of scalar words. Any CPU has it.
#[derive(Clone, Copy, Debug)]
pub struct Portable;
