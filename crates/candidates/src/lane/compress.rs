//! LANE's compression function, on a state of `N` words.
//!
//! `B` is one word of each message. A `Pair` has room for two: Pj runs beside P(j + 3), so the
//! three pairs add up to the inputs of Q0 and Q1, side by side.
//!
//! Inside a permutation the words are *skewed*: word k is rotated by 4k / N columns. An AES round
//! commutes with that rotation, and SwapColumns then moves no column within its word, so it takes
//! only blends.

use hashlanes_core::Inputs;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Blocks, Simd, Vector};

use super::constants::{PairKeys, RoundKeys};
use crate::aes_family::{Block, Counted, iterate, join, part};

#[inline(always)]
pub(super) fn run<B: Blocks, Pair: Blocks<Lane = B::Lane, Token = B::Token>, const N: usize>(
    token: B::Token,
    keys: &RoundKeys<N>,
    states: &mut [Counted<N>],
    inputs: Inputs<'_>,
) {
    iterate(
        token,
        states,
        inputs,
        32 * N,
        #[inline(always)]
        |chain, block, count| compress::<B, Pair, N>(keys, chain, block, count),
    );
}

#[inline(always)]
fn compress<B: Blocks, Pair: Blocks<Lane = B::Lane, Token = B::Token>, const N: usize>(
    keys: &RoundKeys<N>,
    chain: [B; N],
    block: Block<'_, B>,
    count: B,
) -> [B; N] {
    let (high, low) = (count.shuffle32::<4, 4, 4, 1>(), count.shuffle32::<4, 4, 4, 0>());
    let (high, low) = (high.swap_bytes::<u32>(), low.swap_bytes::<u32>());
    // Rounds take the counter's halves in turn, and Pj and P(j + 3) start on different ones.
    let p_counts: [Pair; 2] = [join(&[high, low]), join(&[low, high])];
    let q_counts: [Pair; 2] = if const { RoundKeys::<N>::Q_ROUNDS % 2 == 1 } {
        p_counts
    } else {
        [join(&[high, high]), join(&[low, low])]
    };

    let mut pairs = expand::<B, Pair, N>(chain, block);
    let p_keys = &keys.p[..RoundKeys::<N>::P_ROUNDS];
    // Interleave the three pairs if they leave a few registers free.
    if const { 4 * N * Pair::LANES <= B::Token::REGISTERS * <B::Token as Simd>::Wide::LANES } {
        let mut counts = p_counts;
        for keys in p_keys {
            pairs = [
                full_round::<B, Pair, N>(pairs[0], &keys[0], counts[0]),
                full_round::<B, Pair, N>(pairs[1], &keys[1], counts[1]),
                full_round::<B, Pair, N>(pairs[2], &keys[2], counts[0]),
            ];
            counts = [counts[1], counts[0]];
        }
    } else {
        for j in 0..3 {
            for (round, keys) in p_keys.iter().enumerate() {
                pairs[j] = full_round::<B, Pair, N>(pairs[j], &keys[j], p_counts[(round + j) % 2]);
            }
        }
    }

    // SwapColumns is linear, so the sums of last rounds need only one.
    let zero = p_counts[0].number(0);
    let mut q: [Pair; N] = swap_columns(each!(|k| {
        pairs[0][k].aes_round(zero) ^ pairs[1][k].aes_round(zero) ^ pairs[2][k].aes_round(zero)
    }));
    for round in 0..RoundKeys::<N>::Q_ROUNDS {
        q = full_round::<B, Pair, N>(q, &keys.q[round], q_counts[round % 2]);
    }
    let q: [Pair; N] = each!(|k| q[k].aes_round(zero));
    let sum: [B; N] = swap_columns(xor(each!(|k| part(q[k], 0)), each!(|k| part(q[k], 1))));
    each!(|k| rotate_columns(sum[k], 4 - 4 / N * k))
}

/// The message expansion: (W0, W3), (W1, W4) and (W2, W5), skewed.
#[inline(always)]
fn expand<B: Vector, Pair: Vector<Lane = B::Lane>, const N: usize>(
    chain: [B; N],
    block: Block<'_, B>,
) -> [[Pair; N]; 3] {
    let (half, zero) = (N / 2, chain[0].number(0));
    // The message's part is ready early, and only the chain's is on the critical path.
    let mut early = [[join::<Pair, B>(&[zero; 2]); N]; 3];
    let mut late = early;
    for k in 0..half {
        let [m0, m1, m2, m3] = each!(|quarter| block.word(half * quarter + k));
        let m02 = m0 ^ m2;
        early[0][k] = skewed::<B, Pair, N>([m02 ^ m1 ^ m3, zero], k);
        early[1][k] = skewed::<B, Pair, N>([m02 ^ m3, m0], k);
        early[2][k] = skewed::<B, Pair, N>([m02 ^ m1, m2], k);
        early[0][half + k] = skewed::<B, Pair, N>([m02, zero], half + k);
        early[1][half + k] = skewed::<B, Pair, N>([m1 ^ m2, m1], half + k);
        early[2][half + k] = skewed::<B, Pair, N>([m0 ^ m3, m3], half + k);
    }
    for k in 0..half {
        let (h0, h1) = (chain[k], chain[half + k]);
        late[0][k] = join(&[pin::<B, B>(rotate_columns(h0, 4 / N * k)); 2]);
        late[0][half + k] = join(&[pin::<B, B>(rotate_columns(h1, 4 / N * (half + k))); 2]);
        late[1][k] = skewed::<B, Pair, N>([h0 ^ h1, zero], k);
        late[1][half + k] = skewed::<B, Pair, N>([h0, zero], half + k);
    }
    late[2] = late[1];
    each!(|j| each!(|k| pin::<B, Pair>(early[j][k]) ^ late[j][k]))
}

/// Where a pair is one register, keeps the compiler from putting slow moves between its lanes on
/// the critical path.
#[inline(always)]
fn pin<B: Vector, V: Vector>(value: V) -> V {
    if const { B::LANES < <B::Token as Simd>::Wide::LANES } { value.opaque() } else { value }
}

/// Word `k` of two permutations, as they hold it.
#[inline(always)]
fn skewed<B: Vector, Pair: Vector<Lane = B::Lane>, const N: usize>(
    [a, b]: [B; 2],
    k: usize,
) -> Pair {
    join(&[rotate_columns(a, 4 / N * k), rotate_columns(b, 4 / N * k)])
}

#[inline(always)]
fn full_round<B: Blocks, Pair: Blocks<Lane = B::Lane, Token = B::Token>, const N: usize>(
    words: [Pair; N],
    keys: &PairKeys<N>,
    count: Pair,
) -> [Pair; N] {
    swap_columns(each!(|k| {
        let key = load_pair::<B, Pair>(count.token(), &keys[k]);
        words[k].aes_round(if k == 0 { key ^ count } else { key })
    }))
}

/// Two constant words, each in all lanes of its own half.
#[inline(always)]
fn load_pair<Half: Vector, Pair: Vector<Lane = Half::Lane, Token = Half::Token>>(
    token: Half::Token,
    words: &[[u8; 16]; 2],
) -> Pair {
    if const { Half::LANES == 1 } {
        Pair::load(token, words.as_flattened())
    } else {
        join(&[Half::splat(token, &words[0]), Half::splat(token, &words[1])])
    }
}

/// SwapColumns on skewed words.
#[inline(always)]
fn swap_columns<V: Vector, const N: usize>(words: [V; N]) -> [V; N] {
    let low_half = words[0].number(u64::MAX.into());
    if const { N == 2 } {
        each!(|k| low_half.select(words[k], words[1 - k]))
    } else {
        // Position p of the new word k is position p of the old word p - k.
        let even = words[0].number(0xffff_ffff_0000_0000_ffff_ffff);
        let pairs: [V; N] = each!(|k| even.select(words[k], words[(k + 1) % 4]));
        each!(|k| low_half.select(pairs[(4 - k) % 4], pairs[(6 - k) % 4]))
    }
}

/// Moves each column `count` positions up, modulo 4.
#[inline(always)]
fn rotate_columns<V: Vector>(word: V, count: usize) -> V {
    match count % 4 {
        0 => word,
        1 => word.shuffle32::<3, 0, 1, 2>(),
        2 => word.shuffle32::<2, 3, 0, 1>(),
        _ => word.shuffle32::<1, 2, 3, 0>(),
    }
}
