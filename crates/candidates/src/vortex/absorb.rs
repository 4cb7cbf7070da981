//! Vortex's word step: two encryptions keyed by the state, then a merge by multiplication.

use hashlanes_core::widths::{load_pieces, store_pieces};
use hashlanes_core::{Inputs, MAX_WIDTH};
use hashlanes_primitives::cipher::WideRound;
use hashlanes_primitives::{Blocks, Packed, Simd, Vector, Words, array};

use super::State;
use super::constants::{Constants, ROUNDS};
use crate::aes_family::{Block, bytes, shifted_to, substitute};

#[inline(always)]
pub(super) fn run<B: Blocks, const N: usize>(
    token: B::Token,
    states: &mut [State<N>],
    inputs: Inputs<'_>,
) {
    let rows = inputs.rows(B::LANES, 64 * N);
    let mut pair: [[B; N]; 2] =
        each!(|side| load_pieces(token, states, |state| state[0][side].as_flattened()));
    for offset in rows.offsets() {
        let block = Block::new(token, &rows, offset);
        for index in 0..4 {
            let word = each!(|i| reverse_bits(block.word(N * index + i)));
            pair = merge(encrypt(pair, word));
        }
    }
    store_pieces(pair.as_flattened(), states, |state| {
        state[0].as_flattened_mut().as_flattened_mut()
    });
}

/// Reverses the bits of each byte.
#[inline(always)]
fn reverse_bits<B: Blocks>(value: B) -> B {
    if const { B::Token::GFNI } {
        return value.gf_affine::<0>(B::splat_word(value.token(), 0x8040_2010_0804_0201u64));
    }
    let nibble = value.constant([0x0f; 16]);
    let from_low = value.constant(const { bytes!(|i| (i as u8).reverse_bits()) });
    let from_high = value.constant(const { bytes!(|i| (i as u8).reverse_bits() >> 4) });
    from_low.lookup(value & nibble) | from_high.lookup(value.shr::<u16>(4) & nibble)
}

#[inline(always)]
fn round<B: Blocks, const N: usize>(x: [B; N], key: [B; N]) -> [B; N] {
    if const { N == 1 } {
        [x[0].aes_round(key[0]); N]
    } else {
        let wide = const { WideRound::new([0, 1, 2, 3]) };
        let halves = wide.apply([x[0], x[N - 1]], [key[0], key[N - 1]]);
        each!(|i| halves[i])
    }
}

#[inline(always)]
fn next_key<B: Blocks, const N: usize>(key: [B; N], round: usize) -> [B; N] {
    each!(|i| {
        let sum = key[i].add::<u64>(key[i].constant(Constants::<N>::ROUND[round][i]));
        if const { B::Token::GFNI } {
            substitute(sum)
        } else {
            sum.shuffle_bytes(const { bytes!(|n| shifted_to(n)) }).aes_last_round(sum.number(0))
        }
    })
}

/// Encrypts `word` under both keys, with the feed-forward.
#[inline(always)]
fn encrypt<B: Blocks, const N: usize>(mut keys: [[B; N]; 2], word: [B; N]) -> [[B; N]; 2] {
    // A key that enters as a round's operand waits for the whole round. Near the end it is XORed
    // in instead, so that the data catches up with the keys. On GFNI they are too fast for that.
    let keyed_rounds = const { ROUNDS - if B::Token::GFNI { 1 } else { 3 } };
    let mut x = [word; 2];
    for r in 0..keyed_rounds {
        keys = each!(|side| next_key(keys[side], r));
        x = each!(|side| round(x[side], keys[side]));
    }
    for r in keyed_rounds..ROUNDS {
        keys = each!(|side| next_key(keys[side], r));
        let addend = if r == ROUNDS - 1 { word } else { [word[0].number(0); N] };
        x = each!(|side| array::xor(round(x[side], addend), keys[side]));
    }
    x
}

/// The 64-bit limbs of a word, of which Vortex-256 uses the first two.
type Limbs = [u64; 4];

#[inline(always)]
fn merge<B: Blocks, const N: usize>(pair: [[B; N]; 2]) -> [[B; N]; 2] {
    let mut lanes = [[[pair[0][0].lane(0); N]; 2]; MAX_WIDTH];
    for lane in 0..B::LANES {
        lanes[lane] = merge_lane(each!(|side| each!(|piece| pair[side][piece].lane(lane))));
    }
    each!(|side| each!(|piece| B::from_lanes(
        #[inline(always)]
        |lane| lanes[lane][side][piece]
    )))
}

#[inline(always)]
fn merge_lane<V: Vector, const N: usize>(pair: [[V; N]; 2]) -> [[V; N]; 2] {
    let mut limbs = [Limbs::default(); 2];
    for side in 0..2 {
        for piece in 0..N {
            Packed::<V, u64>::new(pair[side][piece]).for_each(
                #[inline(always)]
                |i, limb| limbs[side][2 * piece + i] = limb,
            );
        }
    }
    let [a, b] = &mut limbs;
    let (inner, outer) = (product::<N>(&a[N..], b), product::<N>(a, &b[N..]));
    for low in 0..N {
        let high = N + low;
        (a[low], a[high]) = (a[low] ^ inner[low], a[high] ^ outer[high]);
        (b[low], b[high]) = (b[low].wrapping_add(outer[low]), b[high].wrapping_add(inner[high]));
    }
    let token = pair[0][0].token();
    each!(|side| each!(|piece| {
        let [low, high] = each!(|i| V::splat_word(token, limbs[side][2 * piece + i]));
        low.unpack_low::<u64>(high)
    }))
}

/// The full product of the first `N` limbs of each number.
#[inline(always)]
fn product<const N: usize>(a: &[u64], b: &[u64]) -> Limbs {
    let mut limbs = Limbs::default();
    for i in 0..N {
        let mut carry = 0;
        for j in 0..N {
            // Nothing overflows, but a debug build's checks would branch on the data.
            let sum = u128::from(a[i]).wrapping_mul(b[j].into());
            let sum = sum.wrapping_add(limbs[i + j].into()).wrapping_add(carry);
            (limbs[i + j], carry) = (sum as u64, sum >> 64);
        }
        limbs[i + N] = carry as u64;
    }
    limbs
}
