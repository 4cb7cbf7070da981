//! Many messages, in up to three registers of lanes.
//!
//! One register leaves the vector units idle half the time, so a group of states takes as few
//! registers as hold it, and their steps interleave.

use hashlanes_core::widths::{load_words, store_words};
use hashlanes_core::{Group, Inputs, Rows};
use hashlanes_primitives::{Cpu, Packed, Simd, SimdKernel, Vector, Words, each, prefetch, unroll};

use super::rounds::compress;
use super::{State, serial};
use crate::group::{Ending, Feed, Trailer, worth_lanes};
use crate::tuning::{one_by_one, vector_latency};

/// How far ahead each lane asks for its input.
const PREFETCH_DISTANCE: usize = 512;

/// Three states of four words fill all but four of sixteen registers. Two of AVX-512's make the
/// widest kernel that the engine takes.
pub(super) fn width(cpu: Cpu) -> usize {
    match cpu.simd_lanes() {
        0 => 1,
        4 => 2 * 16,
        lanes => 3 * 4 * lanes,
    }
}

pub(super) fn lanes(cpu: Cpu, states: &mut [State], inputs: Inputs<'_>) {
    for (states, inputs) in inputs.groups(states, width(cpu)) {
        if states.len() > vector_latency(cpu) {
            cpu.simd(ManyStates { states, inputs });
        } else {
            one_by_one(cpu, states, inputs, serial);
        }
    }
}

/// Two or more states, and no more than [`width`].
struct ManyStates<'a> {
    states: &'a mut [State],
    inputs: Inputs<'a>,
}

impl SimdKernel for ManyStates<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let registers = self.states.len().div_ceil(4 * S::Wide::LANES);
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        } else if const { S::Wide::LANES == 4 } && self.states.len() <= 8 {
            self.on::<S::V256, 1>(simd);
        } else if registers == 1 {
            self.on::<S::Wide, 1>(simd);
        } else if registers == 2 {
            self.on::<S::Wide, 2>(simd);
        } else if const { S::Wide::LANES < 4 } {
            self.on::<S::Wide, 3>(simd);
        }
    }
}

impl ManyStates<'_> {
    #[inline(always)]
    fn on<V: Vector, const N: usize>(self, token: V::Token) {
        token.enter(
            #[inline(always)]
            || {
                V::align_spills();
                interleaved::<Packed<V, u32>, N>(token, self.states, self.inputs);
            },
        );
    }
}

/// Compresses into states that need exactly `N` registers.
#[inline(always)]
fn interleaved<W: Words<Word = u32>, const N: usize>(
    token: W::Token,
    states: &mut [State],
    inputs: Inputs<'_>,
) {
    let count = states.len();
    let mut rows = [inputs.rows(W::LANES, 64); N];
    unroll!(I in [1, 2] {
        if let Some(rows) = rows.get_mut(I) {
            *rows = inputs.part(I * W::LANES..count).rows(W::LANES, 64);
        }
    });
    let mut working: [[W; 4]; N] =
        each!(|n| load_words(token, &states[n * W::LANES..], |state| state));
    let mut blocks = [[W::splat(token, 0); 16]; N];
    let mut offsets = rows[0].offsets();
    if const { W::LANES == 16 } {
        // Latency bounds these rounds, so the next blocks can be transposed between them for free.
        let mut spare = blocks;
        let (mut blocks, mut spare) = (&mut blocks, &mut spare);
        let mut current = offsets.next();
        if let Some(offset) = current {
            for n in 0..N {
                load_block(&mut blocks[n], &rows, n, offset);
            }
        }
        while current.is_some() {
            current = offsets.next();
            working = compress(
                working,
                blocks,
                #[inline(always)]
                |round| {
                    if let (Some(offset), Some(block)) = (current, spare.get_mut(round)) {
                        load_block(block, &rows, round, offset);
                    }
                },
            );
            (blocks, spare) = (spare, blocks);
        }
    } else {
        for offset in offsets {
            unroll!(I in [0, 1, 2] {
                if const { I < N } {
                    load_block(&mut blocks[I], &rows, I, offset);
                }
            });
            working = compress(working, &blocks, |_| ());
        }
    }
    for n in 0..N {
        store_words(working[n], &mut states[n * W::LANES..], |state| state);
    }
}

/// Transposes the block at `offset` of one register's lanes.
#[inline(always)]
fn load_block<W: Words<Word = u32>>(
    block: &mut [W; 16],
    rows: &[Rows<'_>],
    register: usize,
    offset: usize,
) {
    let (token, rows) = (block[0].token(), &rows[register]);
    if const { W::LANES == 16 } {
        *block = W::load_transposed(
            token,
            #[inline(always)]
            |lane| rows.block(lane, offset),
        );
        core::hint::black_box(block);
    } else {
        // Without `black_box`, the optimiser loads all sixteen words first and spills them.
        for (i, words) in block.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *words = W::load_transposed(
                token,
                #[inline(always)]
                |lane| &rows.block(lane, offset)[16 * i..],
            );
            core::hint::black_box(words);
        }
    }
    // `offsets` prefetches for the first register only.
    if register != 0 {
        for lane in 0..W::LANES {
            let block = rows.block(lane, offset).as_ptr().addr();
            prefetch(block.wrapping_add(PREFETCH_DISTANCE), 64);
        }
    }
}

#[inline(never)]
pub(super) fn digest_group(
    cpu: Cpu,
    states: &[State],
    group: &Group<'_>,
    digests: &mut [u8],
) -> usize {
    let width = width(cpu);
    let count = worth_lanes(group.count(), width, vector_latency(cpu) + 1);
    if count != 0 {
        let feed = &mut Feed::new(group, count, Ending::with_length(64, Trailer::LittleEndian));
        cpu.simd(Messages { states, feed, width, digests });
    }
    count
}

/// The digests of all that a feed has.
struct Messages<'a, 'g> {
    states: &'a [State],
    feed: &'a mut Feed<'g>,
    width: usize,
    digests: &'a mut [u8],
}

impl SimdKernel for Messages<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        }
        S::Wide::align_spills();
        let mut blocks = [[Packed::<S::Wide, u32>::splat(simd, 0); 16]; 3];
        while self.feed.next_lanes(self.width, 4 * S::Wide::LANES) {
            match self.feed.registers::<Packed<S::Wide, u32>>() {
                1 => self.on::<S::Wide, 1>(&mut blocks),
                3 if const { S::Wide::LANES < 4 } => self.on::<S::Wide, 3>(&mut blocks),
                _ => self.on::<S::Wide, 2>(&mut blocks),
            }
        }
    }
}

impl Messages<'_, '_> {
    /// Takes the lanes, which need exactly `N` registers, to their ends.
    #[inline(always)]
    fn on<V: Vector, const N: usize>(&mut self, blocks: &mut [[Packed<V, u32>; 16]; 3]) {
        let (token, feed) = (blocks[0][0].token(), &mut *self.feed);
        let blocks = blocks.first_chunk_mut::<N>().expect("three registers at most");
        token.enter(
            #[inline(always)]
            || {
                let mut working = each!(|n| feed.states(token, n, self.states));
                while feed.next_block() {
                    for n in 0..N {
                        feed.load(n, &mut blocks[n]);
                    }
                    working = compress(working, blocks, |_| ());
                    let digests = working;
                    for n in 0..N {
                        feed.write(n, &digests[n], self.digests);
                    }
                }
            },
        );
    }
}
