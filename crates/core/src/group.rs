//! What [`BlockHash::digest_group`](crate::BlockHash::digest_group) takes: messages that are hashed
//! to their ends in one call.

use core::ops::Range;

/// Messages that lie in memory.
#[derive(Clone, Copy, Debug)]
pub enum Messages<'a> {
    /// `count` messages of `len` bytes, one after another.
    Records {
        /// All of them.
        bytes: &'a [u8],
        /// The length of each.
        len: usize,
        /// Their number.
        count: usize,
    },
    /// Messages of any lengths.
    Slices(&'a [&'a [u8]]),
}

impl<'a> Messages<'a> {
    /// The records of `len` bytes in `bytes`. `len` is not zero.
    #[inline]
    pub fn records(bytes: &'a [u8], len: usize) -> Self {
        Self::Records { bytes, len, count: bytes.len() / len }
    }

    /// The number of messages.
    #[inline(always)]
    pub fn count(&self) -> usize {
        match *self {
            Self::Records { count, .. } => count,
            Self::Slices(slices) => slices.len(),
        }
    }

    /// One message. Panics if it is absent.
    #[inline(always)]
    pub fn get(&self, place: usize) -> &'a [u8] {
        match *self {
            Self::Records { bytes, len, .. } => &bytes[place * len..][..len],
            Self::Slices(slices) => slices[place],
        }
    }

    /// Some of the messages. Panics if they are absent.
    #[inline]
    pub fn part(&self, places: Range<usize>) -> Self {
        match *self {
            Self::Records { bytes, len, .. } => {
                let bytes = &bytes[places.start * len..places.end * len];
                Self::Records { bytes, len, count: places.len() }
            }
            Self::Slices(slices) => Self::Slices(&slices[places]),
        }
    }

    /// Each message in turn.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a [u8]> + Clone {
        (0..self.count()).map(move |place| self.get(place))
    }

    /// The lengths of the shortest message and the longest. With no message, both are zero.
    pub fn extremes(&self) -> (usize, usize) {
        match *self {
            Self::Records { len, .. } => (len, len),
            Self::Slices(slices) => {
                let (mut shortest, mut longest) = (usize::MAX, 0);
                for slice in slices {
                    (shortest, longest) = (shortest.min(slice.len()), longest.max(slice.len()));
                }
                (shortest.min(longest), longest)
            }
        }
    }
}

/// The state that a message goes on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Which of the states it is.
    pub slot: usize,
    /// The bytes that it has compressed.
    pub length: u64,
}

/// Where the messages of a group start.
#[derive(Clone, Copy, Debug)]
pub enum Starts<'a> {
    /// All at one state.
    One(Origin),
    /// Each at the state that has its place.
    Each(&'a [Origin]),
}

/// Messages, with all that a kernel needs to write their digests. A message's *place* is its index
/// among the messages, the starts and the digests.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    /// The states.
    pub starts: Starts<'a>,
    /// At most a block of bytes, which come between the state and each message.
    pub head: &'a [u8],
    /// The messages.
    pub messages: Messages<'a>,
    /// The places to hash, in their order. `None` is all of them.
    pub order: Option<&'a [u8]>,
    /// The length of each digest.
    pub digest_len: usize,
}

impl<'a> Group<'a> {
    /// All of `messages`, from the state in slot 0, which has taken in nothing.
    #[inline]
    pub fn of(messages: Messages<'a>, digest_len: usize) -> Self {
        let starts = Starts::One(Origin { slot: 0, length: 0 });
        Self { starts, head: &[], messages, order: None, digest_len }
    }

    /// The number of messages to hash.
    #[inline(always)]
    pub fn count(&self) -> usize {
        match self.order {
            Some(order) => order.len(),
            None => self.messages.count(),
        }
    }

    /// The place of the message that comes at this turn.
    #[inline(always)]
    pub fn place(&self, turn: usize) -> usize {
        match self.order {
            Some(order) => order[turn] as usize,
            None => turn,
        }
    }

    /// The state of the message at a place.
    #[inline(always)]
    pub fn origin(&self, place: usize) -> Origin {
        match self.starts {
            Starts::One(origin) => origin,
            Starts::Each(origins) => origins[place],
        }
    }
}
