//! The plain scheme: each message is one state, and gets the algorithm's standard digest.
//!
//! The bank holds the engine's lanes, then the initial state, then the state of each stream.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashlanes_core::erased::{Entry, OwnedBank, Shape};
use hashlanes_core::{DigestBytes, MAX_LANES, Prefix};
use hashlanes_primitives::Cpu;

use super::{LeafScheme, SavedState, Scheme};
use crate::engine::{Engine, Job, Layout};

const INITIAL: usize = MAX_LANES;
const FIRST_STREAM: usize = INITIAL + 1;

pub(crate) struct Plain {
    name: &'static str,
    pub(super) bank: Box<dyn OwnedBank>,
    pub(crate) shape: Shape,
    edges: Edges,
}

/// What each stream has taken in.
#[derive(Clone)]
struct Edges {
    shape: Shape,
    lengths: Vec<u64>,
    /// One block for each stream, which starts with the bytes that are not compressed yet.
    tails: Vec<u8>,
}

impl Edges {
    fn tail_len(&self, length: u64) -> usize {
        hashlanes_core::tail_len(length, self.shape.block_len, self.shape.flags_last_block)
    }

    fn prefix(&self, stream: usize) -> Prefix<'_> {
        let length = self.lengths[stream];
        Prefix {
            tail: &self.tails[stream * self.shape.block_len..][..self.tail_len(length)],
            length,
        }
    }

    fn job<'a>(&'a self, stream: usize, data: &'a [u8]) -> Job<'a> {
        Job { slot: FIRST_STREAM + stream, prefix: self.prefix(stream), data }
    }

    /// Notes that a stream has taken in `data`, and keeps the part that is not compressed.
    fn append(&mut self, stream: usize, data: &[u8]) {
        self.lengths[stream] = self.lengths[stream].wrapping_add(data.len() as u64);
        let end = self.tail_len(self.lengths[stream]);
        let new = end.min(data.len());
        if new != 0 {
            let tail = &mut self.tails[stream * self.shape.block_len..];
            tail[end - new..end].copy_from_slice(&data[data.len() - new..]);
        }
    }
}

#[cfg(feature = "zeroize")]
impl Drop for Edges {
    fn drop(&mut self) {
        self.tails.fill(0);
        self.lengths.fill(0);
        zeroize::optimization_barrier(&(&self.tails[..], &self.lengths[..]));
    }
}

impl Clone for Plain {
    fn clone(&self) -> Self {
        Self { bank: self.bank.duplicate(), edges: self.edges.clone(), ..*self }
    }
}

impl Plain {
    /// Panics unless the entry is a block hash's.
    pub(crate) fn new(entry: &Entry, cpu: Cpu) -> Self {
        let blocks = entry.blocks.expect("a block hash");
        let shape = Shape { digest_len: entry.digest_len, ..(blocks.shape)(cpu) };
        let bank = (blocks.bank)(cpu, entry.digest_len, FIRST_STREAM);
        let edges = Edges { shape, lengths: Vec::new(), tails: Vec::new() };
        Self { name: entry.info.name, bank, shape, edges }
    }

    pub(super) fn slot(&self, stream: usize) -> usize {
        FIRST_STREAM + stream
    }

    pub(super) fn engine(&mut self) -> Engine<'_> {
        Engine::new(&mut *self.bank, self.shape, 0)
    }

    /// Makes room for the streams below `count`.
    pub(crate) fn reserve(&mut self, count: usize) {
        if count > self.edges.lengths.len() {
            self.bank.resize(self.slot(count), INITIAL);
            self.edges.lengths.resize(count, 0);
            self.edges.tails.resize(count * self.shape.block_len, 0);
        }
    }

    /// Notes whole blocks that were compressed into a stream's slot from outside.
    pub(super) fn count(&mut self, stream: usize, len: usize) {
        self.edges.lengths[stream] += len as u64;
    }

    /// The digests of the streams, one after another. The streams are not changed.
    pub(crate) fn digests(&mut self, streams: &mut dyn ExactSizeIterator<Item = usize>) -> Vec<u8> {
        let mut digests = alloc::vec![0; streams.len() * self.shape.digest_len];
        let mut jobs = streams.map(|stream| self.edges.job(stream, &[]));
        Engine::new(&mut *self.bank, self.shape, 0).digest(&mut jobs, &mut digests);
        digests
    }

    /// Writes the digests of whole messages, each after the bytes of stream `after` if there is one.
    pub(crate) fn digest_after(
        &mut self,
        after: Option<usize>,
        messages: &mut dyn Iterator<Item = &[u8]>,
        digests: &mut [u8],
    ) {
        let (slot, prefix) = match after {
            Some(stream) => (self.slot(stream), self.edges.prefix(stream)),
            None => (INITIAL, Prefix::EMPTY),
        };
        Engine::new(&mut *self.bank, self.shape, 0).digest_each(slot, prefix, messages, digests);
    }
}

impl LeafScheme for Plain {
    fn leaf_digests(&mut self, streams: &[usize]) -> Vec<u8> {
        self.digests(&mut streams.iter().copied())
    }

    fn digest_whole(&mut self, messages: &mut dyn Iterator<Item = &[u8]>, digests: &mut [u8]) {
        self.digest_after(None, messages, digests);
    }

    fn duplicate(&self) -> Box<dyn LeafScheme> {
        Box::new(self.clone())
    }
}

impl Scheme for Plain {
    fn width(&self) -> usize {
        self.shape.width
    }

    fn open(&mut self, stream: usize, like: Option<usize>) {
        self.reserve(stream + 1);
        let (from, to) = (like.map_or(INITIAL, |like| self.slot(like)), self.slot(stream));
        self.bank.copy(from, to, 1);
        let Edges { lengths, tails, shape } = &mut self.edges;
        lengths[stream] = like.map_or(0, |like| lengths[like]);
        if let Some(like) = like {
            let len = shape.block_len;
            tails.copy_within(like * len..(like + 1) * len, stream * len);
        }
    }

    fn resume(&mut self, stream: usize, saved: &dyn SavedState) {
        let (name, state, Prefix { tail, length }) = saved.export();
        assert!(name == self.name, "the saved state is of another algorithm");
        self.bank.load(self.slot(stream), &state);
        self.edges.lengths[stream] = length - tail.len() as u64;
        self.edges.append(stream, tail);
    }

    fn update(&mut self, ready: &mut [(usize, &[u8])], drain: bool) {
        let (shape, edges) = (self.shape, &self.edges);
        let mut jobs = ready.iter().map(|&(stream, data)| edges.job(stream, data)).filter(|job| {
            let len = job.prefix.tail.len() + job.data.len();
            shape.tail_len(len) != len
        });
        let mut paused = Vec::new();
        let mut pause = |slot, left| paused.push((slot, left));
        let pause = if drain { None } else { Some(&mut pause as _) };
        Engine::new(&mut *self.bank, shape, 0).absorb(&mut jobs, Layout::Contiguous, pause);

        for (stream, data) in ready {
            let left = match paused.iter().find(|&&(slot, _)| slot == self.slot(*stream)) {
                // The stream may end here, so its last block must still wait.
                Some((_, left)) if shape.flags_last_block => left - shape.block_len,
                Some(&(_, left)) => left,
                None => 0,
            };
            let taken;
            (taken, *data) = data.split_at(data.len() - left);
            self.edges.append(*stream, taken);
        }
    }

    fn finish(&mut self, streams: &[usize], digests: &mut Vec<DigestBytes>) {
        let bytes = self.digests(&mut streams.iter().copied());
        digests.extend(bytes.chunks_exact(self.shape.digest_len).map(DigestBytes::new));
    }

    fn digest_each(
        &mut self,
        messages: &mut dyn ExactSizeIterator<Item = &[u8]>,
        digests: &mut Vec<DigestBytes>,
    ) -> bool {
        let mut bytes = alloc::vec![0; messages.len() * self.shape.digest_len];
        self.digest_after(None, messages, &mut bytes);
        digests.extend(bytes.chunks_exact(self.shape.digest_len).map(DigestBytes::new));
        true
    }
}
