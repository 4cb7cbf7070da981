//! What the kernels of [`BlockHash::digest_group`](hashlanes_core::BlockHash::digest_group) share.
//!
//! A short message can spend longer being padded, scheduled and moved than being compressed. So such
//! a kernel takes whole messages, as many at a time as it has lanes, and they go in step from their
//! starts to their digests. The states never leave their lanes, and no block is padded in memory
//! unless the lengths differ.
//!
//! | Lanes | Module |
//! |---|---|
//! | any | `feed` |
//! | the words of vectors | `blocks` and `digests` |
//! | messages on SHA instructions | `streams`, with `edges` |

mod blocks;
mod digests;
mod edges;
mod feed;
pub(crate) mod streams;

pub(crate) use feed::Feed;

/// How a hash ends a message: `gap` zeros, then `mark`, more zeros, and `trailer` to end a block.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub(crate) block_len: usize,
    pub(crate) gap: usize,
    /// Zero is no mark, and takes no room.
    pub(crate) mark: u8,
    pub(crate) trailer: Trailer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "each is for hashes that a feature adds")]
pub(crate) enum Trailer {
    None,
    /// The top bit of the last byte, which may also be the mark.
    LastBit,
    /// The message's length in bits, in an eighth of the block.
    BigEndian,
    /// The same, for a block of 64 bytes.
    LittleEndian,
}

impl Ending {
    /// The padding of MD5, SHA-1 and SHA-2.
    pub(crate) const fn with_length(block_len: usize, trailer: Trailer) -> Self {
        Self { block_len, gap: 0, mark: 0x80, trailer }
    }

    /// Only zeros, as in BLAKE2 and BLAKE3.
    #[cfg(any(feature = "blake2b", feature = "blake3"))]
    pub(crate) const fn with_zeros(block_len: usize) -> Self {
        Self { block_len, gap: 0, mark: 0, trailer: Trailer::None }
    }

    /// The fewest bytes that it adds.
    #[inline(always)]
    const fn least(&self) -> usize {
        let has_length = matches!(self.trailer, Trailer::BigEndian | Trailer::LittleEndian);
        self.gap + (self.mark != 0) as usize + if has_length { self.block_len / 8 } else { 0 }
    }

    /// The last 16 bytes of a message of `length` bytes, as a little-endian number.
    #[inline(always)]
    fn last_bytes(&self, length: u64) -> u128 {
        match self.trailer {
            Trailer::None => 0,
            Trailer::LastBit => 1 << 127,
            Trailer::BigEndian => ((length as u128) << 3).swap_bytes(),
            Trailer::LittleEndian => ((length << 3) as u128) << 64,
        }
    }
}

/// How many of `count` messages a kernel of `width` lanes takes, if it needs `fewest` to beat one
/// message at a time.
#[inline]
pub(crate) fn worth_lanes(count: usize, width: usize, fewest: usize) -> usize {
    let last = if count < width { count } else { count % width };
    if width == 1 {
        0
    } else if last < fewest {
        count - last
    } else {
        count
    }
}
