//! Which messages are in a vector kernel's lanes, and how far they have come.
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

use hashlanes_core::{Group, MAX_LANES, Origin, Starts};
use hashlanes_primitives::{Words, each};

use super::Ending;

pub(crate) struct Feed<'a> {
    pub(super) group: &'a Group<'a>,
    pub(super) ending: Ending,
    /// How many of the group's messages have had a lane, and how many will.
    taken: usize,
    total: usize,
    /// The lanes in use. The rest of their last register repeats the last message.
    count: usize,
    pub(super) messages: [&'a [u8]; MAX_LANES],
    pub(super) places: [usize; MAX_LANES],
    pub(super) shortest: usize,
    pub(super) longest: usize,
    /// Whether the lanes' blocks differ only in the messages' own bytes.
    pub(super) is_uniform: bool,
    /// Where the current block starts in the messages. It is negative within the head.
    pub(super) position: isize,
    /// A bit for each lane that has a later block.
    open: u32,
    /// A bit for each lane whose last block is the current one.
    pub(super) ended: u32,
}

impl<'a> Feed<'a> {
    /// A feed of the first `total` messages of a group.
    #[inline(always)]
    pub(crate) fn new(group: &'a Group<'a>, total: usize, ending: Ending) -> Self {
        Self {
            group,
            ending,
            taken: 0,
            total,
            count: 0,
            messages: [&[]; MAX_LANES],
            places: [0; MAX_LANES],
            shortest: 0,
            longest: 0,
            is_uniform: false,
            position: 0,
            open: 0,
            ended: 0,
        }
    }

    /// Puts up to `width` more messages in registers of `lanes` lanes. Returns whether it had any.
    #[inline(never)]
    pub(crate) fn next_lanes(&mut self, width: usize, lanes: usize) -> bool {
        let (group, count) = (*self.group, width.min(self.total - self.taken).min(MAX_LANES));
        if count == 0 {
            return false;
        }
        let (mut shortest, mut longest) = (usize::MAX, 0);
        for lane in 0..count {
            let place = group.place(self.taken + lane);
            let message = group.messages.get(place);
            (self.places[lane], self.messages[lane]) = (place, message);
            (shortest, longest) = (shortest.min(message.len()), longest.max(message.len()));
        }
        let mut lane = count;
        while lane & (lanes - 1) != 0 {
            (self.places[lane], self.messages[lane]) =
                (self.places[count - 1], self.messages[count - 1]);
            lane += 1;
        }
        self.is_uniform = shortest == longest;
        if let Starts::Each(origins) = group.starts
            && self.ending.least() > 1
        {
            for lane in 1..count {
                self.is_uniform &=
                    origins[self.places[lane]].length == origins[self.places[0]].length;
            }
        }
        (self.taken, self.count) = (self.taken + count, count);
        (self.shortest, self.longest) = (shortest, longest);
        self.position = -((group.head.len() + self.ending.block_len) as isize);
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
        let most = self.position + self.ending.block_len as isize - self.ending.least() as isize;
        self.ended = if self.longest as isize <= most {
            self.open
        } else if self.shortest as isize > most {
            0
        } else {
            self.open & self.no_longer_than(most as usize)
        };
        self.open ^= self.ended;
        true
    }

    #[inline(never)]
    fn no_longer_than(&self, len: usize) -> u32 {
        let mut lanes = 0;
        for message in self.messages[..self.count].iter().rev() {
            lanes = 2 * lanes + u32::from(message.len() <= len);
        }
        lanes
    }

    /// How many registers the lanes need.
    #[inline(always)]
    #[cfg(any(feature = "md5", feature = "blake3"))]
    pub(crate) fn registers<W: Words>(&self) -> usize {
        self.count.div_ceil(W::LANES)
    }

    /// Whether the current block is the last of any lane.
    #[inline(always)]
    pub(crate) fn any_ends(&self) -> bool {
        self.ended != 0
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
        let own = self.group.head.len() + self.messages[lane].len();
        self.origin(lane).length.wrapping_add(own as u64)
    }

    /// How many bytes each of one register's messages has from the current block on.
    #[inline(always)]
    #[cfg(feature = "blake3")]
    pub(crate) fn bytes_left<W: Words<Word = u32>>(&self, token: W::Token, register: usize) -> W {
        let messages = &self.messages[register * W::LANES..][..W::LANES];
        let lens = match self.is_uniform {
            true => W::splat(token, self.longest as u32),
            false => W::from_fn(
                token,
                #[inline(always)]
                |lane| messages[lane].len() as u32,
            ),
        };
        lens.wrapping_sub(lens.constant(self.position as u32))
    }

    /// If the current block is the same padding in every lane, the length that it is for.
    #[inline(always)]
    pub(crate) fn only_padding(&self) -> Option<u64> {
        let is_same = self.is_uniform && self.position >= self.longest as isize;
        if is_same { Some(self.length(0)) } else { None }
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
