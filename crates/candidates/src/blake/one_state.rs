//! Choosing the kernel for one message.

use hashlanes_primitives::{Cpu, Simd, SimdKernel, Vector};

use super::constants::BlakeWord;
use super::state::State;
use super::{rounds, rows, terms};

/// Compresses whole blocks in an even number of rounds.
#[inline(always)]
pub(super) fn one_state<W: BlakeWord>(
    cpu: Cpu,
    state: &mut State<W>,
    blocks: &[u8],
    rounds: usize,
) {
    cpu.simd(OneState { state, blocks, rounds, slow_vectors: cpu.vector_latency() > 1 });
}

struct OneState<'a, W> {
    state: &'a mut State<W>,
    blocks: &'a [u8],
    rounds: usize,
    slow_vectors: bool,
}

impl<W: BlakeWord> SimdKernel for OneState<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { state, blocks, rounds, slow_vectors } = self;
        if const { S::REGISTERS == 0 || (W::BYTES == 8 && S::Wide::LANES == 1) } {
            rounds::scalar(state, blocks, rounds);
        } else if !slow_vectors {
            rows::compress(simd, state, blocks, rounds);
        } else if const { S::Wide::LANES == 4 } {
            terms::compress(simd, state, blocks, rounds);
        } else {
            rounds::scalar(state, blocks, rounds);
        }
    }
}
