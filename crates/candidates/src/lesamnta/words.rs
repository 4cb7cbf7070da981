//! The word functions F and G of each size. A word takes one lane of a vector.

use hashlanes_primitives::Blocks;

use super::Lesamnta;
use crate::aes_family::{HalfMix, ZERO, bytes, shifted_to};

pub(super) const ROUNDS: usize = 32;

/// The words of one size, four of which fill `N` pieces of 16 bytes.
pub(super) trait WordFunctions<const N: usize> {
    const CONSTANTS: [[u8; 16]; ROUNDS];

    fn unpack<B: Blocks>(pieces: [B; N]) -> [B; 4];
    fn pack<B: Blocks>(words: [B; 4]) -> [B; N];
    /// `F(word) ^ other`.
    fn f<B: Blocks>(word: B, other: B) -> B;
    fn g<B: Blocks>(word: B) -> B;
}

/// The round constants, given where the last byte of each half of a word lies.
const fn constants(first_half: usize, second_half: usize) -> [[u8; 16]; ROUNDS] {
    let (mut constants, mut round) = ([[0; 16]; ROUNDS], 0);
    while round < ROUNDS {
        constants[round][first_half] = 2 * round as u8 + 1;
        constants[round][second_half] = 2 * round as u8;
        round += 1;
    }
    constants
}

/// Exchanges the first and third quarters of `len` bytes.
const fn exchanged(index: usize, len: usize) -> usize {
    if index % (len / 2) < len / 4 { index ^ (len / 2) } else { index }
}

/// Byte `n` of a word lies at `2n`, in row 0 or 2. The odd bytes are noise.
impl WordFunctions<2> for Lesamnta<256> {
    const CONSTANTS: [[u8; 16]; ROUNDS] = constants(6, 14);

    #[inline(always)]
    fn unpack<B: Blocks>([a, b]: [B; 2]) -> [B; 4] {
        [
            a.unpack_low::<u8>(a),
            a.unpack_high::<u8>(a),
            b.unpack_low::<u8>(b),
            b.unpack_high::<u8>(b),
        ]
    }

    #[inline(always)]
    fn pack<B: Blocks>(words: [B; 4]) -> [B; 2] {
        let packed: [B; 4] = each!(|n| words[n].shuffle_bytes(const { bytes!(|i| 2 * (i % 8)) }));
        each!(|n| packed[2 * n].unpack_low::<u64>(packed[2 * n + 1]))
    }

    /// With rows 1 and 3 zero, MixColumns is the 2 × 2 mix, plus twice the S-box of zero.
    #[inline(always)]
    fn f<B: Blocks>(mut word: B, other: B) -> B {
        const PLACE: [u8; 16] = bytes!(|i| match i % 4 {
            0 => i,
            2 => (shifted_to(i) + 4) % 16,
            _ => ZERO,
        });
        let key = word.constant([0xc6; 16]);
        for _ in 0..3 {
            word = word.shuffle_bytes(PLACE).aes_round(key);
        }
        word.shuffle_bytes(PLACE).aes_round(key ^ other)
    }

    #[inline(always)]
    fn g<B: Blocks>(word: B) -> B {
        word.shuffle_bytes(const { bytes!(|i| 2 * (shifted_to(i) % 8)) })
            .aes_round(word.number(0))
            .shuffle_bytes(const { bytes!(|i| exchanged(i / 2, 8)) })
    }
}

impl WordFunctions<4> for Lesamnta<512> {
    const CONSTANTS: [[u8; 16]; ROUNDS] = constants(7, 15);

    #[inline(always)]
    fn unpack<B: Blocks>(pieces: [B; 4]) -> [B; 4] {
        pieces
    }

    #[inline(always)]
    fn pack<B: Blocks>(words: [B; 4]) -> [B; 4] {
        words
    }

    #[inline(always)]
    fn f<B: Blocks>(word: B, other: B) -> B {
        let zero = word.number(0);
        word.aes_round(zero).aes_round(zero).aes_round(zero).aes_round(other)
    }

    #[inline(always)]
    fn g<B: Blocks>(word: B) -> B {
        const MIX: HalfMix = HalfMix::new([1, 1, 2, 10, 9, 8, 1, 4], bytes!(|i| exchanged(i, 16)));
        MIX.apply(word)
    }
}
