//! What hashers and lane schedulers know of an algorithm.

use digest::array::ArraySize;
use digest::typenum::Unsigned;
use hashlanes_primitives::Cpu;

use crate::{Blocking, Group, Info, Inputs, Padding, Plain};

/// The longest block of a [`BlockHash`].
pub const MAX_BLOCK_LEN: usize = 256;
/// The longest digest of a [`BlockHash`].
pub const MAX_DIGEST_LEN: usize = 64;

/// An iterated hash, as runs of whole blocks. No vector type shows.
///
/// A digest is [`initial`](Self::initial), then the message's whole blocks, then the blocks from
/// [`pad`](Self::pad), then [`output`](Self::output). Any run of blocks may go through
/// [`serial`](Self::serial) or [`lanes`](Self::lanes), on any [`Cpu`], with the same result.
/// A design that counts its blocks keeps the count in its state, and `pad` marks the end there.
pub trait BlockHash: Sized + 'static {
    /// The name, origin and standing.
    const INFO: Info;
    /// The block's length, from 1 to [`MAX_BLOCK_LEN`] bytes.
    type BlockSize: ArraySize;
    /// The digest's length, at most [`MAX_DIGEST_LEN`] bytes.
    type OutputSize: ArraySize;
    /// All that passes from one block to the next.
    type State: Plain;

    /// [`BlockSize`](Self::BlockSize) as a number.
    const BLOCK_LEN: usize = {
        assert!(0 < Self::BlockSize::USIZE && Self::BlockSize::USIZE <= MAX_BLOCK_LEN);
        Self::BlockSize::USIZE
    };
    /// [`OutputSize`](Self::OutputSize) as a number.
    const DIGEST_LEN: usize = {
        assert!(Self::OutputSize::USIZE <= MAX_DIGEST_LEN);
        Self::OutputSize::USIZE
    };

    /// Whether the block that holds a message's last byte is compressed differently, as in BLAKE2.
    /// That block then goes to [`pad`](Self::pad) even when it is whole, and the hash has no
    /// `-x<j>` mode.
    const FLAGS_LAST_BLOCK: bool = false;

    /// The two constants that say how it takes blocks.
    #[doc(hidden)]
    const BLOCKING: Blocking =
        Blocking { block_len: Self::BLOCK_LEN, flags_last_block: Self::FLAGS_LAST_BLOCK };

    /// Whether it has a kernel for [`digest_group`](Self::digest_group).
    #[doc(hidden)]
    const DIGESTS_GROUPS: bool = false;

    /// The state before the first block.
    fn initial() -> Self::State;

    /// Compresses a run of whole blocks, which may be empty, into one state.
    fn serial(cpu: Cpu, state: &mut Self::State, blocks: &[u8]);

    /// Completes `last`, which holds the incomplete block of a message of `length` bytes. The
    /// number of blocks that result depends on `length` alone.
    fn pad(state: &mut Self::State, length: u64, last: &mut Padding);

    /// Writes the digest, [`DIGEST_LEN`](Self::DIGEST_LEN) bytes, from the final state. A
    /// hash of variable length writes as many bytes as `digest` has.
    fn output(cpu: Cpu, state: &Self::State, digest: &mut [u8]);

    /// How many states fill the widest kernel, from 1 to [`MAX_LANES`](crate::MAX_LANES).
    fn width(_cpu: Cpu) -> usize {
        1
    }

    /// Compresses lane `i` of `inputs` into `states[i]`. Any number of states will do: what does
    /// not fill the widest kernel goes to a narrower one.
    fn lanes(cpu: Cpu, states: &mut [Self::State], inputs: Inputs<'_>) {
        for (state, input) in inputs.groups(states, 1) {
            input.stripes(0).for_each(|stripe| Self::serial(cpu, &mut state[0], stripe));
        }
    }

    /// Writes the digest of a message of `length` bytes, of which all but `rest` is in `state`.
    #[doc(hidden)]
    #[inline]
    fn finish(cpu: Cpu, state: &mut Self::State, rest: &[u8], length: u64, digest: &mut [u8]) {
        pad_and_output::<Self>(cpu, state, rest, length, digest);
    }

    /// Pads and hashes whole messages in one kernel, and writes each digest at its place. Neighbours
    /// in the group's order share lanes, so they should have about equally many blocks.
    ///
    /// Returns how many it hashed. It leaves the last few if they are faster one by one.
    #[doc(hidden)]
    fn digest_group(_: Cpu, _states: &[Self::State], _: &Group<'_>, _digests: &mut [u8]) -> usize {
        0
    }
}

/// What a state has taken in so far.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Prefix<'a> {
    /// The bytes that are not compressed yet: at most one block.
    pub tail: &'a [u8],
    /// The number of bytes, those of `tail` included.
    pub length: u64,
}

impl Prefix<'_> {
    /// The number of bytes that are compressed.
    #[inline]
    pub fn compressed(&self) -> u64 {
        self.length.wrapping_sub(self.tail.len() as u64)
    }
}

/// The usual way to [`BlockHash::finish`].
#[doc(hidden)]
#[inline]
pub fn pad_and_output<H: BlockHash>(
    cpu: Cpu,
    state: &mut H::State,
    rest: &[u8],
    length: u64,
    digest: &mut [u8],
) {
    let (blocks, tail) = H::BLOCKING.split(rest);
    if !blocks.is_empty() {
        H::serial(cpu, state, blocks);
    }
    let mut padding = Padding::new();
    let last = padding.finish::<H>(state, tail, length);
    H::serial(cpu, state, last);
    H::output(cpu, state, digest);
    padding.wipe();
}
