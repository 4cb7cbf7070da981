//! SHA-2 (FIPS 180-4), as [`BlockHash`]es.
//!
//! | Work | With SHA instructions (32-bit words only) | With vectors | Portable |
//! |---|---|---|---|
//! | one message | `unit` | `serial`: vector schedule, scalar rounds | `rounds` on plain words |
//! | many | `unit`, two interleaved; or AVX-512 | `rounds` on vectors | one at a time |

pub mod constants;
mod interleaved;
mod multi;
mod rounds;
mod serial;
mod unit;

use digest::consts::{U28, U32, U48, U64, U128};
use hashlanes_primitives::{Cpu, Word};

pub use interleaved::WordInterleaved;

use crate::{BlockHash, Family, Info, Inputs, NODE_LEN, Padding, Security, widths};
use constants::{IV224, IV256, IV384, IV512, IV512_256};

/// The fewest states for which AVX-512 beats pairs on SHA instructions.
#[inline]
fn vectors_beat_unit(cpu: Cpu) -> usize {
    // Full, the vectors are twice as fast on Zen 5, but only just ahead on Zen 4.
    if cpu.vector_latency() == 2 { 7 } else { 13 }
}

/// Whether `count` SHA-256 states run faster on SHA instructions than in vectors.
#[inline]
fn prefers_unit(cpu: Cpu, count: usize) -> bool {
    cpu.has_sha256() && (count < vectors_beat_unit(cpu) || cpu.simd_lanes() < 4)
}

fn width256(cpu: Cpu) -> usize {
    if prefers_unit(cpu, usize::MAX) { unit::WIDTH } else { widths::word_width::<Sha256>(cpu) }
}

#[inline(never)]
fn serial256(cpu: Cpu, state: &mut [u32; 8], blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(64), "whole blocks only");
    if cpu.sha256(unit::OneState { state, blocks }).is_none() {
        cpu.simd(serial::OneState { state, blocks });
    }
}

#[inline(never)]
fn lanes256(cpu: Cpu, states: &mut [[u32; 8]], inputs: Inputs<'_>) {
    for (states, inputs) in inputs.groups(states, crate::MAX_WIDTH) {
        if prefers_unit(cpu, states.len()) {
            cpu.sha256(unit::ManyStates { states, inputs });
        } else {
            widths::word_lanes::<Sha256>(cpu, states, inputs);
        }
    }
}

#[inline(never)]
fn serial512(cpu: Cpu, state: &mut [u64; 8], blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(128), "whole blocks only");
    cpu.simd(serial::OneState { state, blocks });
}

#[inline(never)]
fn lanes512(cpu: Cpu, states: &mut [[u64; 8]], inputs: Inputs<'_>) {
    widths::word_lanes::<Sha512>(cpu, states, inputs);
}

#[inline]
fn write_digest<W: Word>(state: &[W; 8], digest: &mut [u8]) {
    for (word, bytes) in state.iter().zip(digest.chunks_exact_mut(W::BYTES)) {
        word.swap_bytes().write(bytes);
    }
}

macro_rules! sha2 {
    ($type:ident, $name:literal, $iv:ident, $output:ty, u32 $(, $($extra:tt)*)?) => {
        sha2!($type, $name, $iv, $output, [u32, U64, u64], [serial256, lanes256, width256] $(, $($extra)*)?);
    };
    ($type:ident, $name:literal, $iv:ident, $output:ty, u64) => {
        sha2!($type, $name, $iv, $output, [u64, U128, u128], [serial512, lanes512, widths::word_width::<Sha512>]);
    };
    (
        $type:ident, $name:literal, $iv:ident, $output:ty,
        [$word:ty, $block:ty, $bit_count:ty], [$serial:path, $lanes:path, $width:path] $(, $($extra:tt)*)?
    ) => {
        #[doc = concat!("The algorithm of [`", stringify!($type), "`](crate::", stringify!($type), ").")]
        pub struct $type;

        impl BlockHash for $type {
            const INFO: Info = Info::new($name, Family::Sha2, Security::Standard).source("FIPS 180-4");
            type BlockSize = $block;
            type OutputSize = $output;
            type State = [$word; 8];

            #[inline]
            fn initial() -> Self::State {
                $iv
            }

            #[inline]
            fn serial(cpu: Cpu, state: &mut Self::State, blocks: &[u8]) {
                $serial(cpu, state, blocks);
            }

            #[inline]
            fn pad(_: &mut Self::State, length: u64, last: &mut Padding) {
                last.one_zeros_and(&(<$bit_count>::from(length) << 3).to_be_bytes());
            }

            #[inline]
            fn output(_: Cpu, state: &Self::State, digest: &mut [u8]) {
                write_digest(state, digest);
            }

            fn width(cpu: Cpu) -> usize {
                $width(cpu)
            }

            #[inline]
            fn lanes(cpu: Cpu, states: &mut [Self::State], inputs: Inputs<'_>) {
                $lanes(cpu, states, inputs);
            }

            $($($extra)*)?
        }
    };
}

sha2!(Sha224, "sha224", IV224, U28, u32);
sha2!(
    Sha256,
    "sha256",
    IV256,
    U32,
    u32,
    #[inline(never)]
    fn digest_nodes(cpu: Cpu, nodes: &[[u8; NODE_LEN]], digests: &mut [u8]) {
        assert_eq!(digests.len(), nodes.len() * 32, "one digest for each node");
        let digests = digests.as_chunks_mut().0;
        if prefers_unit(cpu, nodes.len()) {
            cpu.sha256(unit::Nodes { nodes, digests });
        } else {
            cpu.simd(multi::Nodes { nodes, digests });
        }
    }
);
sha2!(Sha384, "sha384", IV384, U48, u64);
sha2!(Sha512, "sha512", IV512, U64, u64);
sha2!(Sha512_256, "sha512-256", IV512_256, U32, u64);
