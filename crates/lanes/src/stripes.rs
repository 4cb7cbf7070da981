//! `<inner>-x<j>`: lanes that take a message's blocks in turn.
//!
//! A *stripe* is the fewest whole blocks that make 64 bytes, and a *row* is one stripe for each of
//! the j lanes. Each lane hashes a prefix and then its stripes. The digest is the hash of one more
//! prefix and the lanes' digests.

use core::fmt;
use core::marker::PhantomData;
use core::ops::{Range, RangeInclusive};

use digest::{Digest, Output};
use hashlanes_core::erased::{Bank, Kernels, Shape, States};
use hashlanes_core::{BlockHash, Hasher, Inputs, MAX_BLOCK_LEN, MAX_LANES, MAX_WIDTH, Serial};
use hashlanes_primitives::Cpu;

use crate::engine::{SLOTS, lanes_in_a_call};
use crate::mode::{Mode, Row, Tree, finish_lanes};

/// The values that j may have in `<inner>-x<j>`.
pub const LANE_COUNTS: RangeInclusive<usize> = 2..=256;

/// When the lanes need several passes of a kernel, they take turns on this much input, so that it
/// comes from memory once.
const CACHED_LEN: usize = 32 * 1024;

/// The j-lanes tree hash `<inner>-x<J>` over the hasher `D`. It never allocates.
///
/// The message is cut into stripes, and stripe `n` goes to lane `n mod J`. The digest depends on
/// `D` and `J` alone, and differs from `D`'s own.
///
/// A new hasher compresses one prefix for each lane; for many short messages, clone one.
///
/// ```
/// use hashlanes::{Digest, Lanes, Sha256};
///
/// assert_eq!(Lanes::<Sha256, 16>::digest(b"")[..4], [0xd8, 0x0b, 0xfc, 0xac]);
/// ```
///
/// `J` is from 2 to 256:
///
/// ```compile_fail,E0080
/// use hashlanes::{Sha256, Digest};
///
/// hashlanes::Lanes::<Sha256, 1>::digest(b"");
/// ```
pub type Lanes<D, const J: usize> =
    Tree<Striped<<D as Serial>::Hash, [<<D as Serial>::Hash as BlockHash>::State; J]>>;

/// The mode `-x<j>` of some algorithm. Its methods are compiled once for all.
#[derive(Clone, Copy)]
pub(crate) struct Stripes {
    pub(crate) shape: Shape,
    pub(crate) j: usize,
    pub(crate) stripe_len: usize,
}

/// The smallest number of whole blocks that is at least 64 bytes.
const fn stripe_len(block_len: usize) -> usize {
    64usize.next_multiple_of(block_len)
}

impl Stripes {
    /// Panics if there is no such mode.
    #[inline]
    pub(crate) fn new(shape: Shape, j: usize) -> Self {
        assert!(LANE_COUNTS.contains(&j), "j is from 2 to 256");
        assert!(!shape.blocking.flags_last_block, "the hash has no lane mode");
        Self { shape, j, stripe_len: stripe_len(shape.blocking.block_len) }
    }

    #[inline]
    pub(crate) fn row_len(&self) -> usize {
        self.j * self.stripe_len
    }

    /// Its first stripe separates the lanes from each other, from the root (whose index is j) and
    /// from other j.
    #[inline]
    pub(crate) fn prefix(&self, index: usize) -> [u8; MAX_BLOCK_LEN] {
        let mut prefix = [0; MAX_BLOCK_LEN];
        self.write_prefix(index, &mut prefix);
        prefix
    }

    #[inline]
    fn write_prefix(&self, index: usize, zeros: &mut [u8]) {
        zeros[..12].copy_from_slice(b"hashlanes/x\0");
        zeros[12..14].copy_from_slice(&(self.j as u16).to_be_bytes());
        zeros[14..16].copy_from_slice(&(index as u16).to_be_bytes());
    }

    /// How many lanes each of `shares` threads should take. A kernel takes about as long part
    /// full, so shares narrower than one gain nothing.
    #[cfg(feature = "alloc")]
    pub(crate) fn lanes_per_share(&self, shares: usize) -> usize {
        self.j.div_ceil(shares.max(1)).next_multiple_of(self.shape.width)
    }

    /// Compresses each lane's prefix into slots `0..j`, which hold the initial state.
    pub(crate) fn start(&self, bank: &mut dyn Bank) {
        let mut prefixes = [0; MAX_WIDTH * MAX_BLOCK_LEN];
        let at_once = lanes_in_a_call(self.shape).min(prefixes.len() / self.stripe_len);
        for first in (0..self.j).step_by(at_once) {
            let lanes = &mut [&[][..]; MAX_LANES][..at_once.min(self.j - first)];
            let prefixes = prefixes.chunks_exact_mut(self.stripe_len);
            for ((lane, prefix), index) in lanes.iter_mut().zip(prefixes).zip(first..) {
                self.write_prefix(index, prefix);
                *lane = prefix;
            }
            bank.compress(
                &SLOTS[first..][..lanes.len()],
                Inputs::contiguous(lanes, self.stripe_len),
            );
        }
    }

    /// Compresses the stripes of some lanes from whole rows. Lane `i` is in slot `slot + i`.
    pub(crate) fn absorb(
        &self,
        bank: &mut dyn Bank,
        slot: usize,
        lanes: Range<usize>,
        rows: &[u8],
    ) {
        let (stripe_len, row_len) = (self.stripe_len, self.row_len());
        let one_pass = lanes.len() <= self.shape.width;
        let turn_len =
            if one_pass { rows.len().max(1) } else { (CACHED_LEN / row_len).max(8) * row_len };
        for rows in rows.chunks(turn_len) {
            for first in lanes.clone().step_by(lanes_in_a_call(self.shape)) {
                let group =
                    &mut [&[][..]; MAX_LANES][..lanes_in_a_call(self.shape).min(lanes.end - first)];
                for (lane, i) in group.iter_mut().zip(first..) {
                    *lane = &rows[i * stripe_len..];
                }
                let inputs = Inputs::striped(group, stripe_len, row_len, rows.len() / row_len);
                let slots: [usize; MAX_LANES] = core::array::from_fn(|i| slot + first + i);
                bank.compress(&slots[..group.len()], inputs);
            }
        }
    }

    /// Ends the lanes in slots `0..j`, and passes `root` the message that gives the digest. `tail`
    /// is the incomplete row of a message of `length` bytes.
    pub(crate) fn finish(
        &self,
        bank: &mut dyn Bank,
        (tail, length): (&[u8], u64),
        digest_len: usize,
        root: &mut dyn FnMut(&[u8]),
    ) {
        root(&self.prefix(self.j)[..self.stripe_len]);
        let lane_length = (1 + length / self.row_len() as u64) * self.stripe_len as u64;
        let start = |lane: usize| tail.len().min(lane * self.stripe_len);
        let rest = |lane| &tail[start(lane)..start(lane + 1)];
        finish_lanes(bank, self.j, lane_length, &rest, digest_len, root);
    }
}

/// The mode of [`Lanes`].
pub struct Striped<H, S> {
    states: S,
    hash: PhantomData<fn() -> H>,
}

impl<H, S: Clone> Clone for Striped<H, S> {
    fn clone(&self) -> Self {
        Self { states: self.states.clone(), hash: PhantomData }
    }
}

impl<H: BlockHash, const J: usize> Default for Striped<H, [H::State; J]> {
    fn default() -> Self {
        const { assert!(*LANE_COUNTS.start() <= J && J <= *LANE_COUNTS.end(), "j is from 2 to 256") };
        const { assert!(!H::FLAGS_LAST_BLOCK, "the hash has no lane mode") };
        Self { states: [H::initial(); J], hash: PhantomData }
    }
}

impl<H: BlockHash, const J: usize> Striped<H, [H::State; J]> {
    fn stripes(cpu: Cpu) -> Stripes {
        Stripes::new(const { &Kernels::of::<H>() }.shape_on(cpu), J)
    }
}

impl<H: BlockHash, const J: usize> Mode for Striped<H, [H::State; J]> {
    type OutputSize = H::OutputSize;
    type Buffer = Row<MAX_BLOCK_LEN, J>;

    fn buffer(&self) -> Self::Buffer {
        Row::ZEROS
    }

    fn row_len(&self) -> usize {
        J * stripe_len(H::BLOCK_LEN)
    }

    fn start(&mut self, cpu: Cpu) {
        self.states.fill(H::initial());
        Self::stripes(cpu).start(&mut States::of::<H>(cpu, &mut self.states));
    }

    fn absorb(&mut self, cpu: Cpu, rows: &[u8]) {
        Self::stripes(cpu).absorb(&mut States::of::<H>(cpu, &mut self.states), 0, 0..J, rows);
    }

    #[cfg(feature = "rayon")]
    fn absorb_parallel(&mut self, cpu: Cpu, rows: &[u8]) {
        use rayon::prelude::*;

        let stripes = Self::stripes(cpu);
        let Some(share) = crate::threads::lanes_per_thread(&stripes, rows) else {
            return self.absorb(cpu, rows);
        };
        let before = self.states;
        self.states.par_chunks_mut(share).enumerate().for_each(|(n, states)| {
            // A copy of its own keeps a thread off its neighbours' cache lines.
            let (mut own, lanes) = (before, n * share..n * share + states.len());
            stripes.absorb(&mut States::of::<H>(cpu, &mut own), 0, lanes.clone(), rows);
            states.copy_from_slice(&own[lanes]);
        });
    }

    fn finish(&mut self, cpu: Cpu, tail: &[u8], length: u64, digest: &mut Output<Tree<Self>>) {
        let mut root = Hasher::<H>::with_cpu(cpu);
        let mut bank = States::of::<H>(cpu, &mut self.states);
        Self::stripes(cpu)
            .finish(&mut bank, (tail, length), H::DIGEST_LEN, &mut |bytes| root.update(bytes));
        root.finalize_into(digest);
    }

    fn name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-x{J}", H::INFO.name)
    }

    fn width(cpu: Cpu) -> usize {
        Self::stripes(cpu).shape.width.div_ceil(J)
    }

    #[cfg(feature = "alloc")]
    fn batch(cpu: Cpu) -> Option<crate::Batch> {
        Some(crate::Batch::of_lanes(
            &const { hashlanes_core::erased::Entry::of::<Hasher<H>>() },
            cpu,
            J,
        ))
    }
}
