//! BLAKE2b (RFC 7693) without a key, as [`BlockHash`]es.
//!
//! Every digest length shares these kernels: the length changes only the initial state. One
//! message runs in `rows` where 256-bit vectors are quick, and otherwise in scalar code. Many run
//! in lanes.

#[cfg(feature = "alloc")]
pub(crate) mod lengths;
mod rounds;
mod rows;

use digest::consts::{U32, U64, U128};
use hashlanes_core::widths::{self, WordLanes, load_words, store_words};
use hashlanes_core::{BlockHash, Family, Group, Info, Inputs, Padding, Security, block_hash};
use hashlanes_primitives::{Cpu, Packed, Portable, Simd, SimdKernel, Vector, Words};

use crate::group::{Ending, Feed, worth_lanes};
use crate::tuning::{one_by_one, vector_latency};

/// The chaining value, then the words at [`COUNT`] and [`LAST`].
type State = [u64; 10];
/// The bytes compressed so far. No message is long enough to reach the counter's second word.
const COUNT: usize = 8;
/// All ones for the last block, and zero before it.
const LAST: usize = 9;

const fn info(name: &'static str) -> Info {
    Info::new(name, Family::Blake, Security::Standard).source("RFC 7693")
}

const fn initial(digest_len: usize) -> State {
    let [first, b, c, d, e, f, g, h] = rounds::IV;
    // The parameters are a fan-out and a depth of 1, no key, and the digest's length.
    [first ^ 0x0101_0000 ^ digest_len as u64, b, c, d, e, f, g, h, 0, 0]
}

#[inline]
fn pad(state: &mut State, length: u64, last: &mut Padding) {
    // The kernels add a whole block to the count, however little of the last one is message.
    (state[COUNT], state[LAST]) = (length.wrapping_sub(128), u64::MAX);
    if length == 0 {
        last.push(&[0]);
    }
    last.zeros_leaving(0);
}

#[inline]
fn output(state: &State, digest: &mut [u8]) {
    let bytes: [_; 8] = core::array::from_fn(|i| state[i].to_le_bytes());
    // A copy of a constant length is no call.
    match digest.len() {
        64 => digest.copy_from_slice(bytes.as_flattened()),
        len => digest.copy_from_slice(&bytes.as_flattened()[..len]),
    }
}

#[inline(never)]
fn serial(cpu: Cpu, state: &mut State, blocks: &[u8]) {
    assert!(blocks.len().is_multiple_of(128), "whole blocks only");
    if cpu.simd_lanes() >= 2 && vector_latency(cpu) == 1 {
        return cpu.simd(OneState { state, blocks });
    }
    for block in blocks.chunks_exact(128) {
        rounds::compress(state, &u64::load_transposed(Portable, |_| block));
    }
}

#[inline(never)]
fn finish(cpu: Cpu, state: &mut State, rest: &[u8], length: u64, digest: &mut [u8]) {
    let ((blocks, tail), mut last) = (Blake2b::BLOCKING.split(rest), [0; 128]);
    // The copy comes first, so that its stores have retired when the last block is loaded.
    last[..tail.len()].copy_from_slice(tail);
    if !blocks.is_empty() {
        serial(cpu, state, blocks);
    }
    (state[COUNT], state[LAST]) = (length.wrapping_sub(128), u64::MAX);
    serial(cpu, state, &last);
    output(state, digest);
    hashlanes_core::wipe(&mut last);
}

struct OneState<'a> {
    state: &'a mut State,
    blocks: &'a [u8],
}

impl SimdKernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::Wide::LANES >= 2 } {
            rows::compress::<S::V256>(simd, self.state, self.blocks);
        } else {
            unreachable!("a row needs a 256-bit register");
        }
    }
}

fn width(cpu: Cpu) -> usize {
    widths::word_width::<Blake2b>(cpu)
}

#[inline(never)]
fn lanes(cpu: Cpu, states: &mut [State], inputs: Inputs<'_>) {
    let width = width(cpu);
    for (states, inputs) in inputs.groups(states, width) {
        // Two lanes of four do not beat `rows`, which keeps its whole vectors busy.
        if states.len() >= width.min(3) {
            widths::word_lanes::<Blake2b>(cpu, states, inputs);
        } else {
            one_by_one(cpu, states, inputs, serial);
        }
    }
}

#[inline(never)]
fn digest_group(cpu: Cpu, states: &[State], group: &Group<'_>, digests: &mut [u8]) -> usize {
    let count = worth_lanes(group.count(), width(cpu), width(cpu).min(3));
    if count != 0 {
        cpu.simd(Messages { states, group, count, digests });
    }
    count
}

macro_rules! sizes {
    ($($type:ident: $name:literal, $output:ty, $oid:literal;)*) => {$(
        #[doc = concat!("The algorithm of [`", stringify!($type), "`](crate::", stringify!($type), ").")]
        pub struct $type;

        block_hash!($type {
            info: info($name),
            oid: $oid,
            sizes: [U128, $output],
            state: State = initial(Self::DIGEST_LEN),
            serial: |cpu, state, blocks| serial(cpu, state, blocks),
            pad: |state, length, last| pad(state, length, last),
            output: |_, state, digest| output(state, digest),
            width: width,
            lanes: lanes,
            finish: finish,
            group: digest_group,
            also {
                const FLAGS_LAST_BLOCK: bool = true;
            }
        });
    )*};
}

sizes! {
    Blake2b: "blake2b", U64, "1.3.6.1.4.1.1722.12.2.1.16";
    Blake2b256: "blake2b-256", U32, "1.3.6.1.4.1.1722.12.2.1.8";
}

impl WordLanes for Blake2b {
    type Word = u64;

    #[inline(always)]
    fn run<W: Words<Word = u64>>(token: W::Token, states: &mut [State], inputs: Inputs<'_>) {
        let rows = inputs.rows(W::LANES, Self::BLOCK_LEN);
        let mut state: [W; 10] = load_words(token, states, |state| state);
        for offset in rows.offsets() {
            let block = W::load_transposed(
                token,
                #[inline(always)]
                |lane| rows.block(lane, offset),
            );
            rounds::compress(&mut state, &block);
        }
        store_words(state, states, |state| state);
    }
}

/// The digests of the first `count` messages of a group.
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
        let (mut block, lanes) = ([Packed::<S::Wide, u64>::splat(simd, 0); 16], 2 * S::Wide::LANES);
        let mut feed = Feed::new(self.group, self.count, Ending::with_zeros(128));
        while feed.next_lanes(lanes, lanes) {
            let mut state: [Packed<S::Wide, u64>; 10] = feed.states(simd, 0, self.states);
            while feed.next_block() {
                feed.load(0, &mut block);
                if feed.any_ends() {
                    // This is what `pad` does to one state.
                    state[LAST] =
                        Words::from_fn(simd, |lane| u64::from(feed.ends(lane)).wrapping_neg());
                    let count = Packed::from_fn(simd, |lane| feed.length(lane).wrapping_sub(128));
                    state[COUNT] = state[LAST] & count | !state[LAST] & state[COUNT];
                }
                rounds::compress(&mut state, &block);
                if feed.any_ends() {
                    feed.write(0, &{ state }, self.digests);
                    state[LAST] = state[LAST].constant(0);
                }
            }
        }
    }
}
