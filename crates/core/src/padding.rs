//! The last blocks of a message.

use crate::{BlockHash, MAX_BLOCK_LEN};

/// The bytes after a message's last whole block, growing into its final blocks.
///
/// It holds twice [`MAX_BLOCK_LEN`] bytes; appending more panics.
#[derive(Clone)]
pub struct Padding {
    /// Zero from `len` on.
    bytes: [u8; 2 * MAX_BLOCK_LEN],
    len: usize,
    /// Zero until `finish`, so that a new buffer is cleared and not copied.
    block_len: usize,
}

impl Padding {
    /// An empty buffer, ready for [`finish`](Self::finish).
    #[inline]
    pub const fn new() -> Self {
        Self { bytes: [0; 2 * MAX_BLOCK_LEN], len: 0, block_len: 0 }
    }

    /// Pads `tail`, the incomplete block of a message of `length` bytes, and returns the blocks
    /// that remain to be compressed into `state`.
    #[inline]
    pub fn finish<H: BlockHash>(
        &mut self,
        state: &mut H::State,
        tail: &[u8],
        length: u64,
    ) -> &[u8] {
        self.clear();
        // A call that copies nothing would show in the time of a short message.
        if !tail.is_empty() {
            self.push(tail);
        }
        // Set after the copy, these are known to `pad`, which then needs no division.
        (self.len, self.block_len) = (tail.len(), H::BLOCK_LEN);
        H::pad(state, length, self);
        assert!(self.len.is_multiple_of(H::BLOCK_LEN), "padding must fill whole blocks");
        self.bytes()
    }

    /// Removes every byte.
    #[inline]
    fn clear(&mut self) {
        // Clearing a fixed length is a few stores, where any other is a call.
        const USUAL: usize = 128;
        self.bytes[..USUAL].fill(0);
        if self.len > USUAL {
            self.bytes[USUAL..self.len].fill(0);
        }
        self.len = 0;
    }

    /// With the `zeroize` feature, overwrites the bytes for good.
    #[inline]
    pub(crate) fn wipe(&mut self) {
        #[cfg(feature = "zeroize")]
        crate::hasher::overwrite(self, Self::new());
    }

    /// Appends bytes.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    /// Appends the fewest zeros after which `room` more bytes end a block.
    #[inline]
    pub fn zeros_leaving(&mut self, room: usize) {
        self.len = (self.len + room).next_multiple_of(self.block_len.max(1)) - room;
    }

    /// Appends 0x80, the fewest zeros that fit, and `trailer`, to end a block.
    #[inline]
    pub fn one_zeros_and(&mut self, trailer: &[u8]) {
        self.push(&[0x80]);
        self.zeros_leaving(trailer.len());
        self.push(trailer);
    }

    /// The bytes so far.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// The bytes so far, to change them.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }
}

impl Default for Padding {
    fn default() -> Self {
        Self::new()
    }
}

/// With the `zeroize` feature, overwrites a copy of some of a message for good.
#[doc(hidden)]
#[inline(always)]
#[allow(unused_variables)]
pub fn wipe(bytes: &mut [u8]) {
    #[cfg(feature = "zeroize")]
    {
        bytes.fill(0);
        zeroize::optimization_barrier(bytes);
    }
}
