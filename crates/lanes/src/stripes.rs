//! `<inner>-x<j>`: lanes that take a message's blocks in turn.

use core::fmt;
use core::marker::PhantomData;
use core::ops::RangeInclusive;

use digest::{Digest, Output};
use hashlanes_constructions::{BlockHash, Hasher, Inputs, MAX_BLOCK_LEN, MAX_WIDTH, Serial};
use hashlanes_primitives::Cpu;

use crate::chunks::finish_lanes;
use crate::mode::{Mode, Row, Tree};
use crate::scheduler::width;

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
/// use hashlanes_constructions::{Sha256, digest::Digest};
/// use hashlanes_lanes::Lanes;
///
/// assert_eq!(Lanes::<Sha256, 16>::digest(b"")[..4], [0xd8, 0x0b, 0xfc, 0xac]);
/// ```
///
/// `J` is from 2 to 256:
///
/// ```compile_fail,E0080
/// use hashlanes_constructions::{Sha256, digest::Digest};
///
/// hashlanes_lanes::Lanes::<Sha256, 1>::digest(b"");
/// ```
pub type Lanes<D, const J: usize> =
    Tree<Striped<<D as Serial>::Hash, [<<D as Serial>::Hash as BlockHash>::State; J]>>;

/// [`Lanes`] with j chosen at run time. Panics unless it is in [`LANE_COUNTS`].
#[cfg(feature = "alloc")]
pub fn lanes_at_run_time<H: BlockHash>(
    cpu: Cpu,
    j: usize,
) -> Tree<impl Mode<OutputSize = H::OutputSize>> {
    assert!(LANE_COUNTS.contains(&j), "j is from 2 to 256");
    Tree::start(Striped::<H, _> { states: alloc::vec![H::initial(); j], hash: PhantomData }, cpu)
}

/// The lanes' states: an array, or a `Vec` when j is chosen at run time.
pub trait States<S>: AsRef<[S]> + AsMut<[S]> + Clone + Send + Sync + 'static {
    type Buffer: AsMut<[u8]> + Clone + Send + Sync;

    fn buffer(row_len: usize) -> Self::Buffer;
}

impl<S: Copy + Send + Sync + 'static, const J: usize> States<S> for [S; J] {
    type Buffer = Row<MAX_BLOCK_LEN, J>;

    fn buffer(_: usize) -> Self::Buffer {
        Row::ZEROS
    }
}

#[cfg(feature = "alloc")]
impl<S: Copy + Send + Sync + 'static> States<S> for alloc::vec::Vec<S> {
    type Buffer = alloc::vec::Vec<u8>;

    fn buffer(row_len: usize) -> Self::Buffer {
        alloc::vec![0; row_len]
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
        Self { states: [H::initial(); J], hash: PhantomData }
    }
}

/// The smallest number of whole blocks that is at least 64 bytes.
const fn stripe_len<H: BlockHash>() -> usize {
    64usize.next_multiple_of(H::BLOCK_LEN)
}

/// Separates the lanes from each other, from the root (whose index is j) and from other j.
#[inline]
fn write_prefix(zeros: &mut [u8; MAX_BLOCK_LEN], j: usize, index: usize) {
    zeros[..12].copy_from_slice(b"hashlanes/x\0");
    zeros[12..14].copy_from_slice(&(j as u16).to_be_bytes());
    zeros[14..16].copy_from_slice(&(index as u16).to_be_bytes());
}

/// Compresses whole rows of `j` stripes into the states of lanes `first..`.
pub(crate) fn absorb<H: BlockHash>(
    cpu: Cpu,
    states: &mut [H::State],
    first: usize,
    j: usize,
    rows: &[u8],
) {
    let (stripe_len, row_len) = (stripe_len::<H>(), j * stripe_len::<H>());
    let one_pass = states.len() <= width::<H>(cpu);
    let turn_len =
        if one_pass { rows.len().max(1) } else { (CACHED_LEN / row_len).max(8) * row_len };
    for rows in rows.chunks(turn_len) {
        for (states, first) in states.chunks_mut(MAX_WIDTH).zip((first..).step_by(MAX_WIDTH)) {
            let lanes = &mut [&[][..]; MAX_WIDTH][..states.len()];
            for (lane, i) in lanes.iter_mut().zip(first..) {
                *lane = &rows[i * stripe_len..];
            }
            H::lanes(
                cpu,
                states,
                Inputs::striped(lanes, stripe_len, row_len, rows.len() / row_len),
            );
        }
    }
}

impl<H: BlockHash, S: States<H::State>> Mode for Striped<H, S> {
    type OutputSize = H::OutputSize;
    type Buffer = S::Buffer;

    fn buffer(&self) -> S::Buffer {
        S::buffer(self.row_len())
    }

    fn row_len(&self) -> usize {
        self.states.as_ref().len() * stripe_len::<H>()
    }

    fn start(&mut self, cpu: Cpu) {
        let states = self.states.as_mut();
        let j = states.len();
        states.fill(H::initial());
        let mut prefixes = [[0; MAX_BLOCK_LEN]; MAX_WIDTH];
        for (states, first) in states.chunks_mut(MAX_WIDTH).zip((0..).step_by(MAX_WIDTH)) {
            for (prefix, i) in prefixes.iter_mut().zip(first..j) {
                write_prefix(prefix, j, i);
            }
            let lanes = prefixes.each_ref().map(|prefix| &prefix[..]);
            H::lanes(cpu, states, Inputs::contiguous(&lanes[..states.len()], stripe_len::<H>()));
        }
    }

    fn absorb(&mut self, cpu: Cpu, rows: &[u8]) {
        let j = self.states.as_ref().len();
        absorb::<H>(cpu, self.states.as_mut(), 0, j, rows);
    }

    #[cfg(feature = "rayon")]
    fn absorb_parallel(&mut self, cpu: Cpu, rows: &[u8]) {
        crate::threads::absorb_stripes::<H>(cpu, self.states.as_mut(), rows);
    }

    fn finish(&mut self, cpu: Cpu, tail: &[u8], length: u64, digest: &mut Output<Tree<Self>>) {
        let (j, stripe_len) = (self.states.as_ref().len(), stripe_len::<H>());
        let mut prefix = [0; MAX_BLOCK_LEN];
        write_prefix(&mut prefix, j, j);
        let mut root = Hasher::<H>::with_cpu(cpu).chain_update(&prefix[..stripe_len]);
        let lane_length = (1 + length / self.row_len() as u64) * stripe_len as u64;
        let start = |lane: usize| tail.len().min(lane * stripe_len);
        let rest = |lane| &tail[start(lane)..start(lane + 1)];
        finish_lanes::<H>(cpu, self.states.as_mut(), lane_length, rest, |digests| {
            root.update(digests)
        });
        root.finalize_into(digest);
    }

    fn name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-x{}", H::INFO.name, self.states.as_ref().len())
    }
}
