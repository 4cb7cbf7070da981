//! One Skein-512 message, with the even words in one 256-bit vector and the odd words in another.
//!
//! The odd words, whose rotation is the slow step, stay put. The even words move to meet them: by
//! turns within their 128-bit lanes, and across them.

use hashlanes_primitives::{Packed, Simd, SimdKernel, Vector, Word, Words, each, unroll};

use super::chaining::{State, for_each_due, scalar};
use super::threefish::{KEY_PARITY, mixes};

/// The pair of words that each element holds at an injection.
const PAIRS: [usize; 4] = [0, 1, 3, 2];

/// The rotation of each element in each round.
const ROTATIONS: [[u64; 4]; 8] = {
    let (mut rotations, mut n) = ([[0; 4]; 8], 0);
    while n < 32 {
        let (_, odd, count) = mixes(8, n / 4)[n % 4];
        rotations[n / 4][PAIRS[odd / 2]] = count as u64;
        n += 1;
    }
    rotations
};

pub(super) struct OneState<'a> {
    pub(super) state: &'a mut State<8>,
    pub(super) blocks: &'a [u8],
}

impl SimdKernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::REGISTERS == 0 || S::Wide::LANES == 1 } {
            scalar(self.state, self.blocks);
        } else {
            let ([chain, waiting], position) = self.state;
            let mut halves: [S::V256; 2] =
                each!(|half| vector(simd, each!(|i| chain[2 * PAIRS[i] + half])));
            for_each_due(
                waiting,
                position,
                self.blocks,
                #[inline(always)]
                |block, tweak| halves = compress(halves, block, tweak),
            );
            for half in 0..2 {
                Packed::new(halves[half]).for_each(|i, word| chain[2 * PAIRS[i] + half] = word);
            }
        }
    }
}

#[inline(always)]
fn vector<V: Vector>(token: V::Token, words: [u64; 4]) -> V {
    Packed::<V, u64>::from_fn(token, |i| words[i]).vector()
}

#[inline(always)]
fn swap_lanes<V: Vector>(v: V) -> V {
    V::from_lanes(
        #[inline(always)]
        |i| v.lane(1 - i),
    )
    .opaque()
}

#[inline(always)]
fn swap_within_lanes<V: Vector>(v: V) -> V {
    v.shuffle32::<2, 3, 0, 1>().opaque()
}

/// The extended key's words `s`, `s + 2`, `s + 4` and `s + 6`, for each `s` below 9.
#[inline(always)]
fn key_vectors<V: Vector>([even, odd]: [V; 2]) -> [V; 9] {
    let token = even.token();
    let sum = even ^ odd;
    let sum = sum ^ swap_within_lanes(sum);
    let parity = sum ^ V::splat_word(token, KEY_PARITY) ^ swap_lanes(sum);
    let mut words = [[0; 32]; 2];
    even.store(&mut words[0]);
    odd.store(&mut words[1]);
    let words = core::hint::black_box(&words);
    let splats: [V; 9] = each!(|i| match i {
        8 => parity,
        _ => V::splat_word(token, u64::read(&words[i % 2][8 * PAIRS[i / 2]..])).opaque(),
    });
    let (second, upper) = (vector::<V>(token, [0, !0, !0, 0]), vector::<V>(token, [0, 0, !0, !0]));
    let pairs: [V; 9] = each!(|s| second.select(splats[(s + 2) % 9], splats[s]).opaque());
    each!(|s| match s {
        0 => even,
        1 => odd,
        _ => upper.select(pairs[(s + 4) % 9], pairs[s]).opaque(),
    })
}

#[inline(always)]
fn compress<V: Vector>(chain: [V; 2], block: &[u8], [low, high]: [u64; 2]) -> [V; 2] {
    let token = chain[0].token();
    let block: [V; 2] =
        each!(|half| vector::<V>(token, each!(|i| u64::read(&block[8 * (2 * PAIRS[i] + half)..])))
            .opaque());
    let tweaks: [V; 3] = each!(|i| V::splat_word(token, [low, high, low ^ high][i]));
    let (word_5, word_6) = (vector::<V>(token, [0, 0, 0, !0]), vector::<V>(token, [0, 0, !0, 0]));
    let keys = key_vectors(chain);
    let [mut even, mut odd] = block;
    unroll!(S in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18] {
        token.enter(#[inline(always)] || {
            let even_key = keys[S % 9].add::<u64>(tweaks[(S + 1) % 3] & word_6);
            let odd_key = keys[(S + 1) % 9].add::<u64>(tweaks[S % 3] & word_5).add::<u64>(vector(token, [0, 0, S as u64, 0]));
            odd = odd.add::<u64>(odd_key.opaque()).opaque();
            even = even.add::<u64>(even_key.opaque()).opaque();
            if S < 18 {
                [even, odd] = four_rounds([even, odd], S % 2);
            }
        });
    });
    [even ^ block[0], odd ^ block[1]]
}

#[inline(always)]
fn four_rounds<V: Vector>([mut even, mut odd]: [V; 2], half: usize) -> [V; 2] {
    let token = even.token();
    unroll!(ROUND in [0, 1, 2, 3] {
        let counts = ROTATIONS[4 * half + ROUND];
        let left = odd.shl_each::<u64>(vector(token, counts));
        let right = odd.shr_each::<u64>(vector(token, each!(|i| 64 - counts[i])));
        even = even.add::<u64>(odd);
        odd = (left | right) ^ even;
        even = if ROUND % 2 == 0 { swap_within_lanes(even) } else { swap_lanes(even) };
    });
    [even, odd]
}
