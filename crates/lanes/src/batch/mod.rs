//! Any number of open streams of one algorithm, which the caller pushes data to.
//!
//! A [`Scheme`] says how a message becomes work for the engine. The plain scheme gives each message
//! one state. The others cut it into leaves, which are plain streams, and join the leaves' digests
//! into a root. So the leaves of different messages share lanes.

pub(crate) mod plain;
mod striped;
#[cfg(feature = "blake3")]
pub mod subtrees;
pub(crate) mod whole;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use hashlanes_core::erased::{Entry, Stream};
use hashlanes_core::{BlockHash, DigestBytes, Hasher, Plain as _, Prefix};
use hashlanes_primitives::Cpu;

use crate::{Batched, Split};

/// Open streams of one algorithm, hashed together in SIMD lanes.
///
/// It suits data that arrives by itself, as from many files or sockets. A stream with no data now
/// is left out of the call, and holds up no other. For several algorithms, give the same buffers
/// to one batch of each.
///
/// ```
/// use hashlanes::{Algorithm, Start};
///
/// let mut batch = Algorithm::SHA256.batch();
/// let (one, two) = (batch.open(Start::Fresh), batch.open(Start::Fresh));
/// batch.update(&[(one, b"a"), (two, b"xyz")]);
/// batch.update(&[(one, b"bc")]);
/// batch.finish(&[one, two], &mut |id, digest| {
///     let message = if id == one { b"abc" } else { b"xyz" };
///     assert_eq!(digest, Algorithm::SHA256.digest(message));
/// });
/// ```
///
/// # Panics
/// Every method panics if it is given a stream that is closed, or the same stream twice.
pub struct Batch {
    scheme: Box<dyn Scheme>,
    streams: Vec<Slot>,
    free: Vec<usize>,
    /// Counts the streams opened and the calls made, to catch a stale or repeated id.
    clock: u64,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// When its stream was opened, or zero if it is free.
    opened: u64,
    last_named: u64,
}

/// The name of an open stream within its [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamId {
    index: usize,
    opened: u64,
}

impl StreamId {
    /// A number that no other open stream has, below the most that were ever open at once. It
    /// suits a table of the caller's own.
    pub fn index(self) -> usize {
        self.index
    }
}

/// What a new stream has taken in already.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Start<'a> {
    /// Nothing.
    Fresh,
    /// The same as an open stream, which goes on by itself.
    Fork(StreamId),
    /// The same as a hasher of the batch's algorithm, such as one that was saved and resumed.
    Saved(&'a dyn SavedState),
    /// Nothing, but it takes only the bytes of one part of a message, counted from zero.
    Part(&'a Split, u64),
}

/// A hasher that a stream can go on from: any [`Hasher`].
pub trait SavedState {
    /// The algorithm's name, the state's byte form, and what the state has taken in.
    #[doc(hidden)]
    fn export(&self) -> (&'static str, Vec<u8>, Prefix<'_>);
}

impl<H: BlockHash> SavedState for Hasher<H> {
    fn export(&self) -> (&'static str, Vec<u8>, Prefix<'_>) {
        let (state, prefix) = self.parts();
        let mut bytes = alloc::vec![0; H::State::LEN];
        state.write_bytes(&mut bytes);
        (H::INFO.name, bytes, prefix)
    }
}

/// A way to turn messages into work for the engine. Streams are small numbers, and none is named
/// twice in a call.
pub(crate) trait Scheme: Send + Sync {
    /// How many streams with data fill the lanes.
    fn width(&self) -> usize;
    /// Starts a message, as a copy of stream `like` if there is one. `stream` is closed, or is the
    /// next number that was never used.
    fn open(&mut self, stream: usize, like: Option<usize>);
    /// Takes bytes from the front of each slice: all if `drain`, else as [`Batch::advance`] does.
    fn update(&mut self, ready: &mut [(usize, &[u8])], drain: bool);
    /// Appends the digest of each stream.
    fn finish(&mut self, streams: &[usize], digests: &mut Vec<DigestBytes>);

    /// Makes a new stream go on from a hasher.
    fn resume(&mut self, _stream: usize, _saved: &dyn SavedState) {
        panic!("the saved state is of another algorithm");
    }

    /// Makes a new stream a part of a [`Split`].
    fn make_part(&mut self, _stream: usize, _range: Range<u64>, _is_last: bool) {
        panic!("the split is of another algorithm");
    }

    /// The value of each part.
    fn finish_parts(&mut self, streams: &[usize]) -> Vec<Vec<u8>> {
        assert!(streams.is_empty(), "the stream is a part");
        Vec::new()
    }

    /// Appends the digest of each whole message, if it has a way that needs no streams.
    fn digest_each(
        &mut self,
        _messages: &mut dyn ExactSizeIterator<Item = &[u8]>,
        _digests: &mut Vec<DigestBytes>,
    ) -> bool {
        false
    }
}

/// A scheme in which each stream is one state, so that other schemes can use its streams as leaves.
pub(crate) trait LeafScheme: Scheme {
    /// The digests of the streams, one after another. They must be opened anew afterwards.
    fn leaf_digests(&mut self, streams: &[usize]) -> Vec<u8>;
    /// Writes the digests of whole messages, one after another.
    fn digest_whole(&mut self, messages: &mut dyn Iterator<Item = &[u8]>, digests: &mut [u8]);
    fn duplicate(&self) -> Box<dyn LeafScheme>;
}

impl dyn LeafScheme {
    pub(crate) fn of(entry: &Entry, cpu: Cpu) -> Box<Self> {
        match entry.blocks {
            Some(_) => Box::new(plain::Plain::new(entry, cpu)),
            None => Box::new(whole::Whole::new((entry.hasher)(cpu, entry.digest_len))),
        }
    }
}

impl Clone for Box<dyn LeafScheme> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl Batch {
    /// A batch of the hasher `D`, on the fastest back end.
    pub fn new<D: Batched>() -> Self {
        D::batch(Cpu::detect())
    }

    /// A batch of the hasher `D` that uses only the instructions in `cpu`.
    pub fn with_cpu<D: Batched>(cpu: Cpu) -> Self {
        D::batch(cpu)
    }

    /// A batch of a registered algorithm.
    #[doc(hidden)]
    pub fn of_entry(entry: &Entry, cpu: Cpu) -> Self {
        match entry.blocks {
            Some(_) => Self::of_scheme(plain::Plain::new(entry, cpu)),
            None => Self::of_stream((entry.hasher)(cpu, entry.digest_len)),
        }
    }

    /// A batch of `<entry>-x<j>`. Panics if there is no such mode.
    #[doc(hidden)]
    pub fn of_lanes(entry: &Entry, cpu: Cpu, j: usize) -> Self {
        Self::of_scheme(striped::Striped::new(entry, cpu, j))
    }

    /// A batch of copies of `fresh`, which share no lanes.
    pub(crate) fn of_stream(fresh: Box<dyn Stream>) -> Self {
        Self::of_scheme(whole::Whole::new(fresh))
    }

    pub(crate) fn of_scheme(scheme: impl Scheme + 'static) -> Self {
        Self { scheme: Box::new(scheme), streams: Vec::new(), free: Vec::new(), clock: 0 }
    }

    /// How many streams with data fill the lanes, from 1 to 32. Any number may be open.
    pub fn width(&self) -> usize {
        self.scheme.width()
    }

    /// Opens a stream.
    ///
    /// # Panics
    /// If a saved state or a split is of another algorithm.
    pub fn open(&mut self, start: Start<'_>) -> StreamId {
        self.clock += 1;
        let like = if let Start::Fork(id) = start { Some(self.claim(id)) } else { None };
        let index = self.free.pop().unwrap_or_else(|| {
            self.streams.push(Slot::default());
            self.streams.len() - 1
        });
        self.scheme.open(index, like);
        match start {
            Start::Fresh | Start::Fork(_) => {}
            Start::Saved(saved) => self.scheme.resume(index, saved),
            Start::Part(split, part) => {
                self.scheme.make_part(index, split.range(part), part + 1 == split.count());
            }
        }
        self.streams[index].opened = self.clock;
        StreamId { index, opened: self.clock }
    }

    /// Appends bytes to each of these streams. Their lengths may differ.
    pub fn update(&mut self, ready: &[(StreamId, &[u8])]) {
        let mut ready = self.claim_ready(ready);
        // Lanes end closest together when the longest start first.
        if ready.len() > self.width() {
            ready.sort_unstable_by_key(|(_, data)| core::cmp::Reverse(data.len()));
        }
        self.scheme.update(&mut ready, true);
    }

    /// Like [`update`](Self::update), but it stops when too few streams have data left to fill the
    /// lanes, so that the caller can fetch more. It shortens each slice to the bytes that it has
    /// not taken, and it empties at least one that had any.
    pub fn advance(&mut self, ready: &mut [(StreamId, &[u8])]) {
        let mut left = self.claim_ready(ready);
        self.scheme.update(&mut left, false);
        for ((_, data), (_, left)) in ready.iter_mut().zip(left) {
            *data = left;
        }
    }

    /// Closes these streams, and passes each one's digest to `done` in the order given. Their last
    /// blocks share lanes too, so one call for many is faster than many calls.
    pub fn finish(&mut self, ids: &[StreamId], done: &mut dyn FnMut(StreamId, DigestBytes)) {
        let streams = self.close(ids);
        let mut digests = Vec::with_capacity(ids.len());
        self.scheme.finish(&streams, &mut digests);
        ids.iter().zip(digests).for_each(|(&id, digest)| done(id, digest));
    }

    /// Like [`finish`](Self::finish), for the parts of a [`Split`]. Each gives the value that its
    /// [`Joiner`](crate::Joiner) takes.
    ///
    /// # Panics
    /// Unless each stream is a part that has taken exactly the bytes of its range.
    pub fn finish_parts(&mut self, ids: &[StreamId], done: &mut dyn FnMut(StreamId, &[u8])) {
        let streams = self.close(ids);
        let values = self.scheme.finish_parts(&streams);
        ids.iter().zip(values).for_each(|(&id, value)| done(id, &value));
    }

    /// Closes a stream without a digest.
    pub fn discard(&mut self, id: StreamId) {
        self.close(&[id]);
    }

    /// The digest of each whole message. Open streams are not disturbed.
    pub fn hash_many(&mut self, messages: &[impl AsRef<[u8]>]) -> Vec<DigestBytes> {
        // The digests pass through a buffer. For short messages it stays small, or the pages of a
        // large one would cost as much as the hashing. Long messages need one run, to fill the lanes.
        let is_short = messages.iter().all(|message| message.as_ref().len() <= 1024);
        let mut digests = Vec::with_capacity(messages.len());
        for messages in messages.chunks(if is_short { 192 } else { usize::MAX }) {
            self.digest_each(&mut messages.iter().map(AsRef::as_ref), &mut digests);
        }
        digests
    }

    fn digest_each(
        &mut self,
        messages: &mut dyn ExactSizeIterator<Item = &[u8]>,
        digests: &mut Vec<DigestBytes>,
    ) {
        if !self.scheme.digest_each(messages, digests) {
            self.each_in_turn(messages, &mut |digest| digests.push(digest));
        }
    }

    /// Writes the digest of each whole message, one after another.
    pub(crate) fn write_each(
        &mut self,
        messages: &mut dyn Iterator<Item = &[u8]>,
        mut digests: &mut [u8],
    ) {
        self.each_in_turn(messages, &mut |digest| {
            let place = digests.split_off_mut(..digest.len()).expect("one digest for each message");
            place.copy_from_slice(&digest);
        });
    }

    /// Hashes whole messages as streams, enough at a time to keep the lanes full.
    fn each_in_turn(
        &mut self,
        messages: &mut dyn Iterator<Item = &[u8]>,
        done: &mut dyn FnMut(DigestBytes),
    ) {
        let at_once = 8 * self.width();
        loop {
            let ready: Vec<_> =
                messages.take(at_once).map(|data| (self.open(Start::Fresh), data)).collect();
            self.update(&ready);
            let ids: Vec<_> = ready.iter().map(|&(id, _)| id).collect();
            self.finish(&ids, &mut |_, digest| done(digest));
            if ids.len() < at_once {
                return;
            }
        }
    }

    /// The number of a stream that is open, and that this call has not named yet.
    fn claim(&mut self, id: StreamId) -> usize {
        let slot = self.streams.get_mut(id.index).filter(|slot| slot.opened == id.opened);
        let slot = slot.expect("the stream is open");
        assert!(slot.last_named != self.clock, "a stream is named once in a call");
        slot.last_named = self.clock;
        id.index
    }

    fn claim_ready<'a>(&mut self, ready: &[(StreamId, &'a [u8])]) -> Vec<(usize, &'a [u8])> {
        self.clock += 1;
        ready.iter().map(|&(id, data)| (self.claim(id), data)).collect()
    }

    fn close(&mut self, ids: &[StreamId]) -> Vec<usize> {
        self.clock += 1;
        let streams: Vec<_> = ids.iter().map(|&id| self.claim(id)).collect();
        streams.iter().for_each(|&stream| self.streams[stream].opened = 0);
        self.free.extend(&streams);
        streams
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = self.streams.len() - self.free.len();
        f.debug_struct("Batch").field("width", &self.width()).field("open", &open).finish()
    }
}

/// Puts a stream's data in a scheme's table, which grows by one for a number never used.
pub(crate) fn place<T>(table: &mut Vec<T>, stream: usize, value: T) {
    match table.get_mut(stream) {
        Some(old) => *old = value,
        None => table.push(value),
    }
}
