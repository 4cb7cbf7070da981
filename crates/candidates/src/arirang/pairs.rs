//! The two ways to hold the pair of words that the halves of a step work on.

use core::marker::PhantomData;

use hashlanes_primitives::{Blocks, Vector, X};

use super::sizes::Size;

pub(super) trait Pairs<B: Blocks> {
    type Pair: Vector;

    /// From a word in each half of a lane, as the chaining value has them.
    fn from_halves(halves: B) -> Self::Pair;
    fn to_halves(pair: Self::Pair) -> B;
    /// From two results of [`Size::word`].
    fn from_words(low: B, high: B) -> Self::Pair;
    fn exchange(pair: Self::Pair) -> Self::Pair;
    /// G of each word, with the words exchanged.
    fn g(pair: Self::Pair) -> Self::Pair;
    /// Rotates each word left by its own count.
    fn rotate(pair: Self::Pair, counts: [u32; 2]) -> Self::Pair;
}

/// A word in each half of a lane.
pub(super) struct Together<S>(PhantomData<S>);

impl<S: Size, B: Blocks> Pairs<B> for Together<S> {
    type Pair = B;

    #[inline(always)]
    fn from_halves(halves: B) -> B {
        halves
    }

    #[inline(always)]
    fn to_halves(pair: B) -> B {
        pair & pair.number(u128::from(u64::MAX >> (64 - S::WORD_BITS)) * (1 << 64 | 1))
    }

    #[inline(always)]
    fn from_words(low: B, high: B) -> B {
        low.unpack_low::<u64>(high)
    }

    #[inline(always)]
    fn exchange(pair: B) -> B {
        pair.shuffle32::<2, 3, 0, 1>()
    }

    #[inline(always)]
    fn g(pair: B) -> B {
        S::g(pair)
    }

    #[inline(always)]
    fn rotate(pair: B, counts: [u32; 2]) -> B {
        S::rotate(pair, counts)
    }
}

/// Each 32-bit word fills a register. ShiftRows then does nothing, so G needs no shuffle. It pays
/// for one message if a rotation is one instruction, as it is on every token with GFNI.
pub(super) struct Apart;

impl<B: Blocks> Pairs<B> for Apart {
    type Pair = X<B, 2>;

    #[inline(always)]
    fn from_halves(halves: B) -> X<B, 2> {
        X([halves.shuffle32::<0, 0, 0, 0>(), halves.shuffle32::<2, 2, 2, 2>()])
    }

    #[inline(always)]
    fn to_halves(X([low, high]): X<B, 2>) -> B {
        low.unpack_low::<u64>(high).shr::<u64>(32)
    }

    #[inline(always)]
    fn from_words(low: B, high: B) -> X<B, 2> {
        X([low, high])
    }

    #[inline(always)]
    fn exchange(X([low, high]): X<B, 2>) -> X<B, 2> {
        X([high, low])
    }

    #[inline(always)]
    fn g(X(words): X<B, 2>) -> X<B, 2> {
        X(each!(|i| words[1 - i].aes_round(words[0].number(0))))
    }

    #[inline(always)]
    fn rotate(X(words): X<B, 2>, counts: [u32; 2]) -> X<B, 2> {
        X(each!(|i| words[i].rotate_left::<u32>(counts[i])))
    }
}
