//! The plain scheme: each message is one state, and gets the algorithm's standard digest.
//!
//! The bank holds the initial state, then the state of each stream.

use alloc::boxed::Box;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use hashlanes_core::erased::{Bank, Entry, OwnedBank, Shape, WINDOW};
use hashlanes_core::{Blocking, Group, Messages, Origin, Prefix, Starts};
use hashlanes_primitives::Cpu;

use super::{Digests, LeafScheme, SavedState, Scheme};
use crate::engine::{Layout, Until, absorb};
use crate::schedule;

pub(crate) struct Plain {
    name: &'static str,
    pub(super) bank: Box<dyn OwnedBank>,
    pub(super) shape: Shape,
    pub(super) digest_len: usize,
    edges: Edges,
}

/// The slot of a stream's state.
pub(super) fn slot(stream: usize) -> usize {
    1 + stream
}

/// What each stream has taken in.
#[derive(Clone)]
struct Edges {
    blocking: Blocking,
    lengths: Vec<u64>,
    /// One block for each stream, which starts with the bytes that are not compressed yet.
    buffers: Vec<u8>,
}

impl Edges {
    #[inline]
    fn buffer(&self, stream: usize) -> &[u8] {
        &self.buffers[stream * self.blocking.block_len..][..self.blocking.block_len]
    }

    #[inline]
    fn buffer_mut(&mut self, stream: usize) -> &mut [u8] {
        &mut self.buffers[stream * self.blocking.block_len..][..self.blocking.block_len]
    }

    /// A stream's state, and the bytes that follow it.
    #[inline]
    fn origin(&self, stream: usize) -> (Origin, &[u8]) {
        let length = self.lengths[stream];
        let tail = &self.buffer(stream)[..self.blocking.tail_len(length)];
        (Origin { slot: slot(stream), length: length - tail.len() as u64 }, tail)
    }

    /// [`Scheme::update`] for up to [`WINDOW`] streams.
    fn update(&mut self, bank: &mut dyn Bank, ready: &mut [(usize, &[u8])], until: Until) {
        let blocking = self.blocking;
        let (mut slots, mut runs) =
            (ArrayVec::<usize, WINDOW>::new(), ArrayVec::<&[u8], WINDOW>::new());
        // The streams that have more than their buffers take: where, and whether the buffer is due.
        let mut overflowing = ArrayVec::<(u8, bool), WINDOW>::new();
        for (place, (stream, data)) in ready.iter_mut().enumerate() {
            let (length, given) = (self.lengths[*stream], *data);
            if blocking.only_buffers(self.buffer_mut(*stream), length, given) {
                (self.lengths[*stream], *data) = (length.wrapping_add(given.len() as u64), &[]);
                continue;
            }
            let cut = blocking.fill(self.buffer_mut(*stream), length, given);
            *data = &given[given.len() - cut.blocks.len() - cut.tail.len()..];
            self.lengths[*stream] = length.wrapping_add((given.len() - data.len()) as u64);
            overflowing.push((place as u8, cut.buffer_is_due));
            slots.push(slot(*stream));
            runs.push(cut.blocks);
        }
        if overflowing.iter().any(|&(_, is_due)| is_due) {
            let mut buffers = ArrayVec::<&[u8], WINDOW>::new();
            for &(place, is_due) in &overflowing {
                buffers.push(if is_due { self.buffer(ready[usize::from(place)].0) } else { &[] });
            }
            absorb(bank, &slots, &mut buffers, Layout::Contiguous, Until::Drained);
        }
        absorb(bank, &slots, &mut runs, Layout::Contiguous, until);
        for (&(place, _), left) in overflowing.iter().zip(&runs) {
            let (stream, data) = &mut ready[usize::from(place)];
            let (blocks, tail) = blocking.split(data);
            // A stream that has paused may end there, so a block that could be its last must wait.
            let kept = match left.is_empty() {
                true => tail,
                false => &left[..if blocking.flags_last_block { blocking.block_len } else { 0 }],
            };
            self.buffer_mut(*stream)[..kept.len()].copy_from_slice(kept);
            let taken = blocks.len() - left.len() + kept.len();
            self.lengths[*stream] = self.lengths[*stream].wrapping_add(taken as u64);
            *data = &data[taken..];
        }
    }
}

#[cfg(feature = "zeroize")]
impl Drop for Edges {
    fn drop(&mut self) {
        self.buffers.fill(0);
        self.lengths.fill(0);
        zeroize::optimization_barrier(&(&self.buffers[..], &self.lengths[..]));
    }
}

impl Plain {
    /// Panics unless the entry is a block hash's.
    pub(crate) fn new(entry: &Entry, cpu: Cpu) -> Self {
        let blocks = entry.blocks().expect("a block hash");
        let (shape, mut bank) = (blocks.shape(cpu), blocks.bank(cpu, entry.digest_len));
        bank.set(0, None);
        let edges = Edges { blocking: shape.blocking, lengths: Vec::new(), buffers: Vec::new() };
        Self { name: entry.info.name, bank, shape, digest_len: entry.digest_len, edges }
    }

    /// Notes whole blocks that were compressed into a stream's slot from outside.
    pub(super) fn count(&mut self, stream: usize, len: usize) {
        self.edges.lengths[stream] += len as u64;
    }

    /// Appends the digests of whole messages, each after the bytes of stream `after` if there is one.
    pub(super) fn digest_after(
        &mut self,
        after: Option<usize>,
        messages: Messages<'_>,
        digests: &mut Digests,
    ) {
        let mut group = Group::of(messages, self.digest_len);
        if let Some((origin, head)) = after.map(|stream| self.edges.origin(stream)) {
            (group.starts, group.head) = (Starts::One(origin), head);
        }
        let digests = digests.room(messages.count(), self.digest_len);
        self.bank.with(&mut |bank| schedule::digest(bank, &group, digests));
    }
}

impl LeafScheme for Plain {
    fn duplicate(&self) -> Box<dyn LeafScheme> {
        Box::new(Self { bank: self.bank.duplicate(), edges: self.edges.clone(), ..*self })
    }
}

impl Scheme for Plain {
    fn width(&self) -> usize {
        self.shape.width
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        self.bank.set(slot(stream), like.map(slot));
        let (Edges { lengths, buffers, .. }, len) =
            (&mut self.edges, self.shape.blocking.block_len);
        if stream == lengths.len() {
            lengths.push(0);
            buffers.resize(lengths.len() * len, 0);
        }
        lengths[stream] = like.map_or(0, |like| lengths[like]);
        if let Some(like) = like {
            buffers.copy_within(like * len..(like + 1) * len, stream * len);
        }
    }

    fn resume(&mut self, stream: usize, saved: &dyn SavedState) -> bool {
        let (name, state, Prefix { tail, length }) = saved.export();
        if name == self.name {
            self.bank.load(slot(stream), &state);
            self.edges.lengths[stream] = length;
            self.edges.buffer_mut(stream)[..tail.len()].copy_from_slice(tail);
        }
        name == self.name
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], until: Until) {
        self.bank.with(&mut |bank| {
            ready.chunks_mut(WINDOW).for_each(|ready| self.edges.update(bank, ready, until));
        });
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Digests) {
        for streams in streams.chunks(WINDOW) {
            let (mut origins, mut tails) =
                (ArrayVec::<_, WINDOW>::new(), ArrayVec::<_, WINDOW>::new());
            for &stream in streams {
                let (origin, tail) = self.edges.origin(stream);
                origins.push(origin);
                tails.push(tail);
            }
            let group = Group {
                starts: Starts::Each(&origins),
                ..Group::of(Messages::Slices(&tails), self.digest_len)
            };
            let digests = digests.room(streams.len(), self.digest_len);
            self.bank.with(&mut |bank| schedule::digest(bank, &group, digests));
        }
    }

    fn digest_each(&mut self, messages: Messages<'_>, digests: &mut Digests) -> bool {
        self.digest_after(None, messages, digests);
        true
    }
}
