//! Compression functions built from AES: the trait, and the seventeen of Bos, Özen and Stam's
//! "Efficient Hashing Using the AES Instruction Set" (CHES 2011).

#[cfg(feature = "built-in")]
mod built_in;
mod size;

#[cfg(feature = "built-in")]
pub use built_in::*;
pub use size::{Bytes, Pieces, Size};

use hashlanes_core::{Info, Inputs, Padding, Plain, widths};
use hashlanes_primitives::{Blocks, Cpu};

use crate::{Iterated, derive, iterated};

/// A compression function on 128-bit pieces, written once for every back end and lane count.
///
/// Implement the constant, the two sizes and [`compress`](Self::compress);
/// [`Construction`](crate::Construction) is then a streaming hash with a 256-bit digest.
///
/// A compression function can also be called alone:
///
/// ```
/// use hashlanes::{Compression, Cpu, compression::Hirose};
///
/// let mut state = Hirose::initial();
/// Hirose::compress_blocks(Cpu::detect(), &mut state, b"sixteen byte blk");
/// assert_ne!(state, Hirose::initial());
/// ```
pub trait Compression: Sized + 'static {
    /// The name, origin and standing. The initial state is derived from the name.
    const INFO: Info;
    /// The state's length.
    type StateSize: Size;
    /// The block's length.
    type BlockSize: Size;
    /// How many registers of lanes to interleave: 1, 2 or 4. It affects only speed.
    const INTERLEAVE: usize = 4;
    /// Whether it uses Rijndael-256, which has a faster kernel on some CPUs. Only speed depends on it.
    const WIDE_ROUNDS: bool = false;

    /// The new state, in each lane. Mark it `#[inline(always)]`.
    fn compress<B: Blocks>(
        state: Pieces<Self::StateSize, B>,
        block: Pieces<Self::BlockSize, B>,
    ) -> Pieces<Self::StateSize, B>;

    /// The state before the first block: by default, [`derive::iv`] of the name.
    #[inline]
    fn initial() -> Bytes<Self::StateSize> {
        Plain::read_bytes(&const { derive::iv::<128>(Self::INFO.name) })
    }

    /// Completes the last blocks of a message of `length` bytes: by default with 0x80, zeros, and
    /// the length in bits as 8 big-endian bytes.
    #[inline]
    fn pad(length: u64, last: &mut Padding) {
        last.one_zeros_and(&(length << 3).to_be_bytes());
    }

    /// The digest: by default, the first 32 bytes of the final state.
    #[inline]
    fn output(_cpu: Cpu, state: &Bytes<Self::StateSize>) -> [u8; 32] {
        const { assert!(Bytes::<Self::StateSize>::LEN >= 32, "the state is shorter than a digest") };
        Plain::read_bytes(state.as_ref())
    }

    /// Compresses a run of blocks into `state`, with no padding. Panics unless they are whole.
    fn compress_blocks(cpu: Cpu, state: &mut Bytes<Self::StateSize>, blocks: &[u8]) {
        iterated::serial::<Self>(cpu, state, blocks);
    }

    /// Compresses lane `i` of `inputs` into `states[i]`, with no padding.
    fn compress_lanes(cpu: Cpu, states: &mut [Bytes<Self::StateSize>], inputs: Inputs<'_>) {
        widths::aes_lanes::<Iterated<Self>>(cpu, states, inputs);
    }
}
