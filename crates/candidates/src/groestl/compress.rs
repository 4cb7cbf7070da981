//! Grøstl's compression function and output transformation, on `N` words of rows.

use hashlanes_constructions::Inputs;
use hashlanes_constructions::widths::{load_pieces, store_pieces};
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Aes, AesKernel, Blocks, Element, Simd, Vector, each};

use super::State;
use super::permutation::permute;
use super::tables::{P, Q, Tables};
use crate::aes_family::{Block, join, load_pair, part};

/// `B` is one word of each message, and `Pair` has room for two of them: P's and Q's.
#[inline(always)]
pub(super) fn run<B: Blocks, Pair: Blocks<Lane = B::Lane, Token = B::Token>, const N: usize>(
    token: B::Token,
    tables: &Tables<N>,
    states: &mut [State<N>],
    inputs: Inputs<'_>,
) {
    let rows = inputs.rows(B::LANES, 16 * N);
    let mut chain: [B; N] = load_pieces(token, states, |state| state.as_flattened());
    for offset in rows.offsets() {
        let block = Block::<B>::new(token, &rows, offset);
        let message = to_rows(each!(|i| block.word(i)));
        let mut sides = [xor(chain, message), message];
        // MixBytes needs as many registers again as the state takes.
        if const { 2 * N * Pair::LANES <= B::Token::REGISTERS * <B::Token as Simd>::Wide::LANES } {
            let pairs = permute::<Pair, N>(
                each!(|i| join(&[sides[P][i], sides[Q][i]])),
                tables,
                #[inline(always)]
                |entry| load_pair::<B, Pair>(token, entry),
            );
            sides = [each!(|i| part(pairs[i], P)), each!(|i| part(pairs[i], Q))];
        } else {
            for side in [Q, P] {
                sides[side] = permute_side(sides[side], tables, side);
            }
        }
        chain = xor(chain, xor(sides[P], sides[Q]));
    }
    store_pieces(&chain, states, |state| state.as_flattened_mut());
}

#[inline(always)]
fn permute_side<B: Blocks, const N: usize>(
    words: [B; N],
    tables: &Tables<N>,
    side: usize,
) -> [B; N] {
    permute(
        words,
        tables,
        #[inline(always)]
        |entry| words[0].constant(entry[side]),
    )
}

/// The last bytes of H ^ P(H).
pub(super) struct Output<'a, const N: usize> {
    pub(super) tables: &'a Tables<N>,
    pub(super) state: &'a State<N>,
    pub(super) digest: &'a mut [u8],
}

impl<const N: usize> AesKernel for Output<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let chain: [A::V128; N] = each!(|i| Vector::load(aes, &self.state[i]));
        let words = to_columns(xor(chain, permute_side(chain, self.tables, P)));
        let bytes: State<N> = each!(|i| words[i].lane_bytes(0));
        self.digest.copy_from_slice(&bytes.as_flattened()[16 * N - self.digest.len()..]);
    }
}

/// Transposes a string's columns into the rows of a [`State`].
#[inline(always)]
fn to_rows<V: Vector, const N: usize>(words: [V; N]) -> [V; N] {
    let words = riffle_three_times(words);
    if const { N == 8 } { riffle::<V, u8, N>(words) } else { riffle::<V, u64, N>(words) }
}

/// Undoes [`to_rows`].
#[inline(always)]
fn to_columns<V: Vector, const N: usize>(mut words: [V; N]) -> [V; N] {
    if const { N == 4 } {
        words = riffle::<V, u64, N>(riffle::<V, u64, N>(words));
    }
    riffle_three_times(words)
}

#[inline(always)]
fn riffle_three_times<V: Vector, const N: usize>(words: [V; N]) -> [V; N] {
    riffle::<V, u8, N>(riffle::<V, u8, N>(riffle::<V, u8, N>(words)))
}

/// A perfect shuffle of the elements of all words: it rotates the bits of their indices left.
#[inline(always)]
fn riffle<V: Vector, E: Element, const N: usize>(words: [V; N]) -> [V; N] {
    each!(|i| {
        let (a, b) = (words[i / 2], words[i / 2 + N / 2]);
        if i % 2 == 0 { a.unpack_low::<E>(b) } else { a.unpack_high::<E>(b) }
    })
}
