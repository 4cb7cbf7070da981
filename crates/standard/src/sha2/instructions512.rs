//! SHA-512 on Arm's own instructions, for one message or two in step.

use hashlanes_core::Inputs;
use hashlanes_primitives::{Packed, Sha512Kernel, Sha512Unit, Vector, Words, each, unroll};

use super::constants::K512;

/// `N` states.
pub(super) struct InStep<'a, const N: usize> {
    pub(super) states: &'a mut [[u64; 8]],
    pub(super) inputs: Inputs<'a>,
}

#[inline(always)]
fn vector<S: Sha512Unit>(unit: S, words: &[u64]) -> S::V128 {
    Packed::<S::V128, u64>::from_fn(
        unit,
        #[inline(always)]
        |i| words[i],
    )
    .vector()
}

impl<const N: usize> Sha512Kernel for InStep<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha512Unit>(self, unit: S) {
        let rows = self.inputs.rows(N, 128);
        let mut states: [[_; 4]; N] = each!(|n| each!(|i| vector(unit, &self.states[n][2 * i..])));
        for offset in rows.offsets() {
            let mut w: [[_; 8]; N] =
                each!(|n| each!(
                    |i| S::V128::load(unit, &rows.block(n, offset)[16 * i..]).swap_bytes::<u64>()
                ));
            let mut working = states;
            unroll!(PASS in [0, 1, 2, 3, 4] {
                unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
                    let constants = vector(unit, &const { [K512[16 * PASS + 2 * I], K512[16 * PASS + 2 * I + 1]] });
                    let _: [(); N] = each!(|n| {
                        working[n] = S::two_rounds(working[n], w[n][I].add::<u64>(constants));
                        if const { PASS < 4 } {
                            w[n][I] = S::next_words(each!(|i| w[n][(I + i) % 8]));
                        }
                    });
                });
            });
            states = each!(|n| each!(|i| states[n][i].add::<u64>(working[n][i])));
        }
        for (state, vectors) in self.states.iter_mut().zip(states) {
            for (words, vector) in state.chunks_mut(2).zip(vectors) {
                Packed::<_, u64>::new(vector).for_each(|i, word| words[i] = word);
            }
        }
    }
}
