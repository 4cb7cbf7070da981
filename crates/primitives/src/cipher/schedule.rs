//! The key schedule, sliced and with a short critical path.
//!
//! **Sliced.** An S-box instruction serves sixteen bytes and a key step needs four, so one vector
//! holds the same word of four keys. (`aeskeygenassist` is slower on most CPUs, and has no wide
//! form.)
//!
//! **Short.** Let `T[m]` be the last word of step `m`'s 128 bits, and `H` the number of such steps
//! in a key. Expanding the running XOR gives
//!
//! ```text
//! T[m]         = S(T[m - 1]) ^ T[m - 4H]      with rotation and constant where the cipher has them
//! words 2, 3   = T[m] ^ T[m - H], T[m]
//! words 0, 1   = words 2, 3 ^ words 2, 3 of step m - 2H
//! ```
//!
//! so only the first line is a chain. Its rotation, and the ShiftRows that comes with a last AES
//! round, only move bytes, and after `4H` steps they have moved them back. So `T` stays in a moving
//! *frame*, the chain is one instruction for each step, and the bytes are put in place beside it.

use crate::portable::SHIFT_ROWS;
use crate::{Blocks, Simd, X, each, transpose32, unroll};

pub(super) const ROUND_CONSTANTS: [u8; 14] =
    [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d];

/// Runs `K` key schedules of `H` halves each. `round` gets the next `H` round keys of all of them,
/// `COUNT` times, and the `H` after those are returned.
#[inline(always)]
pub(super) fn run<B: Blocks, const K: usize, const H: usize, const COUNT: usize>(
    keys: [[B; H]; K],
    mut round: impl FnMut([[B; K]; H]),
) -> [[B; K]; H] {
    const { assert!(B::PARTS <= 4, "key schedules take at most four interleaved vectors") };
    // The four in a slice are different keys, or the registers of one. Spare places repeat the
    // last, and what they would compute is never used.
    if const { B::PARTS < K && K <= 4 } {
        let last = sliced::<B, H, COUNT>(
            each!(|h| each!(|i| keys[i.min(K - 1)][h])),
            #[inline(always)]
            |slices| round(by_keys(slices)),
        );
        by_keys(last)
    } else {
        let last = sliced::<X<B::Part, K>, H, COUNT>(
            each!(|h| each!(|i| X(each!(|k| keys[k][h].part(i.min(B::PARTS - 1)))))),
            #[inline(always)]
            |slices| round(by_parts(slices)),
        );
        by_parts(last)
    }
}

#[inline(always)]
fn by_keys<B: Blocks, const K: usize, const H: usize>(slices: [[B; 4]; H]) -> [[B; K]; H] {
    each!(|h| each!(|k| slices[h][k]))
}

#[inline(always)]
fn by_parts<B: Blocks, const K: usize, const H: usize>(
    slices: [[X<B::Part, K>; 4]; H],
) -> [[B; K]; H] {
    each!(|h| each!(|k| B::from_parts(
        #[inline(always)]
        |i| slices[h][i].0[k]
    )))
}

/// [`run`] for four keys.
#[inline(always)]
fn sliced<B: Blocks, const H: usize, const COUNT: usize>(
    keys: [[B; 4]; H],
    mut round: impl FnMut([[B; 4]; H]),
) -> [[B; 4]; H] {
    // Given the patterns, the optimiser splits each shuffle or merges it into others, at a loss.
    let frames = core::hint::black_box(const { &Frames::<H>::new() });
    let words: [[B; 4]; H] = each!(|h| transpose32(keys[h]));
    // Turn `n` finds `T[m - 4H]` in `framed[n % 4]`, and words 2, 3 of step `m - 2H` in
    // `pairs[n % 2]`. Before the first turn, these are the schedule's recurrences run backwards.
    let mut framed: [[B; H]; 4] = each!(|n| each!(|h| {
        let [a, b, c, d] = words[h];
        reframe([a ^ b ^ (c ^ d), b ^ d, c ^ d, d][n], &frames.enter, n, h)
    }));
    let mut pairs: [[[B; 2]; H]; 2] = each!(|n| each!(|h| {
        let [_, b, c, d] = words[h];
        if n == 0 { pair(b ^ c, c ^ d) } else { pair(c, d) }
    }));
    let mut latest: [B; H] = each!(|h| words[h][3]);
    let mut chain = latest[H - 1];

    if const { B::Token::REGISTERS == 0 } {
        for n in 0..COUNT {
            round(turn(frames, n, &mut chain, &mut latest, &mut framed[n % 4], &mut pairs[n % 2]));
        }
    } else {
        // Unrolled, the history can live in registers.
        unroll!(N in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] {
            if const { N < COUNT } {
                chain.token().frame(
                    #[inline(always)]
                    || round(turn(frames, N, &mut chain, &mut latest, &mut framed[N % 4], &mut pairs[N % 2])),
                );
            }
        });
    }
    turn(frames, COUNT, &mut chain, &mut latest, &mut framed[COUNT % 4], &mut pairs[COUNT % 2])
}

/// The next `H` steps.
#[inline(always)]
fn turn<B: Blocks, const H: usize>(
    frames: &Frames<H>,
    n: usize,
    chain: &mut B,
    latest: &mut [B; H],
    framed: &mut [B; H],
    pairs: &mut [[B; 2]; H],
) -> [[B; 4]; H] {
    each!(|h| {
        let older = match h {
            0 => framed[h] ^ B::splat_word(chain.token(), frames.constants[n]),
            _ => framed[h],
        };
        *chain = chain.aes_last_round(older);
        let last = reframe(*chain, &frames.leave, n, h);
        let high = pair(last ^ latest[h], last);
        let low = [high[0] ^ pairs[h][0], high[1] ^ pairs[h][1]];
        (framed[h], latest[h], pairs[h]) = (*chain, last, high);
        [
            low[0].unpack_low::<u64>(high[0]),
            low[0].unpack_high::<u64>(high[0]),
            low[1].unpack_low::<u64>(high[1]),
            low[1].unpack_high::<u64>(high[1]),
        ]
    })
}

#[inline(always)]
fn reframe<B: Blocks, const H: usize>(
    words: B,
    shuffles: &[[[u8; 16]; H]; 4],
    n: usize,
    h: usize,
) -> B {
    let back_in_place = n % 4 == 3 && h == H - 1;
    if back_in_place { words } else { words.shuffle_bytes(shuffles[n % 4][h]) }
}

/// Two words of keys 0 and 1, then of keys 2 and 3.
#[inline(always)]
fn pair<B: Blocks>(first: B, second: B) -> [B; 2] {
    [first.unpack_low::<u32>(second), first.unpack_high::<u32>(second)]
}

/// The shuffles into and out of each step's frame, by turn and half.
#[repr(align(16))]
struct Frames<const H: usize> {
    enter: [[[u8; 16]; H]; 4],
    leave: [[[u8; 16]; H]; 4],
    /// Each turn's round constant, in its frame.
    constants: [u32; 14],
}

impl<const H: usize> Frames<H> {
    const fn new() -> Self {
        let mut frames =
            Self { enter: [[[0; 16]; H]; 4], leave: [[[0; 16]; H]; 4], constants: [0; 14] };
        let mut i = 0;
        while i < 16 {
            let (mut shifted, mut step) = (i, 0);
            while step < 4 * H {
                shifted = SHIFT_ROWS[shifted] as usize;
                // By now the words should have rotated once for each turn begun.
                let source = shifted / 4 * 4 + (shifted + 3 - step / H) % 4;
                frames.enter[step / H][step % H][i] = source as u8;
                frames.leave[step / H][step % H][source] = i as u8;
                step += 1;
            }
            i += 1;
        }
        let mut n = 0;
        while n < ROUND_CONSTANTS.len() {
            frames.constants[n] = (ROUND_CONSTANTS[n] as u32) << (8 * ((n + 1) % 4));
            n += 1;
        }
        frames
    }
}
