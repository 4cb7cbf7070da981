//! Lesamnta's compression: two four-branch Feistel networks, one keying the other.

use core::marker::PhantomData;

use hashlanes_core::Inputs;
use hashlanes_core::widths::{load_pieces, store_pieces};
use hashlanes_primitives::{Aes, AesKernel, Blocks, Vector, array, unroll};

use super::words::WordFunctions;
use crate::aes_family::Block;

/// The chaining value, and the message's length in bytes once it is known.
pub(super) type State<const N: usize> = ([[u8; 16]; N], u64);

/// `LAST` runs the key schedule on F instead of G.
#[inline(always)]
fn compress<W: WordFunctions<N>, B: Blocks, const N: usize, const LAST: bool>(
    mut k: [B; 4],
    block: [B; 4],
) -> [B; 4] {
    let mut x = block;
    for constants in W::CONSTANTS.as_chunks::<4>().0 {
        // Four rounds bring the words back to their places.
        unroll!(I in [0, 1, 2, 3] {
            let (newest, input, oldest) = ((4 - I) % 4, (6 - I) % 4, 3 - I);
            x[oldest] = W::f(x[input] ^ k[newest], x[oldest]);
            let key_input = k[input] ^ k[0].constant(constants[I]);
            k[oldest] = if LAST { W::f(key_input, k[oldest]) } else { W::g(key_input) ^ k[oldest] };
        });
    }
    array::xor(x, block)
}

#[inline(always)]
pub(super) fn run<W: WordFunctions<N>, B: Blocks, const N: usize>(
    token: B::Token,
    states: &mut [State<N>],
    inputs: Inputs<'_>,
) {
    let rows = inputs.rows(B::LANES, 16 * N);
    let mut chain = W::unpack::<B>(load_pieces(token, states, |state| state.0.as_flattened()));
    for offset in rows.offsets() {
        let block = Block::new(token, &rows, offset);
        chain = compress::<W, B, N, false>(chain, W::unpack(each!(|i| block.word(i))));
    }
    store_pieces(&W::pack(chain), states, |state| state.0.as_flattened_mut());
}

/// Compresses the block that holds the length, and writes the digest.
pub(super) struct LastBlock<'a, W, const N: usize> {
    chain: &'a [[u8; 16]; N],
    block: [[u8; 16]; N],
    digest: &'a mut [u8],
    functions: PhantomData<W>,
}

impl<'a, W, const N: usize> LastBlock<'a, W, N> {
    #[inline]
    pub(super) fn new((chain, length): &'a State<N>, digest: &'a mut [u8]) -> Self {
        let mut block = [[0; 16]; N];
        let word_mask = u128::MAX >> (128 - 32 * N);
        block[N - 1] = (u128::from(*length) << 3 & word_mask).to_be_bytes();
        if length.is_multiple_of(16 * N as u64) {
            block[0][0] = 0x80;
        }
        Self { chain, block, digest, functions: PhantomData }
    }
}

impl<W: WordFunctions<N>, const N: usize> AesKernel for LastBlock<'_, W, N> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let chain = W::unpack(each!(|i| A::V128::load(aes, &self.chain[i])));
        let block = W::unpack(each!(|i| A::V128::load(aes, &self.block[i])));
        let pieces = W::pack(compress::<W, _, N, true>(chain, block));
        for i in 0..N {
            pieces[i].store(&mut self.digest[16 * i..]);
        }
    }
}
