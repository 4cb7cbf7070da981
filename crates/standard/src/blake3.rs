//! The nodes of BLAKE3's trees, one to a lane. They may be of different messages.
//!
//! A node is a *chunk* of up to 1,024 bytes, or a *parent* of two chaining values. The `blake3`
//! crate hashes any that would have the lanes to themselves. It chooses its own instructions.

use core::hint::black_box;

use blake3::hazmat::{self, HasherExt, Mode};
use blake3::{BLOCK_LEN, CHUNK_LEN, OUT_LEN};
use hashlanes_core::sha2_constants::IV256 as IV;
use hashlanes_core::{Group, Origin, Starts};
use hashlanes_primitives::{Cpu, Packed, Simd, SimdKernel, Vector, Words, each, unroll};

use crate::blake::{QUARTETS, mix};
use crate::group::{Ending, Feed, worth_lanes};

const CHUNK_START: u32 = 1;
const CHUNK_END: u32 = 2;
const PARENT: u32 = 4;
const ROOT: u32 = 8;

/// The order in which each round takes the message words.
const ORDERS: [[usize; 16]; 7] = {
    const PERMUTATION: [usize; 16] = [2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8];
    let (mut orders, mut n) = ([[0; 16]; 7], 0);
    while n < 7 * 16 {
        let (round, i) = (n / 16, n % 16);
        orders[round][i] = if round == 0 { i } else { orders[round - 1][PERMUTATION[i]] };
        n += 1;
    }
    orders
};

/// What the messages of a group are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nodes {
    /// Chunks, each with the group's head.
    Chunks,
    /// Parents of 64 bytes.
    Parents,
}

impl Nodes {
    /// The flags of the first block, and those of the last.
    #[inline(always)]
    fn flags(self) -> [u32; 2] {
        if self == Self::Chunks { [CHUNK_START, CHUNK_END] } else { [PARENT, 0] }
    }
}

/// The start of a node. Every node starts from the same words, so the slot says whether it is a
/// root, and the length is a chunk's number.
#[inline]
pub fn origin(chunk: u64, is_root: bool) -> Origin {
    Origin { slot: if is_root { ROOT as usize } else { 0 }, length: chunk }
}

/// How many nodes fill the lanes. Two registers of them hide more latency, where they fit.
#[inline]
pub fn width(cpu: Cpu) -> usize {
    let has_32_registers = cpu.simd_lanes() == 4 || cfg!(target_arch = "aarch64");
    (4 * cpu.simd_lanes() * if has_32_registers { 2 } else { 1 }).max(1)
}

/// Writes the chaining value of each node of a group, or the digest if it is a root.
pub fn hash_nodes(cpu: Cpu, nodes: Nodes, group: &Group<'_>, values: &mut [u8]) {
    let count = worth_lanes(group.count(), width(cpu), 3);
    if count != 0 {
        let feed = &mut Feed::new(group, count, Ending::with_zeros(BLOCK_LEN));
        cpu.simd(Messages { nodes, group, feed, values });
    }
    for turn in count..group.count() {
        let place = group.place(turn);
        let value = alone(nodes, group.origin(place), group.head, group.messages.get(place));
        values[place * OUT_LEN..][..OUT_LEN].copy_from_slice(&value);
    }
}

fn alone(nodes: Nodes, origin: Origin, head: &[u8], node: &[u8]) -> [u8; OUT_LEN] {
    match (nodes, node.as_chunks().0, origin.slot != 0) {
        (Nodes::Parents, [left, right], true) => {
            hazmat::merge_subtrees_root(left, right, Mode::Hash).into()
        }
        (Nodes::Parents, [left, right], false) => {
            hazmat::merge_subtrees_non_root(left, right, Mode::Hash)
        }
        (_, _, true) if head.is_empty() => blake3::hash(node).into(),
        (_, _, true) => blake3::Hasher::new().update(head).update(node).finalize().into(),
        (_, _, false) => {
            let offset = origin.length * CHUNK_LEN as u64;
            blake3::Hasher::new()
                .set_input_offset(offset)
                .update(head)
                .update(node)
                .finalize_non_root()
        }
    }
}

/// The halves of the counter, and the root's flag.
#[inline(always)]
fn words_of(origin: Origin) -> [u32; 3] {
    [origin.length as u32, (origin.length >> 32) as u32, origin.slot as u32]
}

/// The values of all that a feed has.
struct Messages<'a, 'g> {
    nodes: Nodes,
    group: &'a Group<'g>,
    feed: &'a mut Feed<'g>,
    values: &'a mut [u8],
}

impl SimdKernel for Messages<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        }
        S::Wide::align_spills();
        let lanes = 4 * S::Wide::LANES;
        let blocks = &mut [[Packed::<S::Wide, u32>::splat(simd, 0); 16]; 2];
        while self.feed.next_lanes(S::REGISTERS / 16 * lanes, lanes) {
            if const { S::REGISTERS == 32 } && self.feed.registers::<Packed<S::Wide, u32>>() == 2 {
                self.on(blocks);
            } else {
                self.on(core::array::from_mut(&mut blocks[0]));
            }
        }
    }
}

impl Messages<'_, '_> {
    /// Takes the lanes, which need exactly `N` registers, to their ends.
    #[inline(always)]
    fn on<V: Vector, const N: usize>(&mut self, blocks: &mut [[Packed<V, u32>; 16]; N]) {
        let token = blocks[0][0].token();
        token.enter(
            #[inline(always)]
            || {
                let like = Packed::<V, u32>::splat(token, 0);
                let origins: [[Packed<V, u32>; 3]; N] = each!(|n| self.origins(token, n));
                let [mut flags, last_flags] = self.nodes.flags();
                let mut chains = each!(|_| each!(|i| like.constant(IV[i])));
                while self.feed.next_block() {
                    let _: [(); N] = each!(|n| self.feed.load(n, &mut blocks[n]));
                    let parameters = each!(|n| {
                        let [low, high, root] = origins[n];
                        if !self.feed.any_ends() {
                            return [low, high, like.constant(64), like.constant(flags)];
                        }
                        // Ones in the lanes that have at most this block left.
                        let left = self.feed.bytes_left::<Packed<V, u32>>(token, n);
                        let ends = Packed::new(
                            left.wrapping_sub(like.constant(65)).vector().sar::<u32>(31),
                        );
                        let len = ends & left | !ends & like.constant(64);
                        [
                            low,
                            high,
                            len,
                            like.constant(flags) | ends & (root | like.constant(last_flags)),
                        ]
                    });
                    compress(&mut chains, blocks, &parameters);
                    let _: [(); N] = each!(|n| self.feed.write(n, &chains[n], self.values));
                    flags = 0;
                }
            },
        );
    }

    /// The halves of the counter, and the root's flag, for one register's lanes.
    #[inline(always)]
    fn origins<W: Words<Word = u32>>(&self, token: W::Token, register: usize) -> [W; 3] {
        if let Starts::One(origin) = self.group.starts {
            return each!(|i| W::splat(token, words_of(origin)[i]));
        }
        let mut lanes = [[0; hashlanes_core::MAX_WIDTH]; 3];
        for lane in 0..W::LANES {
            [lanes[0][lane], lanes[1][lane], lanes[2][lane]] =
                words_of(self.feed.origin(register * W::LANES + lane));
        }
        each!(|i| W::from_fn(
            token,
            #[inline(always)]
            |lane| lanes[i][lane]
        ))
    }
}

/// `parameters` are the halves of the counter, the block's length and the flags. Out of line, it has
/// every register to itself.
#[inline(never)]
fn compress<W: Words<Word = u32>, const N: usize>(
    chains: &mut [[W; 8]; N],
    blocks: &[[W; 16]; N],
    parameters: &[[W; 4]; N],
) {
    chains[0][0].token().enter(
        #[inline(always)]
        move || compress_here(chains, blocks, parameters),
    );
}

#[inline(always)]
fn compress_here<W: Words<Word = u32>, const N: usize>(
    chains: &mut [[W; 8]; N],
    blocks: &[[W; 16]; N],
    parameters: &[[W; 4]; N],
) {
    let pattern = W::pattern_16(chains[0][0].token());
    <W::Token as Simd>::Wide::align_spills();
    // The working words fill the registers. Without `black_box`, here and in each round, the
    // optimiser keeps message words there too, and spills both.
    let blocks = black_box(blocks);
    let mut v: [[_; 16]; N] = each!(|n| each!(|i| match i {
        0..8 => chains[n][i],
        8..12 => chains[n][0].constant(IV[i - 8]),
        _ => parameters[n][i - 12],
    }));
    unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6] {
        black_box(());
        pattern.token().frame(#[inline(always)] || {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                let (quartet, half) = const { step(STEP, N) };
                let [a, b, c, d] = QUARTETS[quartet];
                let _: [(); N] = each!(|n| {
                    let (v, word) = (&mut v[n], blocks[n][ORDERS[ROUND][2 * quartet + half]]);
                    [v[a], v[b], v[c], v[d]] = if const { step(STEP, N).1 == 0 } {
                        mix::<_, 16, 12>([v[a], v[b], v[c], v[d]], word, pattern)
                    } else {
                        mix::<_, 8, 7>([v[a], v[b], v[c], v[d]], word, pattern)
                    };
                });
            });
        });
    });
    *chains = each!(|n| each!(|i| v[n][i] ^ v[n][i + 8]));
}

/// The quartet and the half of G for one of a round's sixteen steps. Two quartets take each half in
/// turn, or four with two registers of lanes.
const fn step(step: usize, registers: usize) -> (usize, usize) {
    let together = 2 * registers;
    (step / (2 * together) * together + step % together, step / together % 2)
}

#[cfg(test)]
mod tests {
    use hashlanes_core::Messages;

    use super::*;

    /// No message of 4 TiB can be tested whole.
    #[test]
    fn a_chunks_number_may_pass_32_bits() {
        let (chunks, mut values) = ([7; 20 * 100], [0; 20 * 32]);
        let origins: [_; 20] =
            core::array::from_fn(|n| origin((0x0123 << 32) - 10 + n as u64, false));
        let group = Group {
            starts: Starts::Each(&origins),
            ..Group::of(Messages::records(&chunks, 100), 32)
        };
        let expected = origins.map(|origin| alone(Nodes::Chunks, origin, &[], &chunks[..100]));
        for cpu in Cpu::variants() {
            hash_nodes(cpu, Nodes::Chunks, &group, &mut values);
            assert_eq!(values, expected.as_flattened(), "{cpu}");
        }
    }
}
