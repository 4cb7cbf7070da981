//! What passes from block to block, and the padding.

use hashlanes_core::Padding;

use super::constants::{BlakeWord, pi_word};
use crate::words::from_low_bits;

/// The chaining value and the position.
pub(super) type State<W> = ([W; 8], Position);

/// The bytes compressed so far, and the message's length, which is `u64::MAX` until it is padded.
pub(super) type Position = [u64; 2];

pub(super) const START: Position = [0, u64::MAX];

/// Steps over a block, and returns its counter as two words, low first: the message bits up to
/// its end, or zero if it is all padding.
#[inline(always)]
pub(super) fn next_counter<W: BlakeWord>([done, length]: &mut Position) -> [W; 2] {
    let start = *done;
    *done = start.wrapping_add(16 * W::BYTES as u64);
    let bytes = if start < *length { (*done).min(*length) } else { 0 };
    [from_low_bits(bytes << 3), from_low_bits(bytes >> (W::BITS - 3))]
}

/// Whether each counter is the last one plus a block, for as many bytes as a slice can hold.
#[inline(always)]
pub(super) fn is_steady(&[done, length]: &Position) -> bool {
    length == u64::MAX && done < 1 << 63
}

/// The words that follow the chaining value into the rounds, before the counter is XORed in.
#[inline(always)]
pub(super) fn lower_rows<W: BlakeWord>() -> [W; 8] {
    each!(|i| from_low_bits(pi_word(W::BYTES, i)))
}

/// The bit before the length is set only where the digest is the whole chaining value.
#[inline]
pub(super) fn pad<W: BlakeWord>(
    (_, position): &mut State<W>,
    length: u64,
    digest_len: usize,
    last: &mut Padding,
) {
    position[1] = length;
    let bits = (u128::from(length) << 3).to_be_bytes();
    last.one_zeros_and(&bits[16 - 2 * W::BYTES..]);
    let marked = last.bytes().len() - 2 * W::BYTES - 1;
    last.bytes_mut()[marked] |= u8::from(digest_len == 8 * W::BYTES);
}
