//! The rounds of P and Q, which differ only in their [`Tables`].

use hashlanes_primitives::{Blocks, Simd, Vector, each};

use super::tables::{Entry, FIRST_ROW, Tables};
use crate::aes_family::double_with_offset;

/// Applies P, Q or one of each, according to what `load` takes from a table's entry.
#[inline(always)]
pub(super) fn permute<V: Blocks, const N: usize>(
    words: [V; N],
    tables: &Tables<N>,
    load: impl Fn(&Entry) -> V,
) -> [V; N] {
    let mut words: [V; N] = each!(|i| words[i] ^ load(&tables.first_constants[i]));
    for keys in tables.keys() {
        words = mix_bytes(each!(|i| {
            let (word, pattern) = (words[(i + FIRST_ROW) % N], load(&tables.shuffles[i]));
            let shifted = if const { V::Token::REGISTERS == 0 } {
                // The pattern is public, so software need not hide it.
                word.shuffle_bytes(pattern.lane_bytes(0))
            } else {
                word.lookup(pattern)
            };
            shifted.aes_last_round(load(&keys[i]))
        }));
    }
    words
}

/// MixBytes, plus a constant that the keys cancel. The input starts at [`FIRST_ROW`].
///
/// This is the designers' formula, with every index moved to where the small state needs the
/// fewest exchanges of halves.
#[inline(always)]
fn mix_bytes<V: Vector, const N: usize>(x: [V; N]) -> [V; N] {
    let t: [V; N] = each!(|i| x[i] ^ row(&x, i + 1));
    let y: [V; N] = each!(|i| row(&x, i + 2) ^ row(&t, i + 4) ^ row(&t, i + 6));
    each!(|i| {
        double_with_offset(double_with_offset(t[i] ^ row(&t, i + 3)) ^ y[i]) ^ row(&y, i + 5)
    })
}

/// The word that starts with row `index` modulo 8.
#[inline(always)]
fn row<V: Vector, const N: usize>(words: &[V; N], index: usize) -> V {
    let word = words[index % N];
    if index % 8 < N { word } else { word.shuffle32::<2, 3, 0, 1>() }
}
