//! Grøstl's compression function and output transformation, on `N` words of rows.

use hashlanes_core::Inputs;
use hashlanes_core::widths::{load_pieces, store_pieces};
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Aes, AesKernel, Blocks, Vector};

use super::State;
use super::permutation::{permute, rounds};
use super::tables::{Entry, LARGE, P, Q, SMALL_MERGED, Tables};
use crate::aes_family::{Block, join};

/// Runs `compress(chain, block)` over the inputs, one message to each lane of `B`.
#[inline(always)]
pub(super) fn iterate<B: Blocks, const N: usize>(
    token: B::Token,
    states: &mut [State<N>],
    inputs: Inputs<'_>,
    compress: impl Fn([B; N], Block<'_, B>) -> [B; N],
) {
    B::align_spills();
    let rows = inputs.rows(B::LANES, 16 * N);
    let mut chain: [B; N] = load_pieces(token, states, |state| state.as_flattened());
    for offset in rows.offsets() {
        chain = compress(chain, Block::new(token, &rows, offset));
    }
    store_pieces(&chain, states, |state| state.as_flattened_mut());
}

/// One message, with P and Q in the two lanes of a 256-bit register.
#[inline(always)]
pub(super) fn in_two_lanes<A: Aes, const N: usize>(
    aes: A,
    tables: &Tables<N>,
    chain: [A::V128; N],
    block: Block<'_, A::V128>,
) -> [A::V128; N] {
    // Moves between lanes are slow, so the message is loaded into both.
    let message: [A::V256; N] = to_rows(each!(|i| A::V256::broadcast(block.word(i)).opaque()));
    let early: [A::V256; N] =
        each!(|i| (message[i] ^ both_sides(aes, &tables.first_constants[i])).opaque());
    let zero = chain[0].number(0);
    let words = rounds(
        each!(|i| early[i] ^ join(&[chain[i], zero])),
        tables,
        #[inline(always)]
        |entry| both_sides(aes, entry),
    );
    each!(|i| (chain[i] ^ words[i].lane(P)).opaque() ^ words[i].lane(Q))
}

#[inline(always)]
fn both_sides<A: Aes>(aes: A, entry: &Entry) -> A::V256 {
    Vector::load(aes, entry.as_flattened())
}

/// The small state, with P and Q in the two halves of each word.
#[inline(always)]
pub(super) fn in_halves<B: Blocks>(chain: [B; 4], block: Block<'_, B>) -> [B; 4] {
    let q = to_rows(each!(|i| block.word(i)));
    let p = xor(chain, q);
    let (top, bottom): ([B; 4], [B; 4]) =
        (each!(|i| p[i].unpack_low::<u64>(q[i])), each!(|i| p[i].unpack_high::<u64>(q[i])));
    let rows = permute(each!(|i| if i < 4 { top[i] } else { bottom[i - 4] }), &SMALL_MERGED, P);
    each!(|i| {
        chain[i] ^ rows[i].unpack_low::<u64>(rows[i + 4]) ^ rows[i].unpack_high::<u64>(rows[i + 4])
    })
}

/// The large state, where one permutation at a time fills the registers.
#[inline(always)]
pub(super) fn in_turn<B: Blocks>(mut chain: [B; 8], block: Block<'_, B>) -> [B; 8] {
    let message = to_rows(each!(|i| block.word(i)));
    let inputs = [xor(chain, message), message];
    for side in [P, Q] {
        chain = xor(chain, permute(inputs[side], &LARGE, side));
    }
    chain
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
        let words = to_columns(xor(chain, permute(chain, self.tables, P)));
        let bytes: State<N> = each!(|i| words[i].lane_bytes(0));
        self.digest.copy_from_slice(&bytes.as_flattened()[16 * N - self.digest.len()..]);
    }
}

/// Transposes a string's columns into the rows of a [`State`].
#[inline(always)]
fn to_rows<V: Vector, const N: usize>(words: [V; N]) -> [V; N] {
    let words = riffle(riffle(each!(|i| words[i].shuffle_bytes(const { by_rows(N) }))));
    if const { N == 8 } { riffle(words) } else { words }
}

/// Undoes [`to_rows`].
#[inline(always)]
fn to_columns<V: Vector, const N: usize>(words: [V; N]) -> [V; N] {
    let words = riffle(riffle(riffle(words)));
    each!(|i| words[i].shuffle_bytes(const { inverse(by_rows(N)) }))
}

/// Sorts a word's two columns by row, and the rows by where a state of `words` words holds them.
const fn by_rows(words: usize) -> [u8; 16] {
    match words {
        4 => [0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15],
        _ => [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15],
    }
}

const fn inverse(pattern: [u8; 16]) -> [u8; 16] {
    let mut inverse = [0; 16];
    let mut i = 0;
    while i < 16 {
        inverse[pattern[i] as usize] = i as u8;
        i += 1;
    }
    inverse
}

/// A perfect shuffle of the 16-bit elements of all words: it rotates the bits of their indices.
#[inline(always)]
fn riffle<V: Vector, const N: usize>(words: [V; N]) -> [V; N] {
    each!(|i| {
        let (a, b) = (words[i / 2], words[i / 2 + N / 2]);
        if i % 2 == 0 { a.unpack_low::<u16>(b) } else { a.unpack_high::<u16>(b) }
    })
}
