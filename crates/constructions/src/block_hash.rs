//! What hashers and lane schedulers know of an algorithm.

use digest::array::ArraySize;
use digest::typenum::Unsigned;
use hashlanes_primitives::Cpu;

use crate::widths::state_in;
use crate::{Info, Inputs, MAX_WIDTH, Padding, Plain};

/// The longest block of a [`BlockHash`].
pub const MAX_BLOCK_LEN: usize = 256;
/// The longest digest of a [`BlockHash`].
pub const MAX_DIGEST_LEN: usize = 64;
/// The length of a Merkle tree's node: two 256-bit digests.
pub const NODE_LEN: usize = 64;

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

    /// The state before the first block.
    fn initial() -> Self::State;

    /// Compresses a run of whole blocks, which may be empty, into one state.
    fn serial(cpu: Cpu, state: &mut Self::State, blocks: &[u8]);

    /// Completes `last`, which holds the incomplete block of a message of `length` bytes. The
    /// number of blocks that result depends on `length` alone.
    fn pad(state: &mut Self::State, length: u64, last: &mut Padding);

    /// Writes the digest, [`DIGEST_LEN`](Self::DIGEST_LEN) bytes, from the final state.
    fn output(cpu: Cpu, state: &Self::State, digest: &mut [u8]);

    /// How many states fill the widest kernel, from 1 to [`MAX_WIDTH`].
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

    /// Writes the digest of each node, one after another. Panics unless they fit exactly.
    fn digest_nodes(cpu: Cpu, nodes: &[[u8; NODE_LEN]], digests: &mut [u8]) {
        assert_eq!(digests.len(), nodes.len() * Self::DIGEST_LEN, "one digest for each node");
        let groups = digests.chunks_mut(MAX_WIDTH * Self::DIGEST_LEN);
        let mut paddings = [const { Padding::new() }; MAX_WIDTH];
        for (nodes, digests) in nodes.chunks(MAX_WIDTH).zip(groups) {
            let lanes: [&[u8]; MAX_WIDTH] = core::array::from_fn(|i| &state_in(nodes, i)[..]);
            digest_in_step::<Self>(cpu, &lanes[..nodes.len()], &mut paddings, digests);
        }
    }
}

/// Writes the digests of 1 to [`MAX_WIDTH`] messages of one length, which need no scheduler.
/// `paddings` is scratch space that is too large to clear on each call.
#[doc(hidden)]
pub fn digest_in_step<H: BlockHash>(
    cpu: Cpu,
    messages: &[&[u8]],
    paddings: &mut [Padding; MAX_WIDTH],
    digests: &mut [u8],
) {
    let len = messages[0].len();
    let whole = len - len % H::BLOCK_LEN;
    let states = &mut [H::initial(); MAX_WIDTH][..messages.len()];
    if whole != 0 {
        H::lanes(cpu, states, Inputs::contiguous(messages, whole));
    }
    let lasts = &mut [&[][..]; MAX_WIDTH][..messages.len()];
    for (i, padding) in paddings.iter_mut().take(messages.len()).enumerate() {
        lasts[i] = padding.finish::<H>(&mut states[i], &messages[i][whole..], len as u64);
    }
    H::lanes(cpu, states, Inputs::contiguous(lasts, lasts[0].len()));
    for (state, digest) in states.iter().zip(digests.chunks_mut(H::DIGEST_LEN)) {
        H::output(cpu, state, digest);
    }
}
