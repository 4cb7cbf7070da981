//! The Merkle–Damgård driver: from a compression function to a hash.

use core::marker::PhantomData;

use digest::consts::U32;
use hashlanes_core::widths::{self, AesLanes};
use hashlanes_core::{BlockHash, Hasher, Info, Inputs, Padding};
use hashlanes_primitives::{Aes, AesKernel, Blocks, Cpu, Vector};

use crate::Compression;
use crate::compression::{Bytes, Pieces, Size};

/// The [`BlockHash`] that iterates `C`, serially or in lanes.
pub struct Iterated<C>(PhantomData<C>);

/// The streaming hash that iterates `C`.
pub type Construction<C> = Hasher<Iterated<C>>;

type State<C> = Bytes<<C as Compression>::StateSize>;

impl<C: Compression> BlockHash for Iterated<C> {
    const INFO: Info = C::INFO;
    type BlockSize = C::BlockSize;
    type OutputSize = U32;
    type State = State<C>;

    #[inline]
    fn initial() -> State<C> {
        C::initial()
    }

    #[inline]
    fn serial(cpu: Cpu, state: &mut State<C>, blocks: &[u8]) {
        C::compress_blocks(cpu, state, blocks);
    }

    #[inline]
    fn pad(_: &mut State<C>, length: u64, last: &mut Padding) {
        C::pad(length, last);
    }

    #[inline]
    fn output(cpu: Cpu, state: &State<C>, digest: &mut [u8]) {
        digest.copy_from_slice(&C::output(cpu, state));
    }

    #[inline]
    fn width(cpu: Cpu) -> usize {
        widths::aes_width::<Self>(cpu)
    }

    #[inline]
    fn lanes(cpu: Cpu, states: &mut [State<C>], inputs: Inputs<'_>) {
        C::compress_lanes(cpu, states, inputs);
    }
}

impl<C: Compression> AesLanes for Iterated<C> {
    const INTERLEAVE: usize = C::INTERLEAVE;

    #[inline(always)]
    fn run<B: Blocks>(token: B::Token, states: &mut [State<C>], inputs: Inputs<'_>) {
        let rows = inputs.rows(B::LANES, Self::BLOCK_LEN);
        let mut state =
            gather::<C::StateSize, B>(token, |lane| widths::state_in(states, lane).as_ref());
        for offset in rows.offsets() {
            let block = gather::<C::BlockSize, B>(token, |lane| rows.block(lane, offset));
            state = C::compress::<B>(state, block);
        }
        widths::store_pieces(state.as_ref(), states, AsMut::as_mut);
    }
}

#[inline(always)]
fn gather<'a, N: Size, B: Blocks>(
    token: B::Token,
    source: impl Fn(usize) -> &'a [u8],
) -> Pieces<N, B> {
    N::pieces(
        #[inline(always)]
        |i| B::gather(token, |lane| &source(lane)[16 * i..]),
    )
}

#[inline]
pub(crate) fn serial<C: Compression>(cpu: Cpu, state: &mut State<C>, blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(Iterated::<C>::BLOCK_LEN), "whole blocks only");
    let kernel = OneState::<C> { state, blocks };
    if const { C::WIDE_ROUNDS } { cpu.rijndael_narrow(kernel) } else { cpu.aes_narrow(kernel) }
}

struct OneState<'a, C: Compression> {
    state: &'a mut State<C>,
    blocks: &'a [u8],
}

impl<C: Compression> AesKernel for OneState<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let mut state = gather::<C::StateSize, A::V128>(aes, |_| self.state.as_ref());
        for block in self.blocks.chunks_exact(Iterated::<C>::BLOCK_LEN) {
            state = C::compress::<A::V128>(state, gather::<C::BlockSize, A::V128>(aes, |_| block));
        }
        for (i, piece) in state.as_ref().iter().enumerate() {
            piece.store(&mut self.state.as_mut()[16 * i..]);
        }
    }
}
