//! Threefish with `N` words, 4 or 8, on plain words or on vectors of them.

use hashlanes_primitives::{Words, array, unroll};

use crate::paired_lanes::in_own_frame;

/// The key's extra word is the XOR of this and all the others.
const KEY_PARITY: u64 = 0x1bd1_1bda_a9fc_1a22;

/// The rotation in `round` of `pair`, with `words` words.
const fn rotation(words: usize, round: usize, pair: usize) -> u32 {
    const OF_4: [[u32; 2]; 8] =
        [[14, 16], [52, 57], [23, 40], [5, 37], [25, 33], [46, 12], [58, 22], [32, 32]];
    const OF_8: [[u32; 4]; 8] = [
        [46, 36, 19, 37],
        [33, 27, 14, 42],
        [17, 49, 36, 39],
        [44, 9, 54, 56],
        [39, 30, 34, 24],
        [13, 50, 10, 17],
        [25, 29, 39, 43],
        [8, 35, 56, 22],
    ];
    if words == 4 { OF_4[round % 8][pair] } else { OF_8[round % 8][pair] }
}

/// Where the word in `place` during `round` stood before the first. Every fourth round, the
/// reorderings have brought all words home.
const fn origin(words: usize, round: usize, place: usize) -> usize {
    let (mut place, mut n) = (place, 0);
    while n < round % 4 {
        place = if words == 4 { [0, 3, 2, 1][place] } else { [2, 1, 4, 7, 6, 5, 0, 3][place] };
        n += 1;
    }
    place
}

/// The extended key and tweak, each repeated so that any subkey's words are consecutive.
struct Schedule<W, const N: usize> {
    key: [W; 17],
    tweak: [W; 4],
}

impl<W: Words<Word = u64>, const N: usize> Schedule<W, N> {
    #[inline(always)]
    fn new(key: [W; N], [low, high]: [W; 2]) -> Self {
        let mut parity = low.constant(KEY_PARITY);
        for word in key {
            parity = parity ^ word;
        }
        let key = each!(|i| if i % (N + 1) == N { parity } else { key[i % (N + 1)] });
        Self { key, tweak: [low, high, low ^ high, low] }
    }

    #[inline(always)]
    fn inject(&self, v: &mut [W; N], s: usize) {
        let (key, tweak) = (&self.key[s % (N + 1)..], &self.tweak[s % 3..]);
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
            if let Some(word) = v.get_mut(I) {
                // Each sum is hidden, or the optimiser would add its parts one after another.
                *word = word.wrapping_add(match N - I {
                    3 => key[I].wrapping_add(tweak[0]).opaque(),
                    2 => key[I].wrapping_add(tweak[1]).opaque(),
                    1 => key[I].wrapping_add(key[I].constant(s as u64)).opaque(),
                    _ => key[I],
                });
            }
        });
    }

    /// Rounds `8 * pass` to `8 * pass + 7`, with their two injections.
    #[inline(always)]
    fn eight_rounds(&self, v: &mut [W; N], pass: usize) {
        unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7] {
            in_own_frame::<W>(v[0].token(), #[inline(always)] || {
                if const { ROUND.is_multiple_of(4) } {
                    self.inject(v, 2 * pass + ROUND / 4);
                }
                unroll!(PAIR in [0, 1, 2, 3] {
                    if const { PAIR < N / 2 } {
                        let (even, odd, count) = const { mixes(N, ROUND)[PAIR] };
                        v[even] = v[even].wrapping_add(v[odd]);
                        v[odd] = v[odd].rotate_left(count) ^ v[even];
                    }
                });
            });
        });
    }
}

/// The two words and the rotation of each mix in a round, when the words are never moved.
const fn mixes(words: usize, round: usize) -> [(usize, usize, u32); 4] {
    let (mut mixes, mut pair) = ([(0, 0, 0); 4], 0);
    while pair < words / 2 {
        let (even, odd) = (origin(words, round, 2 * pair), origin(words, round, 2 * pair + 1));
        mixes[pair] = (even, odd, rotation(words, round, pair));
        pair += 1;
    }
    mixes
}

/// The next chaining value: the block, encrypted under the last one, XOR the block.
#[inline(always)]
pub(super) fn compress<W: Words<Word = u64>, const N: usize>(
    chain: [W; N],
    block: [W; N],
    tweak: [W; 2],
) -> [W; N] {
    let (schedule, mut v) = (Schedule::new(chain, tweak), block);
    if const { W::LANES == 1 } {
        // Scalar units have no time to spare for a loop.
        unroll!(PASS in [0, 1, 2, 3, 4, 5, 6, 7, 8] { schedule.eight_rounds(&mut v, PASS) });
    } else {
        for pass in 0..9 {
            schedule.eight_rounds(&mut v, pass);
        }
    }
    schedule.inject(&mut v, 18);
    array::xor(v, block)
}

/// [`compress`] under a chaining value of zeros, for constants.
pub(super) const fn compress_first<const N: usize>(block: [u64; N], tweak: [u64; 2]) -> [u64; N] {
    let tweak = [tweak[0], tweak[1], tweak[0] ^ tweak[1]];
    let (mut v, mut round) = (block, 0);
    loop {
        if round % 4 == 0 {
            let s = round / 4;
            let parity_word = N - s % (N + 1);
            if parity_word < N {
                v[parity_word] = v[parity_word].wrapping_add(KEY_PARITY);
            }
            v[N - 3] = v[N - 3].wrapping_add(tweak[s % 3]);
            v[N - 2] = v[N - 2].wrapping_add(tweak[(s + 1) % 3]);
            v[N - 1] = v[N - 1].wrapping_add(s as u64);
        }
        if round == 72 {
            break;
        }
        let (mixes, mut pair) = (mixes(N, round), 0);
        while pair < N / 2 {
            let (even, odd, count) = mixes[pair];
            v[even] = v[even].wrapping_add(v[odd]);
            v[odd] = v[odd].rotate_left(count) ^ v[even];
            pair += 1;
        }
        round += 1;
    }
    let mut i = 0;
    while i < N {
        v[i] ^= block[i];
        i += 1;
    }
    v
}
