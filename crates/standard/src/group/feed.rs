//! Which messages are in a kernel's lanes, and how far they have come.
//!
//! A kernel is two loops around its compression function:
//!
//! ```text
//! while feed.next_lanes(width, W::LANES) {
//!     let mut state = feed.states(..);
//!     while feed.next_block() {
//!         feed.load(.., &mut block);
//!         compress(&mut state, &block);
//!         feed.write(.., &state, digests);     // for the lanes that have just ended
//!     }
//! }
//! ```
//!
//! A lane whose message has ended runs on with the others, and its results are not used. `load` and
//! `write` are compiled once for each type of vector, whatever the hash.

use core::ops::Range;

use hashlanes_core::{Group, MAX_LANES, Messages, Origin, Starts};
use hashlanes_primitives::{Slices, Words, each};

use super::Ending;

/// How far ahead a lane asks for its input, if nothing says where its next message is.
const AHEAD: usize = 256;

/// It has room for `L` lanes.
pub(crate) struct Feed<'a, const L: usize = MAX_LANES> {
    pub(super) group: &'a Group<'a>,
    pub(super) ending: Ending,
    /// The most bytes of a message that its last block can have.
    reach: isize,
    /// The turns of the messages that have not had a lane yet.
    waiting: Range<usize>,
    /// The lanes in use. The rest of their last register repeats the last message.
    count: usize,
    pub(super) messages: Slices<'a, L>,
    pub(super) places: [usize; L],
    /// Whether the lanes' blocks differ only in the messages' own bytes.
    pub(super) is_uniform: bool,
    /// The [`length`](Self::length) of the first lane.
    pub(super) first_length: u64,
    /// How far ahead of each lane its later input probably is.
    pub(super) ahead: usize,
    /// Where the current block starts in the messages. It is negative within the head.
    pub(super) position: isize,
    /// A bit for each lane that has a later block.
    open: u32,
    /// A bit for each lane whose last block is the current one.
    pub(super) ended: u32,
}

impl<'a> Feed<'a> {
    /// A feed of the first `count` messages of a group, for vectors.
    #[inline(always)]
    pub(crate) fn new(group: &'a Group<'a>, count: usize, ending: Ending) -> Self {
        Self::of_turns(group, 0..count, ending)
    }

    /// Puts up to `width` more messages in registers of `lanes` lanes. Returns whether it had any.
    #[inline(never)]
    pub(crate) fn next_lanes(&mut self, width: usize, lanes: usize) -> bool {
        let count = (self.waiting.end - self.waiting.start).min(width);
        count != 0 && self.take(count, ((count + lanes - 1) & lanes.wrapping_neg()).min(MAX_LANES))
    }
}

impl<'a, const L: usize> Feed<'a, L> {
    #[inline(always)]
    pub(super) fn of_turns(group: &'a Group<'a>, turns: Range<usize>, ending: Ending) -> Self {
        Self {
            group,
            ending,
            reach: (ending.block_len - ending.least()) as isize,
            waiting: turns,
            count: 0,
            messages: Slices::EMPTY,
            places: [0; L],
            is_uniform: false,
            first_length: 0,
            ahead: 0,
            position: 0,
            open: 0,
            ended: 0,
        }
    }

    /// Fills all lanes. With only a few of them, the optimiser then knows each one's place.
    #[inline(always)]
    pub(super) fn fill(&mut self) -> bool {
        let count = (self.waiting.end - self.waiting.start).min(L);
        count != 0 && self.take(count, L)
    }

    /// Puts the next `count` messages in so many `lanes`.
    #[inline(always)]
    fn take(&mut self, count: usize, lanes: usize) -> bool {
        let (group, first) = (self.group, self.waiting.start);
        let ahead = match (group.messages, group.order) {
            (Messages::Records { bytes, len, .. }, None) if count == lanes => {
                self.messages.set_records(&bytes[first * len..], len, lanes);
                let mut lane = 0;
                while lane < L {
                    (self.places[lane], lane) = (first.wrapping_add(lane), lane + 1);
                }
                lanes * len
            }
            (messages, _) => {
                self.messages.set_each(
                    lanes,
                    #[inline(always)]
                    |lane| {
                        self.places[lane] = group.place(first + lane.min(count - 1));
                        messages.get(self.places[lane])
                    },
                );
                // Messages that follow one another are likely followed by the next lanes' ones.
                let end = self.messages.get(lanes - 1).as_ptr_range().end.addr();
                let span = end.wrapping_sub(self.messages.get(0).as_ptr().addr());
                if span == count * self.messages.longest() { span } else { AHEAD }
            }
        };
        // Beyond the last message there may be no page, and finding that out is slow.
        self.ahead = if first + count == self.waiting.end { 0 } else { ahead };
        self.is_uniform = self.messages.shortest() == self.messages.longest();
        if let Starts::Each(origins) = group.starts
            && self.ending.least() > 1
        {
            for lane in 1..lanes {
                self.is_uniform &=
                    origins[self.places[lane]].length == origins[self.places[0]].length;
            }
        }
        (self.waiting.start, self.count) = (first + count, count);
        self.position = -((group.head.len() + self.ending.block_len) as isize);
        self.first_length = self.length(0);
        self.open = u32::MAX >> (32 - count);
        true
    }

    /// Moves to the next block. Returns whether any lane has one.
    #[inline(always)]
    pub(crate) fn next_block(&mut self) -> bool {
        if self.open == 0 {
            return false;
        }
        self.position += self.ending.block_len as isize;
        // A message of this length or less has no later block.
        let most = self.position + self.reach;
        self.ended = if self.messages.longest() as isize <= most {
            self.open
        } else if self.messages.shortest() as isize > most {
            0
        } else {
            self.open & self.no_longer_than(most as usize)
        };
        self.open ^= self.ended;
        true
    }

    /// A bit for each lane whose message has at most `len` bytes.
    #[inline(always)]
    fn no_longer_than(&self, len: usize) -> u32 {
        match L {
            MAX_LANES => no_longer_than(&self.messages.lens()[..self.count], len),
            _ => (0..L).map(|lane| u32::from(self.messages.lens()[lane] <= len) << lane).sum(),
        }
    }

    /// How many registers the lanes need.
    #[inline(always)]
    pub(crate) fn registers<W: Words>(&self) -> usize {
        self.count.div_ceil(W::LANES)
    }

    /// Whether the current block is the last of any lane.
    #[inline(always)]
    pub(crate) fn any_ends(&self) -> bool {
        self.ended != 0
    }

    /// Whether no lane has a later block.
    #[inline(always)]
    #[cfg(feature = "sha3")]
    pub(crate) fn all_end(&self) -> bool {
        self.open == 0
    }

    /// Whether the current block is a lane's last.
    #[inline(always)]
    pub(crate) fn ends(&self, lane: usize) -> bool {
        self.ended >> lane & 1 != 0
    }

    /// Where a lane's message starts.
    #[inline(always)]
    pub(crate) fn origin(&self, lane: usize) -> Origin {
        self.group.origin(self.places[lane])
    }

    /// The bytes of a lane's message, with all that comes before it.
    #[inline(always)]
    pub(crate) fn length(&self, lane: usize) -> u64 {
        let own = self.group.head.len() + self.messages.lens()[lane];
        self.origin(lane).length.wrapping_add(own as u64)
    }

    /// How many bytes each of one register's messages has from the current block on.
    #[inline(always)]
    #[cfg(feature = "blake3")]
    pub(crate) fn bytes_left<W: Words<Word = u32>>(&self, token: W::Token, register: usize) -> W {
        let lens = &self.messages.lens()[register * W::LANES..][..W::LANES];
        let lens = match self.is_uniform {
            true => W::splat(token, self.messages.longest() as u32),
            false => W::from_fn(
                token,
                #[inline(always)]
                |lane| lens[lane] as u32,
            ),
        };
        lens.wrapping_sub(lens.constant(self.position as u32))
    }

    /// Whether the current block lies inside every lane's message.
    #[inline(always)]
    pub(super) fn is_inside(&self) -> bool {
        self.position >= 0
            && self.position as usize + self.ending.block_len <= self.messages.shortest()
    }

    /// If the current block is the same padding in every lane, the length that it is for.
    #[inline(always)]
    pub(crate) fn only_padding(&self) -> Option<u64> {
        let is_same = self.is_uniform && self.position >= self.messages.longest() as isize;
        if is_same { Some(self.first_length) } else { None }
    }

    /// The first states of one register's lanes.
    #[inline(always)]
    pub(crate) fn states<W: Words, const N: usize>(
        &self,
        token: W::Token,
        register: usize,
        states: &[[W::Word; N]],
    ) -> [W; N] {
        if let Starts::One(origin) = self.group.starts {
            let state = &states[origin.slot];
            return each!(|i| W::splat(token, state[i]));
        }
        let mut rows = [&states[0]; hashlanes_core::MAX_WIDTH];
        for lane in 0..W::LANES {
            rows[lane] = &states[self.origin(register * W::LANES + lane).slot];
        }
        W::from_rows(
            token,
            #[inline(always)]
            |lane| rows[lane],
        )
    }
}

#[inline(never)]
fn no_longer_than(lens: &[usize], most: usize) -> u32 {
    lens.iter().rev().fold(0, |lanes, &len| 2 * lanes + u32::from(len <= most))
}
