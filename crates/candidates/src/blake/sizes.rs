//! The six sizes and versions.

use digest::consts::{U28, U32, U48, U64, U128};
use hashlanes_core::sha2_constants::{IV224, IV256, IV384, IV512};
use hashlanes_core::widths::WordLanes;
use hashlanes_core::{Family, Info, Inputs, Security, block_hash};
use hashlanes_primitives::{Cpu, Words};

use super::one_state::one_state;
use super::rounds::in_lanes;
use super::state::{START, State, pad};
use crate::paired_lanes;

#[inline(never)]
fn serial32(cpu: Cpu, state: &mut State<u32>, blocks: &[u8], rounds: usize) {
    one_state(cpu, state, blocks, rounds);
}

#[inline(never)]
fn serial64(cpu: Cpu, state: &mut State<u64>, blocks: &[u8], rounds: usize) {
    one_state(cpu, state, blocks, rounds);
}

const fn finalist(name: &'static str) -> Info {
    Info::new(name, Family::Candidate, Security::Sound)
        .source("Aumasson, Henzen, Meier, Phan 2010")
        .primitive("ChaCha-like rounds, HAIFA")
        .note("no known attack; preimages reach 2.75 rounds")
}

const fn round_2(name: &'static str) -> Info {
    Info::new(name, Family::Candidate, Security::Research)
        .source("Aumasson, Henzen, Meier, Phan 2008")
        .primitive("ChaCha-like rounds, HAIFA")
        .note("no known attack, but its designers replaced it with a version of more rounds")
}

macro_rules! sizes {
    ($word:ty, $block:ty, $serial:ident: $($type:ident: $info:expr, $iv:ident, $rounds:literal, $output:ty;)*) => {$(
        pub struct $type;

        block_hash!($type {
            info: $info,
            sizes: [$block, $output],
            state: State<$word> = ($iv, START),
            serial: |cpu, state, blocks| {
                assert!(blocks.len().is_multiple_of(Self::BLOCK_LEN), "whole blocks only");
                $serial(cpu, state, blocks, $rounds);
            },
            pad: |state, length, last| pad(state, length, Self::DIGEST_LEN, last),
            output: |_, (chain, _), digest| {
                digest.copy_from_slice(&chain.map(<$word>::to_be_bytes).as_flattened()[..Self::DIGEST_LEN])
            },
            width: paired_lanes::width::<Self>,
            lanes: paired_lanes::lanes::<Self>,
        });

        impl WordLanes for $type {
            type Word = $word;

            #[inline(always)]
            fn run<W: Words<Word = $word>>(token: W::Token, states: &mut [Self::State], inputs: Inputs<'_>) {
                in_lanes::<W>(token, states, inputs, $rounds);
            }
        }
    )*};
}

sizes! {
    u32, U64, serial32:
    Blake224: finalist("blake-224"), IV224, 14, U28;
    Blake256: finalist("blake-256"), IV256, 14, U32;
    Blake32: round_2("blake32"), IV256, 10, U32;
}
sizes! {
    u64, U128, serial64:
    Blake384: finalist("blake-384"), IV384, 16, U48;
    Blake512: finalist("blake-512"), IV512, 16, U64;
    Blake64: round_2("blake64"), IV512, 14, U64;
}

#[cfg(test)]
mod tests {
    use hashlanes_core::BlockHash;

    use super::*;

    /// No test vector is long enough to carry into the counter's high word.
    fn lanes_carry<W: Copy + PartialEq + core::fmt::Debug, H: BlockHash<State = State<W>>>(
        at: u64,
    ) {
        let blocks = &[0x5a; 512][..4 * H::BLOCK_LEN];
        for cpu in Cpu::variants() {
            let mut states: [State<W>; 16] =
                each!(|lane| (H::initial().0, [at - (lane * H::BLOCK_LEN) as u64, u64::MAX]));
            let mut expected = states;
            H::lanes(cpu, &mut states, Inputs::contiguous(&[blocks; 16], blocks.len()));
            expected.iter_mut().for_each(|state| H::serial(cpu, state, blocks));
            assert_eq!(states, expected, "{cpu}");
        }
    }

    #[test]
    fn lanes_carry_between_the_words_of_a_counter() {
        lanes_carry::<u32, Blake256>(1 << 29);
        lanes_carry::<u64, Blake512>(1 << 61);
    }
}
