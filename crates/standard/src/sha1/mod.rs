//! SHA-1 (FIPS 180-4), as a [`BlockHash`](hashlanes_core::BlockHash).
//!
//! | Work | With SHA instructions | With vectors | Portable |
//! |---|---|---|---|
//! | one message | `instructions` | `serial`: vector schedule, scalar rounds | `rounds` on plain words |
//! | many | `instructions`, in step; or enough to fill AVX2 | `rounds` on vectors | one at a time |

mod instructions;
mod rounds;
mod serial;

use digest::consts::{U20, U64};
use hashlanes_core::widths::{self, WordLanes, load_words, store_words};
use hashlanes_core::{Family, Group, Info, Inputs, Plain, Security, block_hash};
use hashlanes_primitives::{Cpu, Packed, Simd, SimdKernel, Vector, Words, each};

use crate::group::{
    Ending, Feed, Trailer,
    streams::{group_in_step, in_step},
    worth_lanes,
};
use crate::tuning::{one_by_one, vector_latency};

type State = [u32; 5];

/// The fewest states that run faster in vectors than on SHA instructions, or than one by one.
/// A `short` run does not repay all the cost of transposing its states.
#[inline]
fn fewest_in_vectors(cpu: Cpu, short: bool) -> Option<usize> {
    match (cpu.has_sha1(), cpu.simd_lanes(), vector_latency(cpu)) {
        (true, 4, _) if cpu.has_slow_sha() => Some(4),
        (true, 4, _) => Some(if short { 12 } else { 6 }),
        (true, 2, 1) if !short && cpu.sha_streams() == 2 => Some(8),
        (true, ..) | (_, 0, _) => None,
        (false, _, latency) => Some(if short { 4 } else { 2 + latency }),
    }
}

/// Whether each lane has fewer than `len` bytes. There must be a lane.
#[inline]
fn is_shorter(inputs: Inputs<'_>, len: usize) -> bool {
    let mut total = 0;
    inputs.stripes(0).all(|stripe| {
        total += stripe.len();
        total < len
    })
}

fn width(cpu: Cpu) -> usize {
    if cpu.has_sha1() && fewest_in_vectors(cpu, false).is_none() {
        cpu.sha_streams()
    } else {
        widths::word_width::<Sha1>(cpu)
    }
}

#[inline(never)]
fn serial(cpu: Cpu, state: &mut State, blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(64), "whole blocks only");
    if cpu.sha1(instructions::OneState { state, blocks }).is_none() {
        cpu.simd(serial::OneState { state, blocks });
    }
}

fn lanes(cpu: Cpu, states: &mut [State], inputs: Inputs<'_>) {
    let count = states.len();
    assert_eq!(count, inputs.lane_count(), "one state for each lane");
    // Vectors take every group that fills them, and the last one too if it is large enough.
    let fewest = if count > 2 { fewest_in_vectors(cpu, is_shorter(inputs, 16 * 64)) } else { None };
    let width = widths::word_width::<Sha1>(cpu);
    let in_vectors = fewest.map_or(0, |fewest| worth_lanes(count, width, fewest));
    if in_vectors != 0 {
        widths::word_lanes::<Sha1>(cpu, &mut states[..in_vectors], inputs.part(0..in_vectors));
    }
    let mut alone = in_vectors..count;
    if cpu.has_sha1() {
        let [fours, twos] = in_step(cpu, alone.clone());
        alone.start = twos.end;
        if !fours.is_empty() {
            cpu.sha1(instructions::ManyStates::<4> {
                states: &mut states[fours.clone()],
                inputs: inputs.part(fours),
            });
        }
        if !twos.is_empty() {
            cpu.sha1(instructions::ManyStates::<2> {
                states: &mut states[twos.clone()],
                inputs: inputs.part(twos),
            });
        }
    }
    one_by_one(cpu, &mut states[alone.clone()], inputs.part(alone), serial);
}

#[inline(never)]
fn finish(cpu: Cpu, state: &mut State, rest: &[u8], length: u64, digest: &mut [u8]) {
    if cpu.sha1(instructions::Finish { state, rest, length, digest }).is_none() {
        hashlanes_core::pad_and_output::<Sha1>(cpu, state, rest, length, digest);
    }
}

#[inline(never)]
fn digest_group(cpu: Cpu, states: &[State], group: &Group<'_>, digests: &mut [u8]) -> usize {
    let (total, width) = (group.count(), widths::word_width::<Sha1>(cpu));
    let count = fewest_in_vectors(cpu, true).map_or(0, |fewest| worth_lanes(total, width, fewest));
    if count != 0 {
        cpu.simd(Messages { states, group, count, digests });
    }
    if !cpu.has_sha1() {
        return count;
    }
    let [fours, twos] = group_in_step(cpu, group, count);
    if !fours.is_empty() {
        cpu.sha1(instructions::Messages::<4> { states, group, turns: fours, digests });
    }
    if !twos.is_empty() {
        cpu.sha1(instructions::Messages::<2> { states, group, turns: twos.clone(), digests });
    }
    twos.end
}

/// The algorithm of [`Sha1`](crate::Sha1).
pub struct Sha1;

block_hash!(Sha1 {
    info: Info::new("sha1", Family::Sha1, Security::Broken)
        .source("FIPS 180-4")
        .note("chosen-prefix collisions are practical; no practical preimage attack is known"),
    oid: "1.3.14.3.2.26",
    sizes: [U64, U20],
    state: State = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0],
    serial: |cpu, state, blocks| serial(cpu, state, blocks),
    pad: |_, length, last| last.one_zeros_and(&(length << 3).to_be_bytes()),
    output: |_, state, digest| state.map(u32::swap_bytes).write_bytes(digest),
    width: width,
    lanes: lanes,
    finish: finish,
    group: digest_group,
});

impl WordLanes for Sha1 {
    type Word = u32;

    #[inline(always)]
    fn run<W: Words<Word = u32>>(token: W::Token, states: &mut [State], inputs: Inputs<'_>) {
        let rows = inputs.rows(W::LANES, 64);
        let mut state: [W; 5] = load_words(token, states, |state| state);
        let mut schedule = [W::splat(token, 0); 80];
        for offset in rows.offsets() {
            let block = W::load_transposed(
                token,
                #[inline(always)]
                |lane| rows.block(lane, offset),
            );
            state = rounds::compress(state, block, &mut schedule);
        }
        store_words(state, states, |state| state);
    }
}

/// The digests of the first `count` messages of a group, in vectors.
struct Messages<'a> {
    states: &'a [State],
    group: &'a Group<'a>,
    count: usize,
    digests: &'a mut [u8],
}

impl SimdKernel for Messages<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        }
        S::Wide::align_spills();
        let zero = Packed::<S::Wide, u32>::splat(simd, 0);
        let (mut block, mut schedule, lanes) = ([zero; 16], [zero; 80], 4 * S::Wide::LANES);
        let mut feed =
            Feed::new(self.group, self.count, Ending::with_length(64, Trailer::BigEndian));
        while feed.next_lanes(lanes, lanes) {
            let mut state = feed.states(simd, 0, self.states);
            while feed.next_block() {
                feed.load(0, &mut block);
                state = rounds::compress(state, block, &mut schedule);
                let digest: [_; 5] = each!(|i| state[i].swap_bytes());
                feed.write(0, &digest, self.digests);
            }
        }
    }
}
