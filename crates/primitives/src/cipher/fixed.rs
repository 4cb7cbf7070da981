//! Ciphers whose keys are expanded beforehand, usually at compile time.

use super::WideRound;
use super::schedule::ROUND_CONSTANTS;
use crate::array::xor;
use crate::{Blocks, each, sbox};

/// An expanded key: `N` times 128 bits, shared by all lanes.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct RoundKeys<const N: usize>([[u8; 16]; N]);

/// An expanded AES-128 key.
pub type Aes128Key = RoundKeys<11>;
/// An expanded AES-256 key.
pub type Aes256Key = RoundKeys<15>;
/// An expanded Rijndael-256 key.
pub type Rijndael256Key = RoundKeys<30>;

impl Aes128Key {
    /// Expands a key.
    pub const fn new(key: &[u8; 16]) -> Self {
        Self::expand(key)
    }
}

impl Aes256Key {
    /// Expands a key.
    pub const fn new(key: &[u8; 32]) -> Self {
        Self::expand(key)
    }
}

impl Rijndael256Key {
    /// Expands a key.
    pub const fn new(key: &[u8; 32]) -> Self {
        Self::expand(key)
    }
}

impl<const N: usize> RoundKeys<N> {
    /// FIPS 197's expansion, byte by byte: vectors are out of reach at compile time.
    const fn expand(key: &[u8]) -> Self {
        let (key, _) = key.as_chunks::<16>();
        let mut keys = [[0; 16]; N];
        keys.split_at_mut(key.len()).0.copy_from_slice(key);
        let mut n = key.len();
        while n < N {
            let [.., a, b, c, d] = sbox(keys[n - 1]);
            let mut word = match n % key.len() {
                0 => [b ^ ROUND_CONSTANTS[n / key.len() - 1], c, d, a],
                _ => [a, b, c, d],
            };
            let mut i = 0;
            while i < 16 {
                word[i % 4] ^= keys[n - key.len()][i];
                keys[n][i] = word[i % 4];
                i += 1;
            }
            n += 1;
        }
        Self(keys)
    }

    #[inline(always)]
    fn at<B: Blocks>(&self, index: usize, like: B) -> B {
        B::splat(like.token(), &self.0[index])
    }

    #[inline(always)]
    fn pair<B: Blocks>(&self, round: usize, like: B) -> [B; 2] {
        [self.at(2 * round, like), self.at(2 * round + 1, like)]
    }
}

/// AES-128 of block `e` under `keys[e]`.
#[inline(always)]
pub fn aes128_fixed<B: Blocks, const E: usize>(keys: [&Aes128Key; E], blocks: [B; E]) -> [B; E] {
    aes_fixed(keys, blocks)
}

/// AES-256 of block `e` under `keys[e]`.
#[inline(always)]
pub fn aes256_fixed<B: Blocks, const E: usize>(keys: [&Aes256Key; E], blocks: [B; E]) -> [B; E] {
    aes_fixed(keys, blocks)
}

#[inline(always)]
fn aes_fixed<B: Blocks, const N: usize, const E: usize>(
    keys: [&RoundKeys<N>; E],
    blocks: [B; E],
) -> [B; E] {
    let like = blocks[0];
    let mut blocks: [B; E] = each!(|e| blocks[e] ^ keys[e].at(0, like));
    for n in 1..N - 1 {
        blocks = each!(|e| blocks[e].aes_round(keys[e].at(n, like)));
    }
    each!(|e| blocks[e].aes_last_round(keys[e].at(N - 1, like)))
}

/// Rijndael-256 of block `e` under `keys[e]`.
#[inline(always)]
pub fn rijndael256_fixed<B: Blocks, const E: usize>(
    keys: [&Rijndael256Key; E],
    blocks: [[B; 2]; E],
) -> [[B; 2]; E] {
    let like = blocks[0][0];
    let mut blocks: [_; E] = each!(|e| xor(blocks[e], keys[e].pair(0, like)));
    for n in 1..14 {
        blocks = each!(|e| WideRound::RIJNDAEL.apply(blocks[e], keys[e].pair(n, like)));
    }
    each!(|e| WideRound::RIJNDAEL.apply_last(blocks[e], keys[e].pair(14, like)))
}
