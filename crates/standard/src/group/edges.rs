//! The blocks of SHA-1 and SHA-256 at the edges of a message, loaded and padded in registers.
//!
//! Padding in memory is slow for a short message: a load from bytes that were just stored in other
//! pieces waits until every earlier round has retired. Here each 16 bytes of a block come from the
//! nearest 16 bytes inside the message, moved by a byte shuffle that brings in zeros. The shuffles
//! and the addresses depend on lengths alone.

use hashlanes_primitives::{Simd, Vector, X, each};

/// A shuffle's index that gives a zero.
const ZERO: u8 = 0x80;

/// What makes the words of a block in which a message ends.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Edge {
    /// For each 16 bytes, the shuffle that moves them into place and makes them big-endian words.
    shuffles: [u8; 64],
    /// The byte that starts the padding, among zeros.
    mark: [u8; 64],
}

/// By the number of the message's bytes in the block. With 64, the message does not end there.
static EDGES: [Edge; 65] = {
    let mut edges = [Edge { shuffles: [ZERO; 64], mark: [0; 64] }; 65];
    let mut len = 0;
    while len <= 64 {
        let mut byte = 0;
        while byte < len {
            let in_last_16 = byte / 16 == len / 16;
            edges[len].shuffles[byte ^ 3] =
                if in_last_16 { byte + 16 - len } else { byte % 16 } as u8;
            byte += 1;
        }
        if len < 64 {
            edges[len].mark[len ^ 3] = 0x80;
        }
        len += 1;
    }
    edges
};

/// The words of the first 64 bytes.
#[inline(always)]
pub(super) fn whole_words<V: Vector>(token: V::Token, bytes: &[u8]) -> [V; 4] {
    let X(vectors) = X::<V, 4>::load(token, bytes).swap_bytes::<u32>();
    vectors
}

/// The words of the last `len` bytes of `message`, from 0 to 63, then zeros.
#[inline(always)]
pub(super) fn last_words<V: Vector>(token: V::Token, message: &[u8], len: usize) -> [V; 4] {
    let zero = V::splat_word(token, 0u32);
    if len == 0 {
        [zero; 4]
    } else if message.len() >= 16 {
        each!(|i| last_vector(token, message, len, i))
    } else {
        let bytes = V::load_clipped(token, &message[message.len() - len..], 0);
        [bytes.swap_bytes::<u32>(), zero, zero, zero]
    }
}

/// Vector `i` of those, for a message of at least 16 bytes.
#[inline(always)]
pub(super) fn last_vector<V: Vector>(token: V::Token, message: &[u8], len: usize, i: usize) -> V {
    let start = (message.len() - len + 16 * i).min(message.len() - 16);
    V::load(token, &message[start..]).lookup(V::load(token, &EDGES[len % 64].shuffles[16 * i..]))
}

/// The words of a block that starts at `start`, which is before `message`, with zeros around it.
#[inline(always)]
pub(super) fn first_words<S: Simd>(simd: S, message: &[u8], start: isize) -> [S::V128; 4] {
    let block = S::V512::load_clipped(simd, message, start).swap_bytes::<u32>();
    each!(|i| block.lane(i))
}

/// Adds the padding to a block. The message has `length` bytes, and ends `left` bytes after the
/// block's start. That is negative if the padding's first byte was in the block before.
#[inline(always)]
pub(super) fn pad<V: Vector>(words: [V; 4], left: isize, length: u64) -> [V; 4] {
    let mark = &EDGES[(left as usize).min(64)].mark;
    let mut words: [V; 4] = each!(|i| words[i] | V::load(words[i].token(), &mark[16 * i..]));
    let bits = if has_length(left) { (length << 3).rotate_left(32) } else { 0 };
    words[3] = words[3] | words[3].number(u128::from(bits) << 64);
    words
}

/// Whether a block has room for the message's length, so that no later block is needed.
#[inline(always)]
pub(super) fn has_length(left: isize) -> bool {
    left < 56
}
