//! Skein's chaining mode, UBI, one block behind its input.
//!
//! The last block's tweak says that it is the last, so a block waits in the state until the next
//! one arrives. The padding ends with the zero block of the output stage and one more to push that
//! through, so the whole hash runs in lanes.

use hashlanes_core::widths::{load_words, store_words};
use hashlanes_core::{Inputs, MAX_WIDTH, Padding};
use hashlanes_primitives::{Portable, Simd, Words};

use super::threefish::{compress, compress_first};

/// The chaining value and the waiting block, then the position.
pub(super) type State<const N: usize> = ([[u64; N]; 2], Position);

/// The bytes taken so far, the waiting block included, and the message's length, which is
/// `u64::MAX` until it is padded.
type Position = [u64; 2];

// The fields in the high word of a tweak.
const CONFIGURATION: u64 = 4 << 56;
const MESSAGE: u64 = 48 << 56;
const OUTPUT: u64 = 63 << 56;
const FIRST: u64 = 1 << 62;
const LAST: u64 = 1 << 63;

/// The state after the configuration block.
pub(super) const fn initial<const N: usize>(digest_len: usize) -> State<N> {
    let mut block = [0; N];
    (block[0], block[1]) = (u64::from_le_bytes(*b"SHA3\x01\0\0\0"), 8 * digest_len as u64);
    ([compress_first(block, [32, CONFIGURATION | FIRST | LAST]), [0; N]], [0, u64::MAX])
}

#[inline]
pub(super) fn pad<const N: usize>((_, position): &mut State<N>, length: u64, last: &mut Padding) {
    position[1] = length;
    if length == 0 {
        last.push(&[0]);
    }
    last.zeros_leaving(0);
    last.push(&[0; 128][..16 * N]);
}

/// Takes one more block, and returns the tweak of the one that was waiting, if any was.
#[inline(always)]
fn next_tweak<const N: usize>([taken, length]: &mut Position) -> Option<[u64; 2]> {
    let end = *taken;
    *taken = end.wrapping_add(8 * N as u64);
    let start = end.checked_sub(8 * N as u64)?;
    Some(if start == 0 || start < *length {
        let flags = if start == 0 { FIRST } else { 0 } | if end >= *length { LAST } else { 0 };
        [end.min(*length), MESSAGE | flags]
    } else {
        [8, OUTPUT | FIRST | LAST]
    })
}

/// Whether no slice is long enough to reach the last block. Tweaks then just grow by a block,
/// which vectors can do.
#[inline(always)]
fn is_far_from_end(&[taken, length]: &Position) -> bool {
    length == u64::MAX && taken < 1 << 63
}

/// One message. Vectors would be slower, and no later instruction set helps scalar code here.
#[inline(always)]
pub(super) fn one_state<const N: usize>(
    ([chain, waiting], position): &mut State<N>,
    blocks: &[u8],
) {
    assert!(blocks.len().is_multiple_of(8 * N), "whole blocks only");
    let first = waiting.map(u64::to_le_bytes);
    let mut due = first.as_flattened();
    for block in blocks.chunks_exact(8 * N) {
        if let Some(tweak) = next_tweak::<N>(position) {
            *chain = compress(*chain, u64::load_transposed(Portable, |_| due), tweak);
        }
        due = block;
    }
    *waiting = u64::load_transposed(Portable, |_| due);
}

/// Many messages. Its own `enter` makes it one function for all sizes with this state.
#[inline(always)]
pub(super) fn in_lanes<W: Words<Word = u64>, const N: usize>(
    token: W::Token,
    states: &mut [State<N>],
    inputs: Inputs<'_>,
) {
    token.enter(
        #[inline(always)]
        || {
            let rows = inputs.rows(W::LANES, 8 * N);
            let mut chain: [W; N] = load_words(token, states, |([chain, _], _)| chain);
            let mut waiting: [W; N] = load_words(token, states, |([_, waiting], _)| waiting);
            let mut tweak = [W::splat(token, 0); 2];
            let (mut steady, mut skipped) = (false, 0);
            for offset in rows.offsets() {
                let mut any_due = steady;
                if steady {
                    tweak[0] = tweak[0].wrapping_add(W::splat(token, 8 * N as u64));
                    skipped += 8 * N as u64;
                } else {
                    let mut tweaks = [[0; MAX_WIDTH]; 2];
                    steady = true;
                    for (lane, (_, position)) in (0..MAX_WIDTH).zip(&mut *states) {
                        let [low, high] = next_tweak::<N>(position).unwrap_or_default();
                        (tweaks[0][lane], tweaks[1][lane]) = (low, high);
                        any_due |= high != 0;
                        steady &= high == MESSAGE && is_far_from_end(position);
                    }
                    tweak = each!(|i| W::from_fn(token, |lane| tweaks[i][lane]));
                }
                if any_due {
                    let next = compress(chain, waiting, tweak);
                    // A lane with no block waiting has no type in its tweak, and keeps its chain.
                    let typed = tweak[1] >> MESSAGE.trailing_zeros() & W::splat(token, 1);
                    let keep = typed.wrapping_sub(W::splat(token, 1));
                    chain = each!(|i| (keep & chain[i]) | (!keep & next[i]));
                }
                waiting = W::load_transposed(token, |lane| rows.block(lane, offset));
            }
            for (_, [taken, _]) in &mut *states {
                *taken += skipped;
            }
            store_words(chain, states, |([chain, _], _)| chain);
            store_words(waiting, states, |([_, waiting], _)| waiting);
        },
    )
}
