//! Cutting a stream of bytes into blocks.

/// How a hash takes blocks.
#[derive(Clone, Copy, Debug)]
pub struct Blocking {
    /// The block's length in bytes.
    pub block_len: usize,
    /// See [`BlockHash::FLAGS_LAST_BLOCK`](crate::BlockHash::FLAGS_LAST_BLOCK).
    pub flags_last_block: bool,
}

/// New bytes of a stream, whose buffer holds the bytes that are not compressed yet.
pub struct Cut<'a> {
    /// Whether the buffer is now a block to compress.
    pub buffer_is_due: bool,
    /// The whole blocks that follow the buffer.
    pub blocks: &'a [u8],
    /// The bytes after those, which go to the buffer's start once it is compressed.
    pub tail: &'a [u8],
}

impl Blocking {
    /// How many of a message's `length` bytes wait for more input or for the padding.
    #[inline(always)]
    pub fn tail_len(self, length: u64) -> usize {
        let Self { block_len, flags_last_block } = self;
        // A division by a number that is known only at run time is slow.
        let rest = if block_len & (block_len - 1) == 0 {
            length as usize & (block_len - 1)
        } else {
            (length % block_len as u64) as usize
        };
        if flags_last_block && rest == 0 && length != 0 { block_len } else { rest }
    }

    /// The blocks that can be compressed, and the rest, of bytes that start at a block's start.
    #[inline(always)]
    pub fn split(self, bytes: &[u8]) -> (&[u8], &[u8]) {
        bytes.split_at(bytes.len() - self.tail_len(bytes.len() as u64))
    }

    /// Tops up the buffer of a stream of `length` bytes from `data`, and cuts what remains.
    #[inline(always)]
    pub fn fill<'a>(self, buffer: &mut [u8], length: u64, data: &'a [u8]) -> Cut<'a> {
        if self.only_buffers(buffer, length, data) {
            return Cut { buffer_is_due: false, blocks: &[], tail: &[] };
        }
        self.overflow(buffer, length, data)
    }

    /// Puts `data` in the buffer if no block then needs compressing. Returns whether it did.
    #[inline(always)]
    pub fn only_buffers(self, buffer: &mut [u8], length: u64, data: &[u8]) -> bool {
        let buffered = self.tail_len(length);
        let fits = data.len() < self.block_len - buffered + self.flags_last_block as usize;
        if fits {
            buffer[buffered..][..data.len()].copy_from_slice(data);
        }
        fits
    }

    #[inline(always)]
    fn overflow<'a>(self, buffer: &mut [u8], length: u64, data: &'a [u8]) -> Cut<'a> {
        let buffered = self.tail_len(length);
        let room = self.block_len - buffered;
        let mut rest = data;
        if buffered != 0 {
            buffer[buffered..][..room].copy_from_slice(&data[..room]);
            rest = &data[room..];
        }
        let (blocks, tail) = self.split(rest);
        Cut { buffer_is_due: buffered != 0, blocks, tail }
    }

    /// Takes `data` into a stream of `length` bytes.
    #[inline(always)]
    pub fn update(
        self,
        buffer: &mut [u8],
        length: &mut u64,
        data: &[u8],
        mut compress: impl FnMut(&[u8]),
    ) {
        let before = core::mem::replace(length, length.wrapping_add(data.len() as u64));
        if self.only_buffers(buffer, before, data) {
            return;
        }
        let cut = self.overflow(buffer, before, data);
        if cut.buffer_is_due {
            compress(&buffer[..self.block_len]);
        }
        if !cut.blocks.is_empty() {
            compress(cut.blocks);
        }
        cut.keep_tail(buffer);
    }
}

impl Cut<'_> {
    /// Puts the tail in the buffer.
    #[inline(always)]
    pub fn keep_tail(&self, buffer: &mut [u8]) {
        // A call that copies nothing would show in the time of a short message.
        if !self.tail.is_empty() {
            buffer[..self.tail.len()].copy_from_slice(self.tail);
        }
    }
}
