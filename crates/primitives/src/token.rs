//! Capability tokens: what each family of instructions offers a kernel.

use crate::sealed::Sealed;
use crate::{Blocks, Vector};

/// Proof that the CPU has a back end's vector instructions.
///
/// Every back end has all three vector sizes; those wider than its registers use several.
pub trait Simd: Copy + Send + Sync + Sealed + 'static {
    /// The number of vector registers, which is 0 on the portable back end.
    const REGISTERS: usize;
    /// Whether this is the portable back end, where scalar code is faster than emulated vectors.
    const PORTABLE: bool = Self::REGISTERS == 0;
    /// Whether there are 512-bit registers on which [`Vector`]'s field operations and byte
    /// permutations are one instruction each. Elsewhere they work, but slowly.
    const GFNI: bool = false;
    /// Whether one instruction rotates, and one combines three vectors: AVX-512, or Arm's SHA-3.
    const TERNARY: bool = Self::Wide::LANES == 4;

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

    /// [`enter`](Self::enter) in a debug build only, for a part of a kernel that must not stay a call.
    #[doc(hidden)]
    #[inline(always)]
    fn frame<R>(self, f: impl FnOnce() -> R) -> R {
        if const { cfg!(debug_assertions) } { self.enter(f) } else { f() }
    }
}

/// A few instructions as a function of their own, which the optimiser simplifies once and then inlines.
/// Code that is always inlined is copied first and simplified later, which takes longer to build.
macro_rules! step {
    ($token:expr, $value:expr) => {
        $token.enter(
            #[inline(always)]
            move || $value,
        )
    };
}
pub(crate) use step;

/// Defines [`Simd::enter`] for a token whose constructor checks `$features`.
#[allow(unused_macros)]
macro_rules! enter_with {
    ($features:literal) => {
        #[inline(always)]
        fn enter<R>(self, f: impl FnOnce() -> R) -> R {
            #[inline]
            #[target_feature(enable = $features)]
            fn with_features<R>(f: impl FnOnce() -> R) -> R {
                f()
            }
            // SAFETY: the token's `new` saw these features in a `Cpu`.
            unsafe { with_features(f) }
        }
    };
}
#[allow(unused_imports)]
pub(crate) use enter_with;

/// Proof that the vectors also have AES rounds and carry-less multiplication.
pub trait Aes: Simd<V128: Blocks, V256: Blocks, V512: Blocks, Wide: Blocks> {}

/// Proof that the CPU has SHA-1 instructions.
///
/// Every vector here holds its four words in the order that [`reorder`](Self::reorder) gives.
/// Between rounds, the instructions keep no `e`: they derive it from the `a` of four rounds
/// earlier. So a *working state* is `a b c d` now, followed by `a b c d` four rounds ago.
pub trait Sha1Instructions: Simd {
    /// Turns four words from their natural order into the instructions' order, or back.
    fn reorder(words: Self::V128) -> Self::V128;
    /// A block's first four rounds, from the state `[a b c d, e 0 0 0]` to a working state.
    fn first_rounds(state: [Self::V128; 2], words: Self::V128) -> [Self::V128; 2];
    /// Four later rounds on a working state. `STAGE`, from 0 to 3, is the round's number divided
    /// by 20. The round constant is added here.
    fn four_rounds<const STAGE: i32>(
        working: [Self::V128; 2],
        words: Self::V128,
    ) -> [Self::V128; 2];
    /// Ends a block: adds a working state to the state `[a b c d, e 0 0 0]`.
    fn add_working(state: [Self::V128; 2], working: [Self::V128; 2]) -> [Self::V128; 2];
    /// The next four schedule words, from the last sixteen, oldest first.
    fn next_words(words: [Self::V128; 4]) -> Self::V128;
}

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

/// Proof of SHA-512 instructions. A state is its eight words in order, two to a vector.
pub trait Sha512Unit: Simd {
    /// Two rounds, given their sums of schedule word and round constant.
    fn two_rounds(state: [Self::V128; 4], sums: Self::V128) -> [Self::V128; 4];
    /// The two schedule words that follow these sixteen.
    fn next_words(words: [Self::V128; 8]) -> Self::V128;
}

/// The token of the portable back end, and of scalar words. Any CPU has it.
#[derive(Clone, Copy, Debug)]
pub struct Portable;
