//! The rounds of P and Q, which differ only in their [`Tables`].

use hashlanes_primitives::{Blocks, Simd, Vector};

use super::tables::{Entry, FIRST_ROW, Tables};
use crate::aes_family::double_with_offset;

/// Applies the permutation `side` in every lane.
#[inline(always)]
pub(super) fn permute<V: Blocks, const N: usize>(
    words: [V; N],
    tables: &Tables<N>,
    side: usize,
) -> [V; N] {
    rounds(
        each!(|i| words[i] ^ words[i].constant(tables.first_constants[i][side])),
        tables,
        #[inline(always)]
        |entry| words[0].constant(entry[side]),
    )
}

/// All that follows the first round constant. `load` picks each lane's side of an entry.
#[inline(always)]
pub(super) fn rounds<V: Blocks, const N: usize>(
    mut words: [V; N],
    tables: &Tables<N>,
    load: impl Fn(&Entry) -> V,
) -> [V; N] {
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
/// This is the designers' formula, with every index moved to where the small state needs few
/// exchanges of halves.
#[inline(always)]
fn mix_bytes<V: Vector, const N: usize>(x: [V; N]) -> [V; N] {
    let t: [V; N] = each!(|i| row(&x, i + 7) ^ x[i]);
    let u: [V; N] = each!(|i| in_order::<V, N>(row(&t, i + 7) ^ row(&t, i + 2)));
    let y: [V; N] = each!(|i| in_order::<V, N>(row(&t, i + 3) ^ x[i] ^ row(&t, i + 5)));
    let z: [V; N] = each!(|i| in_order::<V, N>(double_with_offset(u[i]) ^ y[i]));
    each!(|i| double_with_offset(z[i]) ^ row(&y, i + 5))
}

/// Four words are bound by latency, and fastest step by step as written. Eight are short of
/// registers, and the compiler's order spills fewer.
#[inline(always)]
fn in_order<V: Vector, const N: usize>(word: V) -> V {
    if const { N == 4 } { word.opaque() } else { word }
}

/// The word that starts with row `index` modulo 8.
#[inline(always)]
fn row<V: Vector, const N: usize>(words: &[V; N], index: usize) -> V {
    let word = words[index % N];
    if index % 8 < N { word } else { word.shuffle32::<2, 3, 0, 1>() }
}
