//! Ciphers that expand their keys as they go.

use super::key_step::Step;
use super::rijndael_round;
use crate::array::xor;
use crate::{Blocks, each};

/// The latest 128 bits of `K` key schedules.
#[derive(Clone, Copy)]
struct Keys<B, const K: usize>([B; K]);

impl<B: Blocks, const K: usize> Keys<B, K> {
    #[inline(always)]
    fn new(keys: [B; K]) -> Self {
        Self(each!(|k| keys[k].flip_key_layout()))
    }

    /// Both halves of 256-bit keys.
    #[inline(always)]
    fn halves(keys: [[B; 2]; K]) -> (Self, Self) {
        (Self::new(each!(|k| keys[k][0])), Self::new(each!(|k| keys[k][1])))
    }

    /// Steps forward, and returns the new round keys.
    #[inline(always)]
    fn advance(&mut self, last: Self, step: Step) -> [B; K] {
        self.0 = each!(|k| self.0[k].next_key(last.0[k], step));
        each!(|k| self.0[k].flip_key_layout())
    }
}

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
    let mut schedule = Keys::new(keys);
    for n in 0..9 {
        blocks = round(blocks, schedule.advance(schedule, Step::Short(n)), key_of);
    }
    let keys = schedule.advance(schedule, Step::Short(9));
    each!(|e| blocks[e].aes_last_round(keys[key_of[e]]))
}

/// AES-256 of block `e` under key `key_of[e]`.
#[inline(always)]
pub fn aes256_multi<B: Blocks, const K: usize, const E: usize>(
    keys: [[B; 2]; K],
    key_of: [usize; E],
    blocks: [B; E],
) -> [B; E] {
    let mut blocks = each!(|e| (blocks[e] ^ keys[key_of[e]][0]).aes_round(keys[key_of[e]][1]));
    let (mut even, mut odd) = Keys::halves(keys);
    for n in 0..6 {
        blocks = round(blocks, even.advance(odd, Step::Even(n)), key_of);
        blocks = round(blocks, odd.advance(even, Step::Odd), key_of);
    }
    let keys = even.advance(odd, Step::Even(6));
    each!(|e| blocks[e].aes_last_round(keys[key_of[e]]))
}

/// Rijndael-256 of block `e` under key `key_of[e]`.
#[inline(always)]
pub fn rijndael256_multi<B: Blocks, const K: usize, const E: usize>(
    keys: [[B; 2]; K],
    key_of: [usize; E],
    blocks: [[B; 2]; E],
) -> [[B; 2]; E] {
    let mut blocks: [_; E] = each!(|e| xor(blocks[e], keys[key_of[e]]));
    let (mut even, mut odd) = Keys::halves(keys);
    for n in 0..13 {
        let (low, high) = (even.advance(odd, Step::Even(n)), odd.advance(even, Step::Odd));
        blocks = each!(|e| rijndael_round::round(blocks[e], [low[key_of[e]], high[key_of[e]]]));
    }
    let (low, high) = (even.advance(odd, Step::Even(13)), odd.advance(even, Step::Odd));
    each!(|e| rijndael_round::last_round(blocks[e], [low[key_of[e]], high[key_of[e]]]))
}

/// The AES-128 round keys of `K` keys, by round.
#[inline(always)]
pub fn expand_aes128<B: Blocks, const K: usize>(keys: [B; K]) -> [[B; K]; 11] {
    let mut schedule = Keys::new(keys);
    each!(|n| if n == 0 { keys } else { schedule.advance(schedule, Step::Short(n - 1)) })
}

/// The AES-256 round keys of `K` keys, by round.
#[inline(always)]
pub fn expand_aes256<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; K]; 15] {
    expand_long(keys)
}

/// The Rijndael-256 round keys of `K` keys: two entries for each round.
#[inline(always)]
pub fn expand_rijndael256<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; K]; 30] {
    expand_long(keys)
}

#[inline(always)]
fn expand_long<B: Blocks, const K: usize, const N: usize>(keys: [[B; 2]; K]) -> [[B; K]; N] {
    let (mut even, mut odd) = Keys::halves(keys);
    each!(|n| match n {
        0 | 1 => each!(|k| keys[k][n]),
        _ if n % 2 == 0 => even.advance(odd, Step::Even(n / 2 - 1)),
        _ => odd.advance(even, Step::Odd),
    })
}
