//! SHA-2 (FIPS 180-4), as [`BlockHash`](hashlanes_core::BlockHash)es.
//!
//! | Work | With SHA instructions | With vectors | Portable |
//! |---|---|---|---|
//! | one message | `instructions`, `instructions512` | `serial`: vector schedule, scalar rounds | `rounds` on plain words |
//! | many | the same, in step; or AVX-512 | `vectors` | one at a time |

mod instructions;
mod instructions512;
mod interleaved;
mod rounds;
mod serial;
mod vectors;

use digest::consts::{U28, U32, U48, U64, U128};
use hashlanes_core::sha2_constants as constants;
use hashlanes_core::widths::{self, WordLanes};
use hashlanes_core::{Family, Group, Info, Inputs, Security, block_hash};
use hashlanes_primitives::{Cpu, Word};

#[doc(hidden)]
pub use interleaved::WordInterleaved;

use constants::{IV224, IV256, IV384, IV512, IV512_224, IV512_256};
use instructions512::InStep;

use crate::group::{
    streams::{group_in_step, in_step},
    worth_lanes,
};
use crate::tuning::one_by_one;

/// The fewest states for which AVX-512 beats the SHA instructions.
#[inline]
fn vectors_win_from(cpu: Cpu) -> usize {
    // Full, the vectors are twice as fast on Zen 5 and 1.7 times on Emerald Rapids, but only just
    // ahead on Zen 4.
    if cpu.vector_latency() == 2 || cpu.has_slow_sha() { 7 } else { 13 }
}

/// Whether `count` SHA-256 states run faster on SHA instructions than in vectors.
#[inline]
fn prefers_instructions(cpu: Cpu, count: usize) -> bool {
    // Unoptimised, the vectors are several times as slow. Four streams are fast in either debug build.
    let is_debug = cfg!(debug_assertions) && cpu.sha_streams() == 4;
    cpu.has_sha256() && (count < vectors_win_from(cpu) || cpu.simd_lanes() < 4 || is_debug)
}

fn width256(cpu: Cpu) -> usize {
    if prefers_instructions(cpu, usize::MAX) {
        cpu.sha_streams()
    } else {
        widths::word_width::<Sha256>(cpu)
    }
}

#[inline(never)]
fn serial256(cpu: Cpu, state: &mut [u32; 8], blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(64), "whole blocks only");
    if cpu.sha256(instructions::OneState { state, blocks }).is_none() {
        cpu.simd(serial::OneState { state, blocks });
    }
}

#[inline(never)]
fn finish256(cpu: Cpu, state: &mut [u32; 8], rest: &[u8], length: u64, digest: &mut [u8]) {
    if cpu.sha256(instructions::Finish::<false> { state, rest, length, digest }).is_none() {
        hashlanes_core::pad_and_output::<Sha256>(cpu, state, rest, length, digest);
    }
}

/// The fewest busy lanes of a register that beat scalar code. Two do only if they fill it, or have
/// AVX-512's rotations.
#[inline]
fn fewest_in_vectors(cpu: Cpu, width: usize) -> usize {
    if cpu.simd_lanes() == 4 { 2 } else { width.min(3) }
}

#[inline]
fn in_vectors<H: WordLanes>(cpu: Cpu, states: &mut [H::State], inputs: Inputs<'_>) {
    let width = widths::word_width::<H>(cpu);
    for (states, inputs) in inputs.groups(states, width) {
        if states.len() >= fewest_in_vectors(cpu, width) {
            widths::word_lanes::<H>(cpu, states, inputs);
        } else {
            one_by_one(cpu, states, inputs, H::serial);
        }
    }
}

#[inline(never)]
fn lanes256(cpu: Cpu, states: &mut [[u32; 8]], inputs: Inputs<'_>) {
    for (states, inputs) in inputs.groups(states, hashlanes_core::MAX_WIDTH) {
        let count = states.len();
        if prefers_instructions(cpu, count) {
            let [fours, twos] = in_step(cpu, 0..count);
            let alone = twos.end..count;
            if !fours.is_empty() {
                cpu.sha256(instructions::ManyStates::<4> {
                    states: &mut states[fours.clone()],
                    inputs: inputs.part(fours),
                });
            }
            if !twos.is_empty() {
                cpu.sha256(instructions::ManyStates::<2> {
                    states: &mut states[twos.clone()],
                    inputs: inputs.part(twos),
                });
            }
            one_by_one(cpu, &mut states[alone.clone()], inputs.part(alone), serial256);
        } else {
            in_vectors::<Sha256>(cpu, states, inputs);
        }
    }
}

#[inline(never)]
fn group256(
    cpu: Cpu,
    states: &[[u32; 8]],
    group: &Group<'_>,
    digests: &mut [u8],
    is_double: bool,
) -> usize {
    let (total, width) = (group.count(), widths::word_width::<Sha256>(cpu));
    let count = match cpu.has_sha256() {
        true if prefers_instructions(cpu, total) => 0,
        true => worth_lanes(total, width, vectors_win_from(cpu)),
        false => worth_lanes(total, width, fewest_in_vectors(cpu, width)),
    };
    if count != 0 {
        const SECOND: &[[u32; 8]; 2] = &[IV256, [0x80, 0, 0, 0, 0, 0, 0, 256u32.swap_bytes()]];
        let second = is_double.then_some(SECOND);
        // A large group is given an order only if its lengths are mixed.
        let takes_two = group.order.is_none() && cpu.simd_lanes() == 4 && cpu.vector_latency() == 2;
        let width = if takes_two { 2 * width } else { width };
        cpu.simd(vectors::Messages { states, group, count, width, second, digests });
    }
    if !cpu.has_sha256() {
        return count;
    }
    let [fours, twos] = group_in_step(cpu, group, count);
    if !fours.is_empty() {
        cpu.sha256(instructions::Messages::<4> { states, group, turns: fours, is_double, digests });
    }
    if !twos.is_empty() {
        cpu.sha256(instructions::Messages::<2> {
            states,
            group,
            turns: twos.clone(),
            is_double,
            digests,
        });
    }
    twos.end
}

#[inline(never)]
fn serial512(cpu: Cpu, state: &mut [u64; 8], blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(128), "whole blocks only");
    if cpu.has_sha512() {
        let (states, lanes) = (core::slice::from_mut(state), [blocks]);
        cpu.sha512(InStep::<1> { states, inputs: Inputs::contiguous(&lanes, blocks.len()) });
        return;
    }
    cpu.simd(serial::OneState { state, blocks });
}

#[inline(never)]
fn finish512(cpu: Cpu, state: &mut [u64; 8], rest: &[u8], length: u64, digest: &mut [u8]) {
    hashlanes_core::pad_and_output::<Sha512>(cpu, state, rest, length, digest);
}

fn width512(cpu: Cpu) -> usize {
    widths::word_width::<Sha512>(cpu)
}

#[inline(never)]
fn lanes512(cpu: Cpu, states: &mut [[u64; 8]], inputs: Inputs<'_>) {
    if !cpu.has_sha512() {
        return in_vectors::<Sha512>(cpu, states, inputs);
    }
    for (states, inputs) in inputs.groups(states, 2) {
        match states.len() {
            2 => cpu.sha512(InStep::<2> { states, inputs }),
            _ => cpu.sha512(InStep::<1> { states, inputs }),
        };
    }
}

#[inline(never)]
fn group512(cpu: Cpu, states: &[[u64; 8]], group: &Group<'_>, digests: &mut [u8]) -> usize {
    // The instructions beat two lanes, even with one message at a time.
    let width = if cpu.has_sha512() { 1 } else { width512(cpu) };
    let count = worth_lanes(group.count(), width, fewest_in_vectors(cpu, width));
    if count != 0 {
        cpu.simd(vectors::Messages { states, group, count, width, second: None, digests });
    }
    count
}

#[inline]
fn write_digest<W: Word>(state: &[W; 8], digest: &mut [u8]) {
    let mut bytes = [0; 64];
    for i in 0..8 {
        state[i].swap_bytes().write(&mut bytes[i * W::BYTES..]);
    }
    // A copy of a constant length is no call.
    if digest.len() == 8 * W::BYTES {
        digest.copy_from_slice(&bytes[..8 * W::BYTES]);
    } else {
        digest.copy_from_slice(&bytes[..digest.len()]);
    }
}

const fn info(name: &'static str) -> Info {
    Info::new(name, Family::Sha2, Security::Standard).source("FIPS 180-4")
}

macro_rules! sizes {
    (
        $word:ty, $block:ty, $bit_count:ty, $serial:path, $width:path, $lanes:path, $finish:path, $group:expr;
        $($type:ident: $name:literal, $oid:literal, $iv:ident, $output:ty;)*
    ) => {$(
        #[doc = concat!("The algorithm of [`", stringify!($type), "`](crate::", stringify!($type), ").")]
        pub struct $type;

        block_hash!($type {
            info: info($name),
            oid: $oid,
            sizes: [$block, $output],
            state: [$word; 8] = $iv,
            serial: |cpu, state, blocks| $serial(cpu, state, blocks),
            pad: |_, length, last| last.one_zeros_and(&(<$bit_count>::from(length) << 3).to_be_bytes()),
            output: |_, state, digest| write_digest(state, digest),
            width: $width,
            lanes: $lanes,
            finish: $finish,
            group: $group,
        });
    )*};
}

sizes! {
    u32, U64, u64, serial256, width256, lanes256, finish256,
    |cpu, states, group, digests| group256(cpu, states, group, digests, false);
    Sha224: "sha224", "2.16.840.1.101.3.4.2.4", IV224, U28;
    Sha256: "sha256", "2.16.840.1.101.3.4.2.1", IV256, U32;
}
sizes! {
    u64, U128, u128, serial512, width512, lanes512, finish512, group512;
    Sha384: "sha384", "2.16.840.1.101.3.4.2.2", IV384, U48;
    Sha512: "sha512", "2.16.840.1.101.3.4.2.3", IV512, U64;
    Sha512_224: "sha512-224", "2.16.840.1.101.3.4.2.5", IV512_224, U28;
    Sha512_256: "sha512-256", "2.16.840.1.101.3.4.2.6", IV512_256, U32;
}

/// The algorithm of [`Sha256d`](crate::Sha256d).
pub struct Sha256d;

block_hash!(Sha256d {
    info: Info::new("sha256d", Family::Sha2, Security::Sound)
        .source("Bitcoin")
        .primitive("SHA-256 of SHA-256")
        .note("a collision gives one in SHA-256"),
    sizes: [U64, U32],
    state: [u32; 8] = IV256,
    serial: |cpu, state, blocks| serial256(cpu, state, blocks),
    pad: |state, length, last| Sha256::pad(state, length, last),
    output: |cpu, state, digest| {
        let mut first = [0; 32];
        write_digest(state, &mut first);
        finish256(cpu, &mut { IV256 }, &first, 32, digest)
    },
    width: width256,
    lanes: lanes256,
    finish: finish256d,
    group: |cpu, states, group, digests| group256(cpu, states, group, digests, true),
});

#[inline(never)]
fn finish256d(cpu: Cpu, state: &mut [u32; 8], rest: &[u8], length: u64, digest: &mut [u8]) {
    if cpu.sha256(instructions::Finish::<true> { state, rest, length, digest }).is_none() {
        hashlanes_core::pad_and_output::<Sha256d>(cpu, state, rest, length, digest);
    }
}
