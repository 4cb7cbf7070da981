//! Output of any length, from a sponge.

use core::fmt;

use digest::array::Array;
use digest::{ExtendableOutput, ExtendableOutputReset, Reset, XofReader};
use hashlanes_primitives::Cpu;

use crate::{BlockHash, Hasher, MAX_BLOCK_LEN, Padding};

/// A sponge with extendable output. Its [`output`](BlockHash::output) writes any number of bytes,
/// and compressing a block of zeros moves it on to the next block of them.
pub trait Extendable: BlockHash {}

/// The endless output of a sponge such as `Shake128`.
///
/// With the `zeroize` feature, it overwrites its state and buffer when it is dropped.
pub struct Squeezer<H: Extendable> {
    state: H::State,
    block: Array<u8, H::BlockSize>,
    /// How many bytes of the block have been read.
    position: usize,
    cpu: Cpu,
}

impl<H: Extendable> XofReader for Squeezer<H> {
    fn read(&mut self, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            if self.position == H::BLOCK_LEN {
                H::serial(self.cpu, &mut self.state, &[0; MAX_BLOCK_LEN][..H::BLOCK_LEN]);
                H::output(self.cpu, &self.state, &mut self.block);
                self.position = 0;
            }
            let len = bytes.len().min(H::BLOCK_LEN - self.position);
            bytes[..len].copy_from_slice(&self.block[self.position..][..len]);
            self.position += len;
            bytes = &mut bytes[len..];
        }
    }
}

impl<H: Extendable> Clone for Squeezer<H> {
    fn clone(&self) -> Self {
        Self { block: self.block.clone(), ..*self }
    }
}

impl<H: Extendable> fmt::Debug for Squeezer<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Squeezer({})", H::INFO.name)
    }
}

#[cfg(feature = "zeroize")]
impl<H: Extendable> Drop for Squeezer<H> {
    fn drop(&mut self) {
        crate::hasher::overwrite(&mut self.state, H::initial());
        crate::hasher::overwrite(&mut self.block, Array::default());
    }
}

#[cfg(feature = "std")]
impl<H: Extendable> std::io::Read for Squeezer<H> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        XofReader::read(self, bytes);
        Ok(bytes.len())
    }
}

impl<H: BlockHash> Hasher<H> {
    /// The output after the padding of `P`, a sponge that differs from `H` only in that.
    #[doc(hidden)]
    pub fn squeezer<P: BlockHash<State = H::State>>(&self) -> Squeezer<H>
    where
        H: Extendable,
    {
        let ((&state, prefix), cpu) = (self.parts(), self.cpu());
        let mut reader = Squeezer { state, block: Array::default(), position: 0, cpu };
        let mut padding = Padding::new();
        let last = padding.finish::<P>(&mut reader.state, prefix.tail, prefix.length);
        H::serial(cpu, &mut reader.state, last);
        H::output(cpu, &reader.state, &mut reader.block);
        padding.wipe();
        reader
    }
}

impl<H: Extendable> ExtendableOutput for Hasher<H> {
    type Reader = Squeezer<H>;

    fn finalize_xof(self) -> Squeezer<H> {
        self.squeezer::<H>()
    }
}

impl<H: Extendable> ExtendableOutputReset for Hasher<H> {
    fn finalize_xof_reset(&mut self) -> Squeezer<H> {
        let reader = self.squeezer::<H>();
        self.reset();
        reader
    }
}
