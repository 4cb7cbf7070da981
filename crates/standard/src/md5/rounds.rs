//! MD5's compression function, on plain words or on vectors of them.
//!
//! Each of the 64 steps needs the word `b` that the step before it made, so latency bounds one
//! message. Everything that does not need `b` is added up first, and `opaque` keeps the optimiser
//! from regrouping the sum. Several independent states take their steps in turn, which fills the
//! time that each one waits.

use hashlanes_primitives::{Simd, Vector, Words, each, unroll};

use crate::tuning::rolled;

/// The integer part of 2^32 × |sin(i + 1)|, for each step `i`.
const SINES: [u32; 64] = [
    0xd76a_a478,
    0xe8c7_b756,
    0x2420_70db,
    0xc1bd_ceee,
    0xf57c_0faf,
    0x4787_c62a,
    0xa830_4613,
    0xfd46_9501,
    0x6980_98d8,
    0x8b44_f7af,
    0xffff_5bb1,
    0x895c_d7be,
    0x6b90_1122,
    0xfd98_7193,
    0xa679_438e,
    0x49b4_0821,
    0xf61e_2562,
    0xc040_b340,
    0x265e_5a51,
    0xe9b6_c7aa,
    0xd62f_105d,
    0x0244_1453,
    0xd8a1_e681,
    0xe7d3_fbc8,
    0x21e1_cde6,
    0xc337_07d6,
    0xf4d5_0d87,
    0x455a_14ed,
    0xa9e3_e905,
    0xfcef_a3f8,
    0x676f_02d9,
    0x8d2a_4c8a,
    0xfffa_3942,
    0x8771_f681,
    0x6d9d_6122,
    0xfde5_380c,
    0xa4be_ea44,
    0x4bde_cfa9,
    0xf6bb_4b60,
    0xbebf_bc70,
    0x289b_7ec6,
    0xeaa1_27fa,
    0xd4ef_3085,
    0x0488_1d05,
    0xd9d4_d039,
    0xe6db_99e5,
    0x1fa2_7cf8,
    0xc4ac_5665,
    0xf429_2244,
    0x432a_ff97,
    0xab94_23a7,
    0xfc93_a039,
    0x655b_59c3,
    0x8f0c_cc92,
    0xffef_f47d,
    0x8584_5dd1,
    0x6fa8_7e4f,
    0xfe2c_e6e0,
    0xa301_4314,
    0x4e08_11a1,
    0xf753_7e82,
    0xbd3a_f235,
    0x2ad7_d2bb,
    0xeb86_d391,
];

/// Each round repeats four rotations.
const ROTATIONS: [[u32; 4]; 4] =
    [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];

/// Which word of the block each step takes.
const WORD_INDICES: [u8; 64] = {
    let (mut indices, mut i) = ([0; 64], 0);
    while i < 64 {
        indices[i] = ([i, 5 * i + 1, 3 * i + 5, 7 * i][i / 16] % 16) as u8;
        i += 1;
    }
    indices
};

/// The sum that a step of round `ROUND` rotates.
#[inline(always)]
fn sum<W: Words<Word = u32>, const ROUND: usize>([a, b, c, d]: [W; 4], word: W, sine: u32) -> W {
    b.token().enter(
        #[inline(always)]
        || {
            // With AVX-512, any function of three values is one instruction.
            let ternary = const { <W::Token as Simd>::Wide::LANES == 4 };
            let subtracts = ROUND == 3 && !ternary && W::LANES > 1;
            let constant = word.constant(sine.wrapping_sub(subtracts.into()));
            let early = a.wrapping_add(word.wrapping_add(constant)).opaque();
            match ROUND {
                0 => early.wrapping_add((c ^ d) & b ^ d),
                1 if ternary => early.wrapping_add((b ^ c) & d ^ c),
                // The halves of the selection share no bit, so the one without `b` is added early.
                1 => early.wrapping_add(c & !d).opaque().wrapping_add(b & d),
                2 if ternary => early.wrapping_add(c ^ d ^ b),
                2 => early.wrapping_add((c ^ d).opaque() ^ b),
                _ if !subtracts => early.wrapping_add((b | !d) ^ c),
                // SSE and AVX2 have and-not, but no not. This is the function's complement, and
                // adding `!x` is subtracting `x + 1`.
                _ => early.wrapping_sub(!b & d ^ c),
            }
        },
    )
}

/// One quarter of a round, for each state.
#[inline(always)]
fn four_steps<W: Words<Word = u32>, const N: usize, const ROUND: usize>(
    working: &mut [[W; 4]; N],
    blocks: &[[W; 16]; N],
    quarter: usize,
) {
    unroll!(I in [0, 1, 2, 3] {
        let step = 16 * ROUND + 4 * quarter + I;
        let index = usize::from(WORD_INDICES[step]) % 16;
        // Each `opaque` keeps the states in step.
        let sums: [W; N] =
            each!(|n| sum::<W, ROUND>(working[n], blocks[n][index], SINES[step]).opaque());
        let turned: [W; N] = each!(|n| sums[n].rotate_left(ROTATIONS[ROUND][I]).opaque());
        *working = each!(|n| {
            let [_, b, c, d] = working[n];
            [d, turned[n].wrapping_add(b).opaque(), b, c]
        });
    });
}

/// `meanwhile` is called in each round with its number, for work that can fill the waits.
#[inline(always)]
pub(super) fn compress<W: Words<Word = u32>, const N: usize>(
    states: [[W; 4]; N],
    blocks: &[[W; 16]; N],
    mut meanwhile: impl FnMut(usize),
) -> [[W; 4]; N] {
    let mut working = states;
    unroll!(ROUND in [0, 1, 2, 3] {
        states[0][0].token().frame(#[inline(always)] || {
            if const { N == 1 } {
                unroll!(QUARTER in [0, 1, 2, 3] {
                    four_steps::<W, N, ROUND>(&mut working, blocks, QUARTER);
                });
            } else {
                for quarter in rolled(4) {
                    four_steps::<W, N, ROUND>(&mut working, blocks, quarter);
                }
            }
            meanwhile(ROUND);
        });
    });
    each!(|n| each!(|i| states[n][i].wrapping_add(working[n][i])))
}
