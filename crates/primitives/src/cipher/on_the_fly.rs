//! Ciphers that expand their keys as they go.

use super::{WideRound, schedule};
use crate::array::xor;
use crate::{Blocks, each};

/// One round on every block. `opaque` stops the optimiser from computing a whole key schedule
/// first and spilling it.
#[inline(always)]
fn round<B: Blocks, const K: usize, const E: usize>(
    blocks: [B; E],
    keys: [B; K],
    key_of: [usize; E],
) -> [B; E] {
    each!(|e| blocks[e].aes_round(keys[key_of[e]]).opaque())
}

/// AES-128 of `E` blocks under one key.
#[inline(always)]
pub fn aes128<B: Blocks, const E: usize>(key: B, blocks: [B; E]) -> [B; E] {
    aes128_multi([key], [0; E], blocks)
}

/// AES-256 of `E` blocks under one key.
#[inline(always)]
pub fn aes256<B: Blocks, const E: usize>(key: [B; 2], blocks: [B; E]) -> [B; E] {
    aes256_multi([key], [0; E], blocks)
}

/// Rijndael-256 of `E` blocks under one key.
#[inline(always)]
pub fn rijndael256<B: Blocks, const E: usize>(key: [B; 2], blocks: [[B; 2]; E]) -> [[B; 2]; E] {
    rijndael256_multi([key], [0; E], blocks)
}

/// AES-128 of block `e` under key `key_of[e]`.
#[inline(always)]
pub fn aes128_multi<B: Blocks, const K: usize, const E: usize>(
    keys: [B; K],
    key_of: [usize; E],
    blocks: [B; E],
) -> [B; E] {
    let mut blocks = each!(|e| blocks[e] ^ keys[key_of[e]]);
    let [last] = schedule::run::<B, K, 1, 9>(
        each!(|k| [keys[k]]),
        #[inline(always)]
        |[keys]| blocks = round(blocks, keys, key_of),
    );
    each!(|e| blocks[e].aes_last_round(last[key_of[e]]))
}

/// AES-256 of block `e` under key `key_of[e]`.
#[inline(always)]
pub fn aes256_multi<B: Blocks, const K: usize, const E: usize>(
    keys: [[B; 2]; K],
    key_of: [usize; E],
    blocks: [B; E],
) -> [B; E] {
    let mut blocks = each!(|e| (blocks[e] ^ keys[key_of[e]][0]).aes_round(keys[key_of[e]][1]));
    let [last, _] = schedule::run::<B, K, 2, 6>(
        keys,
        #[inline(always)]
        |[even, odd]| blocks = round(round(blocks, even, key_of), odd, key_of),
    );
    each!(|e| blocks[e].aes_last_round(last[key_of[e]]))
}

/// Rijndael-256 of block `e` under key `key_of[e]`.
#[inline(always)]
pub fn rijndael256_multi<B: Blocks, const K: usize, const E: usize>(
    keys: [[B; 2]; K],
    key_of: [usize; E],
    blocks: [[B; 2]; E],
) -> [[B; 2]; E] {
    let mut blocks: [_; E] = each!(|e| xor(blocks[e], keys[key_of[e]]));
    let [low, high] = schedule::run::<B, K, 2, 13>(
        keys,
        #[inline(always)]
        |[low, high]| {
            blocks =
                each!(|e| WideRound::RIJNDAEL.apply(blocks[e], [low[key_of[e]], high[key_of[e]]]));
        },
    );
    each!(|e| WideRound::RIJNDAEL.apply_last(blocks[e], [low[key_of[e]], high[key_of[e]]]))
}

/// The AES-128 round keys of `K` keys, by round.
#[inline(always)]
pub fn expand_aes128<B: Blocks, const K: usize>(keys: [B; K]) -> [[B; K]; 11] {
    expand::<B, K, 1, 9, 11>(each!(|k| [keys[k]]))
}

/// The AES-256 round keys of `K` keys, by round.
#[inline(always)]
pub fn expand_aes256<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; K]; 15] {
    expand::<B, K, 2, 6, 15>(keys)
}

/// The Rijndael-256 round keys of `K` keys: two entries for each round.
#[inline(always)]
pub fn expand_rijndael256<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; K]; 30] {
    expand::<B, K, 2, 13, 30>(keys)
}

#[inline(always)]
fn expand<B: Blocks, const K: usize, const H: usize, const COUNT: usize, const N: usize>(
    keys: [[B; H]; K],
) -> [[B; K]; N] {
    let mut expanded: [[B; K]; N] = each!(|n| each!(|k| keys[k][n % H]));
    let mut next = H;
    let last = schedule::run::<B, K, H, COUNT>(
        keys,
        #[inline(always)]
        |halves| {
            expanded[next..next + H].copy_from_slice(&halves);
            next += H;
        },
    );
    expanded[next..].copy_from_slice(&last[..N - next]);
    expanded
}
